"""Words as pictures, in Pillow's built-in font, which covers ASCII only."""

from math import ceil

from PIL import Image, ImageDraw, ImageFont

from rendering.cache import prepared
from rendering.colours import Colour

_OVERSAMPLING = 3


@prepared
def lettering(text: str, size: int, colour: Colour) -> Image.Image:
    """One line of text. The height depends on `size` alone, so lines centred alike share a baseline."""
    large = size * _OVERSAMPLING
    # A font of its own each time, because FreeType's faces must not be shared between threads.
    font = ImageFont.load_default(large)
    # The font has one light weight. A stroke makes it bold enough to survive shrinking on a phone.
    stroke = max(1, round(large / 50))
    sheet = Image.new("L", (ceil(font.getlength(text)) + 4 * stroke, round(large * 1.3)))
    ImageDraw.Draw(sheet).text((2 * stroke, large), text, 255, font, anchor="ls", stroke_width=stroke)
    coverage = sheet.reduce(_OVERSAMPLING)
    picture = Image.new("RGBA", coverage.size, colour)
    picture.putalpha(coverage)
    return picture
