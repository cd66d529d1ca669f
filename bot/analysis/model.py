"""A line of moves that a member is trying out."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple
from zlib import crc32

from bot.matches.model.match import Match
from bot.refusals import OutdatedError
from bot.rules import Form, Game, Move, Side
from bot.text import msg


class LineChangedError(OutdatedError):
    """A control was offered for other moves than the line now has."""

    def __init__(self) -> None:
        super().__init__(msg("That board was out of date, so nothing changed."))


@dataclass(frozen=True, kw_only=True)
class Line:
    """The `moves` from `start`, in notation. How many of them are shown is kept in the controls, not here.

    A line that was opened from a match or an imported game keeps that game's `original_moves`.
    """

    id: int
    form: Form
    start: str
    moves: tuple[str, ...] = ()
    original_moves: tuple[str, ...] = ()
    match_id: int | None = None
    own_side: Side | None = None

    @property
    def checksum(self) -> int:
        """A number that controls carry to name these moves. A counter would repeat after a restore."""
        return crc32(" ".join(self.moves).encode())

    @property
    def branch_point(self) -> int | None:
        """How many moves the line shares with the original game, or None if it has not left that game."""
        if not (self.original_moves or self.match_id) or self.moves == self.original_moves:
            return None
        pairs = zip(self.moves, self.original_moves, strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

    def play(self, shown: int, move: Move) -> "Line":
        """Play a move after the first `shown`. Later moves are kept only if they follow from it."""
        played = (*self.moves[:shown], str(move))
        for known in (self.moves, self.original_moves):
            if known[: len(played)] == played:
                return replace(self, moves=known)
        return replace(self, moves=played)

    def catch_up(self, played: tuple[str, ...]) -> "Line":
        """Take the match's present moves as the original. A variation stays, unless it has been played."""
        keeps = self.branch_point is not None and played[: len(self.moves)] != self.moves
        return replace(self, original_moves=played, moves=self.moves if keeps else played)

    def restore(self) -> "Line":
        """Put the original game's moves back."""
        return replace(self, moves=self.original_moves)


class Board(NamedTuple):
    """One position of a line. `game` has the line's first moves, and `match` is the one that it came from."""

    line: Line
    game: Game
    match: Match | None

    @property
    def is_left_behind(self) -> bool:
        return is_left_behind(self.line.moves, self.match)

    @property
    def offers_help(self) -> bool:
        return allows_help(self.match)


def is_left_behind(moves: tuple[str, ...], match: Match | None) -> bool:
    """Say whether a line's match is running, and has moves that the line does not follow."""
    return match is not None and match.result is None and moves[: len(match.moves)] != match.moves


def allows_help(match: Match | None) -> bool:
    """Say whether the computer may help with lines from this match: not while people are playing it."""
    return match is None or match.result is not None or match.is_against_computer


class Mistake(NamedTuple):
    """The move that a new match lets the member try again. It `is_own` if they played it themselves."""

    number: int
    move: Move
    seat: int
    is_own: bool
