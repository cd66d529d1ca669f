"""Time banks and outages, through the services."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.matches.clocks import clocks_sql, deadlines
from bot.matches.clocks.turn_clock import MOST_STOPS, Lateness
from bot.matches.posts import Posted, Posts
from bot.servers.presence import Presence
from bot.storage import jobs
from bot.storage.errors import CorruptMatchError, StorageUnavailableError
from tests.bot.helpers import ANN, BOB, play, start, start_unseen

SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)


@pytest.fixture
async def unposted(services):
    """A match whose first board is still to be posted."""
    services.outages.note_shard_up(0)
    await services.outages.settle()
    return await start_unseen(services, clock="10m+10s")


@pytest.fixture
async def match(services, unposted):
    await post_board(services, unposted)
    return await services.matches.get(unposted.id)


async def gained(services, match):
    return (await services.matches.get(match.id)).deadline - match.deadline


async def post_board(services, match):
    job = await jobs.of_subject(services.database.reader, "board", match.id)
    await services.announcements.mark_posted(job, match, Posted(match.place, Posts()))


async def test_two_outages_and_a_late_board_that_overlap_count_once(services, clock, unposted, monkeypatch):
    match = unposted
    monkeypatch.setattr(Presence, "is_reachable", lambda *_: False)
    services.outages.note_server_away(match.server_id)
    clock.now += MINUTE
    services.outages.note_shard_down(0, clock.now)
    clock.now += 2 * MINUTE
    services.outages.note_shard_up(0)
    await services.outages.settle()
    assert await gained(services, match) == 2 * MINUTE
    clock.now += MINUTE
    monkeypatch.undo()
    services.outages.note_server_back(match.server_id)
    await services.outages.settle()
    await post_board(services, match)
    assert await gained(services, match) == 4 * MINUTE


async def test_an_outage_inside_a_longer_one_gives_nothing_more(services, clock, match):
    clock.now += 5 * MINUTE
    services.outages.note_shard_down(0, clock.now)
    services.outages.note_server_away(match.server_id)
    clock.now += MINUTE
    services.outages.note_shard_up(0)
    services.outages.note_server_back(match.server_id)
    await services.outages.settle()
    assert await gained(services, match) == MINUTE


async def test_a_move_that_comes_before_an_outage_is_settled_does_not_pay_for_it(services, clock, match):
    clock.now += MINUTE
    services.outages.note_shard_down(0, clock.now)
    clock.now += 30 * MINUTE
    match = await play(services, match, "a1-a2")
    services.outages.note_shard_up(0)
    await services.outages.settle()
    assert match.turn.banks.left == (9 * MINUTE + 10 * SECOND, 10 * MINUTE)
    assert await gained(services, match) == timedelta()


async def test_a_move_that_the_database_refused_is_charged_as_of_the_first_try(services, clock, match):
    clock.now += MINUTE
    with closing(sqlite3.connect(services.database.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageUnavailableError):
            await play(services, match, "a1-a2")
    clock.now += 5 * MINUTE
    assert (await play(services, match, "a1-a2")).turn.banks.left[0] == 9 * MINUTE + 10 * SECOND


async def test_more_time_does_not_forget_that_the_board_is_late(services, clock, unposted):
    clock.now += 3 * MINUTE
    await services.play.act(unposted, BOB, deadlines.give_time)
    await post_board(services, unposted)
    assert await gained(services, unposted) == (3 + 5) * MINUTE


async def test_a_move_that_comes_before_its_late_board_does_not_pay_for_the_delay(services, clock, match):
    await services.play.move(match, ANN, "a1-a2", match.step)
    clock.now += 20 * MINUTE
    match = await play(services, await services.matches.get(match.id), "a4-a3")
    assert match.turn.banks.left == (10 * MINUTE + 10 * SECOND,) * 2


@pytest.mark.parametrize(("spent", "warning"), [(10, 120), (460, 50), (580, None)])
async def test_a_low_bank_gets_a_later_reminder_or_none(services, clock, match, spent, warning):
    clock.now += spent * SECOND
    match = await play(services, match, "a1-a2", "a4-a3")
    assert match.deadline - match.turn.next_tick == (warning or 0) * SECOND
    expected = Lateness.REMINDED if warning else Lateness.OVERDUE
    assert deadlines.tick(match, match.turn.next_tick).turn.lateness is expected


async def test_a_link_that_keeps_dropping_does_not_make_the_row_grow(services, clock, match):
    async with services.transactions.begin() as transaction:
        for _ in range(50):
            clock.now += 2 * SECOND
            await services.matches.give_back(
                transaction, clocks_sql.EVERYWHERE, clock.now - SECOND, clock.now
            )
    assert await gained(services, match) == 50 * SECOND
    assert len((await services.matches.get(match.id)).turn.stops) == MOST_STOPS
    async with services.transactions.begin() as transaction:
        await services.matches.give_back(transaction, clocks_sql.EVERYWHERE, match.started_at, clock.now)
    assert await gained(services, match) == 100 * SECOND


@pytest.mark.parametrize("damage", ["banks = '[1]'", "banks = NULL", "stops = '{'", "absences = '[[0]]'"])
async def test_a_damaged_clock_is_noticed_and_stops_no_other(services, clock, match, damage):
    other = await start(services)
    clock.now += MINUTE
    async with services.transactions.begin() as transaction:
        transaction.db.queue(f"UPDATE matches SET {damage} WHERE id = ?", (match.id,))
    with pytest.raises(CorruptMatchError):
        await services.matches.get(match.id)
    async with services.transactions.begin() as transaction:
        await services.matches.give_back(transaction, clocks_sql.EVERYWHERE, match.started_at, clock.now)
    assert await gained(services, other) == MINUTE
