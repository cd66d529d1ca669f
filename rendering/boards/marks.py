"""Small signs on a square. Each differs from the others in shape, so none depends on its colour."""

from PIL import Image

from rendering.colours import BLACK, WHITE, Colour
from rendering.drawing.cache import prepared
from rendering.look import Look, piece_sprite
from rendering.pen import Pen, Point
from rendering.themes import Theme

_CENTRE = (0, 0)
_EDGE = 0.045


@prepared
def dot(size: int, colour: Colour) -> Image.Image:
    """Draw the dot that marks an empty place which can be moved to."""
    pen = Pen.for_cell(size)
    pen.disc(_CENTRE, 0.44, WHITE)
    pen.disc(_CENTRE, 0.36, colour)
    return pen.finish()


@prepared
def ring(size: int, colour: Colour) -> Image.Image:
    """Draw a ring that fits around a piece."""
    pen = Pen.for_cell(size)
    pen.ring(_CENTRE, 1, 0.2, colour)
    return pen.finish()


@prepared
def sights(size: int, colour: Colour) -> Image.Image:
    """Draw the crosshairs that mark a piece which can be captured."""
    pen = Pen.for_cell(size)
    for edge, ink in ((_EDGE, WHITE), (0, colour)):
        pen.ring(_CENTRE, 0.95 + edge, 0.17 + 2 * edge, ink)
        for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            pen.line([(x * 0.45, y * 0.45), (x * 0.85, y * 0.85)], 0.17 + 2 * edge, ink)
    return pen.finish()


@prepared
def cross(size: int, colour: Colour) -> Image.Image:
    """Draw the cross that marks a captured piece."""
    pen = Pen.for_cell(size)
    for edge, ink in ((_EDGE, WHITE), (0, colour)):
        for y in (0.36, -0.36):
            pen.line([(-0.36, -y), (0.36, y)], 0.24 + 2 * edge, ink)
    return pen.finish()


@prepared
def plus(size: int, colour: Colour) -> Image.Image:
    """Draw the plus sign that marks a newly placed piece."""
    pen = Pen.for_cell(size)
    pen.disc(_CENTRE, 0.9, BLACK)
    pen.disc(_CENTRE, 0.8, colour)
    for x, y in ((0.42, 0), (0, 0.42)):
        pen.line([(-x, -y), (x, y)], 0.24, BLACK)
    return pen.finish()


@prepared
def wrong(size: int, colour: Colour) -> Image.Image:
    """Draw the badge of a wrong move: a white cross on a disc."""
    return _badge(size, colour, [(-0.34, -0.34), (0.34, 0.34)], [(-0.34, 0.34), (0.34, -0.34)])


@prepared
def right(size: int, colour: Colour) -> Image.Image:
    """Draw the badge of a right move: a white tick on a disc."""
    return _badge(size, colour, [(-0.42, 0.04), (-0.12, 0.34), (0.42, -0.3)])


def _badge(size: int, colour: Colour, *strokes: list[Point]) -> Image.Image:
    pen = Pen.for_cell(size)
    pen.disc(_CENTRE, 1, WHITE)
    pen.disc(_CENTRE, 0.88, colour)
    for stroke in strokes:
        pen.line(stroke, 0.24, WHITE)
    return pen.finish()


@prepared
def captured_piece(look: Look, seat: int, theme: Theme, size: int) -> Image.Image:
    """Draw a piece that has left the board, crossed out."""
    return Image.alpha_composite(piece_sprite(look, seat, theme, size), cross(size, theme.capture))


@prepared
def halo(size: int, colour: Colour) -> Image.Image:
    """Draw a disc that is wider than a piece, and so shows as a rim around one that stands on it."""
    pen = Pen.for_cell(size + 4)
    pen.disc(_CENTRE, 1, colour)
    return pen.finish()
