from bot.rules import new_game
from tests.support.diagrams import diagram, legal


def test_the_start():
    game = new_game("julgonu")
    assert str(game.position) == "bbbb/4/4/wwww w"
    assert legal(game) == {"a1-a2", "b1-b2", "c1-c2", "d1-d2"}


def test_a_stone_steps_along_a_line_to_an_empty_point():
    game = diagram(
        "julgonu",
        """
        . . . b
        . . . .
        . w b .
        . w . .""",
    )
    assert legal(game) == {"b2-a2", "b2-b3", "b1-a1", "b1-c1"}


def test_one_stone_between_two_is_captured():
    game = diagram(
        "julgonu",
        """
        b . . b
        . . . .
        . b w .
        w . . .""",
    ).play("a1-a2")
    assert (str(game.moves[-1]), str(game.position)) == ("a1xa2", "b2b/4/w1w1/4 b")


def test_two_stones_in_a_row_are_captured():
    game = diagram(
        "julgonu",
        """
        b . . b
        . . . .
        . b b w
        w . . .""",
    )
    assert str(game.play("a1-a2").position) == "b2b/4/w2w/4 b"


def test_a_gap_the_edge_or_a_diagonal_captures_nothing():
    game = diagram(
        "julgonu",
        """
        b . w .
        b b . .
        . b . w
        w . . .""",
    )
    assert str(game.play("a1-a2").position) == "b1w1/bb2/wb1w/4 b"


def test_one_step_captures_in_every_direction_at_once():
    game = diagram(
        "julgonu",
        """
        w . . .
        b . . .
        . b b w
        w . . .""",
    ).play("a1-a2")
    assert str(game.position) == "w3/4/w2w/4 b"
    assert game.outcome == ("white", "Black has no stones left")


def test_stepping_between_two_enemies_is_safe():
    game = diagram(
        "julgonu",
        """
        . . . .
        b . b .
        . w . .
        w . . .""",
    ).play("b2-b3")
    assert (str(game.position), game.outcome) == ("4/bwb1/4/w3 b", None)


def test_only_the_moved_stone_captures():
    game = diagram(
        "julgonu",
        """
        . . . b
        b w b .
        . . . .
        w . . .""",
        turn="b",
    )
    assert str(game.play("d4-d3").position) == "4/bwbb/4/w3 w"


def test_a_player_with_one_stone_loses():
    game = diagram(
        "julgonu",
        """
        b . . .
        . w b .
        . . . .
        . . . w""",
        turn="b",
    )
    assert game.play("a4-a3").outcome == ("black", "White has one stone left")


def test_a_player_with_no_move_on_their_turn_loses():
    board = """
        b b . w
        w w . .
        . . . .
        . . . ."""
    assert diagram("julgonu", board).play("d4-c4").outcome == ("white", "Black has no move")


def test_being_shut_in_on_the_other_players_turn_does_not_lose():
    game = diagram(
        "julgonu",
        """
        b b w .
        w w . .
        . . . .
        . . . .""",
    )
    assert game.outcome is None
