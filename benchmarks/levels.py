"""How novices fare against level 1, and each level against the one below, in every game and variant.

Games begin from the usual start and run on budgets of positions, so a run repeats exactly.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean, median

from benchmarks.novices import CAREFUL, NOVICES
from benchmarks.report import Row, parser_for, print_table, verdict
from benchmarks.strength.match import Player, play_out, points
from bot.engine import LEVELS, choose_move
from bot.rules import GAMES, Game, Move, Side, new_game

LEAST_WINS, MOST_WINS, MOST_MOVES = 0.5, 0.8, 60
# About a quarter of a second in Lines of Action. Only level 5 can use that many.
NODES = 6_000


def computer(level: int, game: Game, seed: int) -> Move:
    return choose_move(game, level, seed=seed, nodes=NODES)


def play_as(side: Side, start: Game, player: Player, opponent: Player, seeds: range) -> list[Game]:
    white, black = (player, opponent) if side is Side.WHITE else (opponent, player)
    return [play_out(start, white, black, seed) for seed in seeds]


def novices(start: Game, seeds: range) -> Iterator[Row]:
    for name, novice in (NOVICES | {"careful": CAREFUL}).items():
        for side in Side:
            games = play_as(side, start, novice, partial(computer, 1), seeds)
            wins = fmean(points(game, side) == 1 for game in games)
            length = median(len(game.moves) for game in games)
            is_met = LEAST_WINS <= wins <= MOST_WINS and length < MOST_MOVES
            target = f"{LEAST_WINS:.0%} to {MOST_WINS:.0%}, in under {MOST_MOVES}"
            title = f"{name} novice as {start.form.kind.side_name(side)}: wins, median moves"
            yield title, f"{wins:.0%}, {length:.0f}", verdict(target, is_met) if name in NOVICES else ""


def ladder(start: Game, levels: Sequence[int], seeds: range) -> Iterator[Row]:
    for level in levels:
        upper, lower = partial(computer, level), partial(computer, level - 1)
        scores = {
            side: [points(game, side) for game in play_as(side, start, upper, lower, seeds)] for side in Side
        }
        both = [*scores[Side.WHITE], *scores[Side.BLACK]]
        sides = [f"{fmean(scores[side]):.0%} as {start.form.kind.side_name(side)}" for side in Side]
        details = f"{', '.join(sides)}, {both.count(0.5)} of {len(both)} drawn"
        yield f"level {level} against {level - 1}: score", f"{fmean(both):.0%}", details


def main(argv: Sequence[str] | None = None) -> None:
    upper_levels = sorted(LEVELS)[1:]
    parser = parser_for("levels", __doc__)
    parser.add_argument("--only", choices=("novices", "ladder"), help="run one part")
    parser.add_argument("--game", choices=GAMES, nargs="+", default=list(GAMES))
    parser.add_argument("--variant", nargs="+", help="of those that the games have")
    parser.add_argument("--level", choices=upper_levels, type=int, nargs="+", default=upper_levels)
    parser.add_argument("--games", type=int, default=50, help="games on each side of each match")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    options = parser.parse_args(argv)
    if options.games < 1:
        parser.error("--games must be above zero")
    variants = [(key, variant) for key in options.game for variant in GAMES[key].variants]
    chosen = [(key, variant) for key, variant in variants if variant in (options.variant or [variant])]
    if not chosen:
        parser.error("those games have no such variant")
    seeds = range(options.seed, options.seed + (1 if options.quick else options.games))
    for key, variant in chosen:
        start = new_game(key, variant)
        if options.only != "ladder":
            print_table(f"{start.form.title}, against level 1", novices(start, seeds))
        if options.only != "novices":
            print_table(f"{start.form.title}, level against level", ladder(start, options.level, seeds))


if __name__ == "__main__":
    main()
