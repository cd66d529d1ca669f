"""What hints and reviews are made of: judgements of positions, and the moves where a game turned."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from bot.engine import scores
from bot.engine.budget import Budget
from bot.engine.levels import FULL_STRENGTH
from bot.engine.player import think
from bot.rules import Game, Move, Side

# A move is a mistake if it costs this much advantage. A certain win thrown to a draw costs 1.
SMALLEST_MISTAKE = 0.3


class Judgement(NamedTuple):
    """`advantage` runs from -1 to 1 and is positive for White. `best` is None once the game is over.

    `exact` means proven, under the draw rules too. A proven win has a `winner`, who can end the
    game within `moves_to_end` moves, counting both sides'. A proven draw has neither.
    """

    best: Move | None
    advantage: float
    exact: bool
    winner: Side | None = None
    moves_to_end: int | None = None


class TurningPoint(NamedTuple):
    """A mistake: move `number`, counted from 1, and the judgements on either side of it."""

    number: int
    played: Move
    better: Move
    before: Judgement
    after: Judgement


def judge(game: Game, seconds: float = 1.0, *, nodes: int | None = None) -> Judgement:
    """The top level's view of the present position. Blocks; `nodes` works as in `choose_move`."""
    if game.outcome:
        best, score, exact = None, scores.of_outcome(game.outcome, game.side), True
    else:
        best, score, exact = think(game, FULL_STRENGTH, Budget.of(seconds, nodes), Random(0))
    for_white = score if game.side is Side.WHITE else -score
    if exact and scores.is_decisive(score):
        winner = Side.WHITE if for_white > 0 else Side.BLACK
        return Judgement(best, scores.advantage(for_white), exact, winner, scores.moves_to_end(score))
    return Judgement(best, scores.advantage(for_white), exact)


def judge_moves(game: Game, start: int, stop: int, seconds_each: float) -> list[Judgement]:
    """Judgements of the game as it stood after `start`, `start` + 1 ... `stop` - 1 moves."""
    if not 0 <= start <= stop <= len(game.moves) + 1:
        raise ValueError(f"The game has positions 0 to {len(game.moves)}, not {start} to {stop - 1}.")
    return [judge(earlier, seconds_each) for earlier in islice(game.replay(), start, stop)]


def turning_points(game: Game, judgements: Sequence[Judgement], most: int = 3) -> list[TurningPoint]:
    """The costliest mistakes, in the order of play. Needs a judgement of every position."""
    if len(judgements) != len(game.positions):
        raise ValueError(f"The game has {len(game.positions)} positions, but {len(judgements)} are judged.")
    mistakes = []
    for index, played in enumerate(game.moves):
        before, after = judgements[index], judgements[index + 1]
        swing = before.advantage - after.advantage
        cost = swing if game.positions[index].side is Side.WHITE else -swing
        if cost >= SMALLEST_MISTAKE and before.best is not None and before.best != played:
            mistakes.append((cost, TurningPoint(index + 1, played, before.best, before, after)))
    costliest = sorted(mistakes, key=lambda mistake: -mistake[0])[:most]
    return sorted((point for _, point in costliest), key=lambda point: point.number)
