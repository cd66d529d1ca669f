"""How the lower levels play each game when they are hasty, and how often they are.

The figures are set with `python -m benchmarks.levels`.
"""

from collections.abc import Mapping
from itertools import combinations
from math import dist
from typing import NamedTuple

from bot.engine.games.foxhounds import has_way_through
from bot.engine.levels import Lapses, Plan
from bot.rules import Game, Position, Side
from bot.rules.squares import file_of, rank_of, squares_in

# How many ranks the hasty Fox likes to keep between itself and the nearest Hound.
FOX_DISTANCE = 2


class Beginner(NamedTuple):
    """A plan, and each level's lapses. A level that is not listed has none."""

    plan: Plan
    lapses: Mapping[int, Lapses]


def _points(position: Position, side: Side) -> list[tuple[int, int]]:
    pieces = position.white if side is Side.WHITE else position.black
    return [(file_of(square), rank_of(square)) for square in squares_in(pieces)]


def _distances(position: Position, side: Side) -> list[list[int]]:
    """Return the distance from each of the side's pieces to each enemy piece."""
    enemies = _points(position, side.other)
    return [
        [abs(file - enemy_file) + abs(rank - enemy_rank) for enemy_file, enemy_rank in enemies]
        for file, rank in _points(position, side)
    ]


def attack(position: Position, side: Side) -> float:
    """Bring each piece close to the enemy nearest to it."""
    return -sum(min(row, default=0) for row in _distances(position, side))


def charge(position: Position, side: Side) -> float:
    """Head for the middle of the enemy's pieces."""
    return -sum(map(sum, _distances(position, side)))


def gather(position: Position, side: Side) -> float:
    """Put one's own checkers next to each other, and keep the opponent's apart."""
    return _touching_pairs(_points(position, side)) - _touching_pairs(_points(position, side.other))


def _touching_pairs(points: list[tuple[int, int]]) -> int:
    return sum(dist(*pair) < 2 for pair in combinations(points, 2))


def slip_past(position: Position, side: Side) -> float:
    """Wait by the edge, out of the Hounds' reach, and run once they have all gone by."""
    ((file, rank),) = _points(position, Side.WHITE)
    hound_ranks = [hound_rank for _, hound_rank in _points(position, Side.BLACK)]
    if rank >= max(hound_ranks):
        return 100 + rank
    return abs(file - 3.5) / 3 - abs(min(hound_ranks) - FOX_DISTANCE - rank)


def hunt(position: Position, side: Side) -> float:
    """Close the Fox's path if one move can, and go after the Fox."""
    return attack(position, side) - (100 if has_way_through(position) else 0)


_ANY_GAME = Beginner(attack, {1: Lapses(1, 0.5), 2: Lapses(0.3, 0.8), 3: Lapses(0.1)})
_JULGONU = Beginner(attack, {1: Lapses(1, 0.5), 2: Lapses(0.45, 0.9), 3: Lapses(0.1), 4: Lapses(0.02)})
_LOA = Beginner(gather, {1: Lapses(1, 0.17), 2: Lapses(0.45, 0.5), 3: Lapses(0.1)})
_ALQUERQUE = {2: Lapses(0.37), 3: Lapses(0.07)}

# For White and for Black.
BEGINNERS = {
    "julgonu": (_JULGONU, _JULGONU),
    # Between beginners Black has the better of Alquerque. Charging is a poor plan there, so level 1
    # follows it more closely as Black.
    "alquerque": (
        Beginner(charge, {1: Lapses(0.93, 0.1), **_ALQUERQUE}),
        Beginner(charge, {1: Lapses(0.96, 0.8), **_ALQUERQUE}),
    ),
    "loa": (_LOA, _LOA),
    "foxhounds": (
        Beginner(slip_past, {1: Lapses(0.9, 0.7), 2: Lapses(0.35), 3: Lapses(0.3), 4: Lapses(0.13)}),
        Beginner(hunt, {1: Lapses(1, 0.7), 2: Lapses(0.5), 3: Lapses(0.3), 4: Lapses(0.15)}),
    ),
}


def beginner_for(game: Game) -> Beginner:
    """Return how the side to move plays when it is hasty."""
    white, black = BEGINNERS.get(game.form.kind.key, (_ANY_GAME, _ANY_GAME))
    return white if game.side is Side.WHITE else black
