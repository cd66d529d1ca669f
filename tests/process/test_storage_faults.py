"""The disk is full, the database is locked, or a match in it is damaged."""

import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.process.helpers import begin, nothing_left_to_post, steps_shown, stored_moves
from tests.standin.world import new_id
from tests.support.stored import Stored

pytestmark = pytest.mark.asyncio(loop_scope="module")


@contextmanager
def disk_full(bot):
    """No write to any file succeeds, the log included."""
    limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)


@contextmanager
def lock_held(bot):
    with closing(sqlite3.connect(bot.database, timeout=30)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("fault", [disk_full, lock_held])
async def test_the_player_hears_that_a_move_was_not_saved_and_the_bot_recovers(live, fault):
    table = await begin(live)
    with fault(live.bot):
        refused = await table.type("b1-b3").answer()
        assert "not saved" in refused.text
        assert refused.replies[0].private
        assert "c1-c3" in await table.suggestions()
    await table.type("c1-c3").answer()
    await table.reach(1)
    assert stored_moves(live, table) == ["c1-c3"]
    assert live.bot.query("PRAGMA integrity_check") == [("ok",)]


async def test_a_crowd_does_not_wait_for_a_held_lock_one_by_one(live):
    channel = live.discord.add_channel()
    with lock_held(live.bot):
        # At a second each, the last would outlast the test's patience.
        crowd = [live.discord.command(new_id(), channel, "loa computer") for _ in range(40)]
        await asyncio.gather(*(each.answer() for each in crowd))
    assert all("not saved" in each.text for each in crowd)


async def test_a_board_that_could_not_be_recorded_is_not_posted_again(live):
    table = await begin(live)
    typed = table.type("b1-b3")
    stalled = live.rest.inject(f"{typed.token}/callback", afterwards=True)
    await table.reach(1)
    with disk_full(live.bot):
        stalled.end()
        await asyncio.sleep(0.5)
    await nothing_left_to_post(live, table)
    assert steps_shown(live, table) == [0, 1]
    showing = Stored(live.bot.database).ask(lambda services: services.announcements.showing(table.match_id))
    assert showing.posts.board_id == table.board.message.id


async def test_the_computer_moves_once_the_disk_has_room_again(live):
    table = await begin(live, level=5)
    await table.play()
    with disk_full(live.bot):
        await asyncio.sleep(2)
    await table.await_computer()
    assert len(stored_moves(live, table)) == 2
