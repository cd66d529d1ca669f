"""Which positions would make a puzzle. Each goal has a finder, which guesses cheaply and then proves."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.engine.budget import Budget, OutOfBudgetError
from bot.engine.games.loa.groups import groups_of
from bot.puzzles.goals import Proof, is_through, lead, solver_for
from bot.puzzles.mining.ideas import difficulty_of, idea_of, threats
from bot.puzzles.model import Difficulty, Goal, Puzzle
from bot.puzzles.solver import Solver
from bot.rules import Game, Move, Position, Side
from bot.rules.loa import LinesOfAction
from bot.rules.squares import rank_of

MOST_TURNS = 5
MOST_TURNS_BY_SEARCH = 3
MOST_TURNS_TO_GAIN = 4
MOST_TURNS_TO_LOSE_BY_SEARCH = 2
MOST_SOLUTIONS = 2
LEAST_MOVES = 3
# A puzzle that is not about finishing is at least this many turns from a win.
FAR_FROM_THE_END = 6
# A position that takes more than this to prove is dropped, which also keeps the bot's answers quick.
MOST_NODES = 20_000
# How hard to look for a later loss that would make a save pointless.
NODES_TO_DOUBT = 2_000


class Candidate(NamedTuple):
    puzzle: Puzzle
    position: Position
    # The first moves that are right, and those that are right or are known to win anyway.
    solutions: list[Move]
    winning: list[Move]
    line: list[Move]


class Task(NamedTuple):
    turns: int
    pieces: int = 0


def find(game: Game, goal: Goal) -> Candidate | None:
    """Return the puzzle with this goal at the start of a game, if there is one."""
    if not game.outcome and len(game.legal_moves()) >= LEAST_MOVES:
        with suppress(OutOfBudgetError):
            if task := _FINDERS[goal](game):
                key, position = game.form.kind.key, str(game.position)
                return examine(Puzzle(key, position, task.turns, Difficulty.EASY, goal, pieces=task.pieces))
    return None


def examine(puzzle: Puzzle) -> Candidate | None:
    """Give a proved puzzle its idea and difficulty, or return None if its solutions are many or unsound."""
    game = puzzle.game
    proof, moves = Proof(puzzle, game), game.legal_moves()
    solutions = proof.right_moves()
    most = 1 if puzzle.goal.is_defence else min(MOST_SOLUTIONS, len(moves) // LEAST_MOVES)
    if len(solutions) > most or (puzzle.goal is Goal.GAIN and not all(map(_gain_lasts, _ends(puzzle, game)))):
        return None
    line, tables = proof.main_line(), Solver(game, game.side)
    winning = [
        move for move in moves if move in solutions or _winner(tables, game.position.after(move)) is game.side
    ]
    rated = replace(
        puzzle,
        idea=idea_of(game, puzzle.goal, line),
        difficulty=difficulty_of(game, puzzle.goal, puzzle.turns),
    )
    return Candidate(rated, game.position, solutions, winning, line)


def _win(game: Game) -> Task | None:
    solver = _solver(game, Goal.WIN)
    is_solved = solver.known_result(game.position) is not None
    if not is_solved and not _may_end_soon(game.position):
        return None
    turns = solver.turns_to_win(game.position, MOST_TURNS if is_solved else MOST_TURNS_BY_SEARCH)
    return Task(turns) if turns else None


def _may_end_soon(position: Position) -> bool:
    if isinstance(position, LinesOfAction):
        return _is_gathered(position.own)
    # A quick win in Alquerque nearly always begins by forcing a capture.
    return position.enemy.bit_count() <= min(5, position.own.bit_count() + 1) and any(
        position.after(move).must_capture() for move in position.moves()
    )


def _is_gathered(army: int) -> bool:
    groups = groups_of(army)
    return groups.number <= 4 and groups.strays.bit_count() <= 4


def _gain(game: Game) -> Task | None:
    """Find the quickest gain that takes the lead, and then the most that can be gained as quickly."""
    position, tables = game.position, Solver(game, game.side)
    if known := tables.known_result(position):
        keeping = [move for move in position.moves() if _winner(tables, position.after(move)) is game.side]
        is_likely = 0 < len(keeping) <= MOST_SOLUTIONS and known.turns >= FAR_FROM_THE_END
    else:
        is_likely = _forces_gain(position, game.side, lead(position, game.side), MOST_TURNS_TO_GAIN)
    if not is_likely or position.enemy.bit_count() < 3:
        return None
    turns, pieces = _solver(game, Goal.GAIN, 1).turns_to_win(position, MOST_TURNS_TO_GAIN), 1
    if turns is None or turns == 1 or _solver(game, Goal.WIN).wins(position, min(turns, 2)):
        return None
    while _solver(game, Goal.GAIN, pieces + 1).wins(position, turns):
        pieces += 1
        if pieces >= position.enemy.bit_count():
            return None
    return Task(turns, pieces) if lead(position, game.side) + pieces > 0 else None


def _forces_gain(position: Position, side: Side, start: int, turns: int) -> bool:
    """Guess whether a side can better its lead of `start` by moves that each force a capture."""
    for after in map(position.after, position.moves()):
        if not after.must_capture():
            if lead(after, side) > start:
                return True
        elif turns > 1 and all(
            _forces_gain(after.after(reply), side, start, turns - 1) for reply in after.moves()
        ):
            return True
    return False


def _ends(puzzle: Puzzle, game: Game) -> Iterator[Game]:
    """Yield the game at the end of every way in which a member can solve the puzzle."""
    proof = Proof(puzzle, game)
    for move in proof.right_moves():
        if reply := proof.reply(move):
            yield from _ends(puzzle, game.play(move).play(reply))
        else:
            yield game.play(move)


def _gain_lasts(end: Game) -> bool:
    """Return whether the game goes on, and the opponent has no known draw and no quick way to gain back."""
    if end.outcome:
        return False
    if known := Solver(end, end.side).known_result(end.position):
        return known.winner is end.side.other
    offered = max(move.captured.bit_count() for move in end.legal_moves())
    return not solver_for(Game.begin(end.form, end.position), Goal.GAIN, offered + 1).wins(end.position, 2)


def _break_through(game: Game) -> Task | None:
    position, tables = game.position, Solver(game, Side.WHITE)
    if game.side is not Side.WHITE or not position.white or is_through(position):
        return None
    keeping = [move for move in position.moves() if _winner(tables, position.after(move)) is Side.WHITE]
    # With a Hound on the last two ranks, breaking through would be the end of the game.
    if len(keeping) != 1 or rank_of(position.black.bit_length() - 1) > 5:
        return None
    turns = _solver(game, Goal.BREAK_THROUGH).turns_to_win(position, MOST_TURNS)
    return Task(turns) if turns and turns > 1 else None


def _block(game: Game) -> Task | None:
    tables = Solver(game, Side.BLACK)
    if game.side is not Side.BLACK or tables.wins(game.position, FAR_FROM_THE_END):
        return None
    return _only_move_by_table(game, Goal.BLOCK)


def _save(game: Game) -> Task | None:
    if isinstance(game.position, LinesOfAction):
        return _only_move_by_search(game)
    tables = Solver(game, game.side)
    known = tables.known_result(game.position)
    if known is None or known.winner is game.side.other or (known.winner and known.turns < FAR_FROM_THE_END):
        return None
    return _only_move_by_table(game, Goal.SAVE)


def _only_move_by_table(game: Game, goal: Goal) -> Task | None:
    """Find how soon all moves but one lose, where that one is known not to lose at all."""
    tables, position = Solver(game, game.side), game.position
    holding = (
        move for move in position.moves() if _winner(tables, position.after(move)) is not game.side.other
    )
    if len(only := list(islice(holding, 2))) != 1:
        return None
    attacker, longest = _solver(game, goal), 1
    for lost in (position.after(move) for move in position.moves() if move not in only):
        if (turns := attacker.turns_to_win(lost, MOST_TURNS)) is None:
            return None
        longest = max(longest, turns)
    return Task(longest)


def _only_move_by_search(game: Game) -> Task | None:
    most = MOST_TURNS_TO_LOSE_BY_SEARCH
    if not _is_gathered(game.position.enemy) or not threats(game, most):
        return None
    attacker, positions = _solver(game, Goal.SAVE), list(map(game.position.after, game.legal_moves()))
    for turns in range(1, most + 1):
        holding = list(islice((each for each in positions if not attacker.wins(each, turns)), 2))
        if len(holding) < 2:
            break
    if (
        len(holding) != 1
        or attacker.wins(holding[0], most)
        or _solver(game, Goal.WIN).wins(game.position, most)
    ):
        return None
    attacker.budget = Budget(nodes=NODES_TO_DOUBT)
    with suppress(OutOfBudgetError):
        if attacker.wins(holding[0], most + 1):
            return None
    return Task(turns)


def _guard(game: Game) -> Task | None:
    """Find how soon all moves but one lose a piece, for a side that is not behind or in an exchange."""
    position, opponent, most = game.position, game.side.other, MOST_TURNS_BY_SEARCH
    start, positions = lead(position, opponent), list(map(position.after, game.legal_moves()))
    if start > 0 or position.must_capture() or position.enemy.bit_count() < 4:
        return None
    safe = list(islice((each for each in positions if not _forces_gain(each, opponent, start, most)), 2))
    attacker = _solver(game, Goal.GUARD)
    if len(safe) != 1 or attacker.wins(safe[0], most):
        return None
    lengths = [attacker.turns_to_win(each, most) for each in positions if each not in safe]
    return None if None in lengths else Task(max(filter(None, lengths)))


def _solver(game: Game, goal: Goal, pieces: int = 0) -> Solver:
    solver = solver_for(game, goal, pieces)
    solver.budget = Budget(nodes=MOST_NODES)
    return solver


def _winner(tables: Solver, position: Position) -> Side | None:
    result = tables.known_result(position)
    return result.winner if result else None


_FINDERS: dict[Goal, Callable[[Game], Task | None]] = {
    Goal.WIN: _win,
    Goal.GAIN: _gain,
    Goal.BREAK_THROUGH: _break_through,
    Goal.SAVE: _save,
    Goal.GUARD: _guard,
    Goal.BLOCK: _block,
}
