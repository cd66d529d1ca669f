"""What a board says about the move that is to be made."""

from dataclasses import replace

import pytest

from bot.rules import PASS, new_game
from bot.rules.wording import draw_warning, play_label, prompt


@pytest.mark.parametrize(
    ("game", "clause"),
    [
        (new_game("julgonu"), "choose a move"),
        (new_game("julgonu", position="b1bb/4/wb2/w1w1 w"), "choose a move (`x` is a capture)"),
        (new_game("loa"), "choose a checker"),
        (new_game("foxhounds"), "choose where to place the Fox"),
        (new_game("loa", "parachute").play("a3-c3"), "choose where to place a black checker, or pass"),
        (new_game("alquerque").play("c2-c3"), "you must capture"),
    ],
)
def test_the_prompt_uses_the_games_own_terms(game, clause):
    assert prompt(game) == clause


def test_a_button_says_what_its_move_does():
    start = new_game("foxhounds")
    placement, step = start.play("@e1 e1-d2").moves
    assert [play_label(move) for move in (placement, step, PASS)] == ["Place on e1", "Play e1-d2", "Pass"]


def test_the_warning_counts_down_to_the_very_move_that_draws():
    start = new_game("julgonu")
    assert draw_warning(replace(start, quiet_moves=79)) is None
    assert "Without a capture, the game is drawn in 20 moves" in draw_warning(replace(start, quiet_moves=80))
    last = replace(start, quiet_moves=99)
    assert draw_warning(last).endswith("in 1 move.")
    assert last.play("a1-a2").outcome.code == "quiet-limit"
    assert draw_warning(last.play("a1-a2")) is None
    assert draw_warning(replace(new_game("loa"), quiet_moves=99)) is None


def test_the_nearer_limit_is_the_one_that_is_named():
    late = replace(new_game("julgonu"), moves=(PASS,) * 995, quiet_moves=90)
    assert "at move 1,000, in 5 moves" in draw_warning(late)
    assert "Without a capture" in draw_warning(replace(late, quiet_moves=97))
