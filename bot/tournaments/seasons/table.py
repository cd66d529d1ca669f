"""A season, what each place in its tournaments scores, and the table that they add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Player
from bot.people.model import DELETED
from bot.tournaments.model import Departure, Outcome, Pairing, Status, Tournament
from bot.tournaments.standings import Table

PLACE_POINTS = (10, 7, 5, 4, 3, 2)
POINTS_FOR_PLAYING = 1
_FORFEITS = (EndingCode.OUT_OF_TIME, EndingCode.WITHDRAWN)


class Season(NamedTuple):
    id: int
    server_id: int
    name: str
    created_at: datetime
    ended_at: datetime | None = None
    announcements: int = 0
    announced_champions: tuple[int, ...] | None = None

    def is_named(self, name: str) -> bool:
        return self.name.casefold() == " ".join(name.split()).casefold()


class Competitor(NamedTuple):
    """A member in one season. The `id` stays when they erase their data."""

    id: int
    player: Player
    has_title: bool = False


class Placing(NamedTuple):
    """Where someone came in a tournament, and whether a move was played in one of their matches."""

    place: int
    sharers: int
    has_move: bool

    @property
    def points(self) -> Fraction:
        """Those who share a place get the mean of the places that they fill."""
        filled = PLACE_POINTS[self.place - 1 : self.place - 1 + self.sharers]
        return Fraction(sum(filled) + POINTS_FOR_PLAYING * (self.sharers - len(filled)), self.sharers)


class Score(NamedTuple):
    competitor: Competitor
    tournament_id: int
    placing: Placing


class SeasonRow(NamedTuple):
    """Equal points share a `place`. `placings` are by tournament id."""

    place: int
    competitor: Competitor
    points: Fraction
    placings: Mapping[int, Placing]


class SeasonTable(NamedTuple):
    """Unless it `is_whole`, tournaments that its readers can't see are left out, with their points."""

    season: Season
    tournaments: Sequence[Tournament]
    rows: Sequence[SeasonRow]
    is_whole: bool

    @property
    def finished(self) -> list[Tournament]:
        return [each for each in self.tournaments if each.status is Status.FINISHED]


def placings(table: Table) -> dict[int, Placing]:
    """Place those who played in a finished tournament, by their entrants' numbers."""
    event = table.event
    # A void match was still played, so a cheat's opponents keep their places.
    ended = [each for each in event.pairings if each.outcome]
    # If every match was forfeited without a move, nobody is known to have been there.
    if all(not each.moves and (each.ending in _FORFEITS or each.outcome is Outcome.VOID) for each in ended):
        return {}
    have_played = {number for each in ended for number in each.players if _took_part(each, number)}
    have_move = {number for each in ended if each.moves for number in each.players}
    places = {
        row.entrant.number: row.place
        for row in table.rows
        if row.entrant.number in have_played and row.entrant.departure is not Departure.DISQUALIFIED
    }
    sharers = Counter(places.values())
    return {number: Placing(place, sharers[place], number in have_move) for number, place in places.items()}


def add_up(scores: Iterable[Score]) -> list[SeasonRow]:
    """Rank a season's players. One who has erased their data drops out, unless they had won it by then."""
    own: defaultdict[Competitor, dict[int, Placing]] = defaultdict(dict)
    for competitor, tournament_id, placing in scores:
        if competitor.player.id != DELETED or competitor.has_title:
            own[competitor][tournament_id] = placing
    totals = {each: sum((placing.points for placing in own[each].values()), Fraction()) for each in own}
    rows: list[SeasonRow] = []
    for each in sorted(totals, key=lambda each: (-totals[each], each.id)):
        place = rows[-1].place if rows and rows[-1].points == totals[each] else len(rows) + 1
        rows.append(SeasonRow(place, each, totals[each], own[each]))
    return rows


def champions(rows: Iterable[SeasonRow]) -> list[Competitor]:
    """Return the leaders who get a title, which needs a move played in one of their own matches."""
    first = [row for row in rows if row.place == 1]
    return [row.competitor for row in first if any(each.has_move for each in row.placings.values())]


def _took_part(pairing: Pairing, number: int) -> bool:
    has_moved = pairing.moves > pairing.players.index(number) and pairing.no_show != number
    return has_moved or pairing.is_completed_by(number)
