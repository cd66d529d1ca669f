"""One server's trouble is nobody else's."""

import math

import pytest

from tests.process.bad_days import (
    HEARTBEAT,
    TURN,
    assert_still_playing,
    begin_all,
    expect_loss_on_time,
    move_now,
    under_way,
)
from tests.standin.table import Table
from tests.standin.world import RefusalError

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def expect_computer_reply(stage, table):
    await move_now(table, "b1-b3")
    await stage.time.until(lambda: table.board.step == 2, 5)


@pytest.mark.parametrize("refusal", [None, RefusalError(429, retry_after=25)], ids=["hung", "429"])
async def test_stuck_edits_of_old_boards_turn_no_move_away(sharded, refusal):
    tables = await begin_all([Table(sharded, "julgonu") for _ in range(10)])
    for table in tables:
        sharded.rest.inject(
            f"PATCH /channels/{table.home.id}/messages", refusal, times=math.inf, with_tokens=True
        )
    for move in ("a1-a2", "a4-a3", "b1-b2"):
        for table in tables:
            await move_now(table, move)
    await sharded.time.until(lambda: any(fault.hits for fault in sharded.rest.faults), 5)

    healthy = await Table(sharded, server_id=sharded.discord.add_server(), level=1).begin()
    await expect_computer_reply(sharded, healthy)


async def test_hung_posts_in_one_server_hold_up_no_board_in_another(sharded):
    # These are more threads than one server can have at once.
    sharded.rest.limits.enforced = False
    tables = await begin_all([Table(sharded, "julgonu", level=1) for _ in range(64)])
    healthy = await Table(sharded, server_id=sharded.discord.add_server(), level=1).begin()
    homes = "|".join(str(table.home.id) for table in tables)
    hang = sharded.rest.hang(f"/channels/({homes})/messages", with_tokens=True)
    for table in tables:
        await move_now(table, "a1-a2")
    await sharded.time.advance(2)
    assert hang.hits
    await expect_computer_reply(sharded, healthy)

    hang.end()
    await sharded.time.until(lambda: all(table.board.step == 2 for table in tables), 300)


async def test_many_deadlines_at_once_stay_under_the_global_limit(sharded):
    servers = [sharded.discord.add_server() for _ in range(3)]
    tables = await begin_all([Table(sharded, "julgonu", 0, server, clock="2m") for server in servers * 10])
    await sharded.time.advance(TURN - 30)
    # One jump, so that all the deadlines pass together.
    await sharded.time.leap(30)
    await sharded.time.until(lambda: all(table.board.is_last for table in tables), TURN + HEARTBEAT)
    await sharded.time.advance(5)
    assert sharded.rest.statuses("").count(429) == 0


async def test_a_channels_second_match_in_five_minutes_gets_a_thread_too(sharded):
    first, second = Table(sharded), Table(sharded)
    second.channel = first.channel
    homes = [(await table.begin()).home for table in (first, second)]
    assert [home.parent for home in homes] == [first.channel, first.channel]


async def test_a_shard_that_is_down_stops_only_its_own_clocks(sharded):
    gateway = sharded.discord.gateway
    up, down = sharded.discord.add_server(shard=0), sharded.discord.add_server(shard=1)
    running, stopped = await under_way(sharded, up), await under_way(sharded, down)
    against_computer = await Table(sharded, server_id=up, level=1).begin()
    gateway.take_down(1)
    await sharded.time.advance(10)
    await expect_computer_reply(sharded, against_computer)
    await expect_loss_on_time(sharded, running, "White", within=TURN + HEARTBEAT)

    await sharded.time.advance(TURN)
    gateway.bring_up(1)
    await sharded.time.until(lambda: gateway.is_connected(1), 60)
    await sharded.time.advance(TURN - 30)
    assert_still_playing(stopped)
    await move_now(stopped, "c1-c4")
