"""How a control names a choice: by the squares of a move, or the first few of them."""

import re

from bot.rules import Game, Move
from bot.rules.move import Path
from bot.rules.squares import parse_square, square_name
from cogs.framework.control_ids import UnknownControlError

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
