"""Naming the idea of a solution, and rating its difficulty."""

from collections.abc import Sequence
from functools import reduce

from bot.puzzles.model import Difficulty, Goal, Idea
from bot.puzzles.solver import Solver
from bot.rules import Game, Move, Position, Side
from bot.rules.foxhounds import FoxAndHounds
from bot.rules.loa import LinesOfAction
from bot.rules.squares import rank_of

EASY, MEDIUM, HARD = Difficulty


def idea_of(game: Game, goal: Goal, line: Sequence[Move]) -> Idea:
    """Return the most telling idea that is true of a puzzle's main line."""
    position, first = game.position, line[0]
    if goal is Goal.BLOCK:
        return Idea.BLOCK
    if goal is Goal.GUARD:
        return Idea.ONLY_MOVE
    if goal is Goal.SAVE:
        if first.captured:
            return Idea.SAVING_CAPTURE
        return Idea.BLOCK if _stands_in_the_way(game, first) else Idea.ONLY_MOVE
    if (
        isinstance(position, FoxAndHounds)
        and position.side is Side.WHITE
        and any(map(goes_down, line[:-1:2]))
    ):
        return Idea.FEINT
    if goal is Goal.GAIN:
        return Idea.COMBINATION
    if goal is Goal.BREAK_THROUGH:
        return Idea.BREAKTHROUGH
    if goal is Goal.WIN and position.enemy.bit_count() == 1 and not isinstance(position, FoxAndHounds):
        return Idea.HUNT
    end = reduce(Game.play, line, game).outcome
    if end and end.code == "no-move":
        return Idea.TRAP
    if isinstance(position, LinesOfAction):
        return Idea.CONNECTION if len(line) == 1 or first.captured else Idea.QUIET_MOVE
    if len(line) > 1 and line[1].captured and not first.captured:
        return Idea.SACRIFICE
    is_quiet = len(line) > 1 and not first.captured and not isinstance(position, FoxAndHounds)
    return Idea.QUIET_MOVE if is_quiet else Idea.FINISH


def difficulty_of(game: Game, goal: Goal, turns: int) -> Difficulty:
    """Go by how far a solver has to see. A turn counts for more where there are many moves to rule out."""
    if goal is not Goal.GUARD and not isinstance(game.position, LinesOfAction):
        return EASY if turns <= 2 else MEDIUM if turns == 3 else HARD
    if goal is Goal.SAVE and turns == 2 and not threats(game, 1):
        # Nothing on the board gives the danger away.
        return HARD
    return Difficulty(turns)


def threats(game: Game, turns: int) -> list[Move]:
    """Return the moves by which the opponent would win within `turns`, if it were its move."""
    return Solver(game, game.side.other).winning_moves(_passed(game.position), turns)


def goes_down(move: Move) -> bool:
    return rank_of(move.path[-1]) < rank_of(move.path[0])


def _passed(position: Position) -> Position:
    return type(position)(position.white, position.black, position.seat ^ 1)


def _stands_in_the_way(game: Game, move: Move) -> bool:
    """Return whether a move takes away every move that threatened to win."""
    threatened = threats(game, 1) or threats(game, 2)
    left = {each.path for each in game.position.after(move).moves()}
    return bool(threatened) and not any(each.path in left for each in threatened)
