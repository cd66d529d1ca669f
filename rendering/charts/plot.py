"""What both charts share: a dark sheet, a plotting area, and labels large enough for a phone."""

from collections.abc import Sequence
from itertools import count

from PIL import Image

from bot.text import Language
from rendering.colours import Colour, mix
from rendering.drawing.formats import encode_png
from rendering.drawing.lettering import lettering, printable
from rendering.pen import Pen, Point
from rendering.themes import CLASSIC

WIDTH, HEIGHT = 700, 440
TOP, BOTTOM, RIGHT = 76, 384, 668
LABEL_SIZE = 26
_TITLE_ROOM = 320
MUTED = mix(CLASSIC.text, CLASSIC.frame, 0.25)
GRID = mix(CLASSIC.frame, CLASSIC.text, 0.16)


class Plot:
    """A chart that is being drawn.

    Shapes are drawn with `pen`, in pixels, and labels go on top at the end.
    """

    def __init__(self, title: str, left: int, x_range: Point, y_range: Point, language: Language) -> None:
        self._language = language
        self.left = left
        self.pen = Pen((WIDTH, HEIGHT), oversampling=2)
        self._x_range = x_range
        self._y_range = y_range
        self._labels: list[tuple[Image.Image, tuple[int, int]]] = []
        self.label(title, (WIDTH - RIGHT, TOP / 2), align=0, size=34, colour=CLASSIC.text, room=_TITLE_ROOM)

    def x(self, value: float) -> float:
        low, high = self._x_range
        return self.left + (RIGHT - self.left) * ((value - low) / (high - low) if high > low else 0.5)

    def y(self, value: float) -> float:
        low, high = self._y_range
        return BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low)

    def label(
        self,
        text: str,
        at: Point,
        *,
        align: float = 0.5,
        size: int = LABEL_SIZE,
        colour: Colour = MUTED,
        room: int = WIDTH // 2 - 60,
    ) -> None:
        """Add a label at most `room` wide. `align` is the share of it that lies to the left of `at`."""
        sprite = lettering(printable(text, self._language), size, colour, room)
        left = min(max(round(at[0] - sprite.width * align), 0), WIDTH - sprite.width)
        self._labels.append((sprite, (left, round(at[1] - sprite.height / 2))))

    def label_below(self, text: str, value: float, *, align: float = 0.5) -> None:
        self.label(text, (self.x(value), BOTTOM + 28), align=align)

    def to_png(self) -> bytes:
        picture = Image.new("RGB", (WIDTH, HEIGHT), CLASSIC.frame)
        for sprite, corner in [(self.pen.finish(), (0, 0)), *self._labels]:
            picture.paste(sprite, corner, sprite)
        return encode_png(picture)


def round_step(span: float, most_steps: int) -> int:
    """Return the smallest step out of 1, 2, 5, 10, 20, 50 … that covers `span` in `most_steps` steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most_steps >= span))


def thinned(points: Sequence[Point], column_width: int = 3) -> list[Point]:
    """Drop the points that can't be seen. Each narrow column keeps its first, highest, lowest and last."""
    columns: dict[int, list[int]] = {}
    for index, (x, _) in enumerate(points):
        columns.setdefault(int(x // column_width), []).append(index)
    kept: set[int] = set()
    for column in columns.values():
        by_height = sorted(column, key=lambda index: points[index][1])
        kept |= {column[0], by_height[0], by_height[-1], column[-1]}
    return [points[index] for index in sorted(kept)]
