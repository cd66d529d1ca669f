"""Judging tries, and finding where a member goes on."""

import pytest

from bot.learning.attempt import Attempt
from bot.learning.exercise import Course, Exercise
from bot.learning.goals import Capture, Draw, Miss, Reach, StaySafe, Survive, Win, WinByBlocking
from bot.rules import GAMES


def exercise(key="key", goal=None, **fields):
    return Exercise(key=key, title="", rule="", task="", tip="", lesson="", goal=goal, **fields)


def attempt(game, position, goal, *moves, turns=1):
    result = Attempt.begin(game, exercise(goal=goal, position=position, turns=turns))
    for move in moves:
        result = result.play(result.game.play(move).moves[-1])
    return result


@pytest.mark.parametrize(
    ("game", "position", "goal", "line", "reason"),
    [
        ("julgonu", None, Reach("b2"), "a1-a2", "That ends on a2, not on b2."),
        ("foxhounds", None, Reach("d2"), "@a1", "You can't do it from there."),
        ("julgonu", "b2b/w3/1bbw/ww2 w", Capture(2), "b1-c1", "That captures nothing."),
        ("julgonu", "b2b/w3/1bbw/ww2 w", Capture(2), "a3xb3", "That captures only 1."),
        ("julgonu", "bbw1/w3/1w2/3w w", WinByBlocking(), "d1-d2 b4-b3", "still leaves the move **b4-b3**"),
        ("alquerque", "2w2/1bw2/bw3/2w2/b2b1 w", StaySafe(), "c4xa4xa2 a1xa3xc3xc1", "captures 3 of yours"),
        ("alquerque", "5/5/2b2/1w1wb/3b1 w", Draw(), "b2xd4 d1xd3xd5", "you lose"),
        (
            "foxhounds",
            "8/8/1b6/2b1b1b1/1w6/8/8/8 w",
            Survive(),
            "b4-a5 c5-b4",
            "you lose: the Fox is trapped",
        ),
        ("loa", "8/6b1/6b1/8/3w4/2b1w3/8/2w5 w", Win(), "e3xc3", "**Black wins**: Black's checkers"),
    ],
)
def test_a_miss_shows_what_it_led_to_and_says_why(game, position, goal, line, reason):
    miss = attempt(game, position, goal, line.split()[0])
    assert isinstance(miss, Miss)
    assert " ".join(map(str, miss.game.moves)) == line
    assert reason in miss.reason


def test_a_placement_alone_does_not_reach_a_square():
    assert isinstance(attempt("foxhounds", None, Reach("c1"), "@c1"), Miss)


def test_a_wrong_first_move_of_two_is_shown_with_its_refutation():
    miss = attempt("alquerque", "5/1b3/1b1b1/2w2/2ww1 w", Win(), "d1-d2", turns=2)
    assert list(map(str, miss.game.moves)) == ["d1-d2", "d3xd1xb1"]
    assert miss.reason == "The reply is **d3xd1xb1**, and then your last move is not enough."


def test_a_goal_that_is_met_early_ends_the_attempt():
    assert attempt("julgonu", "w2b/b3/1bw1/w2w w", Win(), "a1xa2", turns=2).is_solved


@pytest.mark.parametrize(
    ("solved", "expected"),
    [("", "a"), ("a", "b"), ("b", "c"), ("bc", "a"), ("ac", "b"), ("abc", None), ("z", "a")],
)
def test_a_member_goes_on_after_the_furthest_solved_and_then_to_those_skipped(solved, expected):
    found = Course(GAMES["loa"], [exercise(key) for key in "abc"], set(solved)).to_resume()
    assert (found and found.key) == expected
