"""A choice that is made while the old one is being read is not overwritten in the cache."""

from dataclasses import replace
from functools import partial

import pytest


@pytest.fixture
def during_the_next_read(services, monkeypatch):
    reader = services.database.reader
    read = reader.first

    def during_the_next_read(change):
        async def slow_read(*arguments):
            row = await read(*arguments)
            monkeypatch.setattr(reader, "first", read)
            await change()
            return row

        monkeypatch.setattr(reader, "first", slow_read)

    return during_the_next_read


async def test_preferences(services, during_the_next_read):
    people = services.people
    during_the_next_read(lambda: people.change_preferences(1, partial(replace, text_board=True)))
    assert [(await people.preferences(1)).text_board for _ in range(2)] == [True, True]


async def test_a_language(services, during_the_next_read):
    members = services.languages.members
    during_the_next_read(lambda: members.choose(1, "ko"))
    assert [(await members.get(1)).code for _ in range(2)] == ["ko", "ko"]
