"""The two sides, and how a game between them ends."""

from enum import StrEnum
from typing import NamedTuple


class Side(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Side":
        return Side.BLACK if self is Side.WHITE else Side.WHITE

    @staticmethod
    def of_seat(seat: int) -> "Side":
        """Seats are numbered from 0 in the order of play, so White has the even ones."""
        return _SIDES[seat & 1]


_SIDES = (Side.WHITE, Side.BLACK)


class Outcome(NamedTuple):
    """`winner` is None for a draw. `reason` is a clause for players: "Black has no move"."""

    winner: Side | None
    reason: str
