"""Models of people who have just read the rules. They share no code with the engine."""

from collections.abc import Callable
from itertools import combinations
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.rules import Game, Move, Position, Side
from bot.rules.squares import file_of, rank_of, squares_in

# How much a novice likes the position after a move of this side's. Only the order matters.
Plan = Callable[[Position, Side], float]


def _army(position: Position, side: Side) -> list[tuple[int, int]]:
    pieces = position.white if side is Side.WHITE else position.black
    return [(file_of(square), rank_of(square)) for square in squares_in(pieces)]


def _no_plan(position: Position, side: Side) -> float:
    return 0


def _advance(position: Position, side: Side) -> float:
    ranks = sum(rank for _, rank in _army(position, side))
    return ranks if side is Side.WHITE else -ranks


def _advance_in_line(position: Position, side: Side) -> float:
    """Score a position so that the Fox goes up the middle, and the hindmost Hound moves first."""
    if side is Side.WHITE:
        return sum(rank - abs(file - 3.5) / 10 for file, rank in _army(position, side))
    return -sum(rank**2 for _, rank in _army(position, side))


def _approach(position: Position, side: Side) -> float:
    enemies = _army(position, side.other)
    return -sum(min(abs(x - u) + abs(y - v) for u, v in enemies) for x, y in _army(position, side))


def _gather(position: Position, side: Side) -> float:
    def spread(army: list[tuple[int, int]]) -> float:
        return fmean(max(abs(x - u), abs(y - v)) for (x, y), (u, v) in combinations(army * 2, 2))

    return spread(_army(position, side.other)) - spread(_army(position, side))


def _centralise(position: Position, side: Side) -> float:
    def distance(army: list[tuple[int, int]]) -> float:
        return fmean(abs(x - 3.5) + abs(y - 3.5) for x, y in army)

    return distance(_army(position, side.other)) - distance(_army(position, side))


class Novice(NamedTuple):
    """Takes a win, else the largest capture, else follows its game's plan."""

    plans: dict[str, Plan]
    # How often it looks at the reply, and so avoids a move that loses the game or a piece at once.
    care: float = 0
    # How often it forgets its plan, and plays any move that is otherwise as good.
    drift: float = 0

    def __call__(self, game: Game, seed: int) -> Move:
        random = Random(f"novice {seed} {len(game.moves)}")
        side, key = game.side, game.form.kind.key
        is_careful = random.random() < self.care
        plan = _no_plan if random.random() < self.drift else self.plans[key]

        def appeal(move: Move) -> tuple[float, ...]:
            after = game.position.after(move)
            if outcome := after.outcome():
                return (2 if outcome.winner is side else -2,)
            gain, loses = move.captured.bit_count(), False
            if is_careful and after.side is not side:
                replies = after.moves()
                endings = (after.after(reply).outcome() for reply in replies)
                loses = any(ending and ending.winner is side.other for ending in endings)
                # Losing a checker is no plain harm in Lines of Action.
                gain -= 0 if key == "loa" else max(reply.captured.bit_count() for reply in replies)
            return -1 if loses else 0, gain, plan(after, side), random.random()

        return max(game.legal_moves(), key=appeal)


_PLAIN: dict[str, Plan] = {"julgonu": _no_plan, "alquerque": _no_plan, "loa": _gather, "foxhounds": _advance}
_EAGER: dict[str, Plan] = {
    "julgonu": _approach,
    "alquerque": _advance,
    "loa": _centralise,
    "foxhounds": _advance_in_line,
}

NOVICES = {
    "plain": Novice(_PLAIN),
    "eager": Novice(_EAGER, drift=0.2),
    "wary": Novice(_PLAIN, care=0.3, drift=0.1),
}
# Always looks at the reply. Level 1 is not meant to hold its own against this one.
CAREFUL = Novice(_EAGER, care=1, drift=0.2)
