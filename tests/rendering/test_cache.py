from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from PIL import Image

from rendering import render_board
from rendering.boards.board import draw_board
from rendering.drawing.cache import prepared
from rendering.themes import CLASSIC
from tests.rendering.pixels import FORMS
from tests.support.diagrams import random_game


def test_pictures_are_kept_by_function_until_their_bytes_fill_the_cache():
    drawn = []

    @prepared
    def sheet(shade):
        drawn.append(shade)
        return Image.new("L", (1500, 1500), shade)

    assert [sheet(shade).getpixel((0, 0)) for shade in (1, 2, 1, 3, 1, 2)] == [1, 2, 1, 3, 1, 2]
    assert drawn == [1, 2, 3, 2]
    assert prepared(lambda shade: Image.new("L", (1, 1), shade))(2).size == (1, 1)


def test_a_picture_larger_than_the_cache_is_still_drawn():
    assert prepared(Image.new)("RGBA", (1500, 1500)).size == (1500, 1500)


def test_drawing_one_board_leaves_no_trace_on_the_next():
    for form in FORMS:
        *_, before, after = random_game(form, seed=5, most_moves=7).replay()
        first = render_board(before)
        render_board(after)
        render_board(before, hint=after.moves[-1], selected=after.moves[-1].path[:1])
        assert render_board(before) == first


def test_threads_that_start_cold_draw_what_one_thread_does():
    games = [stage for form in FORMS for stage in random_game(form, seed=6, most_moves=6).replay()]
    # The same colours as another object, for which nothing has been prepared.
    cold = replace(CLASSIC)
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda game: draw_board(game, cold).picture, games))
    assert together == [draw_board(game, CLASSIC).picture for game in games]
