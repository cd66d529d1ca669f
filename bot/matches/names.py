"""How players and teams are named in messages."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from bot.matches.model.match import Match, Player
from bot.people.model import COMPUTER, DELETED
from bot.rules import Side
from bot.text import Message, combine, join, msg
from bot.text.escaping import for_label, for_message

Escape = Callable[[str], str]


_COMPUTER = msg("Computer")
_DELETED = msg("Deleted player")


def name_of(player: Player, escape: Escape = for_message) -> Message:
    if player.id == COMPUTER:
        return _COMPUTER
    if player.id == DELETED:
        return _DELETED
    return member_name(player.name, escape)


# One move names its players several times, and checking a name looks at every character.
@lru_cache(maxsize=256)
def member_name(name: str, escape: Escape = for_message) -> Message:
    """Show a display name so that it is neither blank nor taken for the computer or a deleted player."""
    shown = escape(name)
    if not shown:
        return msg("A member")
    texts = (for_label(name), shown, msg("Member “{name}”", name=shown), _COMPUTER, _DELETED)
    return combine(texts, _unless_reserved)


@lru_cache(maxsize=256)
def _unless_reserved(name: str, shown: str, in_quotes: str, *reserved: str) -> str:
    """Quote a name that reads as a reserved one, whether in English or in the reader's language."""
    return in_quotes if any(reads_as(name, each) for each in {*reserved, _COMPUTER, _DELETED}) else shown


def name_and_seat(match: Match, seat: int) -> Message:
    return msg("{player} ({seat})", player=name_of(match.players[seat]), seat=match.form.seat_name(seat))


def player_at(match: Match, seat: int) -> Message:
    """Name a player, and with more than two players their seat as well."""
    return name_and_seat(match, seat) if match.form.seats > 2 else name_of(match.players[seat])


def team_name(match: Match, side: Side, escape: Escape = for_message) -> Message:
    """Name a side's players. A member with the computer for a partner is named alone."""
    team = match.team(side)
    people = [player for player in team if player.id != COMPUTER]
    return join(" & ", [name_of(player, escape) for player in people or team[:1]])


def opponents_of(match: Match, user_id: int, escape: Escape = for_message) -> Message:
    return team_name(match, Side.of_seat(match.seat_of(user_id)).other, escape)


def versus(match: Match, escape: Escape = for_message) -> Message:
    return in_teams([team_name(match, side, escape) for side in Side])


def line_up(match: Match) -> Message:
    """Say who has which seat, team by team."""
    return in_teams([name_and_seat(match, seat) for seat in range(match.form.seats)])


def in_teams(names: Sequence[str]) -> Message:
    """Turn one name for each seat, in the order of play, into "A & C vs B & D"."""
    return msg("{first} vs {second}", first=join(" & ", names[0::2]), second=join(" & ", names[1::2]))


# For the letters of "Computer" and "Deleted player": the digits, small capitals, and Cyrillic, Greek and
# Armenian letters that pass for them. Accents and styled alphabets are undone by normalising.
_LOOK_ALIKES = {
    "a": "4\u0430\u03b1\u0251\u1d00",
    "c": "\u0441\u03f2\u03c3\u1d04",
    "d": "\u0501\u1d05",
    "e": "3\u0435\u03b5\u1d07",
    "l": "1i\u0456\u04cf\u03b9\u029f\u01c0",
    "m": "\u043c\u03bc\u1d0d",
    "o": "0\u043e\u03bf\u0585\u1d0f",
    "p": "\u0440\u03c1\u1d18",
    "r": "\u0433\u0280",
    "t": "7\u0442\u03c4\u1d1b",
    "u": "\u03c5\u057d\u1d1c",
    "y": "\u0443\u04af\u03b3\u03c5\u028f",
}


def reads_as(name: str, reserved: str) -> bool:
    """Say whether a name looks like the reserved one, whatever its case, accents, spaces and symbols."""
    letters, wanted = _letters(name), _letters(reserved)
    return len(letters) == len(wanted) and all(
        letter in own + _LOOK_ALIKES.get(own, "") for letter, own in zip(letters, wanted, strict=True)
    )


def _letters(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in plain if c.isalnum()).replace("rn", "m")
