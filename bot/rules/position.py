"""The lower layer of the rules: a position with no history, on which moves are made without checks."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, Self

from bot.rules.errors import SetupError
from bot.rules.move import Move, Path
from bot.rules.outcome import Outcome, Side
from bot.rules.squares import Square, square_at, squares_in
from bot.text import join, msg, plural, term

# One letter per seat, in position text.
SEAT_LETTERS = "wbWB"


@dataclass(frozen=True, slots=True)
class Position(ABC):
    """Where the pieces stand and whose move it is. It is hashable, and equal positions are a repetition.

    `white` and `black` are sets of squares. The same seat may move twice in a row, so never
    assume that sides alternate: ask `side`.
    """

    white: int
    black: int
    seat: int

    size: ClassVar[int]
    seats: ClassVar[int] = 2
    most_pieces: ClassVar[tuple[int, ...]]  # for each seat

    @abstractmethod
    def moves(self) -> list[Move]:
        """Return every legal move, assuming that the game is not over."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """Return the result if this position ends the game. If it does not, `moves` is never empty."""

    @abstractmethod
    def why_not(self, origin: Square, target: Square) -> str:
        """Explain which rule keeps the mover's own piece on `origin` from going to `target`."""

    def after(self, move: Move) -> Self:
        """Return the position after a move, which is not checked and must be one of `moves()`."""
        white, black = self._pieces_after(move)
        return type(self)(white, black, self.seat ^ 1)

    def is_dead_draw(self) -> bool:
        """Return whether the game stops here because neither side can force a win."""
        return False

    def demand(self) -> str | None:
        """Say what the mover is obliged to do, such as capture, or return None if they have a free choice."""
        return None

    def must_capture(self) -> bool:
        """Return whether the mover has to capture here, in a game where captures are compulsory."""
        return False

    def placing_side(self) -> Side | None:
        """Return the colour of the piece that the mover is to place, or None if they are to move one."""
        return self.side if self.moves()[0].is_placement else None

    def why_not_place(self, square: Square) -> str | None:
        """Say why no piece can be placed on `square`, or return None if it was not meant as a placement."""
        return None

    def split_turn(self, squares: Path) -> list[Path]:
        """Divide squares that were typed in a row into the moves that they stand for."""
        return [squares]

    @property
    def side(self) -> Side:
        return Side.of_seat(self.seat)

    @property
    def own(self) -> int:
        return self.black if self.seat & 1 else self.white

    @property
    def enemy(self) -> int:
        return self.white if self.seat & 1 else self.black

    @property
    def occupied(self) -> int:
        return self.white | self.black

    def pieces_of(self, seat: int) -> int:
        """Return the squares of the pieces that this seat moves."""
        return self.black if seat & 1 else self.white

    def owners(self) -> dict[Square, int]:
        """Return the seat that owns the piece on each occupied square."""
        return {square: seat for seat in range(self.seats) for square in squares_in(self.pieces_of(seat))}

    def _pieces_after(self, move: Move) -> tuple[int, int]:
        # If a chain ends where it began, the two bits cancel out and the piece stays.
        shift = (1 << move.path[0]) ^ (1 << move.path[-1]) if move.path else 0
        if self.seat & 1:
            return self.white & ~move.captured, self.black ^ shift
        return self.white ^ shift, self.black & ~move.captured

    def __str__(self) -> str:
        letters = {square: SEAT_LETTERS[seat] for square, seat in self.owners().items()}
        return f"{format_board(letters, self.size)} {SEAT_LETTERS[self.seat]}"

    @classmethod
    def parse(cls, text: str, rules: str) -> Self:
        """Read what `str` writes. Raises SetupError if it cannot be a position of this game."""
        (white, black), seat = cls._parse_pieces(text)
        position = cls(white, black, seat)
        position.check()
        return position

    def check(self) -> None:
        """Raise SetupError unless the game could hold this position."""
        if not self.white or not self.black:
            raise SetupError(msg("Each side needs at least one piece."))

    @classmethod
    def _parse_pieces(cls, text: str) -> tuple[list[int], int]:
        """Read each seat's pieces, and the seat to move, from position text."""
        letters = list(SEAT_LETTERS[: cls.seats])
        fields = text.split(maxsplit=2)
        if len(fields) != 2 or fields[1] not in letters:
            choices = join(term("between alternatives", " or "), letters)
            raise SetupError(
                msg("A position is its ranks, a space, and who moves: {letters}.", letters=choices)
            )
        pieces = _parse_board(fields[0], cls.size, letters)
        for letter, bits, most in zip(letters, pieces, cls.most_pieces, strict=True):
            if bits.bit_count() > most:
                raise SetupError(
                    msg(
                        "Too many pieces: this game has at most {most} written as {letter}.",
                        most=most,
                        letter=letter,
                    )
                )
        return pieces, letters.index(fields[1])


def format_board(letters: Mapping[Square, str], size: int) -> str:
    rows = []
    for rank in reversed(range(size)):
        runs = groupby(letters.get(square_at(file, rank)) for file in range(size))
        rows.append(
            "".join(letter * len(list(run)) if letter else str(len(list(run))) for letter, run in runs)
        )
    return "/".join(rows)


def _parse_board(text: str, size: int, letters: Sequence[str]) -> list[int]:
    """Return the set of squares that each of `letters` stands on."""
    rows = text.split("/", maxsplit=size)
    if len(rows) != size:
        raise SetupError(
            plural("This board has {count} rank.", "This board has {count} ranks, split by /.", size)
        )
    pieces = [0] * len(letters)
    for rank, row in enumerate(reversed(rows)):
        file = 0
        # One character more than a rank can hold is enough to find it too long.
        for character in row[: size + 1]:
            if character in letters:
                pieces[letters.index(character)] |= 1 << square_at(file, rank)
                file += 1
            elif character in "12345678":
                file += int(character)
            else:
                raise SetupError(
                    msg(
                        "Rank {rank} may hold only {letters} and digits.",
                        rank=rank + 1,
                        letters=", ".join(letters),
                    )
                )
        if file != size:
            raise SetupError(
                plural(
                    "Rank {rank} must be {count} square wide.",
                    "Rank {rank} must be {count} squares wide.",
                    size,
                    rank=rank + 1,
                )
            )
    return pieces
