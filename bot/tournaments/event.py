"""A tournament at one moment, and what its pairings add up to for each entrant."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bot.tournaments.model import Decision, Entrant, Format, Outcome, Pairing, Result, Slot, Tie, Tournament


@dataclass(frozen=True)
class Roster:
    """A tournament and its entrants. Unlike its pairings, these are always few enough to read at once."""

    tournament: Tournament
    entrants: tuple[Entrant, ...] = ()

    @cached_property
    def active(self) -> list[int]:
        """The numbers of the entrants who are not withdrawn."""
        return [entrant.number for entrant in self.entrants if entrant.departure is None]

    @cached_property
    def by_number(self) -> dict[int, Entrant]:
        return {entrant.number: entrant for entrant in self.entrants}

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(entrant.number for entrant in self.entrants if entrant.has_title)

    def entrant_for(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)


@dataclass(frozen=True)
class Event(Roster):
    """All that is known of a tournament at one moment. Its pairings are in order of round, board and leg."""

    pairings: tuple[Pairing, ...] = ()
    decisions: Mapping[Slot, Decision] = field(default_factory=dict)

    @cached_property
    def pairings_of(self) -> dict[int, list[Pairing]]:
        found: dict[int, list[Pairing]] = {entrant.number: [] for entrant in self.entrants}
        for pairing in self.pairings:
            for number in pairing.players:
                found[number].append(pairing)
        return found

    @cached_property
    def ties(self) -> Mapping[Slot, Tie]:
        found = defaultdict(list)
        for pairing in self.pairings:
            found[pairing.slot].append(pairing)
        return dict(found)

    @cached_property
    def no_shows(self) -> dict[int, list[Pairing]]:
        """The matches that each entrant has missed."""
        found: dict[int, list[Pairing]] = {entrant.number: [] for entrant in self.entrants}
        for pairing in self.pairings:
            if pairing.no_show:
                found[pairing.no_show].append(pairing)
        return found

    @property
    def running_rounds(self) -> set[int]:
        return {pairing.round for pairing in self.pairings if pairing.is_running}

    @cached_property
    def uncounted(self) -> set[int]:
        """Those who left a round-robin before playing half their matches. Nobody scores against them."""
        tournament = self.tournament
        if not tournament.format.is_round_robin or tournament.has_old_scoring:
            return set()
        matches_each = (len(self.entrants) - 1) * tournament.legs * tournament.format.cycles
        return {
            number
            for number in self.by_number.keys() - self.active
            if 2 * sum(each.is_completed_by(number) for each in self.pairings_of[number]) < matches_each
        }

    def result_for(self, pairing: Pairing, number: int) -> Result:
        if pairing.black is None:
            return Result.BYE
        if pairing.opponent_of(number) in self.uncounted:
            return Result.UNCOUNTED
        if not pairing.is_played:
            return Result.WALKOVER_WON if number == pairing.white else Result.WALKOVER_LOST
        if pairing.outcome is None:
            return Result.PLAYING
        if pairing.outcome is Outcome.VOID:
            return Result.VOID
        return {1.0: Result.WON, 0.5: Result.DREW, 0.0: Result.LOST}[pairing.score_of(number)]

    def points_from(self, pairing: Pairing, number: int) -> float:
        """Return what a pairing adds to an entrant's score."""
        match self.result_for(pairing, number):
            case Result.WON | Result.DREW:
                return pairing.score_of(number)
            # In a round-robin everyone sits out equally often, so that bye is worth nothing.
            case Result.BYE if self.tournament.format is not Format.SWISS:
                return 0.0
            case Result.BYE | Result.WALKOVER_WON:
                return float(self.tournament.legs)
            case _:
                return 0.0

    @cached_property
    def points(self) -> dict[int, float]:
        return {
            number: sum((self.points_from(pairing, number) for pairing in own), 0.0)
            for number, own in self.pairings_of.items()
        }
