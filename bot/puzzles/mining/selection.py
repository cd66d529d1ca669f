"""Choosing the most surprising candidates, without dull kinds, twins or parts of one another.

Twins are the same but for a rotation, a reflection or the colours.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from bot.puzzles.mining.candidates import Candidate
from bot.rules import Move, Position, Side
from bot.rules.foxhounds import FoxAndHounds
from bot.rules.loa import LinesOfAction
from bot.rules.squares import Square, rank_of, squares_in, symmetries

# Two things have the same key if one is an image of the other.
Key = tuple[tuple[Square, ...], ...]


def select(games: Iterable[list[Candidate]], quotas: Mapping[int, int]) -> list[Candidate]:
    """Take up to `quotas[turns]` puzzles of each length, given the candidates of each played game."""
    ranked = sorted(
        ((number, each) for number, found in enumerate(games) for each in found if not is_dull(each)),
        key=lambda pair: -surprise(pair[1]),
    )
    chosen: list[Candidate] = []
    counts: Counter[int] = Counter()
    sources: set[tuple[int, int]] = set()
    lines: set[Key] = set()
    starts: set[Key] = set()
    on_the_way: set[Key] = set()
    for number, candidate in ranked:
        position, turns = candidate.position, candidate.turns
        if counts[turns] >= quotas.get(turns, 0) or (number, turns) in sources:
            continue
        line = _line_key(position, candidate.line)
        passed = [
            position_key(each) for each in accumulate(candidate.line, type(position).after, initial=position)
        ]
        if (turns > 1 and line in lines) or passed[0] in on_the_way or not starts.isdisjoint(passed):
            continue
        chosen.append(candidate)
        counts[turns] += 1
        sources.add((number, turns))
        lines.add(line)
        starts.add(passed[0])
        on_the_way.update(passed)
    return chosen


def is_dull(candidate: Candidate) -> bool:
    """Return whether the puzzle is of a kind that takes no thought."""
    position = candidate.position
    if isinstance(position, FoxAndHounds) and position.side is Side.WHITE:
        # The Fox just runs, unless it has to step back or to choose between two ways forward.
        forward = [move for move in position.moves() if not _goes_down(move)]
        has_false_way = any(move not in candidate.winning for move in forward)
        return not has_false_way and not any(map(_goes_down, candidate.line[::2]))
    return False


def surprise(candidate: Candidate) -> float:
    """Rate a puzzle: a sacrifice or a quiet first move counts most, and then how few moves win."""
    position, first = candidate.position, candidate.line[0]
    moves = position.moves()
    score = 4 * (1 - len(candidate.winning) / len(moves))
    if len(candidate.solutions) == 1:
        score += 1.5
    if isinstance(position, FoxAndHounds):
        steps_back = position.side is Side.WHITE and any(map(_goes_down, candidate.line[::2]))
        return score + (1.5 if steps_back else 0) + (0.5 if position.side is Side.WHITE else 0)
    if any(reply.captured for reply in candidate.line[1::2]):
        score += 1 if isinstance(position, LinesOfAction) else 2
    if not any(move.captured for move in candidate.solutions):
        score += 2 if any(move.captured for move in moves) else 1.5
    return score + 0.3 * max(move.captured.bit_count() for move in [first, *candidate.line[::2]])


def _goes_down(move: Move) -> bool:
    return rank_of(move.path[-1]) < rank_of(move.path[0])


def position_key(position: Position) -> Key:
    armies = list(squares_in(position.own)), list(squares_in(position.enemy))
    return min(
        tuple(tuple(sorted(image[square] for square in army)) for army in armies)
        for image in _symmetries(position)
    )


def _line_key(position: Position, line: Sequence[Move]) -> Key:
    """Identify a solution, so that it is not set again with only the bystanders moved."""
    if isinstance(position, FoxAndHounds):
        # Spare Hounds make waiting moves, so lines that differ later on are mostly one idea.
        return (len(line),), tuple(squares_in(position.white)), line[0].path, line[-1].path[-1:]
    return min(
        tuple(tuple(image[square] for square in move.path) for move in line)
        for image in _symmetries(position)
    )


def _symmetries(position: Position) -> Iterable[dict[Square, Square]]:
    images = symmetries(position.size)
    # Hounds move one way only, and a mirror would put them on the light squares.
    return images[:1] if isinstance(position, FoxAndHounds) else images
