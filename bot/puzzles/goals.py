"""What each goal asks for, as a search: which moves are right in a puzzle, and how play goes on."""

from functools import partial

from bot.puzzles.model import Goal, Puzzle
from bot.puzzles.solver import Aim, Solver
from bot.rules import Game, Move, Position, Side
from bot.rules.squares import rank_of


def lead(position: Position, side: Side) -> int:
    """Return how many more pieces a side has than its opponent."""
    difference = position.white.bit_count() - position.black.bit_count()
    return difference if side is Side.WHITE else -difference


def keeps_lead(position: Position, least: int) -> bool:
    """Return whether the side that has just moved leads by `least`, and does so after every reply."""
    side = position.side.other
    if lead(position, side) < least:
        return False
    replies = map(position.after, position.moves())
    return all(lead(each, side) >= least and not (each.outcome() or each.is_dead_draw()) for each in replies)


def is_through(position: Position) -> bool:
    """Return whether the Fox is level with the last Hound. None can go back, so it is then sure to win."""
    return rank_of(position.white.bit_length() - 1) >= rank_of(position.black.bit_length() - 1)


def solver_for(game: Game, goal: Goal, pieces: int = 0) -> Solver:
    """Return the solver of the side that attacks: the mover at the game's start, unless it defends."""
    start = game.positions[0]
    side = start.side.other if goal.is_defence else start.side
    aim: Aim | None = None
    if goal in (Goal.GAIN, Goal.GUARD):
        aim = partial(keeps_lead, least=lead(start, side) + max(pieces, 1))
    elif goal in (Goal.BREAK_THROUGH, Goal.BLOCK):
        aim = is_through
    return Solver(game, side, aim)


class Proof:
    """The right moves in a puzzle, where `game` has come to by right moves and their replies."""

    def __init__(self, puzzle: Puzzle, game: Game) -> None:
        self.solver = solver_for(game, puzzle.goal, puzzle.pieces)
        self._is_defence = puzzle.goal.is_defence
        self._position = game.position
        self._turns = puzzle.turns_left(game)

    def is_right(self, move: Move) -> bool:
        after = self._position.after(move)
        if self._is_defence:
            return not self.solver.wins(after, self._turns)
        return self.solver.wins(after, self._turns - 1)

    def right_moves(self) -> list[Move]:
        return [move for move in self._position.moves() if self.is_right(move)]

    def reply(self, move: Move) -> Move | None:
        """Return the most stubborn answer to a right move, or None if the move solves the puzzle."""
        after = self._position.after(move)
        if self._is_defence or self.solver.is_done(after):
            return None
        return self.solver.best_defence(after, self._turns - 1)

    def main_line(self) -> list[Move]:
        """Return the rest of the solution, against the most stubborn defence."""
        if self._is_defence:
            return self.right_moves()[:1]
        return self.solver.main_line(self._position, self._turns)
