"""What the search may know about one game, beyond its rules."""

from typing import Generic, TypeVar

from bot.engine.table import Table
from bot.rules import Move, Position

P = TypeVar("P", bound=Position)


class Expert(Generic[P]):
    """As it stands, this plays any game by counting pieces. A game overrides what it knows better."""

    # Solved positions. A game that has a table never brings a captured piece back.
    table: Table | None = None
    # Whether `ranked_moves` and `evaluate` are good enough for the search to skip what they dislike.
    is_selective = False
    # How many moves past its horizon the search follows sharp positions.
    sharp_depth = 0

    def evaluate(self, position: P) -> int:
        """How good an unfinished position is for the side to move, on the scale of `scores`."""
        return 100 * (position.own.bit_count() - position.enemy.bit_count())

    def ranked_moves(self, position: P) -> list[Move]:
        """Every legal move, the most promising first."""
        return sorted(position.moves(), key=lambda move: -move.captured.bit_count())

    def is_sharp(self, position: P) -> bool:
        """Whether so much hangs on the next move that `evaluate` cannot be trusted."""
        return False
