from bot.rules import new_game
from tests.support.diagrams import diagram, legal


def test_the_fox_chooses_its_square_and_then_moves_first():
    game = new_game("foxhounds")
    assert str(game.position) == "1b1b1b1b/8/8/8/8/8/8/8 w"
    assert legal(game) == {"@a1", "@c1", "@e1", "@g1"}
    placed = game.play("@e1")
    assert (placed.side, placed.is_mid_turn, legal(placed)) == ("white", True, {"e1-d2", "e1-f2"})
    assert placed.play("e1-d2").side == "black"


def test_the_fox_steps_any_way_and_a_hound_only_down_and_nothing_jumps():
    board = """
        . . . . . . . b
        . . . . . . . .
        . . . . . . . .
        . . . . b . . .
        . . . w . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . ."""
    assert legal(diagram("foxhounds", board)) == {"d4-c5", "d4-c3", "d4-e3"}
    assert legal(diagram("foxhounds", board, turn="b")) == {"e5-f4", "h8-g7"}


def test_the_fox_wins_on_rank_8():
    game = diagram(
        "foxhounds",
        """
        . . . . . . . b
        . . w . . . . .
        . . . . . . . .
        . . . . b . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .""",
    )
    assert game.outcome is None
    assert game.play("c7-b8").outcome == ("white", "the Fox reached rank 8")


def test_the_hounds_win_when_the_fox_has_no_move_on_its_turn():
    game = diagram(
        "foxhounds",
        """
        . . . . . . . b
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . b . . . . . .
        w . . . . . . .""",
        turn="b",
    )
    assert game.outcome is None
    assert game.play("b2-c1").outcome is None
    assert game.play("h8-g7").outcome == ("black", "the Fox is trapped")


def test_the_fox_wins_when_the_hounds_have_no_move_on_their_turn():
    game = diagram(
        "foxhounds",
        """
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . w . . . .
        . . . . . . . .
        . . . . . . . .
        b . b . b . b .""",
    )
    assert game.outcome is None
    assert game.play("d4-e5").outcome == ("white", "the Hounds have no move")
