"""The pool of worker processes, with real processes."""

import asyncio
import multiprocessing
import os
import signal
import time
from functools import partial

import pytest

from bot.workers import WorkerFailedError, Workers


@pytest.fixture
def make_workers():
    made = []

    def make(size, **limits):
        made.append(Workers(size, **limits))
        return made[-1]

    yield make
    for workers in made:
        workers.close()


async def until_gone(pid):
    for _ in range(1000):
        if pid not in [child.pid for child in multiprocessing.active_children()]:
            return
        await asyncio.sleep(0.02)
    pytest.fail("the process is still there")


def pass_time(monkeypatch, seconds):
    loop = asyncio.get_running_loop()
    now = loop.time
    monkeypatch.setattr(loop, "time", lambda: now() + seconds)


@pytest.mark.parametrize("size_of_work", [1, 1_000_000])
async def test_a_stopped_worker_is_logged_and_replaced(make_workers, monkeypatch, caplog, size_of_work):
    workers = make_workers(1)
    stopped = await workers.run(os.getpid)
    os.kill(stopped, signal.SIGSTOP)
    search = asyncio.create_task(workers.think(lambda _: partial(len, bytes(size_of_work)), 1))
    await asyncio.sleep(0.1)
    assert not search.done()
    pass_time(monkeypatch, 22)
    assert await search == size_of_work
    assert caplog.messages == ["A worker gave no answer in 21 seconds, and is replaced."]
    await until_gone(stopped)


async def test_work_that_always_hangs_is_given_up_and_the_rest_goes_on(make_workers, caplog):
    workers = make_workers(1, slow_work_seconds=0.2)
    with pytest.raises(WorkerFailedError):
        await workers.run(partial(time.sleep, 600))
    assert len(caplog.messages) == 2
    assert await workers.think(lambda _: partial(abs, -1), 1) == 1


async def test_a_dead_worker_is_logged_and_replaced(make_workers, caplog):
    workers = make_workers(1)
    dead = await workers.run(os.getpid)
    os.kill(dead, signal.SIGKILL)
    assert await workers.run(os.getpid) != dead
    assert caplog.messages == ["A worker died, and is replaced."]


async def test_closing_ends_even_a_stopped_worker(make_workers):
    workers = make_workers(2)
    pid = await workers.run(os.getpid)
    os.kill(pid, signal.SIGSTOP)
    workers.close()
    await until_gone(pid)


async def test_with_one_worker_searches_and_other_servers_overtake_a_long_queue(make_workers):
    workers = make_workers(1)
    queued = [workers.run(partial(str, "busy"), server_id=1) for _ in range(6)]
    queued += [
        workers.run(partial(str, "other"), server_id=2),
        workers.think(lambda _: partial(str, "move"), 1),
    ]
    order = [await each for each in asyncio.as_completed([asyncio.create_task(each) for each in queued])]
    assert order == ["busy", "move", "busy", "other", "busy", "busy", "busy", "busy"]


async def test_slow_work_leaves_a_worker_for_searches(make_workers):
    workers = make_workers(2)
    slow = [asyncio.create_task(workers.run(partial(time.sleep, 600), server)) for server in (1, 2)]
    await asyncio.sleep(0)
    assert await workers.think(lambda _: partial(abs, -1), 1) == 1
    for task in slow:
        task.cancel()
    await asyncio.wait(slow)


async def test_one_members_queue_of_work_keeps_another_waiting_for_one_piece_only():
    workers, finished = Workers(1), []

    async def compute(owner_id):
        assert await workers.compute(owner_id, os.getpid) != os.getpid()
        finished.append(owner_id)

    try:
        await asyncio.gather(*map(compute, [1, 1, 1, 2]))
    finally:
        workers.close()
    assert finished == [1, 2, 1, 1]
