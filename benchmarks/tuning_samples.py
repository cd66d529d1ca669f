"""Self-play: positions of Lines of Action, each with how well it turned out."""

from collections.abc import Iterator
from math import tanh
from random import Random
from typing import NamedTuple

from benchmarks.strength_match import points, random_opening
from bot.engine import scores
from bot.engine.budget import Budget
from bot.engine.games.loa import LinesOfActionExpert
from bot.engine.search import Search
from bot.rules import Game, Side, new_game
from bot.rules.loa import LinesOfAction

VARIANTS = ["standard"] * 6 + ["scrambled-eggs", "parachute"]
# A search meets many positions that good play would not, so the evaluation has to learn those too.
RANDOM_MOVE_CHANCE = 0.08
# How much of a position's label comes from the rest of the game, and not from its own search.
HINDSIGHT = 0.7


class Sample(NamedTuple):
    """`expectation` is the share of a point that the side to move can expect."""

    position: LinesOfAction
    expectation: float


def self_play(expert: LinesOfActionExpert, nodes: int, random: Random) -> list[Sample]:
    """The samples from one game."""
    game = random_opening(new_game("loa", random.choice(VARIANTS)), random, random.randint(2, 6))
    searches = []
    while not game.outcome:
        choice = Search(game, expert, Budget(nodes=nodes), None).choose()
        is_random = random.random() < RANDOM_MOVE_CHANCE and not choice.exact
        searches.append((choice.score, is_random))
        game = game.play(random.choice(game.legal_moves()) if is_random else choice.move)
    return [
        sample
        for sample in _labelled(game, searches)
        if not expert.wins_at_once(sample.position) and not expert.is_sharp(sample.position)
    ]


def _labelled(game: Game, searches: list[tuple[int, bool]]) -> Iterator[Sample]:
    """Temporal differences: each label blends the position's own search with the next label."""
    for_white = points(game, Side.WHITE)
    for position, (score, is_random) in zip(game.positions[-2::-1], reversed(searches), strict=False):
        assert isinstance(position, LinesOfAction)
        sign = 1 if position.side is Side.WHITE else -1
        searched = (1 + sign * tanh(score / 200)) / 2
        # What follows a random move says nothing about the position before it.
        hindsight = 0 if is_random or scores.is_decisive(score) else HINDSIGHT
        for_white = hindsight * for_white + (1 - hindsight) * searched
        yield Sample(position, for_white if sign > 0 else 1 - for_white)
