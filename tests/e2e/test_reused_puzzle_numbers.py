"""A restored backup hands out an attempt's number again, while its old board is still on a screen."""

import pytest

from bot.storage.migrate import RESTORED_FACT
from tests.support.club import private


def untouched(club):
    return [each.id for each in club.stored.attempts() if each.state == "open" and not each.hinted]


@pytest.mark.parametrize("label", ["Hint", "Solution"])
async def test_an_old_board_does_not_reach_the_new_puzzle_with_its_number(club, label):
    old = (await club.ann.slash(club.channel, "foxhounds puzzle")).response
    for table in ("puzzle_attempts", "puzzles_seen", "sqlite_sequence"):
        club.sql(f"DELETE FROM {table}")
    club.sql("INSERT INTO facts VALUES (?, 'yes')", RESTORED_FACT)
    await club.restart(down_for=60)
    await club.env.advance_time(60)
    new = (await club.ann.slash(club.channel, "julgonu puzzle")).response
    refused = await club.ann.click(old, label=label)
    assert untouched(club) == [1]
    assert "closed" in private(refused)
    await club.ann.click(new, label=label)
    assert untouched(club) == []
