"""A bounded pool of worker processes, so that long computations never hold up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing.process import BaseProcess
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.engine.player import choose_move
from bot.refusals import RefusedError
from bot.rules import Game, Move
from bot.text import msg

log = logging.getLogger(__name__)

T = TypeVar("T")

# However long the queue, a move gets this much thought.
LEAST_SECONDS = 0.04
# A worker counts as stuck when a search is this late, which leaves time to start it on a slow host.
GRACE_SECONDS = 20.0
# It also counts as stuck when one piece of slow work takes this long.
SLOW_WORK_SECONDS = 120.0
# Replaying this many moves takes about 10 ms. Less work than that is not worth sending to a process.
FEW_MOVES = 120


class WorkerFailedError(RefusedError):
    """The worker died or got stuck."""

    def __init__(self) -> None:
        super().__init__(msg("I could not work that out just now. Please try again in a minute."))


class Workers:
    """The processes start when they are first needed. One that dies or gets stuck is replaced.

    Work that fails in that way is tried once more, and then raises WorkerFailedError.
    """

    def __init__(
        self, size: int, grace_seconds: float = GRACE_SECONDS, slow_work_seconds: float = SLOW_WORK_SECONDS
    ) -> None:
        self._size = size
        self._grace_seconds = grace_seconds
        self._slow_work_seconds = slow_work_seconds
        self._workers = [_Worker() for _ in range(size)]
        self._idle = list(self._workers)
        self._free = asyncio.Semaphore(size)
        # Slow work leaves a worker for searches. If there is only one, each piece of slow work
        # joins the queue when the last has ended, behind all the searches that came meanwhile.
        self._free_for_slow_work = asyncio.Semaphore(max(1, size - 1))
        # `compute` has a process and a thread of its own, so that a replay never waits for a GIF or a search.
        self._computing_worker = _Worker()
        self._free_for_computing = asyncio.Lock()
        self._computing_thread = ThreadPoolExecutor(1)
        self._owner_queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._server_queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._thinkers = self._slow_pieces = 0
        self._is_closed = False

    @property
    def unfinished(self) -> int:
        """How many searches and pieces of slow work are running or waiting."""
        return self._thinkers + self._slow_pieces

    async def choose_move(self, game: Game, level: int, seconds: float, seed: int) -> Move:
        return await self.think(lambda share: partial(choose_move, game, level, share, seed), seconds)

    async def think(self, search_for: Callable[[float], Callable[[], T]], seconds: float) -> T:
        """Run a search for up to `seconds`. In a crowd each gets less, so that the wait stays the same."""

        async def attempt() -> T:
            async with self._free:
                share = seconds * min(1, self._size / self._thinkers)
                search = search_for(max(share, min(seconds, LEAST_SECONDS)))
                return await self._run_on_idle_worker(search, seconds + self._grace_seconds)

        self._thinkers += 1
        try:
            return await _try_twice(attempt)
        finally:
            self._thinkers -= 1

    async def run(self, work: Callable[[], T], server_id: int = 0) -> T:
        """Run something that can wait, such as a step of a review or an animation. Servers take turns."""

        async def attempt() -> T:
            # Only the first in each server's queue waits in the common one.
            async with self._server_queues.setdefault(server_id, asyncio.Lock()):
                await self._free_for_slow_work.acquire()
            try:
                async with self._free:
                    return await self._run_on_idle_worker(work, self._slow_work_seconds)
            finally:
                self._free_for_slow_work.release()

        self._slow_pieces += 1
        try:
            return await _try_twice(attempt)
        finally:
            self._slow_pieces -= 1

    async def compute(self, owner_id: int, work: Callable[[], T], *, is_small: bool = False) -> T:
        """Run brief work that grows with someone's data, such as a replay or a table of standings.

        The owner is a member or a server. Each has one piece running or next in line, so owners take turns.
        It runs in a process, since a busy thread holds Python's lock and slows every board that is drawn.
        Work that `is_small`, a few milliseconds at most, skips the queue and runs in a thread.
        """
        if self._is_closed:
            raise WorkerFailedError
        if is_small:
            return await asyncio.get_running_loop().run_in_executor(self._computing_thread, work)

        async def attempt() -> T:
            async with self._owner_queues.setdefault(owner_id, asyncio.Lock()), self._free_for_computing:
                if self._is_closed:
                    raise WorkerFailedError
                return await self._computing_worker.run(work, self._slow_work_seconds)

        return await _try_twice(attempt)

    def close(self) -> None:
        """Drop whatever is being worked on. Python would otherwise wait for it before exiting."""
        self._is_closed = True
        self._computing_thread.shutdown(wait=False)
        for worker in (*self._workers, self._computing_worker):
            worker.stop()

    async def _run_on_idle_worker(self, work: Callable[[], T], most_seconds: float) -> T:
        if self._is_closed:
            raise WorkerFailedError
        # The one that was used last comes first, so that a quiet bot never starts the others.
        worker = self._idle.pop()
        try:
            return await worker.run(work, most_seconds)
        finally:
            self._idle.append(worker)


class _Worker:
    """One process. It has an executor to itself, because a death fails all the work in an executor."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()

    async def run(self, work: Callable[[], T], most_seconds: float) -> T:
        try:
            async with asyncio.timeout(most_seconds):
                return await self._submit(work)
        except TimeoutError:
            log.warning("A worker gave no answer in %.0f seconds, and is replaced.", most_seconds)
            self.stop()
            raise WorkerFailedError from None
        except BrokenProcessPool:
            if self._executor:
                log.warning("A worker died, and is replaced.")
            self.stop()
            raise WorkerFailedError from None
        except asyncio.CancelledError:
            # The process would go on with the abandoned work, and make the next look stuck.
            self.stop()
            raise

    def stop(self) -> None:
        """Kill the process. The next piece of work starts another."""
        for process in self._processes:
            process.kill()
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._executor, self._processes = None, set()

    def _submit(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        loop = asyncio.get_running_loop()
        if self._executor:
            return loop.run_in_executor(self._executor, work)
        # An executor does not name its process, but starts it when it is first given work.
        others = set(multiprocessing.active_children())
        # A fork would copy the bot's threads and sockets.
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_worker)
        future = loop.run_in_executor(self._executor, work)
        self._processes = set(multiprocessing.active_children()) - others
        return future


async def _try_twice(attempt: Callable[[], Awaitable[T]]) -> T:
    try:
        return await attempt()
    except WorkerFailedError:
        return await attempt()


def _prepare_worker() -> None:
    """Yield the processor to the bot, leave Ctrl-C to it, and never outlive it."""
    if hasattr(os, "nice"):
        os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
