"""Judging, hints and solutions in puzzles that are not about finishing the game."""

from random import Random

import pytest

from bot.puzzles import Difficulty, Goal, wording
from bot.puzzles.collection import puzzles_of
from bot.puzzles.judging import Finding, hint, judge, solution
from bot.puzzles.model import State
from bot.puzzles.solver import Solver
from bot.rules import Move
from tests.bot.helpers import ANN
from tests.bot.puzzles import brute_force

each_kind = pytest.mark.parametrize(
    ("game_key", "goal", "asked"),
    [
        ("julgonu", Goal.GAIN, "win material in"),
        ("julgonu", Goal.SAVE, "doesn't lose"),
        ("alquerque", Goal.GAIN, "win material in"),
        ("alquerque", Goal.GUARD, "winning a piece"),
        ("loa", Goal.SAVE, "doesn't lose"),
        ("foxhounds", Goal.BREAK_THROUGH, "break through in"),
        ("foxhounds", Goal.BLOCK, "keeps the Fox from breaking through"),
    ],
)


def example(game_key, goal):
    pool = [
        each for each in puzzles_of(game_key) if (each.goal, each.difficulty) == (goal, Difficulty.MEDIUM)
    ]
    return Random(4).choice(pool)


def right_moves(puzzle, game):
    if puzzle.goal.is_defence:
        return brute_force.holding_moves(puzzle, puzzle.turns)
    return brute_force.quickest_moves(game.position, puzzle.turns_left(game), brute_force.aim_of(puzzle))[1]


@each_kind
def test_rulings_and_hints_agree_with_brute_force_all_along_the_solution(game_key, goal, asked):
    puzzle = example(game_key, goal)
    game, line = puzzle.game, solution(puzzle, puzzle.game)
    can_force, _ = brute_force.search(brute_force.aim_of(puzzle))
    for index in range(0, len(line), 2):
        assert asked in wording.task(puzzle, game)
        right, helped = right_moves(puzzle, game), hint(puzzle, game)
        assert line[index] in right
        assert helped not in right if isinstance(helped, Move) else helped in [each.path[0] for each in right]
        for move in game.legal_moves():
            ruling = judge(puzzle, game, move)
            shown = ruling.shown(game, move)
            assert (ruling.finding is Finding.QUICKEST) == (move in right)
            assert ("❌" in wording.verdict(puzzle, game, move, ruling)) == ruling.is_miss
            if goal.is_defence:
                assert ruling.is_miss == (move not in right)
            elif ruling.finding is Finding.UNPROVED and ruling.turns:
                assert not can_force(shown.position, ruling.turns)
            if known := Solver(game, game.side).known_result(shown.position):
                assert ruling.is_miss == (move not in right and known.winner is not game.side)
        for move in line[index : index + 2]:
            game = game.play(move)


@each_kind
async def test_a_solve_ends_at_the_goal_and_names_the_idea(services, monkeypatch, game_key, goal, asked):
    puzzle = example(game_key, goal)
    monkeypatch.setattr("bot.puzzles.service.puzzles_of", lambda _: [puzzle])
    attempt, line = await services.puzzles.start(ANN, game_key), solution(puzzle, puzzle.game)
    assert attempt.puzzle == puzzle
    for move in line[::2]:
        assert attempt.state is State.OPEN
        attempt, _ = await services.puzzles.play(ANN, attempt, move)
    assert (attempt.state, attempt.game.outcome) == (State.SOLVED, None)
    assert "The idea: " in wording.solved(puzzle, attempt.game)
    revealed = await services.puzzles.reveal(ANN, await services.puzzles.start(ANN, game_key))
    assert list(revealed.game.moves) == line
    assert "That does it: " in wording.solution(puzzle, revealed.game, len(line))
