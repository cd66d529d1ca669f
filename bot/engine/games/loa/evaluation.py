"""A position's score: a weighted sum of named terms. `python -m benchmarks.tuning` fits the weights."""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple

from bot.engine.games.loa.groups import group_terms, groups_of, halo
from bot.engine.games.loa.lines import Pattern, line_terms, patterns
from bot.engine.games.loa.shape import EDGE, shape_terms
from bot.rules.loa import LinesOfAction, Parachute
from bot.rules.loa.lines import is_connected

WEIGHTS_FILE = files("bot.engine.games.loa") / "weights.json"
# The shape score of a connected army, far above any other.
CONNECTED = 100_000
# About as many as a search of a few seconds meets.
ARMIES_REMEMBERED = 1 << 16


class Army(NamedTuple):
    """All that the score needs to know about one side's checkers. A `waiter` is not on turn."""

    as_mover: float
    as_waiter: float
    bridges: int
    joiners: int
    # The squares where an enemy hems in a stray, and a stray on the edge.
    by_strays: int
    by_edge_strays: int


class Evaluation:
    """Scores for one set of weights. Armies and lines recur endlessly in a search, so both are cached."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights = defaultdict(float, weights)
        self._shape_weights = [weights[name] for name in shape_terms(1)]
        names = group_terms(groups_of(1))
        self._mover_weights = [weights[f"mover's {name}"] for name in names]
        self._waiter_weights = [weights[f"waiter's {name}"] for name in names]
        self.shape = lru_cache(ARMIES_REMEMBERED)(self._shape)
        self.army = lru_cache(ARMIES_REMEMBERED // 2)(self._army)
        self._line = cache(self._score_line)

    def score(self, position: LinesOfAction) -> int:
        """The sum of `terms` by their weights, for the side to move."""
        own, enemy, total, sign = position.own, position.enemy, 0.0, 1
        weights = self._weights
        if type(position) is Parachute:  # isinstance is slow on abstract classes
            total = sum(weights[name] * value for name, value in _parachute_terms(position).items())
            if position.placing:
                own, enemy, sign = enemy, own, -1
        mover, waiter = self.army(own), self.army(enemy)
        hemming, walling = _contacts(own, enemy, mover, waiter)
        board = (
            weights["tempo"]
            + mover.as_mover
            - waiter.as_waiter
            + weights["hemming strays"] * hemming
            + weights["walling strays"] * walling
            + sum(map(self._line, patterns(own, enemy)))
        )
        return round(total + sign * board)

    def terms(self, position: LinesOfAction) -> dict[str, float]:
        """What `score` adds up, by name. Slow: for tuning and for looking into a position."""
        own, enemy, sign = position.own, position.enemy, 1
        if isinstance(position, Parachute) and position.placing:
            own, enemy, sign = enemy, own, -1
        terms: dict[str, float] = defaultdict(float, tempo=sign)
        for army, who, share in ((own, "mover", sign), (enemy, "waiter", -sign)):
            for name, value in shape_terms(army).items():
                terms[name] += share * value
            for name, value in group_terms(groups_of(army)).items():
                terms[f"{who}'s {name}"] = share * value
        hemming, walling = _contacts(own, enemy, self.army(own), self.army(enemy))
        terms["hemming strays"], terms["walling strays"] = sign * hemming, sign * walling
        for pattern in patterns(own, enemy):
            for name, value in line_terms(pattern).items():
                terms[name] += sign * value
        return terms | (_parachute_terms(position) if isinstance(position, Parachute) else {})

    def _shape(self, army: int) -> float:
        terms = shape_terms(army)
        if terms["groups"] == 1 and is_connected(army):
            return CONNECTED
        score: float = sum(map(mul, self._shape_weights, terms.values()))
        return score

    def _army(self, army: int) -> Army:
        groups = groups_of(army)
        shape, values = self.shape(army), group_terms(groups).values()
        return Army(
            shape + sum(map(mul, self._mover_weights, values)),
            shape + sum(map(mul, self._waiter_weights, values)),
            groups.bridges,
            groups.joiners,
            halo(groups.strays),
            halo(groups.strays & EDGE) & ~EDGE,
        )

    def _score_line(self, pattern: Pattern) -> float:
        return sum(self._weights[name] * value for name, value in line_terms(pattern).items())


def shipped_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text())
    return weights


def _contacts(own: int, enemy: int, mover: Army, waiter: Army) -> tuple[int, int]:
    """How many more of the mover's checkers than of the waiter's stand by strays, and by edge strays."""
    return (
        (own & waiter.by_strays).bit_count() - (enemy & mover.by_strays).bit_count(),
        (own & waiter.by_edge_strays).bit_count() - (enemy & mover.by_edge_strays).bit_count(),
    )


def _parachute_terms(position: Parachute) -> dict[str, float]:
    own, enemy = position.held[position.seat], position.held[position.seat ^ 1]
    return {"held": own - enemy, "last held": bool(own) - bool(enemy), "placing": position.placing}
