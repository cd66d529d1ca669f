"""The shape of one army, whatever the other does: concentration, centralisation, quads, connectedness."""

from math import sqrt
from operator import getitem

from bot.rules.squares import bits_of, board_squares, file_of, rank_of, square_at, squares_in

NOT_FILE_A = 0xFEFE_FEFE_FEFE_FEFE
NOT_FILE_H = 0x7F7F_7F7F_7F7F_7F7F
_SQUARES = board_squares(8)
# How far out each square lies: 0 for the four in the centre, 3 for the edge.
RINGS = [max(abs(2 * file_of(square) - 7), abs(2 * rank_of(square) - 7)) // 2 for square in _SQUARES]
EDGE = bits_of(square for square in _SQUARES if RINGS[square] == 3)
_OUTER = bits_of(square for square in _SQUARES if RINGS[square] == 2)
_CENTRE = bits_of(square for square in _SQUARES if RINGS[square] == 0)


def _beyond(centre: int, steps: int) -> int:
    file, rank = file_of(centre), rank_of(centre)
    return bits_of(s for s in _SQUARES if max(abs(file_of(s) - file), abs(rank_of(s) - rank)) > steps)


def _moments(row: int, rank: int) -> int:
    """The sums of files, of ranks and of their squares, packed so that one addition adds all three."""
    return sum(file | rank << 8 | (file * file + rank * rank) << 16 for file in squares_in(row))


# For each square, those more than one, two and three king's steps from it.
_DISTANT = [[_beyond(square, steps) for steps in (1, 2, 3)] for square in _SQUARES]
_ROW_MOMENTS = [[_moments(row, rank) for row in range(256)] for rank in range(8)]


def shape_terms(army: int) -> dict[str, float]:
    count = army.bit_count()
    moments = sum(map(getitem, _ROW_MOMENTS, army.to_bytes(8, "little")))
    file, rank = (moments & 255) / count, (moments >> 8 & 255) / count
    spread = sqrt((moments >> 16) / count - file * file - rank * rank)
    near, far, remote = _DISTANT[square_at(int(file + 0.5), int(rank + 0.5))]

    # Each checker's neighbours to the east, north and north-east make up the 2x2 quad above it.
    east, north = army >> 1 & NOT_FILE_H, army >> 8
    north_east = east >> 8
    across, upright = army & east, army & north
    rising, falling = army & north_east, east & north
    quads = (rising & (east | north) | falling & (army | north_east)).bit_count()
    straight_links = across.bit_count() + upright.bit_count()
    # Only where no straight links join the same two checkers already.
    diagonal_links = (rising | falling).bit_count() - quads
    # Checkers less links plus full quads is Euler's number: the groups, less the holes in them.
    groups = max(1, count - straight_links - diagonal_links + (rising & falling).bit_count())
    return {
        "groups": groups,
        "unity": 1 / groups,
        "checkers": count,
        "fewness": 1 / count,
        "spread": spread,
        "concentration": sqrt(count) / (spread + 0.5),
        "two steps out": (army & near).bit_count(),
        "three steps out": (army & far).bit_count(),
        "four steps out": (army & remote).bit_count(),
        "off centre": (file - 3.5) ** 2 + (rank - 3.5) ** 2,
        "on the edge": (army & EDGE).bit_count(),
        "next to the edge": (army & _OUTER).bit_count(),
        "in the centre": (army & _CENTRE).bit_count(),
        "quads": quads,
        "connectedness": straight_links / count,
    }
