"""Choosing the most surprising candidates, without dull kinds, twins or parts of one another.

Twins are the same but for a rotation, a reflection or the colours.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, zip_longest
from zlib import crc32

from bot.puzzles.collection import as_line
from bot.puzzles.mining.candidates import Candidate
from bot.puzzles.mining.ideas import goes_down
from bot.puzzles.model import Difficulty, Goal, Idea, Puzzle
from bot.rules import Move, Position, Side
from bot.rules.foxhounds import FoxAndHounds
from bot.rules.loa import LinesOfAction
from bot.rules.squares import Square, distance, squares_in, symmetries

# Two things have the same key if one is an image of the other.
Key = tuple[tuple[Square, ...], ...]


def select(candidates: Iterable[Candidate], quotas: Mapping[Goal, int]) -> list[Puzzle]:
    """Take up to `quotas[goal]` puzzles of each difficulty, with their ideas in turn."""
    ranked = sorted(
        (each for each in candidates if not is_dull(each)),
        key=lambda each: (-surprise(each), crc32(as_line(each.puzzle).encode())),
    )
    shelves: defaultdict[tuple[Difficulty, Goal], dict[Idea, list[Puzzle]]] = defaultdict(dict)
    for puzzle in _distinct(ranked):
        shelves[puzzle.difficulty, puzzle.goal].setdefault(puzzle.idea, []).append(puzzle)
    chosen = []
    for (_, goal), by_idea in shelves.items():
        in_turn = filter(None, chain.from_iterable(zip_longest(*by_idea.values())))
        chosen += list(in_turn)[: quotas[goal]]
    varied = (_varied([each for each in chosen if each.difficulty is level]) for level in Difficulty)
    return sorted(chain(*varied), key=lambda each: (each.difficulty, each.goal, each.turns, each.position))


def _varied(puzzles: list[Puzzle]) -> list[Puzzle]:
    """Drop the last puzzles of any goal or idea that more than half of them have."""
    while puzzles:
        # A goal and an idea can have the same code, so their names are counted apart.
        counts = Counter((name, getattr(each, name)) for each in puzzles for name in ("goal", "idea"))
        ((name, commonest), count), *_ = counts.most_common(1)
        if 2 * count <= len(puzzles):
            break
        puzzles.remove(next(each for each in reversed(puzzles) if getattr(each, name) is commonest))
    return puzzles


def _distinct(ranked: list[Candidate]) -> Iterator[Puzzle]:
    """Leave out a puzzle that has a better one's solution, or whose solution meets a better one's start."""
    lines: set[tuple[Goal, Key]] = set()
    starts: set[Key] = set()
    on_the_way: set[Key] = set()
    for candidate in ranked:
        position = candidate.position
        line = candidate.puzzle.goal, _line_key(position, candidate.line)
        passed = [
            position_key(each) for each in accumulate(candidate.line, type(position).after, initial=position)
        ]
        # In the other games, a single move says too little about a puzzle to make two alike.
        is_used = line in lines and (len(candidate.line) > 1 or candidate.puzzle.goal is Goal.BLOCK)
        if is_used or passed[0] in on_the_way or not starts.isdisjoint(passed):
            continue
        lines.add(line)
        starts.add(passed[0])
        on_the_way.update(passed)
        yield candidate.puzzle


def is_dull(candidate: Candidate) -> bool:
    """Return whether the puzzle is of a kind that takes no thought."""
    position = candidate.position
    if isinstance(position, FoxAndHounds) and position.side is Side.WHITE:
        # The Fox just runs, unless it has to step back or to choose between two ways forward.
        forward = [move for move in position.moves() if not goes_down(move)]
        has_false_way = any(move not in candidate.winning for move in forward)
        return not has_false_way and not any(map(goes_down, candidate.line[::2]))
    return False


def surprise(candidate: Candidate) -> float:
    """Rate a puzzle: a sacrifice or a quiet first move counts most, and then how few moves win."""
    position, first = candidate.position, candidate.line[0]
    moves = position.moves()
    score = 4 * (1 - len(candidate.winning) / len(moves))
    if candidate.puzzle.goal.is_defence:
        return score + (0 if first.captured else 1.5)
    if len(candidate.solutions) == 1:
        score += 1.5
    if isinstance(position, FoxAndHounds):
        steps_back = position.side is Side.WHITE and any(map(goes_down, candidate.line[::2]))
        return score + (1.5 if steps_back else 0) + (0.5 if position.side is Side.WHITE else 0)
    if any(reply.captured for reply in candidate.line[1::2]):
        score += 1 if isinstance(position, LinesOfAction) else 2
    if not any(move.captured for move in candidate.solutions):
        score += 2 if any(move.captured for move in moves) else 1.5
    return score + 0.3 * max(move.captured.bit_count() for move in [first, *candidate.line[::2]])


def position_key(position: Position) -> Key:
    armies = list(squares_in(position.own)), list(squares_in(position.enemy))
    return min(
        tuple(tuple(sorted(image[square] for square in army)) for army in armies)
        for image in _symmetries(position)
    )


def _line_key(position: Position, line: Sequence[Move]) -> Key:
    """Identify a solution, so that it is not set again with only the bystanders moved."""
    if isinstance(position, FoxAndHounds):
        # Spare Hounds make waiting moves, so only those near the Fox tell two puzzles apart.
        (fox,) = squares_in(position.white)
        near = (hound for hound in squares_in(position.black) if distance(fox, hound) <= 2)
        return (len(line),), (fox, *near), line[0].path, line[-1].path[-1:]
    return min(
        tuple(tuple(image[square] for square in move.path) for move in line)
        for image in _symmetries(position)
    )


def _symmetries(position: Position) -> Iterable[dict[Square, Square]]:
    images = symmetries(position.size)
    # Hounds move one way only, and a mirror would put them on the light squares.
    return images[:1] if isinstance(position, FoxAndHounds) else images
