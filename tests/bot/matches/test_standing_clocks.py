"""A clock stands until its player has had the board, on whichever front end."""

from datetime import timedelta

import pytest

from bot.matches.clocks import deadlines
from bot.matches.clocks.turn_clock import Shown
from bot.servers.presence import Presence
from tests.bot.helpers import ANN, BOB, jobs_of, play, start, start_unseen

SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)


@pytest.fixture(autouse=True)
async def _connected(services):
    services.outages.note_shard_up(0)
    await services.outages.settle()


async def let_clock_act(services, clock, match):
    for job in await jobs_of(services, "clock", clock.now):
        await services.clocks._tick(job)
    return await services.matches.get(match.id)


async def test_the_first_turn_begins_with_its_board(services, clock):
    match = await start_unseen(services, clock="10m+10s")
    clock.now += 11 * MINUTE
    assert deadlines.tick(match, clock.now) is match
    match = await services.clocks.board_seen(match.id, match.step)
    assert match.deadline == clock.now + 10 * MINUTE
    assert await jobs_of(services, "clock", match.turn.next_tick)


async def test_an_older_board_starts_no_clock_and_a_second_look_gives_no_time(services, clock):
    match = await start(services, clock="10m")
    await services.play.move(match, ANN, "a1-a2", 0)
    assert (await services.clocks.board_seen(match.id, 0)).turn.is_standing
    deadline = (await services.clocks.board_seen(match.id, 1)).deadline
    clock.now += MINUTE
    assert (await services.clocks.board_seen(match.id, 1)).deadline == deadline


async def test_a_change_that_read_the_match_earlier_does_not_stop_the_clock_again(services):
    stale = await start_unseen(services)
    await services.clocks.board_seen(stale.id, 0)
    assert not (await services.play.act(stale, BOB, deadlines.give_time)).turn.is_standing


async def test_a_match_that_nobody_is_shown_is_closed_with_no_result(services, clock):
    match = await start_unseen(services, clock="2m", rated=True)
    clock.now += timedelta(days=31)
    result = (await let_clock_act(services, clock, match)).result
    assert (result.code, result.void) == ("abandoned", True)


async def test_an_outage_of_discord_stops_a_clock_only_until_the_board_is_seen_elsewhere(services, clock):
    match = await play(services, await start(services, clock="10m", rated=True), "a1-a2", "a4-a3")
    services.outages.note_shard_down(0, clock.now)
    clock.now += 3 * MINUTE
    await services.clocks.board_seen(match.id, match.step)
    clock.now += 4 * MINUTE
    services.outages.note_shard_up(0)
    await services.outages.settle()
    assert (await services.matches.get(match.id)).deadline == clock.now + 6 * MINUTE
    services.outages.note_shard_down(0, clock.now)
    clock.now += 6 * MINUTE
    assert (await let_clock_act(services, clock, match)).result.code == "out-of-time"


async def test_a_board_found_gone_at_the_deadline_stops_the_clock_once_a_turn(services, clock, monkeypatch):
    async def is_hidden(*_):
        return True

    monkeypatch.setattr(Presence, "is_hidden", is_hidden)
    match = await play(services, await start(services, clock="10m", rated=True), "a1-a2", "a4-a3")
    clock.now += 10 * MINUTE
    assert (await let_clock_act(services, clock, match)).turn.is_standing
    clock.now += 60 * MINUTE
    match = await services.clocks.board_seen(match.id, match.step, Shown.AT_HOME)
    assert match.deadline == clock.now + 2 * MINUTE
    clock.now += 2 * MINUTE
    assert (await let_clock_act(services, clock, match)).result.code == "out-of-time"


async def test_watchers_hear_of_time_that_is_given_back(services, clock):
    match, told = await start(services), []
    services.watchers.watch(told.append, match.id)
    services.outages.note_shard_down(0, clock.now)
    clock.now += SECOND
    services.outages.note_shard_up(0)
    await services.outages.settle()
    assert [event.match_id for event in told] == [match.id]
