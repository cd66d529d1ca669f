from functools import partial
from random import Random
from statistics import median

import pytest

from benchmarks.levels import computer, play_as
from benchmarks.novices import NOVICES
from bot.engine import choose_move
from bot.engine.games.beginners import BEGINNERS, attack, beginner_for
from bot.engine.levels import hasty_move
from bot.rules import Side, all_forms, new_game
from tests.support.diagrams import form_id, play, random_game


# A game without figures of its own has not been tuned against the novices.
@pytest.mark.parametrize("key", BEGINNERS)
@pytest.mark.parametrize("side", Side)
def test_a_novice_often_beats_level_one_in_a_short_game_but_not_always(key, side):
    games = play_as(side, new_game(key), NOVICES["plain"], partial(computer, 1), range(12))
    assert 4 <= sum(game.outcome.winner is side for game in games) < 12
    assert median(len(game.moves) for game in games) < 60


def test_a_capture_is_played_if_it_is_noticed_and_is_sometimes_overlooked():
    game = new_game("julgonu", position="b2b/wb1b/2w1/ww2 w")
    assert all(hasty_move(game, attack, 1, Random(seed)).captured for seed in range(20))
    assert {bool(choose_move(game, 1, seed=seed).captured) for seed in range(20)} == {True, False}


@pytest.mark.parametrize("form", [form for form in all_forms() if form.kind.key in BEGINNERS], ids=form_id)
def test_level_one_follows_its_plan_and_does_not_move_at_random(form):
    better = worse = 0
    for game in list(random_game(form, 1, 30).replay())[:-1]:
        move, plan = choose_move(game, 1, nodes=100), beginner_for(game).plan
        chosen = plan(game.position.after(move), game.side)
        others = [plan(game.position.after(other), game.side) for other in game.legal_moves()]
        better += sum(chosen > other for other in others)
        worse += sum(chosen < other for other in others)
    assert better > 1.5 * worse


def test_a_hasty_player_avoids_a_position_that_has_come_up_before():
    game = play(new_game("julgonu"), "a1-a2 a4-a3 a2-a1 a3-a4")
    assert all(str(hasty_move(game, attack, 1, Random(seed))) != "a1-a2" for seed in range(20))
