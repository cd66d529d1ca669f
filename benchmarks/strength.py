"""How strong the computer is: each level against the one below, and level 5 against outside programs.

Every opening is played from both sides, and both players are allowed the same CPU time for a move.
The timing part checks that a move takes no longer than it is given.
"""

import argparse
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import product
from pathlib import Path

from benchmarks.strength_match import Player, Timed, parlour, play_match, summary, verdict
from benchmarks.strength_opponents import OpenSpielMcts, from_file, piece_counter, random_mover
from benchmarks.strength_timing import timing
from bot.engine import LEVELS
from bot.rules import GAMES, new_game

PARTS = ("timing", "levels", "mcts", "opponent")
# Where perfect play draws or one side always wins, a level need only hold its own against the one below.
LEVEL_TARGETS = {"loa": 0.65, "alquerque": 0.65}
EVEN = 0.5
MCTS_TARGET = 0.95
OPPONENT_TARGET = 0.80


def ladder(key: str, level: int, games: int, seconds: float, seed: int) -> Iterator[str]:
    """A level against the one below. The lowest meets two novices instead."""
    start, player = new_game(key), parlour(level, seconds)
    if level == min(LEVELS):
        for name, novice in (("random moves", random_mover), ("a piece counter", piece_counter)):
            title = f"{start.form.title}, level {level} against {name}"
            yield f"{title}: {summary(play_match(title, start, player, novice, games, seed))}"
    else:
        title = f"{start.form.title}, level {level} against {level - 1}"
        results = play_match(title, start, player, parlour(level - 1, seconds), games, seed)
        yield f"{title}: {summary(results)}, {verdict(results, LEVEL_TARGETS.get(key, EVEN))}"


def outside(name: str, opponent: Player, target: float, games: int, seconds: float, seed: int) -> str:
    """Under the tournament rules, which other programs know."""
    title = f"Lines of Action, level 5 against {name}"
    ours, theirs = Timed(parlour(max(LEVELS), seconds)), Timed(opponent)
    results = play_match(title, new_game("loa", rules="tournament"), ours, theirs, games, seed)
    times = f"mean CPU seconds a move {ours.mean_seconds:.3f} against {theirs.mean_seconds:.3f}"
    return f"{title}: {summary(results)}, {verdict(results, target)}; {times}"


def report(options: argparse.Namespace) -> Iterator[str]:
    parts = [options.only] if options.only else PARTS
    conditions = options.games, options.seconds, options.seed
    if "timing" in parts:
        yield from timing(max(1, options.games // 5), options.seconds, options.seed)
    if "levels" in parts:
        for key, level in product(options.game or GAMES, options.level or LEVELS):
            yield from ladder(key, level, *conditions)
    if "mcts" in parts and find_spec("pyspiel"):
        yield outside("OpenSpiel's MCTS", OpenSpielMcts(options.seconds), MCTS_TARGET, *conditions)
    elif "mcts" in parts:
        yield "OpenSpiel's MCTS was not played: install the `bench` extra."
    if "opponent" in parts and options.opponent:
        opponent = from_file(options.opponent, options.seconds)
        yield outside(options.opponent.name, opponent, OPPONENT_TARGET, *conditions)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--game", choices=GAMES, nargs="+", help="compare the levels in these games only")
    parser.add_argument("--level", choices=LEVELS, type=int, nargs="+", help="measure these levels only")
    parser.add_argument("--opponent", type=Path, help="a Python file that plays Lines of Action")
    parser.add_argument("--games", type=int, default=100, help="games in each match")
    parser.add_argument("--seconds", type=float, default=0.25, help="CPU time for a move")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--quick", action="store_true", help="two fast games a match: too few to judge by")
    options = parser.parse_args(argv)
    if options.only == "opponent" and not options.opponent:
        parser.error("--only opponent needs --opponent")
    if options.opponent and not options.opponent.is_file():
        parser.error(f"there is no file {options.opponent}")
    if options.games < 2 or options.games % 2 or options.seconds <= 0:
        parser.error("--games must be even, and --games and --seconds above zero")
    if options.quick:
        options.games, options.seconds = 2, 0.03

    lines = []
    for line in report(options):
        print(line, flush=True)
        lines.append(line)
    print(f"\n{options.games} games a match, {options.seconds:g} s a move (± is one standard error)")
    print(*lines, sep="\n")


if __name__ == "__main__":
    main()
