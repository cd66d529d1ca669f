"""Sentences under a board. A phone shows them beside the buttons, when the message's text is out of view."""

from PIL import Image

from bot.text import Language, plain
from rendering.boards import marks
from rendering.boards.layout import Layout
from rendering.colours import mix
from rendering.drawing.canvas import Canvas
from rendering.drawing.lettering import has_every_letter, paragraph
from rendering.themes import Theme

_PRINT_SIZE = 31
_SIGN_SIZE = 40
_GAP = 10
_SIDE_MARGIN = 20
_MOST_LINES = 4  # of one paragraph


def with_caption(board: Canvas, caption: str, layout: Layout, theme: Theme, language: Language) -> Canvas:
    """Return the picture with a band below it, which has a paragraph for each line of the caption."""
    signs = _signs(theme)
    rows = []
    for line in _worded(caption, language, "".join(signs)).splitlines():
        sign = signs.get(line[:1])
        left = _SIDE_MARGIN + (_SIGN_SIZE + _GAP if sign else 0)
        text, room = line[1:] if sign else line, layout.width - left - _SIDE_MARGIN
        rows.append((sign, left, paragraph(text, _PRINT_SIZE, theme.text, room, _MOST_LINES)))

    top = layout.height + _GAP
    size = layout.width, top + sum(words.height + _GAP for *_, words in rows)
    canvas = Canvas(board.palette.blank(size, mix(theme.frame, theme.text, 1 / 8)), board.palette)
    canvas.picture.paste(board.picture)
    for sign, left, words in rows:
        if sign:
            canvas.stamp_from_left(sign, _SIDE_MARGIN, top + _SIGN_SIZE // 2 + 2)
        canvas.stamp_from_left(words, left, top + words.height // 2)
        top += words.height + _GAP
    return canvas


def _signs(theme: Theme) -> dict[str, Image.Image]:
    """Return what is drawn for an emoji that begins a line, since the fonts have none."""
    wrong = marks.wrong(_SIGN_SIZE, theme.capture)
    right, hint = marks.right(_SIGN_SIZE, theme.victory), marks.ring(_SIGN_SIZE, theme.hint)
    return {"✅": right, "❌": wrong, "🚫": wrong, "💡": hint}


def _worded(caption: str, language: Language, signs: str) -> str:
    """Word a caption without markup. It stays in English if the font lacks a letter of its translation."""
    worded, english = (text.replace("→", "-") for text in (plain(caption, language), plain(caption)))
    letters = "".join(sorted(set(worded) - {"\n", *signs}))
    return worded if letters.isascii() or has_every_letter(letters) else english
