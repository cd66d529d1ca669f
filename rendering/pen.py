"""Smooth shapes. Pillow draws hard edges, so a pen draws large and then shrinks the result."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from rendering.colours import Colour, Translucent

Point = tuple[float, float]
Ink = Colour | Translucent


class Pen:
    """Draws on a clear sheet. Ink replaces what is under it, so translucent shapes go first."""

    def __init__(
        self, size: tuple[int, int], *, origin: Point = (0, 0), unit: float = 1, oversampling: int = 4
    ) -> None:
        """`origin` is the pixel at (0, 0), and `unit` the number of pixels in a length of 1."""
        self._oversampling = oversampling
        self._origin = origin
        self._unit = unit
        # Premultiplied from the start, which spares two conversions of the large sheet.
        self._sheet = Image.new("RGBa", (size[0] * oversampling, size[1] * oversampling))
        self._draw = ImageDraw.Draw(self._sheet)

    @classmethod
    def for_cell(cls, size: int) -> "Pen":
        """A square sheet that runs from -1 to 1 both ways, with y pointing down."""
        return cls((size, size), origin=(size / 2, size / 2), unit=size / 2)

    def disc(self, centre: Point, radius: float, ink: Ink) -> None:
        self.oval(centre, radius, radius, ink)

    def oval(self, centre: Point, across: float, down: float, ink: Ink) -> None:
        self._draw.ellipse(self._box(centre, across, down), _premultiplied(ink))

    def ring(self, centre: Point, radius: float, width: float, ink: Ink) -> None:
        """A band that reaches inwards from `radius`."""
        box = self._box(centre, radius, radius)
        self._draw.ellipse(box, outline=_premultiplied(ink), width=self._length(width))

    def polygon(self, points: Sequence[Point], ink: Ink) -> None:
        self._draw.polygon([self._pixel(point) for point in points], _premultiplied(ink))

    def line(self, points: Sequence[Point], width: float, ink: Ink) -> None:
        """A line with round ends and corners."""
        self._draw.line([self._pixel(point) for point in points], _premultiplied(ink), self._length(width))
        for point in points:
            self.disc(point, width / 2, ink)

    def outline(self, points: Sequence[Point], reach: float, ink: Ink) -> None:
        """A polygon grown by `reach` on every side."""
        self.polygon(points, ink)
        self.line([*points, points[0]], 2 * reach, ink)

    def finish(self) -> Image.Image:
        return self._sheet.reduce(self._oversampling).convert("RGBA")

    def _pixel(self, point: Point) -> Point:
        return (
            (self._origin[0] + point[0] * self._unit) * self._oversampling,
            (self._origin[1] + point[1] * self._unit) * self._oversampling,
        )

    def _length(self, length: float) -> int:
        return max(1, round(length * self._unit * self._oversampling))

    def _box(self, centre: Point, across: float, down: float) -> tuple[int, int, int, int]:
        left, top = self._pixel((centre[0] - across, centre[1] - down))
        right, bottom = self._pixel((centre[0] + across, centre[1] + down))
        return round(left), round(top), round(right) - 1, round(bottom) - 1


def rounded(corners: Sequence[Point]) -> list[Point]:
    """A closed shape with its corners cut until they are curves. A corner given twice stays sharp."""
    points = list(corners)
    for _ in range(3):
        points = [
            (x + (next_x - x) * share, y + (next_y - y) * share)
            for (x, y), (next_x, next_y) in zip(points, points[1:] + points[:1], strict=True)
            for share in (0.25, 0.75)
        ]
    return points


def _premultiplied(ink: Ink) -> Translucent:
    alpha = ink[3] if len(ink) == 4 else 255
    return ink[0] * alpha // 255, ink[1] * alpha // 255, ink[2] * alpha // 255, alpha
