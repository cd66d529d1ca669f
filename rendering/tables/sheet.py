"""What both pictures share: a sheet that is measured in a phone's pixels, and the names on it."""

import unicodedata
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.text import Language, word
from rendering.colours import Colour, mix
from rendering.drawing.formats import encode_png
from rendering.drawing.lettering import clipped, has_every_letter, lettering, printable
from rendering.themes import CLASSIC

# A phone shows a picture about this wide, and has this many dots to each pixel.
WIDTH, _SCALE = 300, 3
TEXT_SIZE = 10.5
TEXT = CLASSIC.text
MUTED = mix(CLASSIC.text, CLASSIC.frame, 0.25)
PANEL = mix(CLASSIC.frame, CLASSIC.text, 0.1)
GOLD = CLASSIC.last_move


class Name(NamedTuple):
    """A player's name, and the number that stands for it if the font can't show it."""

    text: str
    number: int

    def can_be_drawn(self, language: Language) -> bool:
        return has_every_letter(self.worded(language))

    def worded(self, language: Language) -> str:
        return unicodedata.normalize("NFKC", word(self.text, language))


class Sheet:
    def __init__(self, height: float, language: Language) -> None:
        self._language = language
        self._picture = Image.new("RGB", (WIDTH * _SCALE, round(height * _SCALE)), CLASSIC.frame)

    def fill(self, left: float, top: float, width: float, height: float, colour: Colour) -> None:
        box = [round(each * _SCALE) for each in (left, top, left + width, top + height)]
        ImageDraw.Draw(self._picture).rectangle((box[0], box[1], box[2] - 1, box[3] - 1), colour)

    def label(self, text: str, centre: float, middle: float, room: float, colour: Colour = TEXT) -> None:
        """Centre a number or a heading, in smaller print if it needs more than `room`."""
        size, worded = round(TEXT_SIZE * _SCALE), printable(text, self._language)
        sprite = lettering(worded, size, colour, round(room * _SCALE))
        self._paste(sprite, centre * _SCALE - sprite.width / 2, middle)

    def name(self, name: Name, left: float, middle: float, room: float, colour: Colour = TEXT) -> None:
        """Write a name at full size, cut short if it needs more than `room`."""
        text = name.worded(self._language) if name.can_be_drawn(self._language) else f"#{name.number}"
        sprite = clipped(text, round(TEXT_SIZE * _SCALE), colour, round(room * _SCALE))
        self._paste(sprite, left * _SCALE, middle)

    def to_png(self) -> bytes:
        return encode_png(self._picture)

    def _paste(self, sprite: Image.Image, left_dot: float, middle: float) -> None:
        self._picture.paste(sprite, (round(left_dot), round(middle * _SCALE - sprite.height / 2)), sprite)
