from rendering.colours import WHITE
from rendering.pen import Pen


def test_a_sheet_of_many_bands_has_no_seams():
    pen = Pen((700, 701))
    pen.polygon([(0, 0), (700, 700), (0, 700)], WHITE)
    coverage = pen.finish().getchannel("A")
    assert {coverage.getpixel((y - 2, y)) for y in range(2, 700)} == {255}
    assert {coverage.getpixel((y + 2, y)) for y in range(698)} == {0}
    assert all(0 < coverage.getpixel((y, y)) < 255 for y in range(700))
