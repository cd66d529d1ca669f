"""The moves that the computer recommends. Hints, reviews and the analysis board all ask here, so they agree.

The searches count positions and ignore the clock, so a position gets the same advice on a busy machine too.
"""

from typing import NamedTuple

from bot.engine import scores
from bot.engine.alternatives import best_move, best_of, is_solved, weigh
from bot.engine.analysis import AHEAD, Judgement, judge, judgement_of
from bot.engine.budget import Budget
from bot.engine.scores import Choice
from bot.rules import Game, Move

# The positions searched: for the best move, to check it or find the next best, and for each move of a line.
ADVICE_NODES, CHECK_NODES, LINE_NODES = 8_000, 3_000, 400
MOST_REFUTED = 2
LINE_MOVES = 5


class Variation(NamedTuple):
    """A move and the best play after it. `judgement` is of the position if that move is chosen."""

    moves: tuple[Move, ...]
    judgement: Judgement


def advise(game: Game) -> Choice:
    """Find the best move of an unfinished game. It is searched again on its own, and dropped if refuted."""
    choice = best_move(game, Budget(nodes=ADVICE_NODES))
    refuted: dict[Move, Choice] = {}
    while not choice.exact and not is_solved(game) and len(refuted) < MOST_REFUTED:
        found = weigh(game, choice.move, Budget(nodes=CHECK_NODES))
        if scores.advantage(choice.score) - scores.advantage(found.score) < AHEAD and not _loses(found):
            # An exact draw for this move would prove nothing about the others.
            choice = found._replace(exact=found.score >= scores.SLOWEST_WIN)
            break
        refuted[found.move] = found
        if len(refuted) == len(game.legal_moves()):
            return best_of(refuted.values())
        choice = best_move(game, Budget(nodes=CHECK_NODES), refuted)
    return best_of([choice, *refuted.values()])


def _loses(choice: Choice) -> bool:
    return choice.score <= -scores.SLOWEST_WIN


def best_variations(game: Game, most: int) -> list[Variation]:
    """Return up to `most` moves with their lines: the advised move, and then the next best."""
    choices = [advise(game)]
    while len(choices) < min(most, len(game.legal_moves())):
        found = best_move(game, Budget(nodes=CHECK_NODES), [choice.move for choice in choices])
        if any(found.move == choice.move for choice in choices):
            # A search hands back an excluded move that wins, so the others are weighed one by one.
            found = _best_by_weighing(game, choices)
        if not found.exact:
            # A smaller search is no reason to rate a move above one that a larger search preferred.
            found = found._replace(score=min(found.score, max(choices[-1].score, -scores.LIKELY_WIN)))
        choices.append(found)
    choices.sort(key=lambda choice: choice.score < scores.SLOWEST_WIN)
    return [_variation(game, choice) for choice in choices]


def _best_by_weighing(game: Game, known: list[Choice]) -> Choice:
    others = [move for move in game.legal_moves() if all(move != choice.move for choice in known)]
    return best_of([weigh(game, move, Budget(nodes=CHECK_NODES / len(others))) for move in others])


def _variation(game: Game, choice: Choice) -> Variation:
    judgement = judgement_of(game.side, *choice)
    return Variation(best_line(game, judgement), judgement)


def best_line(game: Game, judgement: Judgement) -> tuple[Move, ...]:
    """Return the judgement's move, and best play after it. A proven line stops where the proof runs out."""
    start, winner = len(game.moves), judgement.winner
    while judgement.best and winner in (None, judgement.winner):
        game = game.play(judgement.best)
        if len(game.moves) == start + LINE_MOVES:
            break
        judgement = judge(game, nodes=LINE_NODES)
    return game.moves[start:]
