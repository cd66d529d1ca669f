"""The puzzles that are shipped, and which of them a member or a day gets.

Each game has a file, with a position, turns, difficulty, goal, idea and pieces to gain on each line.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from importlib.resources import files
from math import gcd
from zlib import crc32

from bot.puzzles.model import Difficulty, Goal, Idea, Puzzle
from bot.rules import GAMES


def all_puzzles() -> list[Puzzle]:
    """Return every puzzle of every game, always in the same order."""
    return [puzzle for game_key in GAMES for puzzle in puzzles_of(game_key)]


@cache
def puzzles_of(game_key: str) -> tuple[Puzzle, ...]:
    """Return the puzzles of one of the `GAMES`. A game need not have any."""
    file = files("bot.puzzles").joinpath("data", file_name(game_key))
    if not file.is_file():
        return ()
    return tuple(from_line(game_key, line) for line in file.read_text(encoding="ascii").splitlines())


def from_line(game_key: str, line: str) -> Puzzle:
    position, turns, difficulty, goal, idea, pieces = line.split(",")
    return Puzzle(
        game_key, position, int(turns), Difficulty(int(difficulty)), Goal(goal), Idea(idea), int(pieces)
    )


def as_line(puzzle: Puzzle) -> str:
    return (
        f"{puzzle.position},{puzzle.turns},{puzzle.difficulty:d},{puzzle.goal},{puzzle.idea},{puzzle.pieces}"
    )


def file_name(game_key: str) -> str:
    return f"{game_key}.csv"


def file_text(puzzles: Iterable[Puzzle]) -> str:
    return "".join(f"{as_line(puzzle)}\n" for puzzle in puzzles)


def in_order_for(
    user_id: int, puzzles: list[Puzzle], times_seen: Mapping[str, int], difficulty: Difficulty
) -> list[Puzzle]:
    """Put the least seen puzzles first, and of those the nearest in difficulty, shuffled for this member."""
    return sorted(
        puzzles,
        key=lambda puzzle: (
            times_seen.get(puzzle.position, 0),
            abs(puzzle.difficulty - difficulty),
            _shuffled(puzzle, user_id),
        ),
    )


def daily_games() -> list[str]:
    """Return the keys of the games that can have a daily puzzle."""
    return [key for key in GAMES if _daily_pool(key)]


def daily_puzzle(day: date, game_key: str | None = None) -> Puzzle:
    """Return a day's puzzle in a game, which is the same everywhere. By default the games take turns."""
    games = daily_games()
    pool = sorted(_daily_pool(game_key or games[day.toordinal() % len(games)]), key=_shuffled)
    # Otherwise a game that has every fourth day would come to only some of its puzzles.
    while gcd(len(pool), len(games)) > 1:
        pool.pop()
    return pool[day.toordinal() % len(pool)]


def _daily_pool(game_key: str) -> list[Puzzle]:
    return [puzzle for puzzle in puzzles_of(game_key) if puzzle.difficulty is Difficulty.MEDIUM]


def _shuffled(puzzle: Puzzle, seed: int = 0) -> int:
    """Return a sort key that looks random, and is the same in every version of Python."""
    return crc32(f"{seed} {puzzle.position}".encode())
