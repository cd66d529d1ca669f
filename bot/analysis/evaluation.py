"""Working out the computer's view of a position. It blocks, and so is run in a worker."""

from random import Random
from typing import NamedTuple

from bot.engine import Hint, Judgement
from bot.engine.advice import Variation, best_variations
from bot.engine.analysis import judgement_of
from bot.engine.budget import Budget
from bot.engine.catalogue import expert_for
from bot.engine.hints import hint_from
from bot.engine.perfect import PerfectPlay, covers
from bot.engine.scores import Choice
from bot.rules import Game, Move

MOST_VARIATIONS = 3
# Each try at a move gets half of the time that is left, and goes on from where the last one stopped.
_TRIES = 3


class Evaluation(NamedTuple):
    """The best move with its reason, and the best few with their lines.

    A solved position also has every move's result, the best first. A win's length counts the move itself.
    """

    hint: Hint
    variations: list[Variation]
    results: dict[Move, Judgement]

    @property
    def move(self) -> Move:
        return self.hint.move


def evaluate(game: Game, seconds: float) -> Evaluation:
    """Judge an unfinished game's present position, under the draw rules and with the game's history.

    `seconds` is for settling every move's result. The variations are searches of a fixed size.
    """
    variations = best_variations(game, MOST_VARIATIONS)
    return Evaluation(hint_from(game, variations[0].judgement), variations, _every_result(game, seconds))


def _every_result(game: Game, seconds: float) -> dict[Move, Judgement]:
    table = expert_for(game).table
    if not (table and covers(table, game.position)):
        return {}
    perfect, budget, moves = PerfectPlay(game, table), Budget(seconds), set(game.legal_moves())
    choices: dict[Move, Choice] = {}
    for move in sorted(moves, key=str) * _TRIES:
        if move not in choices or not choices[move].exact:
            choices[move] = perfect.choose(budget, Random(0), excluded=moves - {move})
    ranked = sorted(choices.values(), key=lambda choice: choice.score, reverse=True)
    return {choice.move: judgement_of(game.side, *choice) for choice in ranked}
