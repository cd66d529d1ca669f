from dataclasses import replace
from itertools import combinations

import pytest

from bot.rules import GAMES, Game, new_game
from rendering import describe_board, render_replay
from rendering.look import Look
from rendering.looks import LOOKS
from rendering.looks.foxhounds import FOX_RED, HOUND_BROWN
from rendering.surfaces import Chequered
from rendering.themes import CLASSIC
from tests.rendering.pixels import Board, count, difference, is_near, lightness, square
from tests.support.diagrams import diagram


def test_every_game_has_a_look():
    assert LOOKS.keys() == GAMES.keys()


@pytest.mark.parametrize("key", ["julgonu", "alquerque"])
def test_lines_join_just_the_points_that_a_stone_can_step_between(key):
    board = Board(new_game(key))
    for first, second in combinations(board.names, 2):
        files, ranks = (abs(ord(a) - ord(b)) for a, b in zip(first, second, strict=True))
        if max(files, ranks) == 1:
            has_diagonals = key == "alquerque" and (ord(first[0]) + ord(first[1])) % 2 == 0
            # Off the middle, where the other diagonal crosses.
            is_drawn = is_near(board.between(first, second, 0.42), CLASSIC.line)
            assert is_drawn == (files != ranks or has_diagonals), (first, second)


def test_a_diagonal_keeps_its_width_between_two_points():
    board = Board(new_game("alquerque"))
    x, y = board.layout.centre(square("a1"))
    crossings = [(x + along - 9, y - along, x + along + 9, y - along + 1) for along in range(50, 75)]
    levels = [lightness(board.picture.crop(box)) for box in crossings]
    assert max(levels) - min(levels) < 3


def test_the_fox_is_lighter_than_the_hounds_as_well_as_redder():
    board = Board(new_game("foxhounds").play("@e1"))
    assert board.marked(FOX_RED) == {"e1"}
    assert board.marked(HOUND_BROWN) == {"b8", "d8", "f8", "h8"}
    assert lightness(board.patch("e1", 0.9)) > lightness(board.patch("b8", 0.9)) + 30


def test_second_seats_carry_a_mark():
    board = Board(new_game("loa", "four-player"))
    for plain, marked, colour in (("b1", "b8", CLASSIC.black), ("a2", "h2", CLASSIC.white)):
        assert count(board.patch(plain, 0.4), colour) == 0
        assert count(board.patch(marked, 0.4), colour) > 300


def test_parachute_shows_the_checkers_in_hand_and_the_one_just_placed():
    start = new_game("loa", "parachute")
    moved = start.play("a3-c3")
    before, after = Board(start), Board(moved.play("@e6"))
    assert not difference(before.footer, Board(moved).footer)
    assert difference(before.footer, after.footer)[2] < before.footer.width / 2
    assert count(after.footer, CLASSIC.white) > 500
    assert after.tinted(CLASSIC.last_move) == {"a3", "c3", "e6"}
    assert "e6" in after.marked(CLASSIC.last_move)


def test_the_winning_group_is_ringed():
    game = diagram(
        "loa",
        """
        b . . . . . . b
        . . . . . . . .
        . . . . . . . .
        . . . w . . . .
        . . . w . . . .
        . . . . . . . .
        . . . w . . . .
        b . . . . . . .""",
    )
    assert not Board(game).marked(CLASSIC.victory)
    assert Board(game.play("d2-e3")).marked(CLASSIC.victory, 0.85) == {"d5", "d4", "e3"}


def test_a_fifth_game_needs_only_a_look(monkeypatch):
    purple = (128, 0, 160)
    look = Look(Chequered(), lambda pen, seat, theme: pen.disc((0, 0), 0.8, purple), inks=(purple,))
    monkeypatch.setitem(LOOKS, "fifth", look)
    model = new_game("julgonu")
    form = model.form._replace(kind=replace(model.form.kind, key="fifth"))
    game = Game.begin(form, model.position).play("a1-a2")
    assert Board(game).marked(purple) == {"a2", "b1", "c1", "d1", "a4", "b4", "c4", "d4"}
    assert "moved a1 to a2" in describe_board(game)
    assert render_replay(game).startswith(b"GIF89a")
