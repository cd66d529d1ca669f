"""A small neural network that runs on Python's integers. `python -m tools.training` trains it.

Each feature has two rows of weights, and a position adds up the rows of its features. The sum of
the value rows is a hidden layer, from which the score follows. The sum of the policy rows says what
the mover gains by leaving each square and by arriving on each.

A row is packed into one integer, 16 bits to a weight, so that one addition adds a whole row.
"""

import lzma
from importlib.resources import files
from struct import Struct
from typing import NamedTuple

from bot.engine.games.loa.features import FEATURES

NETWORK_FILE = files("bot.engine.games.loa") / "network.xz"
HIDDEN_UNITS = 32
# One for leaving each square, then one for arriving on each.
POLICY_OUTPUTS = 128
# How many units of a value weight make one point of score. Policy weights are in whole points.
VALUE_SCALE = 8

# Added to a signed 16-bit number, this makes it positive, so that it borrows nothing from its neighbour.
OFFSET = 1 << 15
_VALUE_OFFSETS = sum(OFFSET << 16 * unit for unit in range(HIDDEN_UNITS))
_POLICY_OFFSETS = sum(OFFSET << 16 * output for output in range(POLICY_OUTPUTS))
_POLICY_ROW = Struct(f"<{POLICY_OUTPUTS}h")


class Network(NamedTuple):
    """The packed rows of weights, by feature."""

    value: list[int]
    policy: list[int]

    @classmethod
    def decode(cls, compressed: bytes) -> "Network":
        """Read all the value rows and then all the policy rows: 16-bit little-endian, plus `OFFSET`."""
        data, split = lzma.decompress(compressed), 2 * HIDDEN_UNITS * FEATURES
        if len(data) != split + 2 * POLICY_OUTPUTS * FEATURES:
            raise ValueError("The network was trained for other features or another size.")
        return cls(
            _rows(data[:split], HIDDEN_UNITS, _VALUE_OFFSETS),
            _rows(data[split:], POLICY_OUTPUTS, _POLICY_OFFSETS),
        )


def score_of(value_sum: int) -> int:
    """Return the score for a sum of value rows: the even units less the odd, counting only positive ones."""
    units = value_sum + _VALUE_OFFSETS
    # The top bit is now set in just the units that are not negative. Keep the other 15 bits of those.
    top_bits = units & _VALUE_OFFSETS
    rectified = units & top_bits - (top_bits >> 15)
    # 2^16 is -1 modulo 2^16 + 1, so the remainder is the alternating sum of the units.
    return ((rectified + OFFSET) % 65537 - OFFSET) // VALUE_SCALE


def gains_of(policy_sum: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the gains for leaving each square and for arriving on each, from a sum of policy rows."""
    twos_complement = policy_sum + _POLICY_OFFSETS ^ _POLICY_OFFSETS
    gains = _POLICY_ROW.unpack(twos_complement.to_bytes(_POLICY_ROW.size, "little"))
    return gains[:64], gains[64:]


def _rows(data: bytes, width: int, offsets: int) -> list[int]:
    size = 2 * width
    return [int.from_bytes(data[at : at + size], "little") - offsets for at in range(0, len(data), size)]
