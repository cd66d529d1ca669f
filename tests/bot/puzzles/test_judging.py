"""What is said about a move is true."""

from random import Random

import pytest

from bot.puzzles import Difficulty, Goal, Puzzle, judging
from bot.puzzles.collection import puzzles_of
from bot.puzzles.judging import Finding
from bot.puzzles.mining.players import play_game
from bot.puzzles.solver import finishing_moves
from bot.rules import new_game
from tests.bot.puzzles.brute_force import quickest_moves

# Brute force is quick enough to check a claim of this many turns.
CHECKED_TURNS = {"julgonu": 3, "alquerque": 2, "loa": 1, "foxhounds": 4}


def judge(game, move, turns):
    return judging.judge(Puzzle(game.form.kind.key, str(game.position), turns, Difficulty.EASY), game, move)


def wins_in(game_key, turns):
    return [each for each in puzzles_of(game_key) if (each.goal, each.turns) == (Goal.WIN, turns)]


def turns_to_win(game, side, most):
    """By brute force, for a side that is to move or has just ended the game."""
    if game.outcome:
        return 0 if game.outcome.winner is side else None
    found = quickest_moves(game.position, most)
    return found and found[0]


def rule_on(game_key, position, move, turns):
    game = new_game(game_key, position=position)
    return judge(game, game.play(move).moves[-1], turns)


@pytest.mark.parametrize("game_key", CHECKED_TURNS)
def test_every_ruling_on_every_first_move_agrees_with_brute_force(game_key, monkeypatch):
    monkeypatch.setattr(judging, "NODES_FOR_SLOWER_WIN", 1000)
    monkeypatch.setattr(judging, "NODES_FOR_LOSS", 300)
    most, findings = CHECKED_TURNS[game_key], set()
    for puzzle in Random(2).sample(wins_in(game_key, 2), 3):
        game = puzzle.game
        _, quickest = quickest_moves(game.position, 2)
        for move in game.legal_moves():
            ruling, after = judge(game, move, 2), game.play(move)
            findings.add(ruling.finding)
            assert (ruling.finding is Finding.QUICKEST) == (move in quickest)
            if ruling.finding is Finding.SLOWER:
                lengths = [turns_to_win(after.play(each), game.side, most) for each in after.legal_moves()]
                assert (None in lengths) if ruling.turns - 1 > most else (max(lengths) == ruling.turns - 1)
            elif ruling.finding is not Finding.QUICKEST and ruling.reply:
                horizon = min(most, ruling.turns) if ruling.finding is Finding.UNPROVED else most
                assert turns_to_win(after.play(ruling.reply), game.side, horizon) is None
                if ruling.finding is Finding.LOSES and ruling.turns <= most:
                    turns, replies = quickest_moves(after.position, most)
                    assert (turns, ruling.reply in replies) == (ruling.turns, True)
    assert len(findings) >= 2


@pytest.mark.parametrize("game_key", ["julgonu", "foxhounds"])
def test_the_defence_is_the_most_stubborn(game_key):
    for puzzle in Random(3).sample(wins_in(game_key, 3), 10):
        game = puzzle.game
        for move in quickest_moves(game.position, 3)[1]:
            assert turns_to_win(game.play(move).play(judge(game, move, 3).reply), game.side, 3) == 2


def test_a_slower_win_that_the_budget_cannot_prove_is_not_denied(monkeypatch):
    puzzle = ("alquerque", "5/2w2/2ww1/ww2b/w4 w")
    game = new_game(puzzle[0], position=puzzle[1])
    slower = next(move for move in game.legal_moves() if judge(game, move, 2).finding is Finding.SLOWER)
    monkeypatch.setattr(judging, "NODES_FOR_SLOWER_WIN", 0)
    ruling = rule_on(*puzzle, slower, 2)
    assert (ruling.finding, ruling.turns) == (Finding.UNPROVED, 1)


def test_a_move_that_ends_the_game_badly_has_no_reply():
    # The capture leaves Black's other checkers in one group.
    assert rule_on("loa", "bb6/8/8/8/8/8/7w/w1b5 w", "a1xc1", 2) == (Finding.LOSES, None, 0)


def test_the_short_cut_for_lines_of_action_keeps_every_move_that_wins():
    positions = [each for seed in range(6) for each in play_game("loa", Random(seed)).positions[-7:-1]]
    # Here a capture wins without connecting, as it leaves Black one checker.
    positions.append(new_game("loa", position="b7/8/8/8/8/8/7w/w1b5 w").position)
    wins = 0
    for position in positions:
        _, winning = quickest_moves(position, 1) or (0, [])
        wins += len(winning)
        assert set(winning) <= set(finishing_moves(position)) <= set(position.moves())
    assert wins > 6
