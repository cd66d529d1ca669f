"""The rules of every game, as pure functions and immutable values."""

from bot.rules.catalogue import GAMES, all_forms, find_form, new_game
from bot.rules.endings import MOVE_LIMIT
from bot.rules.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    MoveError,
    SetupError,
    UnreadableMoveError,
)
from bot.rules.form import Form, GameKind, Variant
from bot.rules.game import Game
from bot.rules.move import PASS, Move
from bot.rules.outcome import Outcome, Side
from bot.rules.position import Position

__all__ = [
    "GAMES",
    "MOVE_LIMIT",
    "PASS",
    "AmbiguousMoveError",
    "Form",
    "Game",
    "GameKind",
    "IllegalMoveError",
    "Move",
    "MoveError",
    "Outcome",
    "Position",
    "SetupError",
    "Side",
    "UnreadableMoveError",
    "Variant",
    "all_forms",
    "find_form",
    "new_game",
]
