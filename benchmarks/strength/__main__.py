"""How strong the computer is: each level against the one below, and level 5 against outside programs.

Every opening is played from both sides, and both players are allowed the same CPU time for a move.
The timing part checks that a move takes no longer than it is given.
"""

import argparse
import shlex
import shutil
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import product
from pathlib import Path

from benchmarks.strength.match import Timed, parlour, play_match, summary, verdict
from benchmarks.strength.opponents import (
    OpenSpielMcts,
    from_checkout,
    from_command,
    from_file,
    piece_counter,
    random_mover,
)
from benchmarks.strength.timing import timing
from bot.engine import LEVELS
from bot.rules import GAMES, new_game

PARTS = ("timing", "levels", "mcts", "opponent", "engine", "checkout")
# Where perfect play draws or one side always wins, a level need only hold its own against the one below.
LEVEL_TARGETS = {"loa": 0.65, "alquerque": 0.65}
EVEN = 0.5
MCTS_TARGET = 0.95
OPPONENT_TARGET = 0.80
ENGINE_TARGET = 0.65
# Outside programs know only the two armies, so they cannot play the other variants.
VARIANTS_BY_PART = {
    "opponent": ("standard", "scrambled-eggs"),
    "engine": ("standard", "scrambled-eggs"),
    "checkout": tuple(GAMES["loa"].variants),
}


def ladder(key: str, level: int, games: int, seconds: float, seed: int) -> Iterator[str]:
    """Play a level against the one below, or the lowest against two novices, and yield the results."""
    start, player = new_game(key), parlour(level, seconds)
    if level == min(LEVELS):
        for name, novice in (("random moves", random_mover), ("a piece counter", piece_counter)):
            title = f"{start.form.title}, level {level} against {name}"
            yield f"{title}: {summary(play_match(title, start, player, novice, games, seed))}"
    else:
        title = f"{start.form.title}, level {level} against {level - 1}"
        results = play_match(title, start, player, parlour(level - 1, seconds), games, seed)
        yield f"{title}: {summary(results)}, {verdict(results, LEVEL_TARGETS.get(key, EVEN))}"


def outside(name: str, opponent: Timed, target: float, options: argparse.Namespace) -> str:
    """Play level 5 against another program, under the tournament rules, which other programs know."""
    start = new_game("loa", options.variant, rules="tournament")
    title = f"{start.form.title}, level 5 against {name}"
    ours = Timed(parlour(max(LEVELS), options.seconds))
    results = play_match(title, start, ours, opponent, options.games, options.seed)
    times = f"mean CPU seconds a move {ours.mean_seconds:.3f} against {opponent.mean_seconds:.3f}"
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
        yield outside("OpenSpiel's MCTS", Timed(OpenSpielMcts(options.seconds)), MCTS_TARGET, options)
    elif "mcts" in parts:
        yield "OpenSpiel's MCTS was not played: install the `bench` extra."
    if "opponent" in parts and options.opponent:
        opponent = Timed(from_file(options.opponent, options.seconds))
        yield outside(options.opponent.name, opponent, OPPONENT_TARGET, options)
    if "engine" in parts and options.engine:
        yield outside("the engine", from_command(options.engine, options.seconds), ENGINE_TARGET, options)
    if "checkout" in parts and options.checkout:
        yield outside("the other checkout", from_checkout(options.checkout, options.seconds), EVEN, options)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--game", choices=GAMES, nargs="+", help="compare the levels in these games only")
    parser.add_argument("--level", choices=LEVELS, type=int, nargs="+", help="measure these levels only")
    parser.add_argument("--opponent", type=Path, help="a Python file that plays Lines of Action")
    parser.add_argument("--engine", metavar="COMMAND", help="a program that plays Lines of Action")
    parser.add_argument("--checkout", type=Path, help="another checkout, whose level 5 is the opponent")
    parser.add_argument("--variant", choices=GAMES["loa"].variants, default="standard")
    parser.add_argument("--games", type=int, default=100, help="games in each match")
    parser.add_argument("--seconds", type=float, default=0.25, help="CPU time for a move")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--quick", action="store_true", help="two fast games a match: too few to judge by")
    options = parser.parse_args(argv)
    if options.only in ("opponent", "engine", "checkout") and not getattr(options, options.only):
        parser.error(f"--only {options.only} needs --{options.only}")
    if options.variant not in VARIANTS_BY_PART.get(options.only, ("standard",)):
        parts = " or ".join(
            part for part, variants in VARIANTS_BY_PART.items() if options.variant in variants
        )
        parser.error(f"--variant {options.variant} needs --only {parts}")
    if options.engine and not shutil.which(next(iter(shlex.split(options.engine)), "")):
        parser.error(f"there is no program to run in {options.engine!r}")
    if options.checkout and not (options.checkout / "bot" / "engine").is_dir():
        parser.error(f"{options.checkout} is not a checkout of this project")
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
