"""Pairing a Swiss round, as the cheapest perfect matching among the pairs that have not met."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from math import ceil, log2

from bot.tournaments import round_robin
from bot.tournaments.event import Event
from bot.tournaments.model import Pairing, unplayed
from bot.tournaments.sides import due_of, white_first

# Two entrants' numbers, the lower first.
Pair = tuple[int, int]

# The opponent of whoever has the bye. It is met only once, like any other, so nobody gets a second bye.
_BYE = 0
# Each aim outweighs all that the later ones can add up to in a round.
_PRIORITY = 10**6
_TRIES_AT_LATER_ROUNDS = 12


def rounds_for(entrants: int, asked: int | None) -> int:
    """Return the rounds that were asked for, or enough for a clear winner, if the field has that many."""
    return min(asked or ceil(log2(entrants)) + 1, round_robin.rounds_for(entrants))


def pair_round(event: Event, refusals: Collection[Pair] = ()) -> list[Pairing]:
    """Pair the next round, or return nothing if too few are left who have not met or had a bye."""
    present = [number for number in event.active if not event.by_number[number].is_absent]
    if len(present) < 2:
        return []
    ranked = sorted(present, key=lambda number: (-event.points[number], number))
    field = [*ranked, _BYE] if len(ranked) % 2 else ranked
    later_rounds = event.tournament.rounds - event.tournament.round - 1
    pairs = _choose(_costs(event, ranked, refusals), len(field), later_rounds)
    round_number, pairings = event.tournament.round + 1, []
    in_order = sorted(pairs, key=lambda pair: (_BYE in pair, min(map(field.index, pair))))
    for board, pair in enumerate(in_order):
        if _BYE in pair:
            pairings.append(unplayed(round_number, board, max(pair)))
        else:
            pairings.append(Pairing(round_number, board, *white_first(event, pair, board)))
    return pairings


def _costs(event: Event, ranked: list[int], refusals: Collection[Pair]) -> dict[Pair, int]:
    """Price every pair that may still meet."""
    half_points = {number: round(2 * event.points[number]) for number in ranked}
    due = {number: due_of(event, number) for number in ranked}
    groups = defaultdict(list)
    for number in ranked:
        groups[half_points[number]].append(number)

    costs = {}
    for (high_rank, high), (low_rank, low) in combinations(enumerate(ranked), 2):
        gap, distance = half_points[high] - half_points[low], low_rank - high_rank
        pair = min(high, low), max(high, low)
        costs[pair] = _weigh(
            side_overused=due[high].needs * due[low].needs > 0,
            score_gap=gap**2,
            refused=pair in refusals,
            same_side_due=due[high].prefers * due[low].prefers > 0,
            # The top half of a score group meets the bottom half, and between groups, neighbours meet.
            misplaced=(distance if gap else distance - len(groups[half_points[high]]) // 2) ** 2,
        )
    if len(ranked) % 2:
        for from_last, number in enumerate(reversed(ranked)):
            costs[_BYE, number] = _weigh(bye_score=half_points[number], misplaced=from_last * len(ranked))
    for pairing in event.pairings:
        one, other = sorted((pairing.white, pairing.black or _BYE))
        costs.pop((one, other), None)
    return costs


def _weigh(
    *,
    side_overused: bool = False,
    bye_score: int = 0,
    score_gap: int = 0,
    refused: bool = False,
    same_side_due: bool = False,
    misplaced: int = 0,
) -> int:
    """Combine a pair's faults, the gravest first, into one cost."""
    cost = 0
    for fault in (side_overused, bye_score, score_gap, refused, same_side_due, misplaced):
        cost = cost * _PRIORITY + fault
    return cost


def _choose(costs: Mapping[Pair, int], size: int, later_rounds: int) -> set[Pair]:
    """Return the cheapest round that leaves the later ones possible, or failing that, the cheapest."""
    best = _match(costs, size)
    if not best or _is_roomy(costs.keys() - best, size, later_rounds):
        return best
    for pairs in _candidates(best, costs, size, later_rounds):
        if pairs and (not later_rounds or _schedule(costs.keys() - pairs, size, later_rounds)):
            return pairs
    return best


def _candidates(
    best: set[Pair], costs: Mapping[Pair, int], size: int, later_rounds: int
) -> Iterator[set[Pair]]:
    def total(pairs: set[Pair]) -> int:
        return sum(costs[pair] for pair in pairs)

    yield best
    # With no way to play every round, there is nothing to look for.
    if schedule := _schedule(costs.keys(), size, later_rounds + 1):
        near_best = [_match({pair: costs[pair] for pair in costs if pair != out}, size) for out in best]
        yield from sorted([*near_best, *schedule], key=total)


def _is_roomy(unmet: Collection[Pair], size: int, rounds: int) -> bool:
    """Say whether these rounds can be paired whatever happens.

    By Dirac's theorem, a round can be paired as long as everyone has half of the field left to meet.
    """
    left: dict[int, int] = defaultdict(int)
    for pair in unmet:
        for number in pair:
            left[number] += 1
    return not rounds or (len(left) == size and min(left.values()) - (rounds - 1) >= size // 2)


def _schedule(unmet: Collection[Pair], size: int, rounds: int) -> list[set[Pair]]:
    """Look for some way to play this many rounds, whatever the scores. Returns nothing if none is found."""
    chance = random.Random(0)
    for _ in range(_TRIES_AT_LATER_ROUNDS):
        left, schedule = set(unmet), []
        while pairs := _match({pair: chance.randrange(size) for pair in sorted(left)}, size):
            schedule.append(pairs)
            left -= pairs
            if len(schedule) == rounds:
                return schedule
    return []


def _match(costs: Mapping[Pair, int], size: int) -> set[Pair]:
    """Return the cheapest pairs that take in the whole field, or nothing if there are none."""
    # This is a large import, and only a worker process needs it.
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    pairs = {(min(pair), max(pair)) for pair in networkx.min_weight_matching(graph)}
    return pairs if 2 * len(pairs) == size else set()
