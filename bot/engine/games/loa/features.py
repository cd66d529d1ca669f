"""The network's inputs: numbered facts about a position, such as "the mover can capture on d4".

Each kind of fact has a block of numbers, one for each square or amount. The mover's facts are
numbered from `MOVER`, and the same facts about the side that is not on turn from `WAITER`.
A change here needs the same change in `tools/training/features.py`, and a newly trained network.
"""

from collections.abc import Iterator
from math import sqrt
from operator import getitem

from bot.engine.games.loa.groups import NOT_FILE_H, Groups, halo
from bot.engine.games.loa.lines import Pattern, reaches
from bot.rules.squares import square_at, squares_in

# By square.
(
    CHECKER,
    MOVE_FROM,
    MOVE_TO,
    CAPTURE_FROM,
    CAPTURE_ON,
    BLOCKED_FROM,
    BLOCKED_TO,
    GUARDED,  # an enemy that landed here could be captured
    STRAY,
    LONER,
    CENTRE_OF_MASS,
) = range(0, 11 * 64, 64)
# By direction and square: a checker whose neighbour along a line is of its own colour, or of the other.
BESIDE_FRIEND, BESIDE_ENEMY = range(11 * 64, 19 * 64, 4 * 64)
# By amount.
(
    CHECKERS,
    GROUPS,
    STRAYS,
    DISTANT_STRAYS,  # more than two steps from the largest group
    REMOTE_STRAYS,  # more than three
    BRIDGES,
    QUADS,  # 2x2 blocks that hold three or four checkers
    HEMMING,  # checkers next to the other side's strays
    HELD,  # in Parachute
    THREAT,  # 1 if a move would connect the army
    ROUGH_SPREAD,
    SPREAD,  # takes four blocks
) = range(19 * 64, 19 * 64 + 12 * 16, 16)

MOVER, WAITER = 0, SPREAD + 64
FEATURES = 2 * WAITER

MOST_BRIDGES = 6
MOST_QUADS = 7
# Spread is the checkers' root-mean-square distance from their centre of mass, in sixteenths of a square.
MOST_SPREAD = 63

RANK_DIRECTION = 1
# How far apart the numbers of neighbouring squares are, in each direction.
_STRIDES = (8, 1, 9, 7)


def _moments(row: int, rank: int) -> int:
    """Return the sums of files, of ranks and of their squares, packed so that one addition adds all three."""
    return sum(file | rank << 8 | (file * file + rank * rank) << 16 for file in squares_in(row))


_ROW_MOMENTS = [[_moments(row, rank) for row in range(256)] for rank in range(8)]


def line_features(pattern: Pattern) -> Iterator[int]:
    """Yield both sides' features on one line: checkers, neighbours, moves, captures and blocked moves."""
    own, enemy, direction = pattern
    distance, stride = (own | enemy).bit_count(), _STRIDES[direction]
    for army, other, side in ((own, enemy, MOVER), (enemy, own, WAITER)):
        for square in squares_in(army):
            if direction == RANK_DIRECTION:
                yield side + CHECKER + square
            if army >> square + stride & 1:
                yield side + BESIDE_FRIEND + 64 * direction + square
            elif other >> square + stride & 1:
                yield side + BESIDE_ENEMY + 64 * direction + square
        for origin, target, is_blocked in reaches(army, other, direction, distance):
            if is_blocked:
                yield from (side + BLOCKED_FROM + origin, side + BLOCKED_TO + target)
            elif other >> target & 1:
                yield from (side + CAPTURE_FROM + origin, side + CAPTURE_ON + target)
            else:
                yield from (side + MOVE_FROM + origin, side + MOVE_TO + target)
    if distance < 8:
        # A checker that arrives on the line lengthens every move along it.
        for _, target, is_blocked in reaches(enemy, own, direction, distance + 1):
            if not is_blocked and not own >> target & 1:
                yield WAITER + GUARDED + target


def army_features(army: int, groups: Groups) -> list[int]:
    """Return the features of one army's shape, numbered as if it were the mover's."""
    count, strays = army.bit_count(), groups.strays
    moments = sum(map(getitem, _ROW_MOMENTS, army.to_bytes(8, "little")))
    files, ranks, squares = moments & 255, moments >> 8 & 255, moments >> 16
    spread = min(int(16 * sqrt(count * squares - files * files - ranks * ranks) / count), MOST_SPREAD)
    east, north = army >> 1 & NOT_FILE_H, army >> 8
    north_east = east >> 8
    quads = army & north_east & (east | north) | east & north & (army | north_east)
    nearby = halo(halo(groups.largest))
    distant = strays & ~nearby
    features = [
        CENTRE_OF_MASS + square_at((2 * files + count) // (2 * count), (2 * ranks + count) // (2 * count)),
        CHECKERS + count,
        GROUPS + groups.number,
        STRAYS + strays.bit_count(),
        DISTANT_STRAYS + distant.bit_count(),
        REMOTE_STRAYS + ((distant & ~halo(nearby)).bit_count() if distant else 0),
        BRIDGES + min(groups.bridges.bit_count(), MOST_BRIDGES),
        QUADS + min(quads.bit_count(), MOST_QUADS),
        ROUGH_SPREAD + spread // 4,
        SPREAD + spread,
    ]
    for square in squares_in(strays):
        features.append((LONER if groups.loners >> square & 1 else STRAY) + square)
    return features
