"""Ranking the entrants by their matches' present results, so that a corrected one counts at once."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from bot.tournaments import knockout
from bot.tournaments.event import Event
from bot.tournaments.model import Departure, Entrant, Format, Result
from bot.workers import Workers

# This many are ranked in a few milliseconds.
FEW_PAIRINGS = 300


class Standing(NamedTuple):
    """Entrants whom nothing separates share a `place`.

    `results` lists the opponents for each kind of result, once for each match. A bye has no opponent.
    """

    place: int
    entrant: Entrant
    points: float
    buchholz: float
    sonneborn_berger: float
    results: Mapping[Result, Sequence[int]]
    is_counted: bool


class Table(NamedTuple):
    """A tournament with its standings, the best first. Showing it takes no further reckoning."""

    event: Event
    rows: Sequence[Standing]

    @property
    def is_won_on_tie_break(self) -> bool:
        titled = [row.points for row in self.rows if row.entrant.has_title]
        others = [row.points for row in self.rows if not (row.entrant.has_title or row.entrant.departure)]
        return self.event.tournament.format is not Format.KNOCKOUT and bool(titled) and titled[0] in others

    @property
    def level_scores(self) -> set[float]:
        """The scores that several players have, and that a tie-break may separate."""
        playing = [row for row in self.rows if not row.entrant.departure]
        players_on = Counter(row.points for row in playing)
        return {row.points for row in playing if players_on[row.points] > 1 and row.buchholz}


async def table_of(event: Event, workers: Workers, owner_id: int) -> Table:
    """Rank an event away from the event loop, in the turn of the member or server that wants it."""
    is_small = len(event.pairings) <= FEW_PAIRINGS
    return Table(event, await workers.compute(owner_id, partial(standings, event), is_small=is_small))


def standings(event: Event) -> list[Standing]:
    """Rank every entrant, the best first."""
    unplaced = [_figures(event, entrant) for entrant in event.entrants]
    merits = {each.entrant.number: _merit(event, each) for each in unplaced}
    ranked = sorted(unplaced, key=lambda each: merits[each.entrant.number], reverse=True)
    in_order = [merits[each.entrant.number] for each in ranked]
    return [each._replace(place=in_order.index(merits[each.entrant.number]) + 1) for each in ranked]


def leaders(table: Table) -> list[int]:
    """Return those who came first in a tournament that is over. Nobody withdrawn is among them."""
    event = table.event
    if event.tournament.format is Format.KNOCKOUT:
        return [number for number in event.active if number == knockout.champion(event)]
    first = [row.entrant for row in table.rows if row.place == 1 and row.points]
    return [entrant.number for entrant in first if entrant.departure is None]


def winners(table: Table) -> list[int]:
    """Return the leaders who get a title, which needs a move played in one of their own matches."""
    if table.event.tournament.has_old_scoring:
        return leaders(table)
    have_played = {number for each in table.event.pairings if each.moves for number in each.players}
    return [number for number in leaders(table) if number in have_played]


def _figures(event: Event, entrant: Entrant) -> Standing:
    tournament, number = event.tournament, entrant.number
    results: defaultdict[Result, list[int]] = defaultdict(list)
    # The score of each opponent, where None stands for a bye.
    met: dict[int | None, float] = {}
    sonneborn_berger = 0.0
    for pairing in event.pairings_of[number]:
        result, opponent = event.result_for(pairing, number), pairing.opponent_of(number)
        if opponent:
            results[result].append(opponent)
            if result not in (Result.PLAYING, Result.UNCOUNTED):
                met[opponent] = event.points[opponent]
        # In the other formats a bye scores nothing, so a table leaves it out.
        elif tournament.format is Format.SWISS:
            results[result] = []
            met[None] = 0.0 if tournament.has_old_scoring else tournament.round * tournament.legs / 2
        sonneborn_berger += event.points_from(pairing, number) * met.get(opponent, 0.0)
    is_counted = number not in event.uncounted
    points, buchholz = event.points[number], sum(met.values())
    return Standing(0, entrant, points, buchholz, sonneborn_berger, dict(results), is_counted)


def _merit(event: Event, standing: Standing) -> tuple[float, ...]:
    entrant = standing.entrant
    is_active = entrant.departure is None
    match event.tournament.format:
        case Format.SWISS:
            return is_active, standing.points, standing.buchholz, standing.sonneborn_berger
        case Format.ROUND_ROBIN | Format.DOUBLE_ROUND_ROBIN:
            return is_active, standing.points, standing.sonneborn_berger
        case Format.KNOCKOUT:
            is_qualified = entrant.departure is not Departure.DISQUALIFIED
            return is_qualified, knockout.round_reached(event, entrant.number)
