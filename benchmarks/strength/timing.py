"""Whether the top level keeps to its time, and how far it sees in it."""

import time
from collections.abc import Iterator
from random import Random
from statistics import fmean, median

from benchmarks.strength.match import random_opening
from bot.engine import LEVELS, choose_move
from bot.engine.budget import Budget
from bot.engine.catalogue import expert_for
from bot.engine.search import Search
from bot.rules import Game, new_game
from bot.rules.catalogue import all_forms

# The most moves known in one position: 3,692 chains.
TANGLED_ALQUERQUE = "1b1b1/bbbbb/1bwb1/1bbb1/5 w"
MOST_RANDOM_MOVES = 20
# More than any search visits, and unlike infinity it can be counted down.
PLENTY_OF_NODES = 10**9


def timing(positions: int, seconds: float, seed: int) -> Iterator[str]:
    random = Random(seed)
    for form in all_forms():
        if form.rules != "house":
            continue
        start = new_game(form.kind.key, form.variant)
        games = [
            random_opening(start, random, random.randint(1, MOST_RANDOM_MOVES)) for _ in range(positions)
        ]
        yield f"{form.title}: {_slowest(games, seconds)}"
        table = expert_for(start).table
        if not (table and games[0].position in table):
            yield f"{form.title}: {_reach(games, seconds)}"
    tangled = new_game("alquerque", position=TANGLED_ALQUERQUE)
    yield f"Alquerque, {len(tangled.legal_moves()):,} chains: {_slowest([tangled], seconds)}"


def _slowest(games: list[Game], seconds: float) -> str:
    """Report the median and the longest wait for a move, on the wall clock.

    The first move includes reading a table.
    """
    waits = []
    for game in games:
        start = time.perf_counter()
        choose_move(game, max(LEVELS), seconds)
        waits.append(time.perf_counter() - start)
    return f"a move takes {median(waits):.3f} s at the median and {max(waits):.3f} s at most"


def _reach(games: list[Game], seconds: float) -> str:
    depths, speeds = [], []
    for game in games:
        expert, start = expert_for(game), time.process_time()
        budget = Budget(seconds, PLENTY_OF_NODES, time.process_time)
        search = Search(game, expert, budget, expert.table)
        search.choose()
        depths.append(search.depth)
        speeds.append((PLENTY_OF_NODES - budget.nodes_left) / (time.process_time() - start))
    return f"median depth {median(depths):g}, {fmean(speeds):,.0f} positions a CPU second"
