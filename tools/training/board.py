"""Lines of Action under the tournament rules, compiled by Numba so that self-play is quick.

An army is a signed 64-bit set of squares, and a move is 64 times its origin plus its target.
"""

import numpy as np
from numba import njit

from bot.rules.loa.lines import LINES

MOST_MOVES = 96
NOT_FILE_A = ~0x0101_0101_0101_0101
NOT_FILE_H = 0x7F7F_7F7F_7F7F_7F7F
NOT_RANK_8 = 0x00FF_FFFF_FFFF_FFFF


def signed(squares: int) -> int:
    """Return a set of squares as a signed 64-bit number."""
    return squares - (1 << 64) if squares >> 63 else squares


def _geometry() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    lines = np.array([[signed(line.squares) for line in through] for through in LINES])
    targets, passed = np.full((64, 4, 9, 2), -1, np.int8), np.zeros((64, 64), np.int64)
    for origin, direction, distance in np.ndindex(64, 4, 9):
        for way, (target, between) in enumerate(LINES[origin][direction].reach[distance]):
            targets[origin, direction, distance, way] = target
            passed[origin, target] = signed(between)
    return lines, targets, passed


_LINES, _TARGETS, _PASSED = _geometry()
_GRID = np.arange(64).reshape(8, 8)
# Where each square goes under each of the board's eight symmetries.
_IMAGES = np.array([np.rot90(grid, turns).ravel() for grid in (_GRID, _GRID.T) for turns in range(4)])


@njit
def count(squares):
    """Return the number of squares in a set."""
    total = 0
    while squares:
        squares &= squares - 1
        total += 1
    return total


@njit
def lowest(squares):
    """Return the lowest square of a set."""
    return count((squares & -squares) - 1)


@njit
def halo(squares):
    """Return the squares and all their neighbours."""
    wider = squares | squares << 1 & NOT_FILE_A | squares >> 1 & NOT_FILE_H
    return wider | wider << 8 | wider >> 8 & NOT_RANK_8


@njit
def first_group(army):
    """Return the group that holds the army's lowest square."""
    group, grown = 0, army & -army
    while grown != group:
        group = grown
        grown = halo(group) & army
    return group


@njit
def is_connected(army):
    return first_group(army) == army


@njit
def mirrored(army, symmetry):
    """Return the army's image under one of the board's eight symmetries."""
    image = 0
    while army:
        image |= 1 << _IMAGES[symmetry, lowest(army)]
        army &= army - 1
    return image


@njit
def legal_moves(own, enemy):
    """Return the moves of the checkers in `own`, which are none if it must pass."""
    moves, found, rest = np.empty(MOST_MOVES, np.int64), 0, own
    while rest:
        origin = lowest(rest)
        rest &= rest - 1
        for direction in range(4):
            distance = count((own | enemy) & _LINES[origin, direction])
            for way in range(2):
                target = _TARGETS[origin, direction, distance, way]
                if target >= 0 and not own >> target & 1 and not _PASSED[origin, target] & enemy:
                    moves[found] = 64 * origin + target
                    found += 1
    return moves[:found]


@njit
def after(own, enemy, move):
    """Return the same two armies after a move."""
    target = 1 << (move & 63)
    return own ^ 1 << (move >> 6) ^ target, enemy & ~target


@njit
def can_connect(own, enemy, bridges):
    """Return whether a move to one of `bridges` joins `own` into one group."""
    if bridges:
        for move in legal_moves(own, enemy):
            if bridges >> (move & 63) & 1 and is_connected(after(own, enemy, move)[0]):
                return True
    return False
