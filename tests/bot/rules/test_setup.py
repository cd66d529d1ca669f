"""Choosing a form, and position text that must be refused."""

import pytest

from bot.rules import SetupError, all_forms, new_game


def test_every_released_form_keeps_its_name():
    variants = ("standard", "scrambled-eggs", "parachute", "four-player")
    released = {(game, "standard", "house") for game in ("julgonu", "alquerque", "foxhounds")}
    released |= {("loa", variant, rules) for variant in variants for rules in ("house", "tournament")}
    assert {(form.kind.key, form.variant, form.rules) for form in all_forms()} >= released


def test_a_game_with_one_rule_set_takes_either_name():
    assert new_game("julgonu", rules="tournament") == new_game("julgonu")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess"], "no such game. Choose from julgonu, alquerque, loa, foxhounds"),
        (["julgonu", "parachute"], "Jul-Gonu has no such variant"),
        (["loa", "standard", "blitz"], "no such rule set. Choose from house, tournament"),
    ],
)
def test_an_unknown_name_is_refused_with_the_choices(arguments, message):
    with pytest.raises(SetupError, match=message):
        new_game(*arguments)


@pytest.mark.parametrize(
    ("game", "variant", "position", "message"),
    [
        ("julgonu", "standard", "", "its ranks, a space, and who moves"),
        ("julgonu", "standard", "bbbb/4/4/wwww", "its ranks, a space, and who moves"),
        ("julgonu", "standard", "bbbb/4/4/wwww W", "who moves: w or b"),
        ("julgonu", "standard", "bbbb/4/4/wwww w 6 6", "its ranks, a space, and who moves"),
        ("julgonu", "standard", "bbbb/4/wwww w", "4 ranks"),
        ("julgonu", "standard", "bbbb/4/4/4/wwww w", "4 ranks"),
        ("julgonu", "standard", "bbbb/3/4/wwww w", "Rank 3 must be 4 squares wide"),
        ("julgonu", "standard", "bbbb/4/4/wwww1 w", "Rank 1 must be 4 squares wide"),
        ("julgonu", "standard", "bbbb/04/4/wwww w", "Rank 3 may hold only w, b and digits"),
        ("julgonu", "standard", "bbbb/4/w3/wwww w", "at most 4 written as w"),
        ("julgonu", "standard", "4/4/4/wwww w", "at least one piece"),
        ("julgonu", "standard", "bbbb/4/4/wwww w" + " " * 200, "at most 200 characters"),
        ("alquerque", "standard", "bbbbb/bbbbb/bbbww/wwwww/wwwww w", "at most 12 written as b"),
        ("loa", "standard", "b6B/8/8/8/8/8/8/w6w w", "may hold only w, b and digits"),
        ("loa", "four-player", "b6B/8/8/8/8/8/8/WWWWWWW1 w", "at most 6 written as W"),
        ("loa", "parachute", "b6b/8/8/8/8/8/8/w6w w 7 0", "0 to 6 each"),
        ("loa", "parachute", "b6b/8/8/8/8/8/8/w6w w 6", "0 to 6 each"),
        ("loa", "parachute", "b6b/8/8/8/8/8/8/wwwwww1w w 0 6", "12 checkers, counting those held"),
        ("loa", "parachute", "b6b/8/8/8/8/8/8/w6w w 0 6 @", "none to place"),
        ("foxhounds", "standard", "1b1b1b1b/8/8/8/8/8/8/1w6 w", "dark squares only"),
        ("foxhounds", "standard", "1b1b1b1b/8/8/8/8/8/8/w1w5 w", "at most 1 written as w"),
        ("foxhounds", "standard", "1b1b1b1b/8/8/8/8/8/8/8 b", "at least one piece"),
        ("foxhounds", "standard", "3b1b1b/b7/8/8/8/8/8/8 w", "at least one piece"),
    ],
)
def test_a_position_that_cannot_be_one_of_the_game_is_refused(game, variant, position, message):
    with pytest.raises(SetupError, match=message):
        new_game(game, variant, position=position)
