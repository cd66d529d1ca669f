from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot.rules import PASS, Game, Side, new_game
from bot.rules.squares import square_name
from rendering import THEMES, Ending, render_before_after, render_board
from rendering.themes import CLASSIC, find_theme
from tests.rendering.pixels import FORMS, Board, count, difference, is_near, lightness, opened, squares
from tests.support.diagrams import diagram, form_id, play, random_game

CHAIN = diagram(
    "alquerque",
    """
    . b . . b
    b . . . b
    . b w . .
    . . . . .
    w w . . .""",
)


def without_history(game):
    return Game.begin(game.form, game.position)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("form", [form for form in FORMS if form.kind.key != "foxhounds"], ids=form_id)
def test_the_position_can_be_read_at_300_pixels_without_colour(form, theme):
    game = without_history(random_game(form, seed=1, most_moves=8))
    for flipped in (False, True):
        board = Board(game, theme=theme, flipped=flipped)
        board.picture = board.picture.resize((300, 320)).resize(board.picture.size)
        levels = {name: lightness(board.patch(name, 0.55)) for name in board.names}
        owners = {square_name(square): seat for square, seat in game.position.owners().items()}
        black = {name for name, seat in owners.items() if seat & 1}
        assert {name for name, level in levels.items() if level < 115} == black
        assert all(levels[name] > 170 for name in owners.keys() - black)


@pytest.mark.parametrize("form", FORMS, ids=form_id)
def test_pieces_stand_where_the_rules_have_them_and_nowhere_else(form):
    game = without_history(random_game(form, seed=2, most_moves=9))
    board = Board(game)
    grounds = (CLASSIC.light_square, CLASSIC.dark_square, CLASSIC.plain, CLASSIC.line)
    patches = {name: board.patch(name, 0.5) for name in board.names}
    covered = {
        name for name, patch in patches.items() if sum(count(patch, g) for g in grounds) < patch.width**2 / 2
    }
    assert covered == set(map(square_name, game.position.owners()))


@pytest.mark.parametrize("form", FORMS, ids=form_id)
def test_boards_are_small_files_of_about_700_pixels(form):
    game = random_game(form, seed=3, most_moves=30)
    for stage in list(game.replay())[::5]:
        file = render_board(stage)
        Image.open(BytesIO(file)).verify()
        assert opened(file).width == 700
        assert len(file) <= 45 * 1024


def test_white_is_at_the_bottom_unless_flipped():
    game = new_game("julgonu")
    top, bottom = (100, 135, 130, 165), (100, 605, 130, 635)
    upright, flipped = Board(game).picture, Board(game, flipped=True).picture
    assert lightness(upright.crop(top)) < 100 < lightness(upright.crop(bottom))
    assert lightness(flipped.crop(bottom)) < 100 < lightness(flipped.crop(top))


def test_coordinates_turn_with_the_board():
    upright, flipped = Board(new_game("loa")).picture, Board(new_game("loa"), flipped=True).picture
    lowest, highest = (0, 618, 38, 696), (0, 72, 38, 150)
    leftmost, rightmost = (38, 696, 116, 740), (584, 696, 662, 740)
    for near, far in ((lowest, highest), (leftmost, rightmost)):
        assert difference(upright.crop(near), upright.crop(far))
        assert not difference(upright.crop(near), flipped.crop(far))


def test_edges_are_smooth():
    board = Board(new_game("loa"))
    # Drawn with hard edges, a checker on its square has six colours.
    assert len(board.patch("a2").getcolors()) > 15


def test_the_last_move_shows_its_path_over_any_piece_that_it_passed():
    board = Board(new_game("loa").play("b1-h1"))
    assert board.marked(CLASSIC.last_move) == {"b1", "c1", "d1", "e1", "f1", "g1"}
    assert board.tinted(CLASSIC.last_move) == {"b1", "h1"}
    assert all(is_near(board.between("b1", "g1", step / 100), CLASSIC.last_move) for step in range(100))


def test_a_chain_shows_every_leg_and_every_capture():
    board = Board(CHAIN.play("c3xa3xa5xc5"))
    assert board.marked(CLASSIC.last_move) == {"c3", "b3", "a3", "a4", "a5", "b5", "c5"}
    assert board.marked(CLASSIC.capture) == {"b3", "a4", "b5"}


def test_a_checker_captured_by_landing_is_shown_beside_its_captor():
    board = Board(new_game("loa").play("c1xa3"))
    assert board.marked(CLASSIC.capture) == {"a3"}
    assert count(board.patch("a3"), CLASSIC.white) > 1000


def test_a_selection_shows_its_piece_and_targets_and_keeps_the_last_move():
    game = play(new_game("loa"), "b1-b3 h2-f2")
    board = Board(game, selected=squares("c1"), targets=squares("c3 a3"))
    assert board.marked(CLASSIC.choice) == {"c1", "c3", "a3"}
    assert board.marked(CLASSIC.last_move) == Board(game).marked(CLASSIC.last_move) >= {"g2"}
    assert count(board.patch("a3"), CLASSIC.black) > 500


def test_a_chain_in_progress_moves_the_piece_and_crosses_out_what_it_jumped():
    board = Board(CHAIN, selected=squares("c3 a3"), targets=squares("a5"))
    assert board.marked(CLASSIC.capture) == {"b3"}
    assert lightness(board.patch("a3", 0.4)) > 200 > lightness(board.patch("c3", 0.4))


def test_a_hint_shows_a_move_without_playing_it():
    game = new_game("loa")
    board = Board(game, hint=game.play("b1-b3").moves[0])
    assert board.marked(CLASSIC.hint) == {"b1", "b2", "b3"}
    assert not difference(board.patch("b1", 0.5), Board(game).patch("b1", 0.5))


def test_a_hint_to_pass_is_put_in_words():
    assert difference(Board(CHAIN, hint=PASS).header, Board(CHAIN).header)


def test_the_header_shows_the_piece_of_the_side_to_move():
    game, token = new_game("loa"), (55, 26, 75, 46)
    assert lightness(Board(game).header.crop(token)) > 200
    assert lightness(Board(game.play("b1-b3")).header.crop(token)) < 80


def test_a_match_that_ended_off_the_board_shows_its_result():
    game = new_game("loa")
    endings = [
        None,
        Ending(Side.WHITE, "Black resigned"),
        Ending(Side.BLACK, "White resigned"),
        Ending(None, "agreed"),
        Ending(None, "aborted", is_void=True),
    ]
    boards = [Board(game, ending=ending) for ending in endings]
    assert all(difference(first.header, second.header) for first, second in combinations(boards, 2))
    assert [count(board.header, CLASSIC.victory) > 0 for board in boards] == [False, True, True, False, False]
    assert not boards[1].marked(CLASSIC.victory)


def test_every_theme_has_its_own_colours_and_an_unknown_one_is_classic():
    game = new_game("loa")
    for key in THEMES:
        assert is_near(Board(game, theme=key).between("a1", "a1"), find_theme(key).dark_square, 0)
    assert len({render_board(game, theme=key) for key in THEMES}) == len(THEMES)
    assert render_board(game, theme="withdrawn") == render_board(game)


def test_before_and_after_stand_side_by_side():
    picture = opened(render_before_after(CHAIN, CHAIN.play("c3xa3xa5xc5")))
    middle = picture.width // 2
    assert count(picture.crop((0, 0, middle, picture.height)), CLASSIC.capture) == 0
    assert count(picture.crop((middle, 0, *picture.size)), CLASSIC.capture) > 1000
