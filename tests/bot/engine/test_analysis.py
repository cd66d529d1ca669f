import pickle

import pytest

from bot.engine import Judgement, choose_move, judge, review
from bot.engine.course import find_swings
from bot.rules import Side, new_game
from tests.support.diagrams import play, random_game


def test_a_finished_game_is_judged_by_its_result():
    game = random_game(new_game("foxhounds").form, 0)
    winner = game.outcome.winner
    assert judge(game) == Judgement(None, 1 if winner is Side.WHITE else -1, True, winner, 0)
    repeated = play(new_game("julgonu"), "a1-a2 a4-a3 a2-a1 a3-a4 " * 2)
    assert judge(repeated) == Judgement(None, 0, True)


@pytest.mark.parametrize("turn", ["w", "b"])
def test_an_estimate_is_for_white_whoever_moves_and_is_never_certain(turn):
    judgement = judge(new_game("alquerque", position=f"bb1bb/5/5/wwwww/wwwww {turn}"), nodes=200)
    assert 0.5 < judgement.advantage < 1
    assert (judgement.exact, judgement.winner, judgement.moves_to_end) == (False, None, None)


def test_an_even_position_is_judged_even_though_the_top_level_likes_a_full_board():
    assert (
        abs(judge(new_game("alquerque", position="bbbbb/bbbbb/5/wwwww/wwwww w"), nodes=300).advantage) < 0.2
    )


def test_a_review_finds_the_one_move_that_threw_the_game_away():
    game = play(new_game("foxhounds"), "@e1 e1-d2")
    blunder = next(move for move in game.legal_moves() if judge(game.play(move)).winner is Side.WHITE)
    game = game.play(blunder)
    while not game.outcome:
        game = game.play(choose_move(game, nodes=100))
    (point,) = pickle.loads(pickle.dumps(review(game))).turning_points
    assert (point.number, point.played) == (3, blunder)
    assert (point.before.winner, point.after.winner) == (Side.BLACK, Side.WHITE)
    assert judge(game.rewind(2).play(point.better)).winner is Side.BLACK


def test_mistakes_are_listed_with_the_costliest_first():
    game = random_game(new_game("loa").form, 0, 5)
    others = [
        next(move for move in position.moves() if move != played)
        for position, played in zip(game.positions, (*game.moves, None), strict=True)
    ]
    # The moves cost their players 0.4, 0.35, nothing, 0.1 and 0.9.
    advantages = [0, -0.4, -0.05, 0.5, 0.6, -0.3]
    judgements = [Judgement(*pair, exact=False) for pair in zip(others, advantages, strict=True)]
    assert [point.number for point in find_swings(game, judgements)] == [5, 1, 2]
    judgements[4] = judgements[4]._replace(best=game.moves[4])
    assert [point.number for point in find_swings(game, judgements)] == [1, 2]
