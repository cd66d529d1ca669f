"""Deciding what a running tournament does next. This is pure, so it can run in a worker."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from bot.tournaments import knockout, round_robin, swiss
from bot.tournaments.event import Event
from bot.tournaments.model import Decision, Format, Pairing, Slot, Status, Tournament


class Step(NamedTuple):
    """Pairings or decisions to store, and the latest round once they are. A step that `ends` has neither."""

    round: int
    pairings: tuple[Pairing, ...] = ()
    decisions: tuple[tuple[Slot, Decision], ...] = ()
    ends: bool = False


def rounds_for(tournament: Tournament, entrants: int) -> int:
    match tournament.format:
        case Format.SWISS:
            return swiss.rounds_for(entrants, tournament.rounds_asked)
        case Format.ROUND_ROBIN | Format.DOUBLE_ROUND_ROBIN:
            return round_robin.rounds_for(entrants) * tournament.format.cycles
        case Format.KNOCKOUT:
            return knockout.rounds_for(entrants)


def is_step_due(event: Event, now: datetime) -> bool:
    """Say whether there is a tie to decide, something to pair, or nothing left to play."""
    tournament = event.tournament
    if tournament.status is not Status.RUNNING:
        return False
    if tournament.format is Format.KNOCKOUT and _step_within_bracket(event):
        return True
    if tournament.format.is_round_robin and tournament.round < tournament.rounds:
        if tournament.next_round_at:
            # With nobody left to meet, the remaining rounds are not worth waiting for.
            return tournament.next_round_at <= now or len(event.active) < 2
        return len(event.running_rounds) < round_robin.rounds_at_once(tournament)
    return not event.running_rounds


def next_step(event: Event, refusals: Collection[swiss.Pair] = ()) -> Step:
    """Work out the step that is due. `refusals` are the pairs of which one refuses the other."""
    tournament = event.tournament
    end = Step(tournament.round, ends=True)
    if tournament.format is Format.KNOCKOUT and (step := _step_within_bracket(event)):
        return step
    if tournament.round == tournament.rounds:
        return end
    match tournament.format:
        case Format.SWISS:
            if not (pairings := swiss.pair_round(event, refusals)):
                return end
        case Format.ROUND_ROBIN | Format.DOUBLE_ROUND_ROBIN:
            pairings = round_robin.pair_round(event)
        case Format.KNOCKOUT:
            pairings = knockout.pair_round(event, tournament.round + 1)
    return Step(tournament.round + 1, _with_second_legs(tournament, pairings))


def _step_within_bracket(event: Event) -> Step | None:
    """Return what a knockout still has to do in the rounds that have begun."""
    tournament = event.tournament
    if decisions := knockout.decisions_due(event):
        return Step(tournament.round, decisions=tuple(decisions.items()))
    if replays := knockout.replays(event):
        return Step(tournament.round, tuple(replays))
    # A correction can have emptied a slot.
    for round_number in range(2, tournament.round + 1):
        if pairings := knockout.pair_round(event, round_number):
            return Step(tournament.round, _with_second_legs(tournament, pairings))
    return None


def _with_second_legs(tournament: Tournament, pairings: list[Pairing]) -> tuple[Pairing, ...]:
    return (*pairings, *(each.replayed() for each in pairings if each.is_played and tournament.legs > 1))
