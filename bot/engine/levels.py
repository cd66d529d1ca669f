"""How each level searches, and how the lower ones go wrong: as people do, by overlooking things."""

from collections.abc import Callable
from math import ceil, inf
from random import Random
from typing import NamedTuple

from bot.rules import Game, Move, Position, Side

MAX_DEPTH = 60


class Level(NamedTuple):
    """`foresight` is how many moves past `depth` captures and threats are followed.

    `whim` is the most that chance adds to a move's score. It never outweighs a proven result.
    `patience` is what the player thinks each piece on the board is worth to it, of either colour:
    a full board gives the opponent more chances to go wrong.
    """

    depth: int
    foresight: int
    nodes: float
    whim: int
    uses_tables: bool = False
    patience: int = 0


# No whim and no patience, so its scores are fit to show.
FULL_STRENGTH = Level(depth=MAX_DEPTH, foresight=MAX_DEPTH, nodes=inf, whim=0, uses_tables=True)

LEVELS = {
    1: Level(depth=1, foresight=1, nodes=200, whim=150),
    2: Level(depth=1, foresight=1, nodes=400, whim=100),
    3: Level(depth=2, foresight=2, nodes=800, whim=35),
    4: Level(depth=4, foresight=8, nodes=2_000, whim=15),
    5: FULL_STRENGTH,
}


# A beginner's idea of how well a side stands. Only the order of its values matters.
Plan = Callable[[Position, Side], float]

# Even a hasty player compares this many moves.
FEWEST_NOTICED = 2


class Lapses(NamedTuple):
    """`rate` is how often a level moves without looking at the reply.

    It then notices only the share `notices` of its moves.
    """

    rate: float
    notices: float = 1


def hasty_move(game: Game, plan: Plan, notices: float, random: Random) -> Move:
    """Take a win. Failing that, play the noticed move that captures most, and then best suits the plan."""
    side, moves = game.side, game.legal_moves()
    positions = {move: game.position.after(move) for move in moves}
    endings = {move: outcome for move in moves if (outcome := positions[move].outcome())}
    for move, outcome in endings.items():
        if outcome.winner is side:
            return move

    def appeal(move: Move) -> tuple[int, bool, float]:
        # Preferring a new position keeps a simple plan from going round in circles.
        is_new = positions[move] not in game.occurrences
        return move.captured.bit_count(), is_new, plan(positions[move], side)

    moves = [move for move in moves if move not in endings] or moves
    noticed = min(len(moves), max(FEWEST_NOTICED, ceil(notices * len(moves))))
    return max(random.sample(moves, noticed), key=appeal)
