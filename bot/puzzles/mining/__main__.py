"""Mine more puzzles, and keep the best of those and the shipped ones: ``python -m bot.puzzles.mining``."""

import argparse
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.puzzles import collection
from bot.puzzles.mining.candidates import Candidate, examine, find
from bot.puzzles.mining.players import play_game
from bot.puzzles.mining.selection import is_dull, select, surprise
from bot.puzzles.model import Goal
from bot.rules import Game

DATA_FOLDER = Path(collection.__file__).with_name("data")


class Search(NamedTuple):
    """How many games to search for one goal, and how many puzzles of each difficulty to keep."""

    games: int
    quota: int
    # Whether to try the position after every legal move, and not only after the one that was played.
    is_wide: bool = False


PLANS: Mapping[str, Mapping[Goal, Search]] = {
    "julgonu": {Goal.WIN: Search(20, 45), Goal.GAIN: Search(600, 35), Goal.SAVE: Search(600, 35, True)},
    "alquerque": {Goal.WIN: Search(2, 40), Goal.GAIN: Search(110, 45), Goal.GUARD: Search(110, 35)},
    "loa": {Goal.WIN: Search(2, 60), Goal.SAVE: Search(1300, 60)},
    "foxhounds": {
        Goal.WIN: Search(20, 45),
        Goal.BREAK_THROUGH: Search(400, 35, True),
        Goal.BLOCK: Search(400, 40),
    },
}


def candidates_in_game(game_key: str, number: int) -> Iterator[Candidate]:
    """Play one of the seeded games, and yield its best candidate of each goal and difficulty."""
    game = play_game(game_key, Random(f"{game_key} {number}"))
    played = game.positions[:-1]
    for goal, search in PLANS[game_key].items():
        if number < search.games:
            near = (each.after(move) for each in played for move in each.moves())
            tried = (
                find(Game.begin(game.form, each), goal)
                for each in dict.fromkeys(near if search.is_wide else played)
            )
            found = sorted((each for each in tried if each and not is_dull(each)), key=surprise)
            yield from {each.puzzle.difficulty: each for each in found}.values()


def mine(game_key: str) -> Iterator[Candidate]:
    yield from filter(None, map(examine, collection.puzzles_of(game_key)))
    for number in range(max(search.games for search in PLANS[game_key].values())):
        yield from candidates_in_game(game_key, number)


def main() -> None:
    parser = argparse.ArgumentParser(description="Mine the puzzles, and write their files.")
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"any of {', '.join(PLANS)}; all by default")
    game_keys = parser.parse_args().games or list(PLANS)
    if unknown := set(game_keys) - set(PLANS):
        parser.error(f"there is no plan for {', '.join(sorted(unknown))}")
    for game_key in game_keys:
        puzzles = select(mine(game_key), {goal: search.quota for goal, search in PLANS[game_key].items()})
        path = DATA_FOLDER / collection.file_name(game_key)
        path.write_text(collection.file_text(puzzles), encoding="ascii", newline="\n")
        print(f"{game_key}: {len(puzzles)} puzzles, {dict(Counter(each.idea.value for each in puzzles))}")


if __name__ == "__main__":
    main()
