"""Choosing a move a step at a time. A choice is a path: the squares of a move, or the first few of them."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from bot.rules.move import Move, Path
from bot.rules.squares import Square, square_name

# Up to this many moves are offered whole.
FEW = 10


class FirstStep(NamedTuple):
    """What can be chosen first: a piece by its square, a placement, or a whole move."""

    origins: list[Square]
    placements: list[Move]
    whole: list[Move]


def are_few(moves: Sequence[Move]) -> bool:
    return len(moves) <= FEW


def first_step(moves: Sequence[Move]) -> FirstStep:
    """Offer the moves whole if they are few. Otherwise only a pass is offered whole."""
    moves = sorted(moves, key=str)
    if are_few(moves):
        return FirstStep([], [], moves)
    origins = sorted({move.path[0] for move in moves if len(move.path) > 1}, key=square_name)
    placements = [move for move in moves if move.is_placement]
    return FirstStep(origins, placements, [move for move in moves if move.is_pass])


def branches(moves: Sequence[Move], chosen: Path) -> list[Path]:
    """Return the ways on from `chosen`, each followed up to the next point where there is a choice."""
    by_next: dict[int, list[Path]] = {}
    for move in moves:
        if len(move.path) > len(chosen) and move.path[: len(chosen)] == chosen:
            by_next.setdefault(move.path[len(chosen)], []).append(move.path)
    return sorted(map(_shared_start, by_next.values()), key=lambda path: [*map(square_name, path)])


def step_back(moves: Sequence[Move], chosen: Path) -> Path:
    """Return the latest point before `chosen` at which there was something else to choose."""
    for length in range(len(chosen) - 1, 1, -1):
        if len(branches(moves, chosen[:length])) > 1:
            return chosen[:length]
    return chosen[:1] if len(chosen) > 1 else ()


def _shared_start(paths: list[Path]) -> Path:
    agreeing = takewhile(lambda squares: len(set(squares)) == 1, zip(*paths, strict=False))
    return tuple(squares[0] for squares in agreeing)
