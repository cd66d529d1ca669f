"""The features of `bot.engine.games.loa.features`, compiled by Numba.

A position is a tuple: the mover's army, the waiter's, and the checkers that each holds in Parachute.
Lines are numbered by pattern, and their features come from the engine's own code.
"""

from functools import cache

import numpy as np
from numba import njit

from bot.engine.games.loa import features as f
from bot.engine.games.loa.lines import BOARD_LINES
from tools.training.board import (
    NOT_FILE_H,
    NOT_RANK_8,
    can_connect,
    count,
    first_group,
    halo,
    lowest,
)
from tools.training.vectors import LANES, add_rows

MOST_FEATURES = 640
MOST_SHAPE_FEATURES = 64


def _pattern_numbering() -> tuple[np.ndarray, np.ndarray]:
    """Return each line's first number, and what a checker adds to it: the mover's 64, then the waiter's."""
    sizes = [3 ** len(squares) for squares, _ in BOARD_LINES]
    first, digits = np.zeros(3 * LANES, np.int32), np.zeros((64, 3 * LANES), np.int32)
    first[1 : len(sizes)] = np.cumsum(sizes[:-1])
    for line, (squares, _) in enumerate(BOARD_LINES):
        for place, square in enumerate(squares):
            digits[square, line] = 3**place
    return first, np.concatenate([digits, 2 * digits])


_FIRST_PATTERNS, _DIGITS = _pattern_numbering()
_LINE_COUNT = len(BOARD_LINES)


@cache
def pattern_features() -> tuple[np.ndarray, np.ndarray]:
    """Return where each pattern's features start, and all their features end to end."""
    starts, features = [0], []
    for line in BOARD_LINES:
        for number in range(3 ** len(line.squares)):
            features += f.line_features(line.pattern(number))
            starts.append(len(features))
    return np.array(starts, np.int32), np.array(features, np.int16)


@njit
def pattern_numbers(own, enemy):
    """Return the number of the pattern on each line."""
    numbers = _FIRST_PATTERNS.copy()
    for offset, army in ((0, own), (64, enemy)):
        while army:
            add_rows(numbers, _DIGITS, (offset + lowest(army),))
            army &= army - 1
    return numbers[:_LINE_COUNT]


@njit
def _groups(army):
    """Return the number of groups, the largest, the loners and the bridges, as `groups_of` does."""
    number = largest = bridges = loners = 0
    touching_all, rest = -1, army
    while rest:
        group = first_group(rest)
        rest ^= group
        number += 1
        if count(group) > count(largest):
            largest = group
        bridges &= halo(group)
        if count(group) == 1:
            bridges |= touching_all
            loners |= group
        touching_all &= halo(group)
    return number, largest, loners, (bridges | touching_all) & ~army


@njit
def _add_army_features(army, side, out, size):
    """Write an army's features from `out[size]` on. Return the new size, the strays and the bridges."""
    number, largest, loners, bridges = _groups(army)
    checkers, strays, rest = count(army), army ^ largest, army
    files = ranks = squares = 0
    while rest:
        square = lowest(rest)
        rest &= rest - 1
        file, rank = square & 7, square >> 3
        files, ranks, squares = files + file, ranks + rank, squares + file * file + rank * rank
        if strays >> square & 1:
            out[size] = side + (f.LONER if loners >> square & 1 else f.STRAY) + square
            size += 1
    spread = min(int(16 * np.sqrt(checkers * squares - files**2 - ranks**2) / checkers), f.MOST_SPREAD)
    east, north = army >> 1 & NOT_FILE_H, army >> 8 & NOT_RANK_8
    quads = army & east >> 8 & (east | north) | east & north & (army | east >> 8)
    nearby = halo(halo(largest))
    centre = (2 * files + checkers) // (2 * checkers) + 8 * ((2 * ranks + checkers) // (2 * checkers))
    for feature in (
        f.CENTRE_OF_MASS + centre,
        f.CHECKERS + checkers,
        f.GROUPS + number,
        f.STRAYS + count(strays),
        f.DISTANT_STRAYS + count(strays & ~nearby),
        f.REMOTE_STRAYS + count(strays & ~halo(nearby)),
        f.BRIDGES + min(count(bridges), f.MOST_BRIDGES),
        f.QUADS + min(count(quads), f.MOST_QUADS),
        f.ROUGH_SPREAD + spread // 4,
        f.SPREAD + spread,
    ):
        out[size] = side + feature
        size += 1
    return size, strays, bridges


@njit
def add_shape_features(position, out):
    """Write the features that belong to no line into `out`. Return their number and the mover's bridges."""
    own, enemy, own_held, enemy_held = position
    size, own_strays, own_bridges = _add_army_features(own, f.MOVER, out, 0)
    size, enemy_strays, enemy_bridges = _add_army_features(enemy, f.WAITER, out, size)
    for feature in (
        f.MOVER + f.HEMMING + count(own & halo(enemy_strays)),
        f.WAITER + f.HEMMING + count(enemy & halo(own_strays)),
        f.MOVER + f.HELD + own_held,
        f.WAITER + f.HELD + enemy_held,
        f.WAITER + f.THREAT + int(can_connect(enemy, own, enemy_bridges)),
    ):
        out[size] = feature
        size += 1
    return size, own_bridges


@njit
def features_of(position, starts, line_features):
    """Return all of a position's features. The last two arguments are those of `pattern_features`."""
    out = np.empty(MOST_FEATURES, np.int16)
    size, _ = add_shape_features(position, out)
    for pattern in pattern_numbers(position[0], position[1]):
        for index in range(starts[pattern], starts[pattern + 1]):
            out[size] = line_features[index]
            size += 1
    return out[:size]
