"""The order, the pace and the fate of queued calls."""

import asyncio

import pytest

from bot.jobs import PassingError
from cogs.delivery.outbox import Lane, Outbox, SupersededError
from cogs.delivery.pacing import Pacer, Priority

BOARD, NOTICE, TIDYING = Priority


async def order_of(*calls):
    """The order in which calls are let through, when all of them wait at once."""
    pacer, order = Pacer(1000), []
    pacer.pause(0.02)
    turns = [pacer.ask(*call) for call in calls]
    for turn, call in zip(turns, calls, strict=True):
        turn.add_done_callback(lambda _, call=call: order.append(call))
    await asyncio.gather(*turns)
    return order


async def test_boards_go_before_notices_and_notices_before_tidying():
    assert await order_of((1, TIDYING), (1, NOTICE), (1, BOARD)) == [(1, BOARD), (1, NOTICE), (1, TIDYING)]


async def test_a_servers_backlog_takes_turns_with_another_servers_calls():
    order = await order_of(*[(1, BOARD)] * 50, (3, TIDYING), (2, NOTICE), (2, BOARD))
    assert order[:4] == [(1, BOARD), (2, BOARD), (1, BOARD), (2, NOTICE)]
    assert order[-1] == (3, TIDYING)


@pytest.mark.parametrize("limit", [1, 2, 45, 50])
async def test_no_second_holds_more_calls_than_the_limit(limit, monkeypatch):
    loop, now, timers = asyncio.get_running_loop(), 0.0, []
    with monkeypatch.context() as patch:
        patch.setattr(loop, "time", lambda: now)
        patch.setattr(loop, "call_later", lambda wait, ring: timers.append((wait, ring)) or True)
        pacer = Pacer(limit)
        waiting = [pacer.ask(number % 7, BOARD) for number in range(300)]
        times = []
        while True:
            times += [now] * (sum(turn.done() for turn in waiting) - len(times))
            if not timers:
                break
            wait, ring = timers.pop()
            now += wait
            ring()
    assert len(times) == 300
    assert all(later - earlier >= 1 for earlier, later in zip(times, times[limit:], strict=False))


@pytest.fixture
async def busy():
    """An outbox in which the next call has to wait."""
    outbox = Outbox(10)
    under_way = asyncio.create_task(outbox.call(Lane(1, BOARD, "busy"), asyncio.Future))
    await asyncio.sleep(0)
    yield outbox
    under_way.cancel()


async def test_calls_that_make_no_request_need_no_time_to_pass(monkeypatch):
    outbox = Outbox(10)
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: 0)
    calls = [outbox.call(Lane(1, BOARD, "send"), lambda: asyncio.sleep(0)) for _ in range(50)]
    everything = asyncio.gather(*calls)
    for _ in range(500):
        await asyncio.sleep(0)
    assert everything.done()


@pytest.mark.parametrize("route", ["busy", "another"])
async def test_a_dropped_call_is_never_made(busy, route):
    queued = asyncio.create_task(busy.call(Lane(1, BOARD, route), lambda: pytest.fail("made"), "board"))
    await asyncio.sleep(0)
    busy.drop("board")
    with pytest.raises(SupersededError):
        await queued


async def test_of_several_queued_edits_of_one_message_only_the_newest_is_made(busy):
    made = asyncio.Queue()
    for number in range(3):
        busy.call_later(Lane(1, TIDYING, "edit"), lambda number=number: made.put(number), "message")
    assert await made.get() == 2
    assert made.empty()


async def test_a_hung_call_times_out(monkeypatch):
    monkeypatch.setattr("cogs.delivery.outbox.CALL_TIMEOUT_SECONDS", 0.01)
    with pytest.raises(PassingError, match="TimeoutError"):
        await Outbox(10).call(Lane(1, BOARD, "send"), asyncio.Future)
