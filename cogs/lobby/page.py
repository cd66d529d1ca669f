"""The message of `/lobby`. A feature adds a part to it by defining `lobby_section` on its cog."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from discord import ButtonStyle

from bot.matches import names
from bot.matches.challenges.model import Challenge
from bot.matches.model.match import Match, Player
from bot.rules import GAMES
from bot.text import Message, bold, bullet, facts, join, lines, msg, plural, small, verbatim
from bot.text.escaping import for_label, for_message
from cogs.framework.components import MOST_OPTIONS, Button, Menu, Option, Row
from cogs.framework.control_ids import Control
from cogs.framework.post import Post, shorten
from cogs.framework.request import Request
from cogs.shared import phrases
from cogs.shared.controls import ACCEPT, BOARD

LOBBY = Control("lobby")
POST_CHALLENGE = Control("postchallenge")  # game

# The menus hold more. Three sections of this many lines fit a phone's screen, and a message.
_MOST_LINES = 4
_LONGEST_NAME = 16


class Entry(NamedTuple):
    """One line of the lobby. `action` labels its button, if no other entry has an option."""

    line: Message
    option: Option | None = None
    action: Message | None = None


class Section(NamedTuple):
    """`action` labels the control for the entries' options, such as Accept."""

    title: Message
    action: Message
    entries: Sequence[Entry]


@runtime_checkable
class AddsToLobby(Protocol):
    async def lobby_section(self, request: Request, game: str | None) -> Section:
        """Return what the asker sees going on in their server, only in `game` if that is set."""


def lobby_page(
    waiting: Section, others: Sequence[Section], game: str | None, own: Sequence[Challenge] = ()
) -> Post:
    """List the sections. If nobody is `waiting`, offer to post a challenge, in `game` if set.

    `own` are the asker's open challenges.
    """
    text: list[Message] = []
    rows: list[Row] = []
    for number, section in enumerate([waiting, *others]):
        if entries := section.entries:
            text.append(_lines_of(section.title, entries))
            offered = [entry for entry in entries if entry.option]
            label = (len(offered) == 1 and offered[0].action) or section.action
            rows += _control(label, [entry.option for entry in entries if entry.option], number)
        elif section is waiting:
            text.append(_nobody_waits(own))
            rows += _control(msg("Post a challenge"), _games_to_post(game), number)
    return Post(lines(*text), rows)


def challenge_entry(challenge: Challenge, player: Player, rating: str | None) -> Entry:
    game, pace = challenge.terms.form.title, phrases.pace(challenge.terms)
    who = join(" ", [names.name_of(player, _short), f"({rating})" if rating else None])
    option = Option(facts(names.name_of(player, for_label), game), ACCEPT.id(challenge.id), pace)
    return Entry(facts(who, game, pace), option)


def match_entry(match: Match) -> Entry:
    moves = phrases.count_moves(len(match.moves))
    label = join(" ", [f"#{match.id}", names.versus(match, for_label)])
    option = Option(label, BOARD.id(match.id), facts(match.form.title, moves))
    return Entry(facts(names.versus(match, _short), match.form.title, moves), option)


def _control(label: Message, options: Sequence[Option], number: int) -> list[Row]:
    """Offer one option as a button, and several as a menu."""
    if len(options) == 1:
        return [[Button(label, options[0].control_id, ButtonStyle.primary)]]
    return [[Menu(label, options[:MOST_OPTIONS], number)]] if options else []


def _nobody_waits(own: Sequence[Challenge]) -> Message:
    if not own:
        return msg("**Nobody is waiting for an opponent.** Post a challenge for anyone to accept.")
    return plural(
        "**Only you are waiting for an opponent.** You have {count} challenge open.",
        "**Only you are waiting for an opponent.** You have {count} challenges open.",
        len(own),
    )


def _games_to_post(game: str | None) -> list[Option]:
    return [
        Option(verbatim(kind.title), POST_CHALLENGE.id(key))
        for key, kind in GAMES.items()
        if game in (None, key)
    ]


def _lines_of(title: Message, entries: Sequence[Entry]) -> Message:
    more = len(entries) - _MOST_LINES
    return lines(
        bold(title),
        *(bullet(entry.line) for entry in entries[:_MOST_LINES]),
        small(plural("There is {count} more.", "There are {count} more.", more)) if more > 0 else None,
    )


def _short(name: str) -> str:
    return for_message(shorten(name, _LONGEST_NAME))
