"""Judgements of single positions, and the mistakes that a row of judgements shows."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.engine import scores
from bot.engine.budget import Budget
from bot.engine.levels import FULL_STRENGTH
from bot.engine.player import think
from bot.rules import Game, Move, Side

# A move is a mistake if it costs this much advantage. A certain win thrown to a draw costs 1.
SMALLEST_MISTAKE = 0.3
# A side is ahead from this much advantage, and winning from that much.
AHEAD, WINNING = 0.15, 0.5
# Even a small search finds a win within this many moves, so one that it does not find is gone.
SHORT_WIN = 3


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

    def advantage_for(self, side: Side) -> float:
        """Return the advantage as this side sees it: positive if it is ahead."""
        return self.advantage if side is Side.WHITE else -self.advantage


class TurningPoint(NamedTuple):
    """A mistake: move `number`, counted from 1, and the judgements on either side of it."""

    number: int
    played: Move
    better: Move
    before: Judgement
    after: Judgement


def judge(game: Game, seconds: float = 1.0, *, nodes: int | None = None) -> Judgement:
    """Judge the present position at full strength. Blocks; `nodes` works as in `choose_move`."""
    if game.outcome:
        return judgement_of(game.side, None, scores.of_outcome(game.outcome, game.side), exact=True)
    return judgement_of(game.side, *think(game, FULL_STRENGTH, Budget.of(seconds, nodes), Random(0)))


def judgement_of(mover: Side, best: Move | None, score: int, exact: bool) -> Judgement:
    """Turn a score for the side to move into a judgement."""
    for_white = score if mover is Side.WHITE else -score
    if exact and scores.is_decisive(score):
        winner = Side.WHITE if for_white > 0 else Side.BLACK
        return Judgement(best, scores.advantage(for_white), exact, winner, scores.moves_to_end(score))
    return Judgement(best, scores.advantage(for_white), exact)


def improvable_moves(game: Game, judgements: Sequence[Judgement]) -> list[TurningPoint]:
    """List every move that differs from the one judged best, however little it cost."""
    steps = zip(game.moves, judgements, judgements[1:], strict=False)
    return [
        TurningPoint(number, played, before.best, before, after)
        for number, (played, before, after) in enumerate(steps, start=1)
        if before.best is not None and before.best != played
    ]


def mover_of(game: Game, point: TurningPoint) -> Side:
    return game.positions[point.number - 1].side


def cost(game: Game, point: TurningPoint) -> float:
    """Return how much advantage the move is known to have cost its player."""
    mover = mover_of(game, point)
    left = point.after.advantage_for(mover)
    if point.before.exact and not point.after.exact:
        # The proof may still hold, beyond the second search's reach. Only a clear reversal counts.
        was_short_win = (point.before.moves_to_end or 0) <= SHORT_WIN
        is_reversed = left < AHEAD if was_short_win else left <= -WINNING
        if point.before.winner is not mover or not is_reversed:
            return 0
    return point.before.advantage_for(mover) - left
