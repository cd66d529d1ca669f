"""Choosing a move a tap at a time. A choice is a path: the squares of a move, or the first few of them."""

import re
from collections.abc import Sequence
from itertools import takewhile

from bot.rules import Game, Move
from bot.rules.move import Path
from bot.rules.squares import parse_square, square_name
from cogs.framework.control_ids import UnknownControlError

# Up to this many moves are offered whole.
FEW = 10
_PASS = "pass"


def encode(path: Path) -> str:
    return "".join(map(square_name, path))


def encode_move(move: Move) -> str:
    return encode(move.path) or _PASS


def decode(text: str) -> Path:
    if not re.fullmatch(r"([a-h][1-8])*", text):
        raise UnknownControlError
    return tuple(parse_square(text[index : index + 2]) for index in range(0, len(text), 2))


def whole_move(game: Game, text: str) -> Move | None:
    """Return the legal move that a choice spells out, if it has got that far."""
    return next((move for move in game.legal_moves() if encode_move(move) == text), None)


def branches(moves: Sequence[Move], chosen: Path) -> list[Path]:
    """Return the ways on from `chosen`, each followed up to the next point where there is a choice."""
    by_next: dict[int, list[Path]] = {}
    for move in moves:
        if len(move.path) > len(chosen) and move.path[: len(chosen)] == chosen:
            by_next.setdefault(move.path[len(chosen)], []).append(move.path)
    return sorted(map(_shared_start, by_next.values()), key=encode)


def step_back(moves: Sequence[Move], chosen: Path) -> Path:
    """Return the latest point before `chosen` at which there was something else to choose."""
    for length in range(len(chosen) - 1, 1, -1):
        if len(branches(moves, chosen[:length])) > 1:
            return chosen[:length]
    return chosen[:1] if len(chosen) > 1 else ()


def _shared_start(paths: list[Path]) -> Path:
    agreeing = takewhile(lambda squares: len(set(squares)) == 1, zip(*paths, strict=False))
    return tuple(squares[0] for squares in agreeing)
