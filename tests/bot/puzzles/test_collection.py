"""The shipped puzzles are what they claim to be."""

import subprocess
import sys
from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from bot.engine.catalogue import expert_for
from bot.puzzles import Difficulty, all_puzzles
from bot.puzzles.collection import daily_puzzle, puzzles_of
from bot.puzzles.judging import MOST_TURNS, solution
from bot.puzzles.mining.__main__ import candidates_in_game, choose
from bot.puzzles.mining.selection import position_key
from bot.rules import new_game
from tests.bot.puzzles import brute_force

each_game = pytest.mark.parametrize("game_key", ["julgonu", "alquerque", "loa", "foxhounds"])


@each_game
def test_there_are_enough_of_each_difficulty_and_no_twins(game_key):
    puzzles = [puzzle for puzzle in all_puzzles() if puzzle.game.form.kind.key == game_key]
    counts = Counter(puzzle.difficulty for puzzle in puzzles)
    assert len(puzzles) >= 300
    assert min(counts[difficulty] for difficulty in Difficulty) >= 50
    assert len({position_key(puzzle.game.position) for puzzle in puzzles}) == len(puzzles)


def test_a_mirror_image_with_the_colours_swapped_is_a_twin():
    def key(text):
        return position_key(new_game("julgonu", position=text).position)

    assert key("2w1/bb2/1w2/4 w") == key("1b2/2ww/2b1/4 b") != key("2w1/bb2/1w2/4 b")


def test_only_a_solved_position_has_a_win_of_more_than_three_turns():
    for puzzle in all_puzzles():
        table = expert_for(puzzle.game).table
        assert 1 <= puzzle.turns <= (5 if table and puzzle.game.position in table else 3), puzzle


@each_game
def test_a_sample_agrees_with_brute_force_and_plays_out_under_the_full_rules(game_key):
    for difficulty, count in zip(Difficulty, (6, 3, 1), strict=True):
        pool = [puzzle for puzzle in puzzles_of(game_key) if puzzle.difficulty is difficulty]
        for puzzle in Random(1).sample(pool, count):
            brute_force.check(puzzle)
            game = puzzle.game
            for move in solution(game, puzzle.turns):
                game = game.play(move)
            assert (game.outcome.winner, len(game.moves)) == (puzzle.game.side, 2 * puzzle.turns - 1)


@pytest.mark.parametrize("game_key", ["julgonu", "alquerque"])
def test_no_proof_can_reach_the_limit_on_quiet_moves(game_key):
    game = new_game(game_key)
    longest = max(verdict.moves for verdict in set(expert_for(game).table.verdicts()) if verdict)
    assert 2 * (5 + MOST_TURNS) + longest < game.form.kind.quiet_limit


def test_mining_is_repeatable():
    def mine():
        return choose("foxhounds", [candidates_in_game("foxhounds", number) for number in range(12)])

    first = mine()
    assert first
    assert first == mine()


def test_the_daily_puzzles_take_the_games_in_turn_and_do_not_repeat_for_months():
    puzzles = [daily_puzzle(date(2027, 1, 1) + timedelta(days)) for days in range(200)]
    assert len({puzzle.game_key for puzzle in puzzles[:4]}) == 4
    assert len(set(puzzles)) == 200


def test_importing_the_puzzles_loads_nothing_heavy():
    code = "import sys, bot.puzzles; bot.puzzles.all_puzzles(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "bot.rules" in loaded.split()
    assert not {"bot.engine", "bot.storage", "discord", "PIL"} & set(loaded.split())
