"""The puzzles that are shipped, and which of them a member or a day gets.

Each game has a file, with a position, turns and difficulty on each line.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from importlib.resources import files
from zlib import crc32

from bot.puzzles.model import Difficulty, Puzzle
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
    rows = (line.split(",") for line in file.read_text(encoding="ascii").splitlines())
    return tuple(
        Puzzle(game_key, position, int(turns), Difficulty(int(difficulty)))
        for position, turns, difficulty in rows
    )


def file_name(game_key: str) -> str:
    return f"{game_key}.csv"


def file_text(puzzles: Iterable[Puzzle]) -> str:
    return "".join(f"{puzzle.position},{puzzle.turns},{puzzle.difficulty:d}\n" for puzzle in puzzles)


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


def daily_puzzle(day: date) -> Puzzle:
    """Return the day's puzzle, which is the same everywhere. The games take turns, at medium difficulty."""
    pools = [[each for each in puzzles_of(key) if each.difficulty is Difficulty.MEDIUM] for key in GAMES]
    pools = [pool for pool in pools if pool]
    number, game = divmod(day.toordinal(), len(pools))
    return sorted(pools[game], key=_shuffled)[number % len(pools[game])]


def _shuffled(puzzle: Puzzle, seed: int = 0) -> int:
    """Return a sort key that looks random, and is the same in every version of Python."""
    return crc32(f"{seed} {puzzle.position}".encode())
