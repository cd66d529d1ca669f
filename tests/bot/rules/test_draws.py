"""The draws that depend on history."""

from dataclasses import replace

import pytest

from bot.rules import PASS, find_form, new_game
from tests.support.diagrams import play, quiet_game

REPEATED = (None, "the same position came up three times")


@pytest.mark.parametrize(
    ("game", "cycle"),
    [
        (new_game("julgonu"), "a1-a2 d4-d3 a2-a1 d3-d4"),
        (new_game("alquerque", position="bbb2/5/5/5/www2 w"), "c1-d1 c5-d5 d1-c1 d5-c5"),
        (new_game("loa"), "b1-b3 h7-f7 b3-b1 f7-h7"),
        (new_game("loa", "parachute"), "a3-c3 pass h7-f7 pass c3-a3 pass f7-h7 pass"),
        (new_game("loa", "four-player"), "b1-b3 a5-c5 g8-g6 h4-f4 b3-b1 c5-a5 g6-g8 f4-h4"),
    ],
)
def test_the_third_occurrence_is_a_draw_and_the_start_counts(game, cycle):
    assert play(game, f"{cycle} {cycle}").outcome == REPEATED


def test_the_same_board_with_the_other_player_to_move_is_another_position():
    # White takes three moves to come home and Black two, so the board comes back with Black to move.
    start = new_game("alquerque", position="2bbb/5/5/5/w2ww w")
    game = play(start, "a1-b1 c5-b5 b1-b2 b5-c5 b2-a1 c5-b5 a1-b1 b5-c5 b1-a1")
    boards = [str(position).split()[0] for position in game.positions]
    assert (boards.count(boards[0]), game.outcome) == (3, None)


def test_repetition_is_judged_only_at_the_end_of_a_turn():
    game = new_game("loa", "parachute", position="8/w6b/b6w/w6b/b6w/2w4b/b6w/8 w 6 6 @")
    cycle = "pass h7-f7 pass c3-a3 pass f7-h7 pass a3-c3"
    game = play(game, f"{cycle} {cycle}")
    assert (game.positions.count(game.position), game.outcome) == (3, None)
    assert game.play("@d4").outcome is None
    assert game.play("pass").outcome == REPEATED


@pytest.mark.parametrize(
    ("variant", "one", "other"),
    [
        ("parachute", "b6b/8/8/8/8/8/8/w6w w 1 2", "b6b/8/8/8/8/8/8/w6w w 2 1"),
        ("four-player", "b6B/8/8/8/8/8/8/w6W w", "b6B/8/8/8/8/8/8/W6w w"),
    ],
)
def test_a_position_includes_who_owns_and_who_holds_each_checker(variant, one, other):
    assert (
        new_game("loa", variant, position=one).position != new_game("loa", variant, position=other).position
    )


def test_a_hundred_moves_without_a_capture_are_a_draw():
    game = quiet_game(find_form("julgonu"), 100)
    assert game.outcome == (None, "100 moves passed without a capture")


def test_alquerque_has_that_draw_too():
    game = replace(new_game("alquerque", position="bbb2/5/5/5/www2 w"), quiet_moves=98).play("c1-d1")
    assert game.outcome is None
    assert game.play("c5-d5").outcome == (None, "100 moves passed without a capture")


def test_a_capture_starts_the_count_again():
    game = replace(new_game("julgonu", position="b2b/4/1bw1/w3 w"), quiet_moves=99).play("a1xa2")
    assert (game.quiet_moves, game.outcome) == (0, None)


def test_lines_of_action_goes_on_without_captures_until_move_1000():
    assert quiet_game(find_form("loa"), 1000).outcome == (None, "the game reached move 1,000")


def test_a_win_on_the_hundredth_quiet_move_stands():
    game = replace(new_game("julgonu", position="bb1w/ww2/4/4 w"), quiet_moves=99)
    assert game.play("d4-d3").outcome.winner is None
    assert game.play("d4-c4").outcome.winner == "white"


def test_a_win_on_move_1000_stands():
    game = replace(new_game("loa", position="b6b/8/8/3ww3/8/5w2/8/8 w"), moves=(PASS,) * 999)
    assert game.play("f3-f2").outcome.winner is None
    assert game.play("f3-f4").outcome.winner == "white"
