"""What the tags say about a game besides its moves: who, when and how it ended."""

import datetime
import re
from contextlib import suppress

from bot.rules.game import Game
from bot.rules.gamefile.errors import MAX_TAG_LENGTH, GameFileError, excerpt, first_few
from bot.rules.gamefile.record import BLACK_WINS, PLAYER_TAGS, UNFINISHED, WHITE_WINS, GameRecord, result_for
from bot.rules.gamefile.section import Section
from bot.rules.gamefile.tags import loosely, parse_times
from bot.rules.gamefile.tokens import Forfeit, parse_result
from bot.rules.outcome import Side
from bot.text import msg, plural

_SETUP_TAGS = ("game", "variant", "rules", "position")
_DATE = re.compile(r"([0-9]{1,4})[-./ ]+([0-9]{1,2})[-./ ]+([0-9]{1,4})")
_UNKNOWN_PLAYER = "?"
# A Termination tag says so in Parlour's words, or in PGN's.
_BY_REFEREE = re.compile(r"\breferee\b|\badjudicat", re.IGNORECASE)
_LOSERS = {WHITE_WINS: Side.BLACK, BLACK_WINS: Side.WHITE}


def describe(game: Game, section: Section, notes: list[str]) -> GameRecord:
    """Build the record of `game` from its tags. It gets `notes`, and any notes that the tags give rise to."""
    return _Details(game, section, notes).record()


def loser_by_forfeit(game: Game, forfeit: Forfeit) -> Side:
    """Return the side that the file names, or else the one whose turn would have come next."""
    return forfeit.side or (game.side.other if game.is_mid_turn else game.side)


class _Details:
    def __init__(self, game: Game, section: Section, notes: list[str]) -> None:
        self._game = game
        self._closing_result = section.result
        self._forfeit = section.forfeit
        self._unused = {key: tag for key, tag in section.tags.items() if key not in _SETUP_TAGS}
        self._notes = list(notes)

    def record(self) -> GameRecord:
        players, date, clock = self._players(), self._date(), self._take("Clock", "TimeControl")
        result, termination = self._ending()
        time_left = self._time_left()
        if self._unused:
            names = first_few([tag.name for tag in self._unused.values()])
            self._notes.append(msg("I skipped tags that I have no use for: {tags}.", tags=names))
        return GameRecord(
            self._game, players, date, clock, result, termination, tuple(self._notes), time_left
        )

    def _time_left(self) -> tuple[datetime.timedelta, ...]:
        """Read each seat's time. A tag of this name that holds anything else is skipped as unknown."""
        tag = self._unused.get(loosely("TimeLeft"))
        times = parse_times(tag.value, self._game.form.seats) if tag else None
        if times:
            self._take("TimeLeft")
        return times or ()

    def _take(self, *names: str) -> str | None:
        """Return the value of the first of these tags that is present."""
        for name in names:
            if tag := self._unused.pop(loosely(name), None):
                if len(tag.value) > MAX_TAG_LENGTH:
                    self._notes.append(
                        plural(
                            "I cut the {tag} tag to {count} character.",
                            "I cut the {tag} tag to {count} characters.",
                            MAX_TAG_LENGTH,
                            tag=tag.name,
                        )
                    )
                return tag.value[:MAX_TAG_LENGTH]
        return None

    def _players(self) -> tuple[str, ...]:
        form = self._game.form
        names = [self._take(PLAYER_TAGS[seat], form.seat_name(seat)) for seat in range(form.seats)]
        if all(name is None for name in names):
            return ()
        return tuple(_UNKNOWN_PLAYER if name is None else name for name in names)

    def _date(self) -> datetime.date | None:
        text = self._take("Date")
        if not text or not loosely(text):  # PGN writes an unknown date as ????.??.??
            return None
        dates = _possible_dates(text.strip())
        if len(dates) == 1:
            return dates.pop()
        if dates:
            note = msg(
                "I left out the date: {date} could be either of two days. Write it as year.month.day.",
                date=excerpt(text),
            )
        else:
            note = msg(
                "I left out the date: {date} is not one that I can read. Write it as year.month.day.",
                date=excerpt(text),
            )
        self._notes.append(note)
        return None

    def _ending(self) -> tuple[str, str | None]:
        """Return the result and its reason. The board is trusted above all but a referee's ruling."""
        claims = [claim for claim in (self._tagged_result(), self._closing_result) if claim]
        termination = self._take("Termination")
        if outcome := self._game.outcome:
            result = result_for(outcome.winner)
            if len(set(claims)) == 1 and claims[0] != result and _BY_REFEREE.search(termination or ""):
                self._notes.append(
                    msg(
                        "On the board the result is {result}, but the file says that a referee overruled it.",
                        result=result,
                    )
                )
                return claims[0], termination
            if wrong := [claim for claim in claims if claim != result]:
                self._notes.append(
                    msg(
                        "The file gives the result as {stated}, but on the board it is {result}: "
                        "{reason}. I went by the board.",
                        stated=wrong[0],
                        result=result,
                        reason=outcome.reason,
                    )
                )
                return result, outcome.reason
            return result, termination
        decided = [claim for claim in claims if claim != UNFINISHED]
        if len(set(decided)) > 1:
            raise GameFileError(
                msg(
                    "The Result tag says {tagged}, but the moves end with {result}.",
                    tagged=claims[0],
                    result=claims[1],
                )
            )
        if decided and UNFINISHED in claims:
            self._notes.append(
                msg("The result is given both as * and as {result}. I took {result}.", result=decided[0])
            )
        stated = decided[0] if decided else None
        if self._forfeit:
            result, reason = self._forfeited(self._forfeit, stated)
            return result, termination or reason
        return stated or UNFINISHED, termination

    def _forfeited(self, forfeit: Forfeit, stated: str | None) -> tuple[str, str | None]:
        """Return the result of a resignation or a loss on time, and its reason."""
        # A player may resign out of turn, so the stated result is a better guide than whose turn it is.
        loser = forfeit.side or _LOSERS.get(stated or "") or loser_by_forfeit(self._game, forfeit)
        name = self._game.form.kind.side_name(loser)
        reason = (
            msg("{side} ran out of time", side=name) if forfeit.on_time else msg("{side} resigned", side=name)
        )
        if stated and stated != result_for(loser.other):
            self._notes.append(
                msg(
                    "The file says that {reason}, but gives the result as {result}. I took {result}.",
                    reason=reason,
                    result=stated,
                )
            )
            return stated, None
        return result_for(loser.other), reason

    def _tagged_result(self) -> str | None:
        text = self._take("Result") or ""
        result = parse_result(text)
        if text and not result:
            self._notes.append(
                msg("I skipped the Result tag: {text} is not 1-0, 0-1, 1/2-1/2 or *.", text=excerpt(text))
            )
        return result


def _possible_dates(text: str) -> set[datetime.date]:
    """Return every day that the text can mean. If the year is last, day and month can be in either order."""
    found = _DATE.fullmatch(text)
    if not found or 4 not in (len(found[1]), len(found[3])):
        return set()
    first, second, third = map(int, found.groups())
    year_is_first = len(found[1]) == 4
    readings = [(first, second, third)] if year_is_first else [(third, first, second), (third, second, first)]
    dates = set()
    for year, month, day in readings:
        with suppress(ValueError):
            dates.add(datetime.date(year, month, day))
    return dates
