"""A solver that shares nothing with the real one but the rules: no table, and no short cut for any game.

Run it to check every shipped puzzle: ``python -m tests.bot.puzzles.brute_force [GAME ...]``.
"""

import sys
from functools import cache

from bot.puzzles import Goal, all_puzzles
from bot.puzzles.goals import Proof
from bot.rules.squares import rank_of, squares_in

DEFENCES = (Goal.SAVE, Goal.GUARD, Goal.BLOCK)


def search(is_met=lambda position: False):
    """Two tests, `can_win` and `is_winning`. A move after which `is_met` counts as a win too."""
    last_escape = {}

    @cache
    def can_win(position, turns):
        return any(is_winning(position, move, turns) for move in position.moves())

    def is_winning(position, move, turns):
        side, after = position.side, position.after(move)
        if outcome := after.outcome():
            return outcome.winner is side
        if after.is_dead_draw():
            return False
        if is_met(after):
            return True
        if turns == 1:
            return False
        for reply in sorted(after.moves(), key=lambda reply: reply != last_escape.get(turns)):
            then = after.after(reply)
            outcome = then.outcome()
            if not (
                outcome.winner is side if outcome else not then.is_dead_draw() and can_win(then, turns - 1)
            ):
                last_escape[turns] = reply
                return False
        return True

    return can_win, is_winning


def quickest_moves(position, most, *is_met):
    """The length of the mover's quickest forced win and every move that begins one, or None."""
    _, is_winning = search(*is_met)
    for turns in range(1, most + 1):
        if moves := [move for move in position.moves() if is_winning(position, move, turns)]:
            return turns, moves
    return None


def aim_of(puzzle):
    """What the attacker is after, as a test of the position that its move leaves."""
    start = puzzle.game.position
    seat = start.seat ^ (puzzle.goal in DEFENCES)

    def gained(position):
        taken, lost = (
            (start.pieces_of(each).bit_count() - position.pieces_of(each).bit_count())
            for each in (seat ^ 1, seat)
        )
        return taken - lost >= (puzzle.pieces or 1)

    def has_gained_for_good(position):
        replies = (position.after(reply) for reply in position.moves())
        return gained(position) and all(
            gained(each) and not each.outcome() and not each.is_dead_draw() for each in replies
        )

    def is_past_the_hounds(position):
        (fox,) = squares_in(position.white)
        return all(rank_of(hound) <= rank_of(fox) for hound in squares_in(position.black))

    if puzzle.goal in (Goal.GAIN, Goal.GUARD):
        return has_gained_for_good
    return is_past_the_hounds if puzzle.goal in (Goal.BREAK_THROUGH, Goal.BLOCK) else lambda position: False


def holding_moves(puzzle, turns):
    """The defender's moves after which the attacker cannot force its aim in this many turns."""
    position, (can_win, _) = puzzle.game.position, search(aim_of(puzzle))

    def holds(after):
        if outcome := after.outcome():
            return outcome.winner is not after.side
        return after.is_dead_draw() or not can_win(after, turns)

    return [move for move in position.moves() if holds(position.after(move))]


def check(puzzle):
    game = puzzle.game
    solutions = Proof(puzzle, game).right_moves()
    if puzzle.goal in DEFENCES:
        assert holding_moves(puzzle, puzzle.turns) == solutions, puzzle
        assert len(solutions) == 1, puzzle
        assert puzzle.turns == 1 or len(holding_moves(puzzle, puzzle.turns - 1)) > 1, puzzle
    else:
        assert quickest_moves(game.position, puzzle.turns, aim_of(puzzle)) == (puzzle.turns, solutions), (
            puzzle
        )
        assert len(solutions) <= 2, puzzle
    assert 3 * len(solutions) <= len(game.legal_moves()), puzzle


if __name__ == "__main__":
    chosen = [puzzle for puzzle in all_puzzles() if puzzle.game_key in sys.argv[1:] or len(sys.argv) == 1]
    for each in chosen:
        check(each)
    print(f"{len(chosen)} puzzles are right.")
