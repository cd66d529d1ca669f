"""A picture in a fixed palette, on which smooth, translucent sprites can still be laid.

One byte a pixel is what makes a PNG quick and small. Edges stay smooth because the palette
holds the blends between its main colours as well as the colours themselves.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from PIL import Image

from rendering.colours import BLACK, WHITE, Colour, mix
from rendering.themes import SHADOW, TINT, Theme

# No colour takes the last index, so a GIF frame can use it for "unchanged".
SPARE_INDEX = 255

Pixel = tuple[int, int]
Box = tuple[int, int, int, int]


class Palette:
    def __init__(self, exact: Iterable[Colour], inks: Iterable[Colour]) -> None:
        """Build a palette with every `exact` colour, and fill its other places with blends of two `inks`."""
        colours = dict.fromkeys(map(_snap, exact))
        blends = [mix(a, b, step / 8) for a, b in combinations(inks, 2) for step in range(1, 8)]
        colours |= dict.fromkeys(map(_snap, _spread(blends, SPARE_INDEX - len(colours))))
        self.channels = bytes(channel for colour in colours for channel in colour)
        self._reference = Image.new("P", (1, 1))
        self._reference.putpalette(self.channels)
        # Pillow sets up its lookup table on first use. Do that before threads share it.
        self.fit(Image.new("RGB", (1, 1)))

    def index(self, colour: Colour) -> int:
        """Return the index of the nearest colour in this palette."""
        return self.fit(Image.new("RGB", (1, 1), colour)).tobytes()[0]

    def blank(self, size: tuple[int, int], colour: Colour) -> Image.Image:
        picture = Image.new("P", size, self.index(colour))
        picture.putpalette(self.channels)
        return picture

    def fit(self, picture: Image.Image) -> Image.Image:
        """Convert an RGB picture to the nearest colours of this palette."""
        return picture.quantize(palette=self._reference, dither=Image.Dither.NONE)


# Each holds half a megabyte of lookup table.
@lru_cache(maxsize=8)
def palette_for(theme: Theme, own_inks: tuple[Colour, ...] = ()) -> Palette:
    """Return the palette for a theme, with room for the colours that a look brings along."""
    grounds = [theme.light_square, theme.dark_square, theme.plain]
    tints = [theme.last_move, theme.choice, theme.hint]
    tinted = [mix(ground, tint, TINT) for ground in grounds for tint in tints]
    shaded = [mix(ground, BLACK, SHADOW) for ground in grounds + tinted]
    marks = [*tints, theme.capture, theme.victory]
    inks = [theme.frame, theme.text, theme.line, theme.white, theme.black, BLACK, *grounds, *marks, *own_inks]
    # Pieces are shaded in fine steps, where a near miss would show as a band.
    shading = [mix(theme.white, theme.black, step / 48) for step in range(48)]
    return Palette([*inks, WHITE, *tinted, *shaded, *shading], inks)


def _spread(colours: list[Colour], count: int) -> list[Colour]:
    """Choose at most `count` colours so that each of `colours` is close to one of them."""
    strip = Image.frombytes("RGB", (len(colours), 1), bytes(c for colour in colours for c in colour))
    channels = strip.quantize(count, Image.Quantize.MAXCOVERAGE).getpalette() or []
    return list(zip(channels[0::3], channels[1::3], channels[2::3], strict=True))[:count]


def _snap(colour: Colour) -> Colour:
    # Pillow looks colours up by their top six bits. On that grid each one maps back to itself,
    # so redrawing a patch of the board leaves no seam.
    return colour[0] & ~3, colour[1] & ~3, colour[2] & ~3


class Canvas:
    def __init__(self, background: Image.Image, palette: Palette) -> None:
        self.picture = background.copy()
        self.palette = palette

    def fill(self, box: Box, colour: Colour) -> None:
        self.picture.paste(self.palette.index(colour), box)

    def stamp(self, sprite: Image.Image, centre: Pixel) -> None:
        """Blend an RGBA sprite into the picture.

        Only the patch under it is converted from the palette and back.
        """
        box = box_around(centre, sprite.size)
        patch = self.picture.crop(box).convert("RGB")
        patch.paste(sprite, mask=sprite)
        self.picture.paste(self.palette.fit(patch), box)

    def cover(self, tile: Image.Image, centre: Pixel) -> None:
        """Replace a patch with a picture in the same palette, which is many times quicker than blending."""
        self.picture.paste(tile, box_around(centre, tile.size))

    def stamp_from_left(self, sprite: Image.Image, left: int, middle: int) -> int:
        """Stamp a sprite that starts at `left`, and return where it ends."""
        self.stamp(sprite, (left + sprite.width // 2, middle))
        return left + sprite.width


def box_around(centre: Pixel, size: tuple[int, int]) -> Box:
    left, top = centre[0] - size[0] // 2, centre[1] - size[1] // 2
    return left, top, left + size[0], top + size[1]
