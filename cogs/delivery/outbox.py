"""The one queue for every call to Discord that is not an answer to an interaction."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from types import SimpleNamespace
from typing import NamedTuple, TypeVar

import aiohttp

from bot.jobs import PassingError
from cogs.delivery.pacing import Pacer, Priority
from cogs.framework.failures import CALL_TIMEOUT_SECONDS, DISCORD_FAILURES, is_passing

log = logging.getLogger(__name__)

T = TypeVar("T")

# A call waits this long at most for one of Discord's limits. For a longer wait, its job comes back later.
_LONGEST_WAIT_SECONDS = 10
# Beyond this, background calls are dropped. They only take controls off old boards, which do no harm.
_MOST_IN_BACKGROUND = 5000


class Lane(NamedTuple):
    """Whose call it is and how urgent. Calls with the same `route` share one of Discord's rate limits."""

    server_id: int
    priority: Priority
    route: Hashable


class SupersededError(Exception):
    """The call was dropped from the queue, because a newer message has made it needless."""


@dataclass
class _Call:
    lane: Lane
    timeout: asyncio.Timeout
    requests: int = 0

    def allow_for(self, wait: float) -> None:
        """Keep a wait for one of Discord's limits from counting as a timeout.

        If a call were cancelled while it waits out the global limit, discord.py would block all later ones.
        """
        self.timeout.reschedule(asyncio.get_running_loop().time() + wait + CALL_TIMEOUT_SECONDS)


_current_call: ContextVar[_Call | None] = ContextVar("current_call", default=None)


class Outbox:
    """A call waits for the earlier calls of its lane, and then for its server's turn at the global limit.

    A lane makes one call at a time, because discord.py overruns a limit at which many calls wait.
    """

    def __init__(self, calls_per_second: int) -> None:
        self._pacer = Pacer(calls_per_second)
        self._lanes: dict[Lane, deque[asyncio.Future[None]]] = {}
        self._droppable: dict[Hashable, asyncio.Future[None]] = {}
        self._limited_until: dict[Hashable, float] = {}
        self._newest: dict[Hashable, Callable[[], Awaitable[object]]] = {}
        self._background: dict[Hashable, asyncio.Task[None]] = {}
        # The client is built with this, which shows the outbox the retries and rate limits within a call.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._on_request_start)
        self.trace.on_request_end.append(self._on_request_end)

    async def call(self, lane: Lane, make_call: Callable[[], Awaitable[T]], key: Hashable = None) -> T:
        """Make a call in its turn.

        Raises PassingError if it is worth trying again, HTTPException if Discord has refused it for good,
        or SupersededError if `key` is dropped while it waits.
        """
        async with self._first_in(lane, key):
            self._check_not_limited(lane)
            await self._wait_for(self._pacer.ask(lane.server_id, lane.priority), key)
            try:
                return await self._make(lane, make_call)
            except DISCORD_FAILURES as error:
                if isinstance(error, PassingError) or not is_passing(error):
                    raise
                raise PassingError(f"Discord did not take the call: {error!r}") from error

    def drop(self, key: Hashable) -> None:
        """Take a call out of the queue, unless it has been made already."""
        turn = self._droppable.get(key)
        if turn and not turn.done():
            turn.set_exception(SupersededError())

    def call_later(
        self, lane: Lane | None, make_call: Callable[[], Awaitable[object]], key: Hashable
    ) -> None:
        """Make a call in the background, and only log a failure. Of those with one key, the newest wins.

        A call with an interaction's token has no lane, since it need not wait for a turn.
        """
        if key in self._background or len(self._background) < _MOST_IN_BACKGROUND:
            self._newest[key] = make_call
            if key not in self._background:
                self._background[key] = asyncio.create_task(self._make_newest(lane, key))

    def count_waiting(self) -> dict[Priority, int]:
        """Return how many calls of each priority are waiting, in their lane or at the global limit."""
        counts = self._pacer.count_waiting()
        for lane, queue in self._lanes.items():
            counts[lane.priority] += sum(not turn.done() for turn in queue)
        return counts

    def close(self) -> None:
        for task in self._background.values():
            task.cancel()

    @asynccontextmanager
    async def _first_in(self, lane: Lane, key: Hashable) -> AsyncIterator[None]:
        """Wait until the lane's earlier calls have ended, and keep its later ones waiting."""
        queue = self._lanes.setdefault(lane, deque())
        turn = asyncio.get_running_loop().create_future()
        queue.append(turn)
        if len(queue) == 1:
            turn.set_result(None)
        try:
            await self._wait_for(turn, key)
            yield
        finally:
            queue.remove(turn)
            if not queue:
                del self._lanes[lane]
            elif not queue[0].done():
                queue[0].set_result(None)

    async def _wait_for(self, turn: asyncio.Future[None], key: Hashable) -> None:
        if key is not None:
            self._droppable[key] = turn
        try:
            await turn
        finally:
            self._droppable.pop(key, None)

    async def _make(self, lane: Lane, make_call: Callable[[], Awaitable[T]]) -> T:
        async with asyncio.timeout(CALL_TIMEOUT_SECONDS) as timeout:
            call = _Call(lane, timeout)
            token = _current_call.set(call)
            try:
                return await make_call()
            finally:
                _current_call.reset(token)
                # Only an HTTP request counts towards Discord's limit. SimCord's calls make none, and its
                # clock stands still, so a queue that waited for time to pass would wait for ever.
                if not call.requests:
                    self._pacer.give_back()

    async def _make_newest(self, lane: Lane | None, key: Hashable) -> None:
        def make_call() -> Awaitable[object]:
            return self._newest.pop(key)()

        try:
            while key in self._newest:
                await (self.call(lane, make_call) if lane else make_call())
        except DISCORD_FAILURES as error:
            log.info("Discord did not take %s: %r", key, error)
        finally:
            self._newest.pop(key, None)
            del self._background[key]

    def _check_not_limited(self, lane: Lane) -> None:
        """Make no call that is sure to be refused: Discord bans an address that earns too many refusals."""
        now = asyncio.get_running_loop().time()
        if self._limited_until.get(lane.route, now) > now:
            raise PassingError("Discord's limit is used up.", self._limited_until[lane.route] - now)

    def _limit(self, lane: Lane, seconds: float) -> None:
        now = asyncio.get_running_loop().time()
        self._limited_until = {route: end for route, end in self._limited_until.items() if end > now}
        self._limited_until[lane.route] = now + seconds

    async def _on_request_start(
        self,
        session: aiohttp.ClientSession,
        context: SimpleNamespace,
        params: aiohttp.TraceRequestStartParams,
    ) -> None:
        if call := _current_call.get():
            call.requests += 1
            # discord.py's own retries count towards the global limit too.
            if call.requests > 1:
                await self._pacer.ask(call.lane.server_id, call.lane.priority)

    async def _on_request_end(
        self, session: aiohttp.ClientSession, context: SimpleNamespace, params: aiohttp.TraceRequestEndParams
    ) -> None:
        if (call := _current_call.get()) is None:
            return
        response, headers = params.response, params.response.headers
        if response.status == 429:
            wait = float(headers.get("Retry-After", 1))
            if "X-RateLimit-Global" in headers:
                self._pacer.pause(wait)
            elif wait > _LONGEST_WAIT_SECONDS:
                self._limit(call.lane, wait)
                response.close()
                self._check_not_limited(call.lane)
            call.allow_for(wait)
        elif (remaining := int(headers.get("X-RateLimit-Remaining", 2))) <= 1:
            # After the last request that a limit allows, discord.py sleeps until the reset before it returns
            # the result. Where that would take minutes, as for new threads, the last request is left unused.
            wait = float(headers.get("X-RateLimit-Reset-After", 0))
            if wait > _LONGEST_WAIT_SECONDS:
                self._limit(call.lane, wait)
            if not remaining:
                call.allow_for(wait)
