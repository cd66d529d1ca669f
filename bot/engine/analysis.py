"""Judgements of single positions, the mistakes that a row of them shows, and answers to draw offers."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.engine import scores
from bot.engine.budget import Budget
from bot.engine.levels import FULL_STRENGTH, Level
from bot.engine.player import OPENING_MOVES, has_usual_start, level_for, think
from bot.rules import Game, Move, Side

# A move is a mistake if it costs this much advantage. A certain win thrown to a draw costs 1.
SMALLEST_MISTAKE = 0.3
# A side is ahead from this much advantage, and winning from that much.
AHEAD, WINNING = 0.15, 0.5
# Estimates this close are equally good. It is for a level position: the scale flattens towards its ends.
AS_GOOD = 0.08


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
    """Return how much advantage the move cost its player, which is how far the chart falls."""
    mover = mover_of(game, point)
    return point.before.advantage_for(mover) - point.after.advantage_for(mover)


def are_as_good(one: Judgement, other: Judgement) -> bool:
    """Return whether two judgements are the same result, or estimates that a search cannot tell apart."""
    if one.winner or other.winner:
        return (one.winner, one.moves_to_end) == (other.winner, other.moves_to_end)
    return abs(one.advantage - other.advantage) <= AS_GOOD * (1 - one.advantage**2)


DRAW_NODES = 4_000
# Every level looks at least this far, so that none takes a draw just before it wins a piece.
LEAST_DEPTH = 3
# In the opening, a loss that is further off than this is only theory: the opponent has yet to find it.
DISTANT_LOSS = 20


def accepts_draw(game: Game, side: Side, level: int = 5) -> bool:
    """Return whether the computer, playing `side` at this level, takes a draw. Either side may be on turn.

    It accepts unless it is ahead, as far as that level can see. In the opening it plays on unless it
    is losing, even where perfect play would draw, because its opponent has not been tested yet.
    Raises ValueError for a finished game or an unknown level.
    """
    settings = level_for(game, level)
    if game.outcome:
        raise ValueError(f"There is no draw to accept. The game is over: {game.outcome.reason}.")
    depth = max(settings.depth, LEAST_DEPTH)
    sight = Level(depth, foresight=2 * depth, nodes=DRAW_NODES, whim=0, uses_tables=settings.uses_tables)
    judgement = judgement_of(game.side, *think(game, sight, Budget(nodes=DRAW_NODES), Random(0)))
    advantage = judgement.advantage_for(side)
    if len(game.moves) < OPENING_MOVES and has_usual_start(game):
        return advantage <= -WINNING and (judgement.moves_to_end or 0) <= DISTANT_LOSS
    return advantage < AHEAD
