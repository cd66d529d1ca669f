"""Dates in each language."""

from datetime import date

import pytest

from bot.puzzles import all_puzzles
from bot.puzzles.wording import heading
from bot.text import word
from tests.support.languages import read_language


@pytest.mark.parametrize(
    ("code", "shown"), [("en", "1 Jan 2026"), ("es", "1 ene 2026"), ("ko", "2026년 1월 1일")]
)
def test_the_daily_puzzle_is_dated_in_the_readers_language(code, shown):
    puzzle = next(iter(all_puzzles()))
    assert shown in word(heading(puzzle, date(2026, 1, 1)), read_language(code))
