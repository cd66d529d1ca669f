"""Putting pieces and marks on a board, square by square."""

from collections.abc import Iterable
from itertools import combinations, pairwise

from PIL import Image

from bot.rules.move import Path
from bot.rules.squares import Square, offset, squares_in
from rendering import marks
from rendering.arrows import Arrow, bar, draw_arrow
from rendering.canvas import Canvas
from rendering.colours import Colour
from rendering.frame import empty_board
from rendering.layout import Layout
from rendering.look import Look, piece_sprite
from rendering.palette import palette_for
from rendering.themes import Theme


class Painter:
    """Starts with an empty board. Whatever is painted later lies on top."""

    def __init__(self, look: Look, layout: Layout, theme: Theme) -> None:
        self.canvas = Canvas(empty_board(look, layout, theme), palette_for(theme, look.inks))
        self.look = look
        self.layout = layout
        self.theme = theme
        self._size = look.surface.piece_size(layout)

    def highlight(self, squares: Iterable[Square], colour: Colour) -> None:
        for square in squares:
            self._stamp(self.look.surface.highlight(self.layout, colour), square)

    def piece(self, square: Square, seat: int) -> None:
        self._stamp(piece_sprite(self.look, seat, self.theme, self._size), square)

    def ring(self, square: Square, colour: Colour) -> None:
        self._stamp(marks.ring(self._size, colour), square)

    def dot(self, square: Square, colour: Colour) -> None:
        self._stamp(marks.dot(self._size, colour), square)

    def cross(self, square: Square) -> None:
        self._stamp(marks.cross(self._size, self.theme.capture), square)

    def captured(self, square: Square, seat: int, *, is_replaced: bool) -> None:
        """A small crossed-out piece, which moves to a corner if its captor has taken its place."""
        size = self._size * (3 if is_replaced else 4) // 5
        sprite = marks.captured_piece(self.look, seat, self.theme, size)
        self._stamp(sprite, square, in_corner=is_replaced)

    def placed(self, square: Square, colour: Colour) -> None:
        self._stamp(marks.plus(self._size // 2, colour), square, in_corner=True)

    def arrows(self, path: Path, colour: Colour, *, dotted: bool = False) -> None:
        """One arrow for each leg of the path."""
        for start, end in pairwise(path):
            # The last stops at the edge of the piece; the others show exactly where the piece turned.
            gap = self._size * (0.3 if end == path[-1] else 0.08)
            arrow = Arrow(colour, 6 + self._size // 14, gap, dotted)
            centre = self.layout.centre
            draw_arrow(self.canvas, centre(start), centre(end), self.layout.cell, arrow)

    def group(self, squares: int, colour: Colour) -> None:
        """A ring on each square and a bar between those that touch, to go under the pieces."""
        for first, second in combinations(squares_in(squares), 2):
            if max(map(abs, offset(first, second))) == 1:
                (x, y), (other_x, other_y) = self.layout.centre(first), self.layout.centre(second)
                sprite = bar((other_x - x, other_y - y), self._size * 0.36, colour)
                self.canvas.stamp(sprite, ((x + other_x) // 2, (y + other_y) // 2))
        for square in squares_in(squares):
            self._stamp(marks.halo(self._size, colour), square)

    def _stamp(self, sprite: Image.Image, square: Square, *, in_corner: bool = False) -> None:
        x, y = self.layout.centre(square)
        shift = (self._size - sprite.width) // 2 + 3 if in_corner else 0
        self.canvas.stamp(sprite, (x + shift, y - shift))
