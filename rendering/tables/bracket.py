"""A knockout's bracket: a column of ties for each round, joined to the tie that their winners go on to."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.text import ENGLISH, Language
from rendering.tables.sheet import GOLD, MUTED, PANEL, TEXT, WIDTH, Name, Sheet

# A larger bracket must be drawn in parts, or a phone could not show it.
MOST_ROUNDS = 4
_MARGIN, _HEADING, _LINE, _BETWEEN_TIES, _BETWEEN_ROUNDS = 2, 18, 15, 6, 6
_SCORE_WIDTH, _STROKE = 13, 0.7


class Contender(NamedTuple):
    name: Name
    score: str = ""
    goes_through: bool = False


class BracketRound(NamedTuple):
    """It has half as many ties as the round before. A tie lists those of its players who are known."""

    title: str
    ties: Sequence[Sequence[Contender]]


def render_bracket(rounds: Sequence[BracketRound], *, language: Language = ENGLISH) -> bytes:
    """Draw a PNG. Whoever goes through has a gold name, and a bar beside it."""
    height = len(rounds[0].ties) * (2 * _LINE + _BETWEEN_TIES)
    stride = (WIDTH - 2 * _MARGIN + _BETWEEN_ROUNDS) / len(rounds)
    width = stride - _BETWEEN_ROUNDS
    sheet = Sheet(_HEADING + height, language)
    for column, (title, ties) in enumerate(rounds):
        left, spacing = _MARGIN + column * stride, height / len(ties)
        sheet.label(title, left + width / 2, _HEADING / 2, width, MUTED)
        for index, tie in enumerate(ties):
            middle = _HEADING + (index + 0.5) * spacing
            if column:
                _join(sheet, left, middle, spacing / 4)
            _draw_tie(sheet, tie, left, middle, width)
    return sheet.to_png()


def _join(sheet: Sheet, left: float, middle: float, reach: float) -> None:
    """Draw the lines into a tie from the two before it, which are `reach` above and below."""
    half = _BETWEEN_ROUNDS / 2
    sheet.fill(left - half, middle - reach, _STROKE, 2 * reach + _STROKE, MUTED)
    sheet.fill(left - half, middle, half, _STROKE, MUTED)
    for end in (middle - reach, middle + reach):
        sheet.fill(left - 2 * half, end, half, _STROKE, MUTED)


def _draw_tie(sheet: Sheet, tie: Sequence[Contender], left: float, middle: float, width: float) -> None:
    sheet.fill(left, middle - _LINE, width, 2 * _LINE, PANEL)
    for index, player in enumerate(tie):
        top = middle + (index - 1) * _LINE
        colour = GOLD if player.goes_through else TEXT
        score_width = _SCORE_WIDTH * (len(player.score) + 1) / 3 if player.score else 0
        if player.goes_through:
            sheet.fill(left, top + 1, 1.5, _LINE - 2, GOLD)
        sheet.name(player.name, left + 3, top + _LINE / 2, width - score_width - 4, colour)
        if player.score:
            sheet.label(player.score, left + width - score_width / 2 - 1, top + _LINE / 2, _LINE, colour)
