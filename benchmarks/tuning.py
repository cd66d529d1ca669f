"""Tune the Lines of Action evaluation by self-play.

Each round plays games, fits the weights to how their positions turned out, and plays the new
weights against the old. With --write, weights that score over half replace the shipped ones.
"""

import argparse
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.strength_match import Player, play_match, summary
from benchmarks.tuning_samples import Sample, self_play
from bot.engine.budget import Budget
from bot.engine.games.loa import LinesOfActionExpert
from bot.engine.games.loa.evaluation import WEIGHTS_FILE, Evaluation, shipped_weights
from bot.engine.search import Search
from bot.rules import new_game

# Scores are in hundredths of the log-odds of winning.
SCALE = 100
# Many terms say nearly the same. This keeps them from growing large and cancelling out.
RIDGE = 3.0
NEWTON_STEPS = 8


def fit(samples: Sequence[Sample]) -> dict[str, float]:
    """Logistic regression of the samples' expectations on the evaluation's terms."""
    terms_of = Evaluation({}).terms
    rows = [terms_of(sample.position) for sample in samples]
    names = sorted(set().union(*rows))
    terms = np.array([[row.get(name, 0) for name in names] for row in rows])
    expected = np.array([sample.expectation for sample in samples])
    penalty = RIDGE * np.eye(len(names))
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        predicted = (1 + np.tanh(terms @ weights / 2)) / 2
        slope = terms.T @ (predicted - expected) + penalty @ weights
        curvature = (terms.T * predicted * (1 - predicted)) @ terms + penalty
        weights -= np.linalg.solve(curvature, slope)
    return {name: round(SCALE * float(weight), 1) for name, weight in zip(names, weights, strict=True)}


def gather(weights: Mapping[str, float], games: int, nodes: int, random: Random) -> list[Sample]:
    expert = LinesOfActionExpert(weights)
    samples = []
    for number in range(1, games + 1):
        samples += self_play(expert, nodes, random)
        if number % max(1, games // 5) == 0:
            print(f"Self-play: {number} of {games} games, {len(samples):,} positions", flush=True)
    return samples


def player(weights: Mapping[str, float], nodes: int) -> Player:
    expert = LinesOfActionExpert(weights)
    return lambda game, seed: Search(game, expert, Budget(nodes=nodes), None).choose().move


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tuning", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--games", type=int, default=800, help="self-play games in a round")
    parser.add_argument("--trial-games", type=int, default=200, help="games of new weights against old")
    parser.add_argument("--nodes", type=int, default=300, help="positions searched for a move")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="store weights that win their trial")
    parser.add_argument("--quick", action="store_true", help="one tiny round, which is never stored")
    options = parser.parse_args(argv)
    if options.quick:
        options.rounds, options.games, options.trial_games, options.nodes = 1, 5, 2, 50

    random, weights = Random(options.seed), shipped_weights()
    samples: list[Sample] = []
    for number in range(1, options.rounds + 1):
        samples += gather(weights, options.games, options.nodes, random)
        fitted = fit(samples)
        players = player(fitted, options.nodes), player(weights, options.nodes)
        results = play_match("Trial", new_game("loa"), *players, options.trial_games, random.getrandbits(32))
        print(f"Round {number}: the new weights score {summary(results)}")
        if sum(results) > len(results) / 2:
            weights = fitted
            if options.write and not options.quick:
                Path(str(WEIGHTS_FILE)).write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
