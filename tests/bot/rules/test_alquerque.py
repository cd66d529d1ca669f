from importlib.resources import files
from zlib import decompress

from bot.rules import alquerque_endings, new_game
from bot.rules.alquerque import Alquerque
from bot.rules.solver import mover_as_white, solve
from tests.support.diagrams import TANGLED_ALQUERQUE, diagram, legal


def test_the_start():
    game = new_game("alquerque")
    assert str(game.position) == "bbbbb/bbbbb/bb1ww/wwwww/wwwww w"
    assert legal(game) == {"b2-c3", "c2-c3", "d2-c3", "d3-c3"}


def test_an_even_point_has_eight_lines_backwards_too():
    game = diagram(
        "alquerque",
        """
        b . b . b
        . . . . .
        . . . . .
        . w . . .
        . . . . .""",
    )
    assert legal(game) == {f"b2-{point}" for point in ("a1", "b1", "c1", "a2", "c2", "a3", "b3", "c3")}


def test_an_odd_point_has_no_diagonal_for_a_step_or_a_jump():
    game = diagram(
        "alquerque",
        """
        b . . . b
        . . . . .
        . . . b .
        . . w . .
        . . . . .""",
    )
    assert legal(game) == {"c2-c1", "c2-b2", "c2-d2", "c2-c3"}


def test_capturing_is_compulsory_and_may_go_backwards():
    game = diagram(
        "alquerque",
        """
        b . . . b
        . . . . .
        . . w . .
        . . b . .
        w . . . w""",
    )
    assert legal(game) == {"c3xc1"}


def test_a_jump_needs_an_empty_point_behind():
    game = diagram(
        "alquerque",
        """
        . . . . .
        . . . . .
        b . . . .
        b . . . .
        w b w . .""",
    )
    assert legal(game) == {"a1-b2", "c1-b2", "c1-c2", "c1-d2", "c1-d1"}


def test_the_longest_capture_is_not_required_but_a_chain_goes_on():
    game = diagram(
        "alquerque",
        """
        . . . . .
        . . . . .
        . . . . .
        b . b . .
        w b . . .""",
    )
    assert legal(game) == {"a1xa3", "a1xc1xc3"}


def test_a_jumped_piece_leaves_at_once_so_is_not_jumped_back():
    game = diagram(
        "alquerque",
        """
        b . b . b
        . . . . .
        . . . . .
        . . . . .
        w b . . .""",
    )
    assert legal(game) == {"a1xc1"}


def test_a_chain_may_end_on_its_starting_point():
    game = diagram(
        "alquerque",
        """
        b . b . b
        . . . . .
        . . . . .
        . b b . .
        w b . . .""",
    )
    assert str(game.play("a1xc1xc3xa1").position) == "b1b1b/5/5/5/w4 b"


def test_a_chain_may_cross_its_starting_point():
    game = diagram(
        "alquerque",
        """
        . . . . .
        . . . . .
        . . . . .
        . . . b b
        . b w b .""",
    )
    assert legal(game) == {"c1xa1", "c1xe1xc3", "c1xe1xe3xc1xa1", "c1xe3xe1xc1xa1"}


def test_the_most_tangled_position_has_all_its_chains():
    assert len(legal(new_game("alquerque", position=TANGLED_ALQUERQUE))) == 3692


def test_a_player_with_no_piece_loses():
    game = diagram(
        "alquerque",
        """
        . . . . .
        . . . . .
        . . . . .
        . . . . .
        w b . . .""",
    )
    assert game.play("a1xc1").outcome == ("white", "Black has no pieces left")


def test_a_player_with_no_move_loses():
    game = diagram(
        "alquerque",
        """
        b w w . .
        w w . . .
        w . . . .
        . . w . .
        . . . . .""",
    )
    assert game.play("c2-c3").outcome == ("white", "Black has no move")


def test_an_ending_that_nobody_can_win_is_drawn_at_once():
    game = diagram(
        "alquerque",
        """
        b . . . b
        . . . . .
        . . . . .
        . b . . .
        w . . . w""",
    )
    assert game.outcome is None
    assert game.play("a1xc3").outcome == (None, "neither side can force a win")


def test_two_against_one_plays_on():
    game = diagram(
        "alquerque",
        """
        . . . . b
        . . . . .
        . . . . .
        . . . . .
        w w . . .""",
    )
    assert game.outcome is None


def test_the_shipped_endings_are_those_that_solving_finds():
    armies = alquerque_endings.ARMIES
    endings = [Alquerque(mover, other, 0) for mover in armies for other in armies if not mover & other]
    verdicts = solve(endings, mover_as_white)
    draws = [ending for ending in endings if verdicts[ending] is None]
    assert (len(endings), len(draws)) == (90_300, 47_308)
    assert [ending for ending in endings if ending.is_dead_draw()] == draws
    shipped = files("bot.rules").joinpath(alquerque_endings.FILE_NAME).read_bytes()
    assert decompress(alquerque_endings.pack((draw.own, draw.enemy) for draw in draws)) == decompress(shipped)
