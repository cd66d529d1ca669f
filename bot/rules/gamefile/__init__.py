"""Games as text files in the manner of PGN. The format is described in docs/game-files.md."""

from bot.rules.gamefile.errors import (
    MAX_FILE_BYTES,
    MAX_GAMES,
    MAX_TOTAL_MOVES,
    GameFileError,
    UnknownGameError,
)
from bot.rules.gamefile.reading import read_game, read_games
from bot.rules.gamefile.record import GameRecord, result_for
from bot.rules.gamefile.writing import write_game

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_GAMES",
    "MAX_TOTAL_MOVES",
    "GameFileError",
    "GameRecord",
    "UnknownGameError",
    "read_game",
    "read_games",
    "result_for",
    "write_game",
]
