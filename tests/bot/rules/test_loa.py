import pytest

from bot.rules import new_game
from bot.rules.squares import square_name, squares_in
from tests.support.diagrams import CROWDED_LOA, diagram, legal


def names(squares):
    return set(map(square_name, squares_in(squares)))


@pytest.mark.parametrize(
    ("variant", "white", "black"),
    [
        ("standard", "b1 c1 d1 e1 f1 g1 b8 c8 d8 e8 f8 g8", "a2 a3 a4 a5 a6 a7 h2 h3 h4 h5 h6 h7"),
        ("four-player", "b1 c1 d1 e1 f1 g1 b8 c8 d8 e8 f8 g8", "a2 a3 a4 a5 a6 a7 h2 h3 h4 h5 h6 h7"),
        ("scrambled-eggs", "b1 d1 f1 c8 e8 g8 a3 a5 a7 h2 h4 h6", "c1 e1 g1 b8 d8 f8 a2 a4 a6 h3 h5 h7"),
        ("parachute", "a3 a5 a7 h2 h4 h6", "a2 a4 a6 h3 h5 h7"),
    ],
)
def test_the_start(variant, white, black):
    start = new_game("loa", variant).position
    assert (names(start.white), names(start.black)) == (set(white.split()), set(black.split()))
    assert start.side == "white"


def test_a_checker_goes_as_far_as_its_line_has_checkers_over_friends_and_onto_enemies():
    game = diagram(
        "loa",
        """
        . . . . . . . .
        . . . . . . . .
        . . . . . w . .
        . . b . . . . .
        . . . w w . b .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .""",
    )
    # Not f6, which is its own, nor b6, which lies behind an enemy.
    assert {move for move in legal(game) if move.startswith("d4")} == {
        "d4-a4",
        "d4xg4",
        "d4-d3",
        "d4-d5",
        "d4-b2",
        "d4-f2",
    }


def test_the_crowded_position_has_84_moves():
    assert len(legal(new_game("loa", position=CROWDED_LOA))) == 84


def test_a_player_with_no_move_passes():
    game = diagram(
        "loa",
        """
        . . . . . . b w
        . . . . . . b b
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        b b . . . . . .
        w b . . . . . .""",
    )
    assert (game.outcome, game.must_pass, legal(game)) == (None, True, {"pass"})
    after = game.play("pass")
    assert (str(after.position), after.must_pass) == ("6bw/6bb/8/8/8/8/bb6/wb6 b", False)


@pytest.mark.parametrize("rules", ["house", "tournament"])
def test_a_group_joined_by_sides_and_corners_wins(rules):
    game = diagram(
        "loa",
        """
        b . . . . . . b
        . . . . . . . .
        . . . . . . . .
        . . . w w . . .
        . . . . . . . .
        . . . . . w . .
        . . . . . . . .
        . . . . . . . .""",
        rules=rules,
    )
    assert game.play("f3-f2").outcome is None
    assert game.play("f3-f4").outcome == ("white", "White's checkers form one group")


@pytest.mark.parametrize("white", ["w7/7w", "7w/w7", "8/w6w"])
def test_a_group_does_not_wrap_round_the_edge(white):
    assert new_game("loa", position=f"b6b/8/8/8/8/8/{white} w").outcome is None


@pytest.mark.parametrize("rules", ["house", "tournament"])
def test_a_capture_that_connects_the_opponent_loses(rules):
    game = diagram(
        "loa",
        """
        b b . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . b . . . . .
        . . . . . . . .
        . . w . . . . w""",
        rules=rules,
    )
    assert game.play("c1xc3").outcome == ("black", "Black's checkers form one group")


@pytest.mark.parametrize(("rules", "winner"), [("house", "white"), ("tournament", None)])
def test_both_sides_connected(rules, winner):
    game = diagram(
        "loa",
        """
        b b . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . w . . . .
        . . b . . . . .
        . . . . . . . .
        . . w . . . . .""",
        rules=rules,
    )
    outcome = game.play("c1xc3").outcome
    assert outcome.winner == winner
    assert outcome.reason.startswith("both sides are connected")


@pytest.mark.parametrize(
    ("rules", "outcome"),
    [
        ("house", ("white", "Black has one checker left")),
        ("tournament", ("black", "Black's checkers form one group")),
    ],
)
def test_one_side_with_one_checker(rules, outcome):
    game = diagram(
        "loa",
        """
        b . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . b . . . . .
        . . . . . . . .
        . . w . . . . w""",
        rules=rules,
    )
    assert game.play("c1xc3").outcome == outcome


@pytest.mark.parametrize(("rules", "winner"), [("house", "black"), ("tournament", None)])
def test_one_checker_is_judged_before_both_sides_being_connected(rules, winner):
    assert new_game("loa", rules=rules, position="bb6/8/8/8/8/8/8/w7 b").outcome.winner == winner


@pytest.mark.parametrize(
    ("rules", "turn", "winner"), [("house", "w", "black"), ("house", "b", "white"), ("tournament", "w", None)]
)
def test_one_checker_each(rules, turn, winner):
    outcome = new_game("loa", rules=rules, position=f"b7/8/8/8/8/8/8/w7 {turn}").outcome
    assert outcome.winner == winner
    assert outcome.reason.startswith("each side has one checker left")
