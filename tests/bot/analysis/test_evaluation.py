"""Every move's result in a solved game."""

import random
from functools import reduce

import pytest

from bot.analysis.evaluation import evaluate
from bot.analysis.wording import describe_evaluation
from bot.engine import hint
from bot.rules import Game, find_form, new_game
from bot.text import plain

AMPLE = 20


def at(key, text):
    form = find_form(key)
    return Game.begin(form, form.parse_position(text))


def wins_within(game, side, moves):
    """Plain minimax over `Game`, which knows the draw rules and no table."""
    if game.outcome or not moves:
        return bool(game.outcome) and game.outcome.winner is side
    results = (wins_within(game.play(move), side, moves - 1) for move in game.legal_moves())
    return any(results) if game.side is side else all(results)


@pytest.mark.parametrize("key", ["julgonu", "foxhounds"])
def test_every_move_gets_an_exact_result_that_minimax_confirms(key):
    chance, confirmed = random.Random(3), 0
    for _ in range(4):
        game = new_game(key)
        while not game.outcome:
            last, game = game, game.play(chance.choice(game.legal_moves()))
        for before in list(last.replay())[-3:]:
            results = evaluate(before, AMPLE).results
            assert set(results) == set(before.legal_moves())
            for move, judgement in results.items():
                after, length = before.play(move), judgement.moves_to_end
                assert judgement.exact
                if length and length <= 4:
                    assert wins_within(after, judgement.winner, length - 1)
                    assert length == 1 or not wins_within(after, judgement.winner, length - 2)
                    confirmed += 1
                else:
                    assert not any(wins_within(after, side, 2) for side in (after.side, after.side.other))
    assert confirmed >= 5


def test_a_move_that_repeats_a_position_for_the_third_time_is_a_draw():
    fresh = game = at("julgonu", "b2b/4/4/wwww w")
    for move in ["a1-a2", "d4-d3", "a2-a1", "d3-d4", "a1-a2", "d4-d3", "a2-a1"]:
        game = game.play(move)
    same_board = Game.begin(fresh.form, game.position)
    (repeating,) = (move for move in game.legal_moves() if str(move) == "d3-d4")
    assert evaluate(same_board, AMPLE).results[repeating].winner is fresh.side
    evaluation = evaluate(game, AMPLE)
    assert (evaluation.results[repeating].winner, evaluation.results[repeating].exact) == (None, True)
    assert evaluation.move == repeating


def test_an_unsolved_position_gets_three_moves_with_legal_lines_and_the_first_is_the_hints():
    game = new_game("loa").play("b1-b3")
    evaluation = evaluate(game, 0.02)
    assert (evaluation.hint, evaluation.results) == (hint(game), {})
    assert len({variation.moves[0] for variation in evaluation.variations}) == 3
    for moves, judgement in evaluation.variations:
        assert len(reduce(Game.play, moves, game).moves) == 6
        assert not judgement.exact
        assert ", ".join(map(str, moves)) in plain(describe_evaluation(game, evaluation))


def test_a_forced_move_has_one_line():
    assert len(evaluate(new_game("alquerque").play("c2-c3"), 0.02).variations) == 1


def test_a_second_move_that_keeps_the_draw_is_called_just_as_good():
    game = new_game("julgonu")
    assert "just as good" in describe_evaluation(game, evaluate(game, AMPLE))


def test_a_win_in_one_is_listed_once_and_before_the_other_moves():
    game = at("loa", "8/8/b6b/8/8/1w6/8/2w4b w")
    first, *others = evaluate(game, 0.02).variations
    assert (len(first.moves), first.judgement.moves_to_end) == (1, 1)
    assert len({variation.moves[0] for variation in (first, *others)}) == 3
