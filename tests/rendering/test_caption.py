"""Words under a board, and a wrong try on it."""

from bot.rules import Move, new_game
from bot.text import msg
from rendering.themes import CLASSIC
from tests.rendering.pixels import Board, count, difference, squares
from tests.support.diagrams import play

GAME = play(new_game("loa"), "b1-b3 h2-f2")


def test_a_caption_goes_under_the_board_and_leaves_it_as_it_was():
    bare, captioned = Board(GAME), Board(GAME, caption="White to play.")
    assert not difference(bare.picture, captioned.picture.crop((0, 0, *bare.picture.size)))
    assert count(captioned.footer, CLASSIC.text) > 300


def test_a_long_caption_is_wrapped_and_then_cut_short():
    heights = [Board(GAME, caption="Try again. " * times).footer.height for times in (1, 6, 30, 90)]
    assert heights[0] < heights[1] < heights[2] == heights[3]


def test_a_caption_has_no_markup_and_its_emoji_is_drawn():
    marked = Board(GAME, caption=msg("❌ Not **{move}**.", move="c1-c3"))
    assert not difference(marked.picture, Board(GAME, caption="❌ Not c1-c3.").picture)
    assert count(marked.footer, CLASSIC.capture) > 200


def test_a_wrong_try_looks_like_no_played_move_whether_it_is_on_the_board_or_not():
    tried = Move(squares("c1 c3"))
    for board in (Board(GAME, wrong=tried), Board(play(GAME, "c1-c3 h7-f7"), wrong=tried, turns=2)):
        assert board.marked(CLASSIC.capture) == {"c1", "c2", "c3"}
        assert len(board.tinted(CLASSIC.last_move) - {"c1", "c3"}) == 2
        assert "c2" not in board.marked(CLASSIC.last_move)
