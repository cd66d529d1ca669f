"""A member who deletes their data loses their name from the titles of their threads."""

from datetime import timedelta

import pytest

from tests.support import internals

HOUR = 3600


async def delete(club, member):
    await member.click((await member.slash(club.channel, "privacy delete")).response, label="Confirm")


def titles(club, *tables):
    return [table.home.name for table in tables]


async def test_only_that_members_threads_are_renamed(club):
    finished, running = await club.win(club.ann, club.bob), await club.start()
    others = await club.start(white=club.bob, black=club.cat)
    await delete(club, club.ann)
    assert titles(club, finished, running, others) == [
        "Jul-Gonu #1",
        "Jul-Gonu #2",
        "Jul-Gonu #3: Bob vs Cat",
    ]
    assert await club.env.bot.services.erased_players.stale_titles(10) == []


async def test_an_archived_thread_is_renamed_and_a_deleted_or_locked_one_stops_nothing(club):
    archived, deleted, locked = [await club.win(club.ann, club.bob) for _ in range(3)]
    internals.edit_thread(club.env, archived.home, archived=True)
    internals.edit_thread(club.env, locked.home, archived=True, locked=True)
    internals.delete_channel(club.env, deleted.home)
    await delete(club, club.ann)
    assert titles(club, archived, locked) == ["Jul-Gonu #1", "Jul-Gonu #3: Ann vs Bob"]
    assert internals.is_archived(club.env, archived.home)
    assert await club.env.bot.services.erased_players.stale_titles(10) == []


async def test_a_few_are_renamed_at_a_time_and_a_restart_loses_none(club, monkeypatch):
    monkeypatch.setattr("cogs.account.erased_players.TITLES_AT_ONCE", 1)
    monkeypatch.setattr("cogs.account.erased_players.BETWEEN_TITLES", timedelta(hours=1))
    tables = [await club.win(club.ann, club.bob) for _ in range(2)]
    await delete(club, club.ann)
    assert titles(club, *tables) == ["Jul-Gonu #1: Ann vs Bob", "Jul-Gonu #2"]
    await club.restart()
    await club.env.advance_time(HOUR)
    assert titles(club, *tables) == ["Jul-Gonu #1", "Jul-Gonu #2"]


@pytest.mark.parametrize("status", [403, 500])
async def test_a_thread_that_always_fails_is_given_up_and_holds_up_no_other(club, status):
    sound, failing = [await club.win(club.ann, club.bob) for _ in range(2)]
    club.env.inject_error("PATCH", f"/channels/{failing.home.id}", status=status, times=None)
    await delete(club, club.ann)
    await club.env.advance_time(3 * HOUR)
    assert titles(club, sound, failing) == ["Jul-Gonu #1", "Jul-Gonu #2: Ann vs Bob"]
    assert await club.env.bot.services.erased_players.stale_titles(10) == []
    assert club.sql("SELECT * FROM jobs WHERE kind = 'erased titles'") == []
