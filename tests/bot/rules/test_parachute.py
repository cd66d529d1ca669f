import pytest

from bot.rules import IllegalMoveError, new_game
from tests.support.diagrams import diagram, legal, play

START = new_game("loa", "parachute")
NEARLY_JOINED = """
    b . b . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . w w . . .
    . . . . . . . .
    . . . . . w . .
    . . . . . . . .
    . . . . . . . ."""


def parachute(board, turn, rules="house"):
    return diagram("loa", board, turn, "parachute", rules)


def test_after_moving_a_player_may_place_on_any_empty_square_or_pass():
    game = START.play("a3-c3")
    assert (game.side, game.is_mid_turn, game.must_pass) == ("white", True, False)
    assert len(legal(game)) == 64 - 12 + 1
    assert {"@a3", "@h8", "pass"} <= legal(game)


def test_the_placed_checker_is_of_the_opponents_colour():
    assert str(play(START, "a3-c3 @d4").position) == "8/w6b/b6w/w6b/b2b3w/2w4b/b6w/8 b 5 6"
    assert str(play(START, "a3-c3 pass a2-c2 @d4").position) == "8/w6b/b6w/w6b/b2w3w/2w4b/2b4w/8 w 6 5"


def test_a_player_who_holds_none_just_moves():
    assert parachute(NEARLY_JOINED, "w 0 3").play("f3-f2").side == "black"


@pytest.mark.parametrize(
    ("text", "moves"),
    [("a3-c3 @d4", "a3-c3 @d4"), ("a3 c3 d4", "a3-c3 @d4"), ("A3C3, PASS", "a3-c3 pass")],
)
def test_a_whole_turn_can_be_typed_at_once(text, moves):
    assert START.play(text) == play(START, moves)


@pytest.mark.parametrize("text", ["a3-c3 @c3", "a3-d3 @d4", "a3-d3 pass", "a3-c3 @d4 @d5", "@d4 a3-c3"])
def test_a_turn_with_an_illegal_half_is_refused_whole(text):
    with pytest.raises(IllegalMoveError):
        START.play(text)


@pytest.mark.parametrize("text", ["f3-f4", "f3-f4 @b8", "f3-f4 @d5", "f3-f4 pass"])
def test_a_winning_move_stands_whatever_is_held_or_typed_with_it(text):
    game = parachute(NEARLY_JOINED, "w 3 3").play(text)
    assert (game.outcome.winner, list(map(str, game.moves))) == ("white", ["f3-f4"])


def test_the_board_is_judged_again_after_the_placement():
    game = parachute(NEARLY_JOINED, "w 3 3").play("f3-f2 @b8")
    assert game.outcome == ("black", "Black's checkers form one group")


@pytest.mark.parametrize(("rules", "winner"), [("house", "white"), ("tournament", None)])
def test_the_mover_is_still_the_mover_with_a_placement_to_come(rules, winner):
    game = new_game("loa", "parachute", rules, "bb6/8/8/8/3w4/2b5/8/2w5 w 3 3")
    assert game.play("c1xc3").outcome.winner == winner


def test_no_placement_follows_a_forced_pass():
    game = parachute(
        """
        . . . . . . b w
        . . . . . . b b
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        b b . . . . . .
        w b . . . . . .""",
        "w 6 6",
    )
    assert legal(game) == {"pass"}
    assert game.play("pass").side == "black"
    with pytest.raises(IllegalMoveError, match="Your turn ends with pass"):
        game.play("pass @d4")
