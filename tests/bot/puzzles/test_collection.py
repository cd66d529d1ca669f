"""The shipped puzzles are what they claim to be."""

import subprocess
import sys
from collections import Counter
from datetime import date, timedelta
from functools import reduce
from itertools import groupby
from random import Random

import pytest

from bot.engine.catalogue import expert_for
from bot.puzzles import Difficulty, Goal, all_puzzles
from bot.puzzles.collection import daily_puzzle, puzzles_of
from bot.puzzles.judging import MOST_TURNS, solution
from bot.puzzles.mining.__main__ import candidates_in_game
from bot.puzzles.mining.selection import position_key, select
from bot.rules import Game, new_game
from tests.bot.puzzles import brute_force

each_game = pytest.mark.parametrize("game_key", ["julgonu", "alquerque", "loa", "foxhounds"])


@each_game
def test_there_are_enough_of_each_difficulty_and_no_twins(game_key):
    puzzles = [puzzle for puzzle in all_puzzles() if puzzle.game.form.kind.key == game_key]
    counts = Counter(puzzle.difficulty for puzzle in puzzles)
    assert len(puzzles) >= 300
    assert min(counts[difficulty] for difficulty in Difficulty) >= 50
    assert len({position_key(puzzle.game.position) for puzzle in puzzles}) == len(puzzles)


@each_game
def test_no_idea_and_no_goal_is_more_than_half_of_a_difficulty(game_key):
    for difficulty in Difficulty:
        pool = [puzzle for puzzle in puzzles_of(game_key) if puzzle.difficulty is difficulty]
        for counts in (Counter(each.idea for each in pool), Counter(each.goal for each in pool)):
            assert 2 * max(counts.values()) <= len(pool), counts


def test_a_mirror_image_with_the_colours_swapped_is_a_twin():
    def key(text):
        return position_key(new_game("julgonu", position=text).position)

    assert key("2w1/bb2/1w2/4 w") == key("1b2/2ww/2b1/4 b") != key("2w1/bb2/1w2/4 b")


def test_only_a_solved_position_has_a_long_proof_and_no_defence_loses_in_the_end():
    for puzzle in all_puzzles():
        table = expert_for(puzzle.game).table
        is_solved = table and puzzle.game.position in table
        assert 1 <= puzzle.turns <= (5 if is_solved else 4 if puzzle.goal is Goal.GAIN else 3), puzzle
        if is_solved and puzzle.goal.is_defence:
            verdict = table[puzzle.game.position.after(solution(puzzle, puzzle.game)[0])]
            assert verdict is None or not verdict.wins, puzzle


@each_game
def test_a_sample_agrees_with_brute_force_and_plays_out_under_the_full_rules(game_key):
    for _, pool in groupby(puzzles_of(game_key), key=lambda puzzle: (puzzle.difficulty, puzzle.goal)):
        puzzle = Random(1).choice(list(pool))
        brute_force.check(puzzle)
        game = reduce(Game.play, solution(puzzle, puzzle.game), puzzle.game)
        assert len(game.moves) == (1 if puzzle.goal.is_defence else 2 * puzzle.turns - 1)
        if puzzle.goal is Goal.WIN:
            assert game.outcome.winner is puzzle.game.side
        elif not puzzle.goal.is_defence:
            assert brute_force.aim_of(puzzle)(game.position)


@pytest.mark.parametrize("game_key", ["julgonu", "alquerque"])
def test_no_proof_can_reach_the_limit_on_quiet_moves(game_key):
    game = new_game(game_key)
    longest = max(verdict.moves for verdict in set(expert_for(game).table.verdicts()) if verdict)
    assert 2 * (5 + MOST_TURNS) + longest < game.form.kind.quiet_limit


def test_mining_is_repeatable():
    def mine():
        found = (each for number in range(6) for each in candidates_in_game("foxhounds", number))
        return select(found, dict.fromkeys(Goal, 5))

    first = mine()
    assert first
    assert first == mine()


def test_the_daily_puzzles_take_the_games_in_turn_and_do_not_repeat_for_months():
    puzzles = [daily_puzzle(date(2027, 1, 1) + timedelta(days)) for days in range(200)]
    assert len({puzzle.game_key for puzzle in puzzles[:4]}) == 4
    assert len(set(puzzles)) == 200


@each_game
def test_one_games_daily_puzzles_do_not_repeat_for_two_months(game_key):
    puzzles = {daily_puzzle(date(2027, 1, 1) + timedelta(days), game_key) for days in range(62)}
    assert [each.game_key for each in puzzles] == [game_key] * 62


def test_importing_the_puzzles_loads_nothing_heavy():
    code = "import sys, bot.puzzles; bot.puzzles.all_puzzles(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "bot.rules" in loaded.split()
    assert not {"bot.engine", "bot.storage", "discord", "PIL"} & set(loaded.split())
