"""Putting pieces and marks on a board, square by square."""

from collections.abc import Iterable
from itertools import combinations, pairwise

from PIL import Image

from bot.rules.move import Path
from bot.rules.squares import Square, distance, squares_between, squares_in
from rendering.boards import marks
from rendering.boards.arrows import Arrow, bar, draw_arrow
from rendering.boards.frame import empty_board
from rendering.boards.layout import Layout
from rendering.colours import Colour
from rendering.drawing.cache import prepared
from rendering.drawing.canvas import Canvas, Pixel, box_around, palette_for
from rendering.look import Look, piece_sprite
from rendering.themes import Theme


class Painter:
    """Paints pieces and marks on a board that starts empty. Whatever is painted later lies on top."""

    def __init__(self, look: Look, layout: Layout, theme: Theme) -> None:
        self.canvas = Canvas(empty_board(look, layout, theme), palette_for(theme, look.inks))
        self.look = look
        self.layout = layout
        self.theme = theme
        self._size = look.surface.piece_size(layout)
        self._painted: set[Square] = set()

    def highlight(self, squares: Iterable[Square], colour: Colour) -> None:
        for square in squares:
            self._stamp(self.look.surface.highlight(self.layout, colour), square)

    def piece(self, square: Square, seat: int) -> None:
        # A tile brings its own ground, which would wipe out whatever has been painted there.
        if square in self._painted:
            self._stamp(piece_sprite(self.look, seat, self.theme, self._size), square)
        else:
            tile = _piece_tile(self.look, self.layout, self.theme, self.look.surface.twin(square), seat)
            self.canvas.cover(tile, self.layout.centre(square))

    def ring(self, square: Square, colour: Colour) -> None:
        self._stamp(marks.ring(self._size, colour), square)

    def sights(self, square: Square, colour: Colour) -> None:
        self._stamp(marks.sights(self._size, colour), square)

    def dot(self, square: Square, colour: Colour) -> None:
        self._stamp(marks.dot(self._size, colour), square)

    def cross(self, square: Square) -> None:
        self._stamp(marks.cross(self._size, self.theme.capture), square)

    def captured(self, square: Square, seat: int) -> None:
        """Paint a small crossed-out piece on the square where it was captured."""
        self._stamp(marks.captured_piece(self.look, seat, self.theme, self._size * 4 // 5), square)

    def displaced(self, square: Square, seat: int, captor_from: Square) -> None:
        """Paint a captured piece whose captor now has its square, in a corner that the arrow leaves free."""
        sprite = marks.captured_piece(self.look, seat, self.theme, self._size * 3 // 5)
        is_from_right = self.layout.centre(captor_from)[0] > self.layout.centre(square)[0]
        self._stamp(sprite, square, corner=(-1 if is_from_right else 1, -1))

    def placed(self, square: Square, colour: Colour) -> None:
        self._stamp(marks.plus(self._size // 2, colour), square, corner=(1, -1))

    def wrong(self, square: Square) -> None:
        self._stamp(marks.wrong(self._size * 3 // 5, self.theme.capture), square, corner=(1, 1))

    def arrows(self, path: Path, colour: Colour, *, dotted: bool = False) -> None:
        """Paint one arrow for each leg of the path."""
        # A solid arrow stops at the edge of the piece that has arrived. A dotted one has none to avoid.
        last_gap = 0.25 if dotted else 0.38
        for start, end in pairwise(path):
            # Every leg but the last shows exactly where the piece turned.
            gap = self._size * (last_gap if end == path[-1] else 0.08)
            arrow = Arrow(colour, 6 + self._size // 14, gap, dotted)
            centre = self.layout.centre
            draw_arrow(self.canvas, centre(start), centre(end), self.layout.cell, arrow)
            self._painted.update((start, *squares_between(start, end), end))

    def group(self, squares: int, colour: Colour) -> None:
        """Paint a halo on each square and a bar between those that touch. Paint their pieces afterwards."""
        for first, second in combinations(squares_in(squares), 2):
            if distance(first, second) == 1:
                (x, y), (other_x, other_y) = self.layout.centre(first), self.layout.centre(second)
                sprite = bar((other_x - x, other_y - y), self._size * 0.36, colour)
                self.canvas.stamp(sprite, ((x + other_x) // 2, (y + other_y) // 2))
        for square in squares_in(squares):
            self._stamp(marks.halo(self._size, colour), square)

    def _stamp(self, sprite: Image.Image, square: Square, *, corner: Pixel = (0, 0)) -> None:
        x, y = self.layout.centre(square)
        shift = (self._size - sprite.width) // 2 + 3
        self.canvas.stamp(sprite, (x + corner[0] * shift, y + corner[1] * shift))
        self._painted.add(square)


@prepared
def _piece_tile(look: Look, layout: Layout, theme: Theme, square: Square, seat: int) -> Image.Image:
    """Draw a piece on its patch of the empty board, so that it can be pasted without blending."""
    sprite = piece_sprite(look, seat, theme, look.surface.piece_size(layout))
    ground = empty_board(look, layout, theme).crop(box_around(layout.centre(square), sprite.size))
    canvas = Canvas(ground, palette_for(theme, look.inks))
    canvas.stamp(sprite, (sprite.width // 2, sprite.height // 2))
    return canvas.picture
