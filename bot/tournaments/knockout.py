"""The bracket of a knockout: who meets whom, who goes through and why, and what a correction changes."""

from math import ceil, inf, log2
from typing import NamedTuple

from bot.matches.model.endings import EndingCode
from bot.referee.model import Effect
from bot.tournaments.event import Event
from bot.tournaments.model import Decision, Departure, Outcome, Pairing, Reason, Slot, Status, Tie, unplayed
from bot.tournaments.sides import white_first

_MOST_LEGS = 2


class Revision(NamedTuple):
    """A corrected tie's new decision, which is None if it is open again, and the pairings that now go."""

    decision: Decision | None
    dropped: tuple[Pairing, ...] = ()
    effect: Effect | None = None


def rounds_for(entrants: int) -> int:
    return ceil(log2(entrants))


def pair_round(event: Event, round_number: int) -> list[Pairing]:
    """Fill a round's empty slots whose players are known. One who is left alone gets a bye."""
    pairings = []
    for board in range(2 ** (event.tournament.rounds - round_number)):
        slot = Slot(round_number, board)
        if slot in event.ties or _ties_after(event, slot):
            continue
        match _entering(event, slot):
            case [one, other]:
                pairings.append(Pairing(*slot, *white_first(event, (one, other), board)))
            case [alone]:
                pairings.append(unplayed(*slot, alone))
    return pairings


def replays(event: Event) -> list[Pairing]:
    """Return a second leg for each tie that its first has left undecided."""
    return [
        tie[0].replayed()
        for slot, tie in event.ties.items()
        if slot not in event.decisions and len(tie) < _MOST_LEGS and tie[0].outcome
    ]


def decisions_due(event: Event) -> dict[Slot, Decision]:
    """Decide the ties that are over and have no decision yet."""
    undecided = {slot: _decide(event, tie) for slot, tie in event.ties.items() if slot not in event.decisions}
    return {slot: decision for slot, decision in undecided.items() if decision}


def revise(event: Event, slot: Slot) -> Revision:
    """Work out what follows from a corrected result, which the event holds already, in this slot."""
    tie, earlier = event.ties[slot], event.decisions.get(slot)
    if earlier is None:
        # A replay that nobody has begun is not needed if the first match now has a winner.
        is_unbegun = event.tournament.legs < len(tie) and tie[-1].is_running and not tie[-1].moves
        if is_unbegun and (decision := _decide(event, tie[:1])):
            return Revision(decision, (tie[-1],))
        return Revision(_decide(event, tie))
    decision, later = _decide(event, tie, earlier), _ties_after(event, slot)
    if not later or (decision and decision.winner == earlier.winner):
        return Revision(decision)
    if event.tournament.status is Status.RUNNING and not any(pairing.moves for pairing in later):
        return Revision(decision, later, Effect.PAIRS_AGAIN)
    return Revision(Decision(earlier.winner, Reason.STANDS), effect=Effect.STANDS)


def champion(event: Event) -> int | None:
    final = event.decisions.get(Slot(event.tournament.rounds, 0))
    return final.winner if final else None


def round_lost(event: Event, number: int) -> int | None:
    """Return the round in which an entrant went out, or None if they are still in."""
    if not (own := event.pairings_of[number]):
        return None
    decision = event.decisions.get(own[-1].slot)
    is_out = decision and decision.winner != number and decision.reason is not Reason.CANCELLED
    return own[-1].round if is_out else None


def round_reached(event: Event, number: int) -> int:
    """Return the last round that an entrant qualified for. The champion's is the one after the final."""
    if not (own := event.pairings_of[number]):
        return 0
    decision = event.decisions.get(own[-1].slot)
    return own[-1].round + (decision is not None and decision.winner == number)


def score_in(tie: Tie, number: int) -> float:
    return sum(leg.score_of(number) for leg in tie)


def _decide(event: Event, tie: Tie, earlier: Decision | None = None) -> Decision | None:
    """Decide a tie, or return None if it is running or needs a replay. A corrected one had an `earlier`."""
    if not tie[0].is_played:
        return Decision(tie[0].white, Reason.BYE)
    if any(leg.is_running for leg in tie):
        return None
    endings = {leg.ending for leg in tie}
    if EndingCode.CANCELLED in endings:
        return Decision(None, Reason.CANCELLED)
    qualified = [n for n in tie[0].players if event.by_number[n].departure is not Departure.DISQUALIFIED]
    if len(qualified) < 2 and _has_void_leg(tie):
        # A champion keeps the title when the runner-up is disqualified, but a runner-up doesn't inherit it.
        if earlier and _is_final(event, tie):
            qualified = [number for number in qualified if number == earlier.winner]
        return Decision(next(iter(qualified), None), Reason.DISQUALIFICATION)
    behind, ahead = sorted(tie[0].players, key=lambda number: score_in(tie, number))
    if score_in(tie, behind) == score_in(tie, ahead):
        return _decide_level(event, tie, earlier)
    if EndingCode.WITHDRAWN in endings:
        return Decision(ahead, Reason.WITHDRAWAL)
    return Decision(ahead, Reason.NO_SHOW if any(leg.no_show == behind for leg in tie) else Reason.SCORE)


def _decide_level(event: Event, tie: Tie, earlier: Decision | None) -> Decision | None:
    status, is_final, lacks_replay = event.tournament.status, _is_final(event, tie), len(tie) < _MOST_LEGS
    present = [number for number in tie[0].players if number in event.active]
    # A withdrawal after the tie was played out does not decide it, even when a correction reopens it.
    if len(present) < 2 and (lacks_replay or earlier is None or earlier.reason is Reason.WITHDRAWAL):
        return Decision(next(iter(present), None), Reason.WITHDRAWAL)
    if lacks_replay and status not in (Status.RUNNING, Status.FINISHED):
        return Decision(None, Reason.CANCELLED)
    # A final that is corrected after the end is not replayed.
    if lacks_replay and not (is_final and status is Status.FINISHED):
        return None
    higher, lower = sorted(tie[0].players)
    if _has_void_leg(tie):
        return Decision(None if is_final else higher, Reason.VOID)
    # Where one side wins by force, a win each is the usual result, and the quicker one counts for more.
    if event.tournament.legs > 1 and _quickest_win(tie, higher) != _quickest_win(tie, lower):
        return Decision(min(higher, lower, key=lambda each: _quickest_win(tie, each)), Reason.FEWER_MOVES)
    return Decision(higher, Reason.HIGHER_SEED)


def _quickest_win(tie: Tie, number: int) -> float:
    return min((leg.moves for leg in tie if leg.score_of(number) == 1), default=inf)


def _has_void_leg(tie: Tie) -> bool:
    return any(leg.outcome is Outcome.VOID for leg in tie)


def _is_final(event: Event, tie: Tie) -> bool:
    return tie[0].round == event.tournament.rounds


def _ties_after(event: Event, slot: Slot) -> tuple[Pairing, ...]:
    """Return the pairings on the way from a slot to the final."""
    steps = range(1, event.tournament.rounds - slot.round + 1)
    onward = (Slot(slot.round + step, slot.board // 2**step) for step in steps)
    return tuple(pairing for each in onward for pairing in event.ties.get(each, ()))


def _entering(event: Event, slot: Slot) -> list[int] | None:
    """Return those who reach a slot and are not withdrawn, or None while that is still open."""
    reached: list[int | None] = []
    for board in (2 * slot.board, 2 * slot.board + 1):
        before = Slot(slot.round - 1, board)
        if slot.round == 1:
            reached.append(_seeds_in_order(event.tournament.rounds)[board])
        elif before in event.decisions:
            reached.append(event.decisions[before].winner)
        elif before in event.ties or _entering(event, before) != []:
            return None
    return [number for number in reached if number and number in event.active]


def _seeds_in_order(rounds: int) -> list[int]:
    """List the seeds from the bracket's top to its bottom. The best get the byes, and meet last."""
    seeds = [1]
    for _ in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds
