"""Lines of Action, in every variant. Who has won is always left to the rules, so both rule sets hold."""

from collections.abc import Mapping
from functools import cached_property
from operator import itemgetter

from bot.engine.expert import Expert, RankedMove
from bot.engine.games.loa.evaluation import CONNECTED, Evaluation, shipped_weights
from bot.engine.games.loa.lines import steps
from bot.rules import PASS, Move, Outcome
from bot.rules.loa import LinesOfAction, Parachute
from bot.rules.loa.lines import LINES, is_connected
from bot.rules.squares import squares_in


class LinesOfActionExpert(Expert[LinesOfAction]):
    is_selective = True
    sharp_depth = 2

    def __init__(self, weights: Mapping[str, float] | None = None) -> None:
        self._weights = weights

    @cached_property
    def evaluation(self) -> Evaluation:
        return Evaluation(shipped_weights() if self._weights is None else self._weights)

    def evaluate(self, position: LinesOfAction) -> int:
        return self.evaluation.score(position)

    def outcome(self, position: LinesOfAction) -> Outcome | None:
        shape = self.evaluation.shape
        return position.outcome() if CONNECTED in (shape(position.white), shape(position.black)) else None

    def ranked_moves(self, position: LinesOfAction) -> list[RankedMove]:
        """By what each move does to the two armies' shapes. Any that ends the game comes first."""
        shape, own, enemy = self.evaluation.shape, position.own, position.enemy
        own_shape, enemy_shape = shape(own), shape(enemy)

        def harm(changed: int) -> float:
            return CONNECTED if (after := shape(enemy ^ changed)) == CONNECTED else enemy_shape - after

        ranked: list[RankedMove]
        if _is_placing(position):
            ranked = [(harm(1 << move.path[0]) if move.path else 0, move) for move in position.moves()]
        else:
            movable = position.pieces_of(position.seat)
            ranked = [
                (shape(own ^ shift) - own_shape + (harm(move.captured) if shift & enemy else 0), move)
                for shift, move in steps(own, enemy)
                if shift & movable
            ]
        ranked.sort(key=itemgetter(0), reverse=True)
        return ranked or [(0, PASS)]

    def wins_at_once(self, position: LinesOfAction) -> bool:
        if not self.evaluation.army(position.own).bridges or _is_placing(position):
            return False
        for move in self._connections(position.own, position.enemy, position.pieces_of(position.seat)):
            if (outcome := position.after(move).outcome()) and outcome.winner is position.side:
                return True
        return False

    def is_sharp(self, position: LinesOfAction) -> bool:
        """Whether the other side threatens to connect."""
        if not self.evaluation.army(position.enemy).bridges:
            return False
        next_to_move = position.pieces_of((position.seat + 1) % position.seats)
        return bool(self._connections(position.enemy, position.own, next_to_move))

    def _connections(self, army: int, other: int, movable: int) -> list[Move]:
        """The moves that join `army` into one group. Only a joiner going to a bridge can."""
        known, occupied = self.evaluation.army(army), army | other
        bridges = known.bridges
        return [
            Move((origin, target), other & 1 << target)
            for origin in squares_in(known.joiners & movable)
            for squares, reach in LINES[origin]
            if squares & bridges
            for target, passed in reach[(occupied & squares).bit_count()]
            if bridges >> target & 1 and not passed & other and is_connected(army ^ 1 << origin ^ 1 << target)
        ]


def _is_placing(position: LinesOfAction) -> bool:
    return type(position) is Parachute and position.placing
