from dataclasses import replace

import pytest

from bot.engine.games.loa import LinesOfActionExpert
from bot.engine.games.loa.evaluation import shipped_weights
from bot.engine.games.loa.groups import groups_of
from bot.engine.games.loa.shape import shape_terms
from bot.rules import new_game
from bot.rules.loa.lines import is_connected
from bot.rules.squares import bits_of, parse_square
from tests.bot.engine.test_search import LOA_FORMS
from tests.support.diagrams import form_id, random_game

EXPERT = LinesOfActionExpert()


def army(squares):
    return bits_of(map(parse_square, squares.split()))


@pytest.mark.parametrize("form", LOA_FORMS, ids=form_id)
def test_the_experts_short_cuts_agree_with_the_rules(form):
    for seed in range(3):
        positions = random_game(form, seed).positions
        for position in {*positions[::10], *positions[-12:]}:
            assert EXPERT.outcome(position) == position.outcome()
            if position.outcome():
                continue
            assert sorted(move for _, move in EXPERT.ranked_moves(position)) == sorted(position.moves())
            connects = any(
                is_connected(child.black if position.seat & 1 else child.white)
                and child.outcome().winner is position.side
                for child in map(position.after, position.moves())
            )
            assert EXPERT.wins_at_once(position) == connects, str(position)


@pytest.mark.parametrize("variant", ["standard", "parachute"])
def test_the_quick_score_is_the_weighted_sum_that_tuning_fits(variant):
    weights = shipped_weights()
    for position in random_game(new_game("loa", variant).form, 1, 40).positions:
        terms = EXPERT.evaluation.terms(position)
        total = sum(weights.get(name, 0) * value for name, value in terms.items())
        assert EXPERT.evaluate(position) == pytest.approx(total, abs=0.51)


def test_swapping_the_colours_and_the_turn_leaves_the_score_alone():
    for position in random_game(new_game("loa").form, 2, 40).positions:
        swapped = replace(position, white=position.black, black=position.white, seat=position.seat ^ 1)
        assert EXPERT.evaluate(swapped) == EXPERT.evaluate(position)


def test_a_gathered_army_in_the_centre_is_ahead_of_one_on_the_edges():
    board = "1b4b1/b7/3w4/3ww2b/2w2w2/b2w4/8/3b4"
    assert EXPERT.evaluate(new_game("loa", position=f"{board} w").position) > 200
    assert EXPERT.evaluate(new_game("loa", position=f"{board} b").position) < -200


def test_groups_and_quads_are_counted():
    checkers = army("c3 d3 c4 d5 h1 a8 b7")
    groups, terms = groups_of(checkers), shape_terms(checkers)
    assert (groups.number, groups.strays) == (3, army("h1 a8 b7"))
    assert (terms["groups"], terms["quads"], terms["on the edge"]) == (3, 1, 2)


def test_a_threat_to_connect_makes_a_position_sharp():
    assert EXPERT.is_sharp(new_game("loa", position="w6w/8/8/8/8/8/8/b2b4 w").position)
    assert not EXPERT.is_sharp(new_game("loa", position="w6w/8/8/8/8/8/8/b4b2 w").position)
