"""Exact proofs of forced wins and of lesser aims, counted in the winner's own turns.

The draws that depend on history need no search. A puzzle starts with no history, and only quickest moves
are added to it, so no position has stood twice. A quickest win from anywhere passes each position once,
so it meets no third repetition. It also ends before any limit on moves, which a test checks.
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from bot.engine.budget import Budget
from bot.engine.catalogue import expert_for
from bot.engine.games.loa.groups import groups_of
from bot.rules import Game, Move, Position, Side
from bot.rules.loa import LinesOfAction
from bot.rules.loa.lines import LINES, is_connected
from bot.rules.squares import squares_in

# Four lines run through the square that a checker leaves and four through its target, and one is shared.
_LINES_CHANGED_BY_A_MOVE = 7

# Whether the side that has just moved has what it was after, in a game that goes on.
Aim = Callable[[Position], bool]


class Result(NamedTuple):
    """How a game ends with best play: who wins, or None for a draw, and in how many turns of their own."""

    winner: Side | None
    turns: int = 0


class Solver:
    """Proves or disproves wins for one side. Any method raises OutOfBudgetError once `budget` is spent.

    If there is an `aim`, reaching it counts as a win too.
    """

    def __init__(self, game: Game, side: Side, aim: Aim | None = None) -> None:
        self.side = side
        self._aim = aim
        self.budget = Budget()
        # A table knows only how the game ends.
        self._table = None if aim else expert_for(game).table
        self._proved: dict[tuple[Position, int], bool] = {}
        # How often each move has settled a position. Trying these first saves most of the search.
        self._successes: Counter[Move] = Counter()

    def known_result(self, position: Position) -> Result | None:
        """Return the result if the game is over or the position is in a solved table."""
        if outcome := position.outcome():
            return Result(outcome.winner)
        if self._table and position in self._table:
            verdict = self._table[position]
            if verdict is None:
                return Result(None)
            winner = position.side if verdict.wins else position.side.other
            return Result(winner, (verdict.moves + 1) // 2 if verdict.wins else verdict.moves // 2)
        return Result(None) if position.is_dead_draw() else None

    def is_done(self, position: Position) -> bool:
        """Return whether the game is over or the side has just reached its aim."""
        return bool(position.outcome()) or self._has_aim(position)

    def wins(self, position: Position, turns: int) -> bool:
        """Return whether the side can force a win with at most `turns` more turns, whoever is to move."""
        self.budget.spend()
        if known := self.known_result(position):
            return known.winner is self.side and known.turns <= turns
        if (position, turns) not in self._proved:
            self._proved[position, turns] = self._has_aim(position) or self._search(position, turns)
        return self._proved[position, turns]

    def turns_to_win(self, position: Position, most: int) -> int | None:
        """Return the length of the quickest forced win, or None if there is none in `most` turns."""
        return next((turns for turns in range(most + 1) if self.wins(position, turns)), None)

    def winning_moves(self, position: Position, turns: int) -> list[Move]:
        """Return every move of the side that wins within `turns` turns, counting the move itself."""
        moves = finishing_moves(position) if turns == 1 else position.moves()
        return [move for move in moves if self.wins(position.after(move), turns - 1)]

    def escape(self, position: Position, turns: int) -> Move | None:
        """Return a move of the defender after which the side has no win in `turns` turns, if there is one."""
        moves = sorted(position.moves(), key=lambda move: -move.captured.bit_count())
        return self._first(position, moves, turns, wanted=False)

    def best_defence(self, position: Position, turns: int) -> Move:
        """Return the defender's most stubborn move, in a position that is lost in exactly `turns` turns.

        Of the moves that last longest, it is the one that leaves the fewest ways to go on.
        """
        moves = position.moves()
        if turns == 0:
            return moves[0]
        longest = [move for move in moves if not self.wins(position.after(move), turns - 1)]
        return min(longest, key=lambda move: len(self.winning_moves(position.after(move), turns)))

    def main_line(self, position: Position, turns: int) -> list[Move]:
        """Return a quickest win against the most stubborn defence, for a win in exactly `turns` turns."""
        line = []
        while not self.is_done(position):
            if position.side is self.side:
                move = self.winning_moves(position, turns)[0]
                turns -= 1
            else:
                move = self.best_defence(position, turns)
            line.append(move)
            position = position.after(move)
        return line

    def _has_aim(self, position: Position) -> bool:
        return self._aim is not None and position.side is not self.side and self._aim(position)

    def _search(self, position: Position, turns: int) -> bool:
        if self._aim and turns == 0:
            return False
        if position.side is not self.side:
            return self.escape(position, turns) is None
        if turns == 0:
            return False
        moves = finishing_moves(position) if turns == 1 else position.moves()
        return self._first(position, moves, turns - 1, wanted=True) is not None

    def _first(self, position: Position, moves: list[Move], turns: int, *, wanted: bool) -> Move | None:
        """Return a move after which `wins` gives the answer that is wanted."""
        for move in sorted(moves, key=lambda move: -self._successes.get(move, 0)):
            if self.wins(position.after(move), turns) == wanted:
                self._successes[move] += 1
                return move
        return None


def finishing_moves(position: Position) -> list[Move]:
    """Return legal moves that include every one that wins without the mover having another turn.

    This shortens a proof's last turn, where a search of Lines of Action spends nearly all of its time.
    """
    if type(position) is not LinesOfAction or not _must_connect_to_win(position):
        return position.moves()
    own = position.own
    if not (bridges := groups_of(own).bridges):
        return []
    return [
        move
        for move in position.moves()
        if move.path
        and bridges >> move.path[1] & 1
        and is_connected(own ^ 1 << move.path[0] | 1 << move.path[1])
    ]


def _must_connect_to_win(position: LinesOfAction) -> bool:
    """Rule out the other two ways to win in one turn.

    One is to leave the enemy a single checker. The other is to leave it only captures that connect the
    mover, which cannot be done if it has harmless moves along more lines than one move can change.
    """
    enemy, occupied, own = position.enemy, position.occupied, position.own
    if enemy.bit_count() <= 2:
        return False
    open_lines = set()
    for origin in squares_in(enemy):
        for squares, reach in LINES[origin]:
            for target, passed in reach[(occupied & squares).bit_count()]:
                if not (occupied >> target & 1 or passed & own):
                    open_lines.add(squares)
        if len(open_lines) > _LINES_CHANGED_BY_A_MOVE:
            return True
    return False
