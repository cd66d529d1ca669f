"""Judging a member's move, and finding a hint or the solution. These block, so they run in a worker.

Whether a move is among the quickest is always settled in full: mining keeps only puzzles for which that
is quick. All further search is limited by a count of positions, so a move always gets the same answer.
"""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.budget import Budget, OutOfBudgetError
from bot.puzzles.solver import Result, Solver
from bot.rules import Game, Move, Position
from bot.rules.squares import Square

NODES_FOR_SLOWER_WIN = 25_000
NODES_FOR_LOSS = 5_000
# No search looks further ahead than this many of one side's turns.
MOST_TURNS = 10
MOST_TURNS_TO_LOSE = 2


class Finding(Enum):
    QUICKEST = auto()
    SLOWER = auto()
    LOSES = auto()
    DRAWS = auto()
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
        return self.finding in (Finding.LOSES, Finding.DRAWS)

    def shown(self, before: Game, move: Move) -> Game:
        """Return the game after the move that was ruled on, and after the reply if there is one."""
        game = before.play(move)
        return game if self.reply is None else game.play(self.reply)


def judge(game: Game, move: Move, turns: int) -> Ruling:
    """Rule on a legal move, in a position whose quickest win takes `turns` turns."""
    solver, after = Solver(game, game.side), game.position.after(move)
    if solver.wins(after, turns - 1):
        reply = None if after.outcome() else solver.best_defence(after, turns - 1)
        return Ruling(Finding.QUICKEST, reply)
    if result := solver.known_result(after):
        if result.winner is game.side:
            return Ruling(Finding.SLOWER, turns=result.turns + 1)
        if game.play(move).outcome:
            return Ruling(Finding.LOSES if result.winner else Finding.DRAWS)
        return _refute_by_table(solver, after, result)
    return (
        _find_loss(game, after) or _refute_in_one(solver, after) or _search_further(solver, after, turns - 1)
    )


def hint(game: Game, turns: int) -> Square | Move:
    """Return the square of a piece to move, or where only one piece can move, a move to leave out."""
    moves = game.legal_moves()
    winning = Solver(game, game.side).winning_moves(game.position, turns)
    wrong = [move for move in moves if move not in winning]
    if wrong and len({move.path[0] for move in moves}) == 1:
        return wrong[-1]
    return winning[0].path[0]


def solution(game: Game, turns: int) -> list[Move]:
    """Return the rest of a quickest win against the most stubborn defence."""
    return Solver(game, game.side).main_line(game.position, turns)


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
        if turns := opponent.turns_to_win(position, MOST_TURNS_TO_LOSE):
            return Ruling(Finding.LOSES, opponent.winning_moves(position, turns)[0], turns)
    return None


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
