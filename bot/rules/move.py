"""One move, the same type in every game."""

from typing import NamedTuple

from bot.rules.squares import Square, square_name
from bot.text import Message, msg, plural, verbatim

Path = tuple[Square, ...]


class Move(NamedTuple):
    """A move, given by the squares that it visits.

    `path` is empty for a pass and one square for a placement. Otherwise it is the start and every landing.

    `captured` is the set of squares whose pieces the move takes.
    """

    path: Path
    captured: int = 0

    @property
    def is_pass(self) -> bool:
        return not self.path

    @property
    def is_placement(self) -> bool:
        return len(self.path) == 1

    def __str__(self) -> str:
        if self.is_pass:
            return "pass"
        if self.is_placement:
            return f"@{square_name(self.path[0])}"
        return ("x" if self.captured else "-").join(map(square_name, self.path))

    def __repr__(self) -> str:
        return f"<Move {self}>"


PASS = Move(())


def list_moves(moves: list[Move], most: int = 4) -> Message:
    """List the first few moves as alternatives: "a1xc1, a1xa3 or 2 more"."""
    names = [str(move) for move in moves[:most]]
    if len(moves) > most:
        return plural(
            "{moves} or {count:,} more",
            "{moves} or {count:,} more",
            len(moves) - most,
            moves=", ".join(names),
        )
    if len(names) == 1:
        return verbatim(names[0])
    return msg("{others} or {last}", others=", ".join(names[:-1]), last=names[-1])


def plain_name(move: Move) -> str:
    """Name a move, but a placement by its square alone, since a newcomer takes `@a1` for a mention."""
    return str(move).removeprefix("@")
