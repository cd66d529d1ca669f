"""The searches that a review is made of: what one move is worth, and what else there was to play."""

from collections.abc import Collection
from operator import attrgetter
from random import Random

from bot.engine import scores
from bot.engine.budget import Budget
from bot.engine.catalogue import expert_for
from bot.engine.perfect import PerfectPlay, covers
from bot.engine.scores import Choice
from bot.engine.search import Search
from bot.rules import Game, Move

# As a bonus at the root, this puts a move behind every other that is not a proven loss.
LAST_RESORT = -100_000


def is_solved(game: Game) -> bool:
    """Return whether a table knows the result of every move."""
    table = expert_for(game).table
    return table is not None and covers(table, game.position)


def best_move(game: Game, budget: Budget, excluded: Collection[Move] = ()) -> Choice:
    """Find the best move that is not excluded, of which there must be one.

    An excluded move is returned only if it is proven to win.
    """
    expert = expert_for(game)
    if expert.table and covers(expert.table, game.position):
        return PerfectPlay(game, expert.table).choose(budget, Random(0), excluded)
    nodes = budget.nodes_left
    choice = Search(game, expert, budget, expert.table).choose(whims=dict.fromkeys(excluded, LAST_RESORT))
    if choice.move not in excluded or choice.score >= scores.SLOWEST_WIN:
        return choice
    # The search fell back on an excluded move, because the others that it tried lose. Score each of them.
    others = [move for move in game.legal_moves() if move not in excluded]
    choices = []
    for index, move in enumerate(others):
        share = nodes / (len(others) - index)
        budget = Budget(nodes=share)
        choices.append(weigh(game, move, budget))
        nodes -= share - max(0, budget.nodes_left)
    return best_of(choices)


def weigh(game: Game, move: Move, budget: Budget) -> Choice:
    """Score one move for its player, by spending the whole budget on the position after it."""
    after = game.play(move)
    if after.outcome:
        return step_back(game, move, scores.of_outcome(after.outcome, after.side), exact=True)
    reply = best_move(after, budget)
    return step_back(game, move, reply.score, reply.exact)


def step_back(game: Game, move: Move, score: int, exact: bool) -> Choice:
    """Score a move for its player, given the score of the position after it."""
    moves_again = game.position.after(move).side is game.side
    return Choice(move, scores.delayed(score if moves_again else -score, 1), exact)


def best_of(choices: Collection[Choice]) -> Choice:
    """Return the first of the best choices. Unless it wins, it is proven only if all of them are."""
    best = max(choices, key=attrgetter("score"))
    is_exact = best.score >= scores.SLOWEST_WIN or all(choice.exact for choice in choices)
    return best._replace(exact=is_exact)
