"""How much time an outage gives back, and to whom."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.config import FixedSettings
from bot.servers.presence import Presence
from bot.services import Services
from bot.storage.errors import StorageUnavailableError
from tests.bot.helpers import ANN, BOB, play, start

MINUTE = timedelta(minutes=1)
ON_SHARD_1 = 1 << 22


class TwoShards(Presence):
    shard_count = 2


@pytest.fixture
async def boot(tmp_path, clock):
    """Starts the services on one database, as often as it is called. Time passes only between starts."""
    settings = FixedSettings(database=tmp_path / "parlour.db", heartbeat_seconds=0)
    started = []

    async def boot():
        services = Services(settings, lambda: clock.now, TwoShards())
        started.append(services)
        await services.database.open()
        await services.uptime.start()
        for shard_id in (0, 1):
            services.outages.note_shard_up(shard_id)
        await services.outages.settle()
        return services

    yield boot
    for services in started:
        await services.close()


async def on_shard_1(services, **terms):
    return await start(
        services, ANN._replace(server_id=ON_SHARD_1), BOB._replace(server_id=ON_SHARD_1), **terms
    )


async def gained(services, match):
    return (await services.matches.get(match.id)).deadline - match.deadline


async def test_a_shard_gives_its_own_clocks_back_the_part_of_the_outage_that_fell_in_their_turn(boot, clock):
    services = await boot()
    elsewhere, early = await start(services), await on_shard_1(services)
    late = await on_shard_1(services, clock="2m")
    clock.now += MINUTE
    services.outages.note_shard_down(1, clock.now)
    clock.now += 59 * MINUTE
    late = await play(services, late, "a1-a2")
    clock.now += MINUTE
    services.outages.note_shard_up(1)
    await services.outages.settle()
    assert [await gained(services, each) / MINUTE for each in (elsewhere, early, late)] == [0, 60, 1]


async def test_an_outage_is_not_forgotten_if_the_bot_dies_during_it(boot, clock):
    services = await boot()
    match, other = await on_shard_1(services), await start(services)
    services.outages.note_shard_down(1, clock.now)
    await services.outages.settle()
    clock.now += 10 * MINUTE
    await play(services, other, "a1-a2")
    clock.now += MINUTE
    assert await gained(await boot(), match) == 11 * MINUTE


async def test_time_in_which_the_database_took_no_move_is_given_back(boot, clock):
    services = await boot()
    match = await start(services, clock="2m")
    with closing(sqlite3.connect(services.database.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageUnavailableError):
            await play(services, match, "a1-a2")
    # Too little to be taken for a step of the system clock.
    clock.now += timedelta(seconds=2)
    await services.uptime.catch_up()
    assert await gained(services, match) == timedelta(seconds=2)


async def test_a_reminder_that_waits_for_the_database_does_not_become_a_loss(boot, clock, monkeypatch):
    services = await boot()
    match = await play(services, await start(services, clock="2m", rated=True), "a1-a2", "a4-a3")
    async with services.transactions.begin() as transaction:
        transaction.cancel("board", match.id)
        transaction.db.queue("UPDATE matches SET turn_started_at = turn_started_at - 80000")
        transaction.db.queue("UPDATE jobs SET due_at = 0 WHERE kind = 'clock'")
    change = services.matches.change

    async def change_after_a_stall(*arguments):
        monkeypatch.undo()
        clock.now += 10 * MINUTE
        changed.set_result(await change(*arguments))
        services.scheduler.pause()

    changed = asyncio.Future()
    monkeypatch.setattr(services.matches, "change", change_after_a_stall)
    services.scheduler.resume()
    assert ((await changed).turn.lateness, (await changed).result) == ("reminded", None)
    await services.scheduler.stop()


async def test_a_clock_that_was_set_back_while_the_bot_was_down_leaves_no_deadline_far_off(boot, clock):
    match = await start(await boot(), clock="2m")
    clock.now -= timedelta(days=365)
    assert (await (await boot()).matches.get(match.id)).deadline == clock.now + 2 * MINUTE
