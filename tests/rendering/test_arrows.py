import pytest
from PIL import Image

from rendering.boards.arrows import Arrow, draw_arrow
from rendering.drawing.canvas import Canvas, palette_for
from rendering.themes import CLASSIC
from tests.rendering.pixels import is_near

CELL, MIDDLE = 78, 280
STRAIGHT = [(x * n, y * n) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y for n in (1, 3)]


@pytest.mark.parametrize(("across", "down"), [*STRAIGHT, (1, 2), (-2, 1)])
def test_an_arrow_runs_unbroken_to_its_tip_and_no_further(across, down):
    palette = palette_for(CLASSIC)
    canvas = Canvas(palette.fit(Image.new("RGB", (2 * MIDDLE, 2 * MIDDLE), CLASSIC.plain)), palette)
    way = complex(across, down) * CELL
    end = (MIDDLE + across * CELL, MIDDLE + down * CELL)
    draw_arrow(canvas, (MIDDLE, MIDDLE), end, CELL, Arrow(CLASSIC.hint, width=11, gap=30))
    picture, tip = canvas.picture.convert("RGB"), round(abs(way)) - 30

    def is_inked(along, aside=0):
        point = complex(along, aside) * way / abs(way)
        return is_near(
            picture.getpixel((MIDDLE + round(point.real), MIDDLE + round(point.imag))), CLASSIC.hint
        )

    assert all(is_inked(along) for along in range(tip - 3))
    assert not is_inked(tip + 5)
    assert all(is_inked(tip - 20, aside) and not is_inked(10, aside) for aside in (-9, 9))
