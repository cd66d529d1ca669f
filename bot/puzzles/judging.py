"""Judging a member's move, and finding a hint or the solution. These block, so they run in a worker.

Whether a move is right is always settled in full: mining keeps only puzzles for which that
is quick. All further search is limited by a count of positions, so a move always gets the same answer.
"""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.budget import Budget, OutOfBudgetError
from bot.puzzles.goals import Proof
from bot.puzzles.model import Goal, Puzzle
from bot.puzzles.solver import Result, Solver
from bot.rules import Game, Move, Position
from bot.rules.squares import Square

NODES_FOR_SLOWER_WIN = 25_000
NODES_FOR_LOSS = 5_000
# No search looks further ahead than this many of one side's turns.
MOST_TURNS = 10
MOST_TURNS_TO_LOSE = 2


class Finding(Enum):
    # The move reaches the puzzle's goal as quickly as any.
    QUICKEST = auto()
    # It does not, but it is proved to win the game.
    SLOWER = auto()
    LOSES = auto()
    DRAWS = auto()
    # The task was to keep every piece, and the opponent can now force a gain.
    LOSES_A_PIECE = auto()
    # The move is not among the quickest, but the search could neither prove it nor refute it.
    UNPROVED = auto()


class Ruling(NamedTuple):
    """What is proved about a move. `reply` is the defence or the refutation, if there is one to show.

    `turns` is the length of a slower win, counting the move; or of the opponent's win, counting the reply;
    or else how many turns after the reply are known to hold no win.
    """

    finding: Finding
    reply: Move | None = None
    turns: int = 0

    @property
    def is_miss(self) -> bool:
        """Whether the move is refuted. A slower or an unproved one costs the member nothing."""
        return self.finding in (Finding.LOSES, Finding.DRAWS, Finding.LOSES_A_PIECE)

    def shown(self, before: Game, move: Move) -> Game:
        """Return the game after the move that was ruled on, and after the reply if there is one."""
        game = before.play(move)
        return game if self.reply is None else game.play(self.reply)


def judge(puzzle: Puzzle, game: Game, move: Move) -> Ruling:
    """Rule on a legal move, where `game` has come from the puzzle's position by right moves."""
    proof, turns = Proof(puzzle, game), puzzle.turns_left(game)
    if proof.is_right(move):
        return Ruling(Finding.QUICKEST, proof.reply(move))
    solver = proof.solver if puzzle.goal is Goal.WIN else Solver(game, game.side)
    after = game.position.after(move)
    if result := solver.known_result(after):
        if result.winner is game.side:
            return Ruling(Finding.SLOWER, turns=result.turns + 1)
        if game.play(move).outcome:
            return Ruling(Finding.LOSES if result.winner else Finding.DRAWS)
        return _refute_by_table(solver, after, result)
    if puzzle.goal.is_defence:
        loss = _loss(proof.solver, after, turns)
        assert loss is not None, "a defence is wrong only if it loses"
        return loss._replace(finding=Finding.LOSES_A_PIECE) if puzzle.goal is Goal.GUARD else loss
    if refutation := _find_loss(game, after) or _refute_in_one(solver, after):
        return refutation
    if puzzle.goal is Goal.WIN:
        return _search_further(solver, after, turns - 1)
    return Ruling(Finding.UNPROVED, proof.solver.escape(after, turns - 1), turns - 1)


def hint(puzzle: Puzzle, game: Game) -> Square | Move:
    """Return the square of a piece to move, or where only one piece can move, a move to leave out."""
    moves, right = game.legal_moves(), Proof(puzzle, game).right_moves()
    wrong = [move for move in moves if move not in right]
    if wrong and len({move.path[0] for move in moves}) == 1:
        return wrong[-1]
    return right[0].path[0]


def solution(puzzle: Puzzle, game: Game) -> list[Move]:
    """Return the rest of the solution, against the most stubborn defence."""
    return Proof(puzzle, game).main_line()


def _refute_by_table(solver: Solver, position: Position, result: Result) -> Ruling:
    """Find the reply that keeps the opponent's draw, or its quickest win."""
    kept = Result(result.winner, result.turns - 1) if result.winner else result
    replies = [move for move in position.moves() if solver.known_result(position.after(move)) == kept]
    reply = max(replies, key=lambda move: move.captured.bit_count())
    return Ruling(Finding.LOSES if result.winner else Finding.DRAWS, reply, result.turns)


def _find_loss(game: Game, position: Position) -> Ruling | None:
    """Look for a short forced win by the opponent, who is to move."""
    opponent = Solver(game, position.side)
    opponent.budget = Budget(nodes=NODES_FOR_LOSS)
    with suppress(OutOfBudgetError):
        return _loss(opponent, position, MOST_TURNS_TO_LOSE)
    return None


def _loss(opponent: Solver, position: Position, most: int) -> Ruling | None:
    turns = opponent.turns_to_win(position, most)
    return Ruling(Finding.LOSES, opponent.winning_moves(position, turns)[0], turns) if turns else None


def _refute_in_one(solver: Solver, position: Position) -> Ruling | None:
    """Look for a reply that leads to a known loss or, failing that, to a known draw."""
    results = {reply: solver.known_result(position.after(reply)) for reply in position.moves()}
    losses = {reply: each.turns for reply, each in results.items() if each and each.winner is position.side}
    if losses:
        quickest = min(losses, key=losses.__getitem__)
        return Ruling(Finding.LOSES, quickest, losses[quickest] + 1)
    return next(
        (Ruling(Finding.DRAWS, reply) for reply, each in results.items() if each == Result(None)), None
    )


def _search_further(solver: Solver, position: Position, turns: int) -> Ruling:
    """Look for ever slower wins, given that there is none in `turns` more turns."""
    ruling = Ruling(Finding.UNPROVED, solver.escape(position, turns), turns)
    solver.budget = Budget(nodes=NODES_FOR_SLOWER_WIN)
    with suppress(OutOfBudgetError):
        for longer in range(turns + 1, MOST_TURNS + 1):
            if (reply := solver.escape(position, longer)) is None:
                return Ruling(Finding.SLOWER, turns=longer + 1)
            ruling = Ruling(Finding.UNPROVED, reply, longer)
    return _slower_by_table(solver, position) or ruling


def _slower_by_table(solver: Solver, position: Position) -> Ruling | None:
    """Prove a win of any length, if every reply leads into a solved table."""
    longest = 0
    for reply in position.moves():
        result = solver.known_result(position.after(reply))
        if result is None or result.winner is not solver.side:
            return None
        longest = max(longest, result.turns)
    return Ruling(Finding.SLOWER, turns=longest + 1)
