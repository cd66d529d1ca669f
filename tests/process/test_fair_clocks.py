"""A clock runs only while its player could have seen the board and moved, and then it does run."""

import sqlite3
from contextlib import closing

import pytest

from tests.process.bad_days import (
    DAY,
    HEARTBEAT,
    HOUR,
    MINUTE,
    TURN,
    assert_still_playing,
    expect_loss_on_time,
    move_now,
    seconds_left_as_shown,
    under_way,
)
from tests.standin.clock import CLOCK
from tests.standin.table import Table

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def expect_a_whole_turn_for_black(stage, table):
    """The board after White's second move has just appeared."""
    assert_still_playing(table)
    await stage.time.advance(table.board.message.posted_at + TURN - 15 - CLOCK.monotonic())
    assert_still_playing(table)
    await move_now(table, "h2-f2")


async def test_a_turn_begins_only_when_its_hung_board_appears(sharded):
    table = await under_way(sharded)
    hang = sharded.rest.hang(f"POST /channels/{table.home.id}/messages")
    # Typed outside the thread, so that the board cannot be the command's own answer.
    table.type("c1-c4", table.channel)
    hung_at = CLOCK.monotonic()
    await sharded.time.until(lambda: table.board.step != 2 or CLOCK.monotonic() > hung_at + 310, 320)
    assert hang.hits
    hang.end()
    await sharded.time.until(lambda: table.board.step != 2, 10 * MINUTE)
    await sharded.time.advance(1)
    await expect_a_whole_turn_for_black(sharded, table)


@pytest.mark.parametrize("resumable", [True, False], ids=["replayed", "lost"])
async def test_a_move_made_in_time_on_a_silent_link_does_not_lose(sharded, resumable):
    table, gateway = await under_way(sharded), sharded.discord.gateway
    await sharded.time.advance(90)
    # The link's last packet, from which discord.py counts its 60 seconds.
    await table.suggestions()
    gateway.silence(resumable=resumable)
    await sharded.time.advance(5)
    table.type("c1-c4")
    await sharded.time.until(gateway.is_connected, 2 * MINUTE)
    # White had 25 seconds left.
    await sharded.time.advance(15)
    assert_still_playing(table)
    if not resumable:
        await move_now(table, "c1-c4")
    assert table.board.played == ("c1-c4",)
    await expect_loss_on_time(sharded, table, "Black", within=TURN + HEARTBEAT)


async def test_nobody_loses_while_the_bot_is_out_of_the_server(sharded):
    table = await under_way(sharded)
    sharded.discord.remove_bot(table.channel.server_id)
    await sharded.time.advance(20 * MINUTE)
    sharded.discord.add_bot(table.channel.server_id)
    await sharded.time.advance(TURN - 30)
    await move_now(table, "c1-c4")
    await expect_loss_on_time(sharded, table, "Black", within=TURN + HEARTBEAT)


async def test_a_stall_of_the_database_is_not_charged_to_the_next_player(sharded):
    table = await under_way(sharded)
    with closing(sqlite3.connect(sharded.database, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        typed = table.type("c1-c4")
        await sharded.time.advance(70)
    if "not saved" in (await typed.answer()).text:
        await move_now(table, "c1-c4")
    await table.reach(3)
    assert seconds_left_as_shown(table) > TURN - 15
    await expect_a_whole_turn_for_black(sharded, table)


async def test_a_turn_that_began_late_in_an_outage_is_not_given_the_whole_outage(sharded):
    gateway = sharded.discord.gateway
    server = sharded.discord.add_server(shard=0)
    gateway.take_down(1)
    await sharded.time.advance(5 * MINUTE)
    table = await under_way(sharded, server)
    gateway.bring_up(1)
    await expect_loss_on_time(sharded, table, "White", within=TURN + 2 * HEARTBEAT)


async def test_a_board_whose_deadline_has_moved_shows_the_new_one(sharded):
    table = await under_way(sharded)
    await sharded.bot.stop()
    await sharded.time.leap(HOUR)
    await sharded.start()
    await sharded.time.advance(HEARTBEAT)
    assert seconds_left_as_shown(table) > 0
    await sharded.time.advance(seconds_left_as_shown(table) - 10)
    assert_still_playing(table)
    await expect_loss_on_time(sharded, table, "White", within=10 + HEARTBEAT)


async def test_a_clock_stands_in_a_lost_channel_until_the_opponent_gives_the_match_a_new_home(sharded):
    deleted, hidden = await under_way(sharded), await under_way(sharded)
    sharded.discord.delete_channel(deleted.channel)
    sharded.discord.deny(hidden.channel, "view_channel")
    await sharded.time.advance(3 * TURN)
    for table in (deleted, hidden):
        (opponent,) = (member for member in table.members if member != table.mover)
        elsewhere = sharded.discord.add_channel(table.channel.server_id)
        await sharded.discord.command(opponent, elsewhere, "match board").answer()
        await sharded.time.settle()
        assert table.home is elsewhere
        assert_still_playing(table)
    for table in (deleted, hidden):
        await expect_loss_on_time(sharded, table, "White", within=TURN + 2 * HEARTBEAT)


async def test_a_deadline_still_acts_after_the_system_clock_was_a_year_ahead(sharded):
    table = await under_way(sharded)
    for error in (365 * DAY, 0):
        await sharded.time.set_wall_clock(ahead=error)
        await sharded.time.advance(45)
    assert_still_playing(table)
    await expect_loss_on_time(sharded, table, "White", within=TURN + HEARTBEAT)


# Last, because it leaves the clock wrong.
async def test_play_goes_on_when_the_system_clock_steps_two_hours_ahead(sharded):
    table, against_computer = await under_way(sharded), await Table(sharded, level=1).begin()
    await sharded.time.set_wall_clock(ahead=2 * HOUR)
    await move_now(against_computer, "b1-b3")
    await sharded.time.until(lambda: against_computer.board.step == 2, 5)
    await sharded.time.advance(TURN - 30)
    assert_still_playing(table)
    await expect_loss_on_time(sharded, table, "White", within=TURN + HEARTBEAT)
