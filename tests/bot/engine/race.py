"""A game that the engine has never heard of, in which sides do not always alternate."""

from dataclasses import dataclass

from bot.rules import Form, Game, GameKind, Move, Outcome, Position, Variant


@dataclass(frozen=True, slots=True)
class Race(Position):
    """One runner, White's piece, is pushed one or two squares by either side. Whoever pushes it onto
    Black's piece wins, and whoever lands it on b1 moves again."""

    size = 8
    most_pieces = (1, 1)

    def moves(self):
        square = self.white.bit_length() - 1
        return [Move((square, square + step)) for step in (1, 2) if self.white << step <= self.black]

    def after(self, move):
        target = move.path[1]
        return Race(1 << target, self.black, self.seat if target == 1 else self.seat ^ 1)

    def outcome(self):
        return Outcome(self.side.other, "the runner is home") if self.white == self.black else None

    def why_not(self, origin, target):
        return "The runner goes one or two squares."


def race(start: int, goal: int) -> Game:
    kind = GameKind("race", "Race", {"standard": Variant("Race", Race, "")})
    return Game.begin(Form(kind, "standard", "house"), Race(1 << start, 1 << goal, 0))
