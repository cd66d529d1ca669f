"""The bare board and its pieces as separate pictures, for a page that moves the pieces itself."""

from io import BytesIO

from PIL import Image

from rendering.boards.frame import empty_board
from rendering.boards.layout import SURFACE, Layout
from rendering.look import Look, piece_sprite
from rendering.themes import Theme

# Sharp on a phone with three pixels to the point, even on a board of four by four.
_PIECE_PIXELS = 256


def render_surface(look: Look, size: int, theme: Theme) -> bytes:
    """Draw the empty board as a PNG that is exactly `size` cells wide, with White's side below."""
    layout = Layout(size)
    side = layout.cell * size
    left, top = (edge + (SURFACE - side) // 2 for edge in (layout.margin, layout.header))
    return _png(empty_board(look, layout, theme).crop((left, top, left + side, top + side)))


def render_piece(look: Look, seat: int, theme: Theme) -> bytes:
    return _png(piece_sprite(look, seat, theme, _PIECE_PIXELS))


def piece_scale(look: Look, size: int) -> float:
    """Return the width of a piece's picture, as a share of a cell's."""
    layout = Layout(size)
    return round(look.surface.piece_size(layout) / layout.cell, 3)


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
