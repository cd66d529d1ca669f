"""Small signs on a square. Each differs from the others in shape, so none depends on its colour."""

from PIL import Image

from rendering.cache import prepared
from rendering.colours import BLACK, WHITE, Colour
from rendering.look import Look, piece_sprite
from rendering.pen import Pen, Point
from rendering.themes import Theme

_CENTRE = (0, 0)
_EDGE = 0.045


@prepared
def dot(size: int, colour: Colour) -> Image.Image:
    """An empty place that can be moved to."""
    pen = Pen.for_cell(size)
    pen.disc(_CENTRE, 0.36, WHITE)
    pen.disc(_CENTRE, 0.29, colour)
    return pen.finish()


@prepared
def ring(size: int, colour: Colour) -> Image.Image:
    """A band that fits around a piece."""
    pen = Pen.for_cell(size)
    pen.ring(_CENTRE, 1, 0.2, colour)
    return pen.finish()


@prepared
def cross(size: int, colour: Colour) -> Image.Image:
    """A piece that is captured."""
    pen = Pen.for_cell(size)
    _draw_strokes(pen, [(0.36, 0.36), (0.36, -0.36)], colour, WHITE)
    return pen.finish()


@prepared
def plus(size: int, colour: Colour) -> Image.Image:
    """A piece that is placed."""
    pen = Pen.for_cell(size)
    pen.disc(_CENTRE, 0.9, BLACK)
    pen.disc(_CENTRE, 0.8, colour)
    for x, y in ((0.42, 0), (0, 0.42)):
        pen.line([(-x, -y), (x, y)], 0.24, BLACK)
    return pen.finish()


@prepared
def captured_piece(look: Look, seat: int, theme: Theme, size: int) -> Image.Image:
    """A piece that has left the board, crossed out."""
    return Image.alpha_composite(piece_sprite(look, seat, theme, size), cross(size, theme.capture))


def _draw_strokes(pen: Pen, ends: list[Point], colour: Colour, edge: Colour) -> None:
    for width, ink in ((0.24 + 2 * _EDGE, edge), (0.24, colour)):
        for x, y in ends:
            pen.line([(-x, -y), (x, y)], width, ink)


@prepared
def halo(size: int, colour: Colour) -> Image.Image:
    """A disc that shows all round a piece standing on it."""
    pen = Pen.for_cell(size + 4)
    pen.disc(_CENTRE, 1, colour)
    return pen.finish()
