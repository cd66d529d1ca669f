"""Words as pictures. ASCII is set in Pillow's built-in font, and all else in the one in `rendering/fonts`."""

from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import cast

from PIL import Image, ImageDraw, ImageFont

from bot.text import Language, word
from rendering.colours import Colour
from rendering.drawing.cache import prepared

_OVERSAMPLING = 3
FONT_FILE = Path(__file__).parent.parent / "fonts" / "NotoSansKR-subset.otf"


def printable(text: str, language: Language) -> str:
    """Word a message for a picture. It stays in English if the font lacks any letter of its translation."""
    worded = word(text, language)
    return worded if worded.isascii() or has_every_letter(worded) else str(text)


@prepared
def lettering(text: str, size: int, colour: Colour, room: int | None = None) -> Image.Image:
    """Draw one line of text, in smaller print if it would be wider than `room`.

    The height depends on the size alone, so lines that are centred alike share a baseline.
    """
    font = _font_for(text, size)
    width = _width(text, font)
    if room is not None and width > room * _OVERSAMPLING and size > 1:
        return lettering(text, max(1, size * _OVERSAMPLING * room // width), colour, room)
    return _drawn([text], font, colour)


def clipped(text: str, size: int, colour: Colour, room: int) -> Image.Image:
    """Draw one line of text, cut short if it would be wider than `room`. It is not cached."""
    font = _font_for(text, size)
    shorter = (f"{text[:length].rstrip()}.." for length in range(len(text) - 1, 0, -1))
    fitting = (each for each in (text, *shorter) if _width(each, font) <= room * _OVERSAMPLING)
    return _drawn([next(fitting, "")], font, colour)


def paragraph(text: str, size: int, colour: Colour, room: int, most_lines: int) -> Image.Image:
    """Draw text in lines that fit `room`, and cut it short after `most_lines`.

    It is not cached: sentences seldom repeat, and would push the boards' parts out.
    """
    font = _font_for(text, size)
    lines: list[str] = []
    for each in text.split():
        if lines and _width(f"{lines[-1]} {each}", font) <= room * _OVERSAMPLING:
            lines[-1] += f" {each}"
        else:
            lines.append(each)
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [f"{lines[most_lines - 1].rpartition(' ')[0]} ..."]
    return _drawn(lines or [""], font, colour)


def _font_for(text: str, size: int) -> ImageFont.FreeTypeFont:
    # A font of its own each time, because FreeType's faces must not be shared between threads.
    large = size * _OVERSAMPLING
    return (
        cast(ImageFont.FreeTypeFont, ImageFont.load_default(large))
        if text.isascii()
        else _shipped_font(large)
    )


def _stroke(font: ImageFont.FreeTypeFont) -> int:
    # The fonts have one light weight. A stroke makes it bold enough to survive shrinking on a phone.
    return max(1, round(font.size / 50))


def _width(text: str, font: ImageFont.FreeTypeFont) -> int:
    return ceil(font.getlength(text)) + 4 * _stroke(font)


def _drawn(lines: list[str], font: ImageFont.FreeTypeFont, colour: Colour) -> Image.Image:
    stroke, height = _stroke(font), round(font.size * 1.3)
    sheet = Image.new("L", (max(_width(line, font) for line in lines), height * len(lines)))
    for number, line in enumerate(lines):
        start = 2 * stroke, number * height + font.size
        ImageDraw.Draw(sheet).text(start, line, 255, font, anchor="ls", stroke_width=stroke)
    coverage = sheet.reduce(_OVERSAMPLING)
    picture = Image.new("RGBA", coverage.size, colour)
    picture.putalpha(coverage)
    return picture


def _shipped_font(size: int) -> ImageFont.FreeTypeFont:
    # The other layout engine needs a library that not every host has.
    return ImageFont.truetype(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def has_every_letter(text: str) -> bool:
    # The font is cut so that a character which it lacks has no width.
    font = _shipped_font(20)
    return all(font.getlength(character) for character in text)
