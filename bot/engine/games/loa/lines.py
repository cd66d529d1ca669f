"""Moves and mobility, a line at a time.

What can move along a line depends only on the checkers on that line, and a line has at most
3^8 patterns. So each pattern is worked out once, and a position is 42 look-ups.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain

from bot.engine.games.loa.shape import RINGS
from bot.rules import Move
from bot.rules.loa.lines import LINES
from bot.rules.squares import Square, squares_in

# One line's contents in one int: the mover's checkers, the other side's, and the line's direction.
Pattern = int
# A move, after the two squares that it changes in the mover's army.
Step = tuple[int, Move]

_BOARD = (1 << 64) - 1
# Python hashes an int modulo 2^61 - 1. At this offset, two squares of a line never share a bit there.
_ENEMY_OFFSET = 71
_DIRECTION_OFFSET = _ENEMY_OFFSET + 64
_MASKS = sorted(
    {
        line.squares | line.squares << _ENEMY_OFFSET | direction << _DIRECTION_OFFSET
        for lines in LINES
        for direction, line in enumerate(lines)
        if line.squares.bit_count() > 1
    }
)
_RING_NAMES = ("centre", "inner", "outer", "edge")


def patterns(own: int, enemy: int) -> Iterator[Pattern]:
    """The pattern on each line of the board."""
    return map((own | enemy << _ENEMY_OFFSET | 3 << _DIRECTION_OFFSET).__and__, _MASKS)


def steps(own: int, enemy: int) -> Iterator[Step]:
    """Every move of a checker in `own`."""
    return chain.from_iterable(map(_steps_along, patterns(own, enemy)))


def line_terms(pattern: Pattern) -> Counter[str]:
    """Mobility and walls on one line: the mover's less the other side's, by kind.

    Captures are counted apart for each side, since only the mover can make one now.
    """
    own, enemy, direction = _unpack(pattern)
    terms: Counter[str] = Counter()
    for army, other, sign, who in ((own, enemy, 1, "mover"), (enemy, own, -1, "waiter")):
        for origin, target, is_blocked in _reaches(army, other, direction):
            start, end = _RING_NAMES[RINGS[origin]], _RING_NAMES[RINGS[target]]
            if is_blocked:
                if RINGS[target] < RINGS[origin]:
                    terms[f"wall before {start}"] += sign
            elif other >> target & 1:
                terms[f"{who} captures on {end}"] += sign
                terms[f"{who} captures inwards"] += sign * (RINGS[origin] - RINGS[target])
            else:
                terms[f"move from {start} to {end}"] += sign
    return terms


@cache
def _steps_along(pattern: Pattern) -> tuple[Step, ...]:
    own, enemy, direction = _unpack(pattern)
    return tuple(
        _step(origin, target, enemy & 1 << target)
        for origin, target, is_blocked in _reaches(own, enemy, direction)
        if not is_blocked
    )


@cache
def _step(origin: Square, target: Square, captured: int) -> Step:
    """Cached so that all patterns share one copy."""
    return 1 << origin | 1 << target, Move((origin, target), captured)


def _reaches(own: int, enemy: int, direction: int) -> Iterator[tuple[Square, Square, bool]]:
    """Where each checker could land along the line, and whether an enemy stands in its way."""
    distance = (own | enemy).bit_count()
    for origin in squares_in(own):
        for target, passed in LINES[origin][direction].reach[distance]:
            if not own >> target & 1:
                yield origin, target, bool(passed & enemy)


def _unpack(pattern: Pattern) -> tuple[int, int, int]:
    return pattern & _BOARD, pattern >> _ENEMY_OFFSET & _BOARD, pattern >> _DIRECTION_OFFSET
