"""Train the Lines of Action network from nothing, by self-play.

Each round plays games with the network so far, and fits its value weights to how the recent games'
positions turned out. The policy weights are then fitted to the finished value weights.
Last, the new network plays the shipped one, and with --write replaces it if it scores over half.
"""

import argparse
import lzma
from collections.abc import Sequence
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.strength.match import Player, openings, play_match, summary
from bot.engine.budget import Budget
from bot.engine.games.loa import LinesOfActionExpert
from bot.engine.games.loa.evaluation import Evaluation
from bot.engine.games.loa.features import FEATURES
from bot.engine.games.loa.network import (
    HIDDEN_UNITS,
    NETWORK_FILE,
    OFFSET,
    POLICY_OUTPUTS,
    VALUE_SCALE,
    Network,
)
from bot.engine.search import Search
from bot.rules import new_game
from tools.training.board import mirrored, signed
from tools.training.features import pattern_features
from tools.training.fit import BATCH, Adam, network_of, policy_loss, value_loss
from tools.training.samples import evaluate, self_play

# The share of self-play that starts from each variant. Four-player starts like the standard game.
VARIANTS = {"standard": 0.75, "scrambled-eggs": 0.15, "parachute": 0.1}
# The first so many openings of `benchmarks.strength` are kept out of training.
RESERVED_OPENINGS = 200
# Scores are in hundredths of the log-odds of winning.
SCORE_SCALE = 100
VALUE_RATE = 0.002
POLICY_RATE = 0.002

# The last fit learns from so many rounds.
FINAL_ROUNDS = 40
POLICY_SAMPLES = 1_000_000
CHECKED_POSITIONS = 10_000

# Positions, and the mover's expected points in each.
Samples = tuple[np.ndarray, np.ndarray]


class Stage(NamedTuple):
    """So many rounds of so many games each, in which every move is searched to `depth`."""

    rounds: int
    games: int
    depth: int


# A network that knows nothing learns most from short rounds of shallow search.
SCHEDULE = (Stage(30, 400, 1), Stage(60, 1000, 2))
QUICK_SCHEDULE = (Stage(2, 20, 1),)


def start_of(variant: str) -> tuple[int, int, int, int]:
    position = new_game("loa", variant).position
    return signed(position.own), signed(position.enemy), *getattr(position, "held", (0, 0))


def reserved_boards() -> set[tuple[int, int]]:
    """Return the boards from which strength is measured, with their mirror images."""
    return {
        (mirrored(signed(game.position.own), symmetry), mirrored(signed(game.position.enemy), symmetry))
        for variant in VARIANTS
        for game, _ in openings(new_game("loa", variant), RESERVED_OPENINGS, seed=0)
        for symmetry in range(8)
    }


def play_round(
    weights: np.ndarray, games: int, depth: int, reserved: set, random: np.random.Generator
) -> Samples:
    """Return the positions and labels of so many games, less any game that meets a reserved board."""
    network, starts = network_of(weights), [start_of(variant) for variant in VARIANTS]
    played = [
        self_play(network, starts[variant], depth, random.integers(1 << 32))
        for variant in random.choice(len(starts), games, p=list(VARIANTS.values()))
    ]
    return joined([game for game in played if reserved.isdisjoint(map(tuple, game[0][:, :2].tolist()))])


def joined(parts: Sequence[Samples]) -> Samples:
    positions, labels = zip(*parts, strict=True)
    return np.concatenate(positions), np.concatenate(labels)


def fit_value(value: Adam, samples: Samples, seen: int, rate: float, random: np.random.Generator) -> float:
    """Learn from `seen` samples, each in a random mirror image, at a rate that falls to nothing."""
    positions, labels = samples

    def batch_loss(gradient: np.ndarray) -> float:
        batch, symmetries = random.integers(len(labels), size=BATCH), random.integers(8, size=BATCH)
        return value_loss(
            value.weights, gradient, positions[batch], labels[batch], symmetries, pattern_features()
        )

    return value.descend(batch_loss, np.linspace(rate, 0, seen // BATCH + 1))


def fit_policy(
    value: np.ndarray, positions: np.ndarray, seen: int, random: np.random.Generator
) -> np.ndarray:
    """Return policy weights that guess what each move does to the score under the `value` weights."""
    policy, network = Adam(np.zeros((FEATURES, POLICY_OUTPUTS))), network_of(value)

    def batch_loss(gradient: np.ndarray) -> float:
        batch, symmetries = random.integers(len(positions), size=BATCH), random.integers(8, size=BATCH)
        return policy_loss(
            policy.weights, gradient, positions[batch], network, symmetries, pattern_features()
        )

    for rates in np.array_split(np.linspace(POLICY_RATE, 0, seen // BATCH + 5), 5):
        loss = policy.descend(batch_loss, rates)
        print(f"Policy: its first move is {SCORE_SCALE * loss:.1f} short of the best", flush=True)
    return policy.weights


def encode(value: np.ndarray, policy: np.ndarray) -> bytes:
    """Return the weights as the file that `Network.decode` reads."""
    weights = np.concatenate([VALUE_SCALE * value.ravel(), policy.ravel()])
    return lzma.compress((np.rint(SCORE_SCALE * weights) + OFFSET).astype("<u2").tobytes())


def check_features(positions: np.ndarray, random: np.random.Generator) -> None:
    """Stop unless the engine and the compiled code find the same features, by scoring with random weights."""
    weights = (random.integers(-99, 100, (FEATURES, HIDDEN_UNITS)) / (SCORE_SCALE * VALUE_SCALE)).astype("f4")
    engine = Evaluation(Network.decode(encode(weights, np.zeros((FEATURES, POLICY_OUTPUTS)))))
    network = network_of(weights)
    for own, enemy, *held in positions[:CHECKED_POSITIONS].tolist():
        compiled = SCORE_SCALE * evaluate(network, (own, enemy, *held))
        if abs(engine.score(own % 2**64, enemy % 2**64, tuple(held)) - compiled) > 1:
            raise SystemExit(
                f"The engine's features differ from the trainer's for the armies {own}, {enemy}."
            )


def train(schedule: Sequence[Stage], seed: int) -> bytes:
    """Return the file of a newly trained network."""
    random, reserved = np.random.default_rng(seed), reserved_boards()
    value = Adam(random.normal(0, 0.01, (FEATURES, HIDDEN_UNITS)))
    stages = [stage for stage in schedule for _ in range(stage.rounds)]
    rounds: list[Samples] = []
    for number, stage in enumerate(stages, 1):
        rounds.append(play_round(value.weights, stage.games, stage.depth, reserved, random))
        if number == 1:
            check_features(rounds[0][0], random.spawn(1)[0])
        recent, added = joined(rounds[-1 - number // 6 :]), len(rounds[-1][1])
        error = fit_value(value, recent, 4 * added, VALUE_RATE, random)
        print(f"Round {number} of {len(stages)}: {added:,} positions, squared error {error:.4f}", flush=True)
    positions, labels = joined(rounds[-FINAL_ROUNDS:])
    fit_value(value, (positions, labels), 5 * len(labels), VALUE_RATE / 2, random)
    policy = fit_policy(value.weights, positions, min(len(labels), POLICY_SAMPLES), random)
    return encode(value.weights, policy)


def player(network_file: Traversable, nodes: int) -> Player:
    expert = LinesOfActionExpert(network_file)
    return lambda game, seed: Search(game, expert, Budget(nodes=nodes), None).choose().move


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument(
        "--output", type=Path, default=Path("network.xz"), help="where to put the new network"
    )
    parser.add_argument("--trial-games", type=int, default=200, help="games against the shipped network")
    parser.add_argument("--nodes", type=int, default=1000, help="positions searched for a move of the trial")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="ship the new network if it wins its trial")
    parser.add_argument("--quick", action="store_true", help="a tiny run, which is never shipped")
    options = parser.parse_args(argv)
    if not options.output.parent.is_dir() or options.output.is_dir():
        parser.error(f"no file can be written at {options.output}")
    if options.quick:
        options.trial_games, options.nodes = 2, 50

    network = train(QUICK_SCHEDULE if options.quick else SCHEDULE, options.seed)
    options.output.write_bytes(network)
    players = player(options.output, options.nodes), player(NETWORK_FILE, options.nodes)
    results = play_match("Trial", new_game("loa"), *players, options.trial_games, seed=0)
    print(f"The new network, in {options.output}, scores {summary(results)}")
    if options.write and not options.quick and sum(results) > len(results) / 2:
        Path(str(NETWORK_FILE)).write_bytes(network)
        print("It has replaced the shipped one.")


if __name__ == "__main__":
    main()
