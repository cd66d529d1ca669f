"""The pictures of standings say what the results are, in parts that a phone can show."""

import io
import random
from dataclasses import replace
from functools import partial

import pytest
from PIL import Image

from bot.text import ENGLISH
from bot.tournaments.model import Outcome
from cogs.framework.post import MAX_ALT_TEXT
from cogs.tournaments import drawn_tables
from cogs.tournaments.drawn_tables import drawn_page
from tests.bot.tournaments.fields import advance, begin, decide, play_out, table


@pytest.fixture
def drawn(monkeypatch):
    """The rows or rounds of each picture, which is still drawn."""
    calls = []

    def spy(real, *arguments, **options):
        calls.append(arguments[-1])
        return real(*arguments, **options)

    for name in ("render_cross_table", "render_bracket"):
        monkeypatch.setattr(drawn_tables, name, partial(spy, getattr(drawn_tables, name)))
    return calls


def value(text):
    return int(text.removesuffix("½") or 0) + 0.5 * text.endswith("½")


def named(event, first):
    return replace(event, entrants=(event.entrants[0]._replace(name=first), *event.entrants[1:]))


@pytest.mark.parametrize(
    ("kind", "game", "size", "marks"),
    [
        ("round-robin", "julgonu", 16, 1),
        ("round-robin", "foxhounds", 5, 2),
        ("double-round-robin", "julgonu", 16, 2),
        ("double-round-robin", "foxhounds", 5, 2),
    ],
)
async def test_a_rows_marks_add_up_to_its_score(drawn, kind, game, size, marks):
    event, _ = play_out(begin(kind, size, game), random.Random(1))
    page = await drawn_page(table(event), ENGLISH)
    (rows,), (upload,) = drawn, page.uploads
    assert (page.total, len(rows)) == (1, size)
    for index, row in enumerate(rows):
        assert [cell and len(cell) for cell in row.cells] == [
            None if column == index else marks for column in range(size)
        ]
        scored = [mark.text for cell in row.cells for mark in cell or () if mark.text != "–"]
        assert sum(map(value, scored)) == value(row.points)
    width, height = Image.open(io.BytesIO(upload.data)).size
    assert height < 1.5 * width
    assert "beat" in upload.alt_text
    assert len(upload.alt_text) <= MAX_ALT_TEXT


async def test_a_swiss_shows_each_rounds_opponent_and_score(drawn):
    event = decide(advance(begin("swiss", 5)), lambda _: Outcome.WHITE)
    await drawn_page(table(event), ENGLISH)
    first_round = {row.name.number: [mark.text for mark in row.cells[0]] for row in drawn[0]}
    assert ["–", "1"] in first_round.values()
    for row, (opponent, points) in first_round.items():
        assert opponent == "–" or first_round[int(opponent)] == [str(row), str(1 - int(points))]


@pytest.mark.parametrize(("kind", "size", "parts"), [("swiss", 17, 2), ("round-robin", 17, 4)])
async def test_a_large_table_comes_in_parts(drawn, kind, size, parts):
    ranked = table(advance(begin(kind, size)))
    pages = [await drawn_page(ranked, ENGLISH, number) for number in range(parts + 1)]
    assert [page.number for page in pages] == [*range(parts), parts - 1]
    assert {row.name.number for rows in drawn for row in rows} == set(range(1, size + 1))


async def test_a_large_bracket_has_every_entrant_and_the_final_first(drawn):
    event, _ = play_out(begin("knockout", 40), random.Random(1))
    pages = [await drawn_page(table(event), ENGLISH, number) for number in range(5)]
    assert pages[0].total == 5
    (final,) = drawn[0][-1].ties
    assert [player.name.number for player in final if player.goes_through] == list(event.winners)
    seeds = [player.name.number for rounds in drawn[1:] for tie in rounds[0].ties for player in tie]
    assert sorted(seeds) == list(range(1, 41))


@pytest.mark.parametrize("kind", ["round-robin", "knockout"])
async def test_a_name_that_the_font_lacks_is_drawn_as_its_number(kind):
    event = advance(begin(kind, 4))
    lacking, number, korean = [
        await drawn_page(table(named(event, name)), ENGLISH) for name in ("山田", "#1", "민준")
    ]
    assert lacking.uploads[0].data == number.uploads[0].data != korean.uploads[0].data
    assert ("`#1` 山田" if kind == "knockout" else "**1.** 山田") in lacking.text
    assert "山田" in lacking.uploads[0].alt_text
