"""A cross-table: a row for each player, and a column for each opponent or round."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.text import ENGLISH, Language
from rendering.colours import BLACK, WHITE, rgb
from rendering.tables.sheet import GOLD, MUTED, PANEL, TEXT, WIDTH, Name, Sheet

# A larger table must be drawn in parts, or a phone could not show it.
MOST_ROWS = MOST_COLUMNS = 16
_MARGIN, _LINE, _ROOMY_LINE = 2, 11, 17
# Cells with two marks are further apart, so that it is clear which marks belong together.
_GAP, _WIDE_GAP = 1, 3
_POINTS_WIDTH, _LEAST_NAME_WIDTH, _WIDEST_MARK = 24, 52, 22
_NARROWEST_MARK = 12


class Tone(Enum):
    WON = auto()
    DREW = auto()
    LOST = auto()
    # Something that is not a score, such as an opponent's number.
    PLAIN = auto()


# The ground and the ink. Wins are light and losses dark, so that they differ in more than hue.
_COLOURS = {
    Tone.WON: (rgb(0x78D898), BLACK),
    Tone.DREW: (rgb(0x706860), WHITE),
    Tone.LOST: (rgb(0x802828), WHITE),
    Tone.PLAIN: (PANEL, TEXT),
}


class Mark(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN


class TableRow(NamedTuple):
    """Each cell has two marks at most, or is None where a player would meet themselves."""

    name: Name
    points: str
    cells: Sequence[Sequence[Mark] | None]
    has_left: bool = False


def render_cross_table(
    title: str, columns: Sequence[str], rows: Sequence[TableRow], *, language: Language = ENGLISH
) -> bytes:
    """Draw a PNG. `title` stands before the columns' headings, and says what they are."""
    marks = max((len(cell) for row in rows for cell in row.cells if cell), default=1)
    number_width = 6.5 * len(str(rows[-1].name.number)) + 3
    grid_room = WIDTH - 2 * _MARGIN - number_width - _LEAST_NAME_WIDTH - _POINTS_WIDTH
    width = min(grid_room / len(columns), _WIDEST_MARK * marks)
    is_stacked = marks > 1 and width < _NARROWEST_MARK * marks
    gap_across = _WIDE_GAP if marks > 1 and not is_stacked else _GAP
    height, gap_down = (_LINE * marks + _WIDE_GAP, _WIDE_GAP) if is_stacked else (_ROOMY_LINE, _GAP)
    points_left = WIDTH - _MARGIN - _POINTS_WIDTH
    grid_left, name_left = points_left - width * len(columns), _MARGIN + number_width

    sheet = Sheet(_ROOMY_LINE + height * len(rows) + _MARGIN, language)
    sheet.label(title, grid_left - _LEAST_NAME_WIDTH / 2, _ROOMY_LINE / 2, _LEAST_NAME_WIDTH, MUTED)
    for column, heading in enumerate(columns):
        sheet.label(heading, grid_left + (column + 0.5) * width, _ROOMY_LINE / 2, width - _GAP, MUTED)
    for index, row in enumerate(rows):
        top = _ROOMY_LINE + index * height
        middle = top + (height - gap_down) / 2
        sheet.label(str(row.name.number), _MARGIN + number_width / 2 - 1, middle, number_width, MUTED)
        sheet.name(row.name, name_left, middle, grid_left - name_left - _GAP, MUTED if row.has_left else TEXT)
        sheet.label(row.points, points_left + _POINTS_WIDTH / 2, middle, _POINTS_WIDTH, GOLD)
        for column, cell in enumerate(row.cells):
            if cell is not None:
                box = (grid_left + column * width, top, width - gap_across, height - gap_down)
                _draw_cell(sheet, cell, box, marks, is_stacked=is_stacked)
    return sheet.to_png()


def _draw_cell(
    sheet: Sheet, cell: Sequence[Mark], box: tuple[float, float, float, float], most: int, *, is_stacked: bool
) -> None:
    sheet.fill(*box, PANEL)
    left, top, width, height = box
    width, height = (width, height / most) if is_stacked else (width / most, height)
    for index, mark in enumerate(cell):
        x, y = (left, top + index * height) if is_stacked else (left + index * width, top)
        ground, ink = _COLOURS[mark.tone]
        sheet.fill(x, y, width, height, ground)
        sheet.label(mark.text, x + width / 2, y + height / 2, width + _GAP, ink)
