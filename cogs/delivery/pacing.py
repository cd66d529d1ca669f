"""Deciding whose call to Discord goes next, and when."""

import asyncio
from collections import OrderedDict, deque
from enum import IntEnum
from math import ceil


class Priority(IntEnum):
    BOARD = 0
    NOTICE = 1
    TIDYING = 2


Waiters = deque[asyncio.Future[None]]


class Pacer:
    """Lets no more than so many calls through in any second.

    Servers take turns, and each one's boards go before its notices. Tidying comes after all of those.
    """

    def __init__(self, calls_per_second: int) -> None:
        # A token bucket. Its size and one second's refill add up to the limit, so no second can exceed that.
        self._burst = ceil(calls_per_second / 10)
        self._rate = max(calls_per_second - self._burst, 0.9)
        self._tokens = float(self._burst)
        self._filled_at: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        # The waiting calls of each server. The first server is next, and then goes to the back.
        self._posting: OrderedDict[int, dict[Priority, Waiters]] = OrderedDict()
        self._tidying: OrderedDict[int, dict[Priority, Waiters]] = OrderedDict()

    def ask(self, server_id: int, priority: Priority) -> asyncio.Future[None]:
        """Return a future that is done when the call may be made. A cancelled one gives up its place."""
        servers = self._tidying if priority is Priority.TIDYING else self._posting
        turn = asyncio.get_running_loop().create_future()
        servers.setdefault(server_id, {}).setdefault(priority, deque()).append(turn)
        if self._timer is None:
            self._let_through()
        return turn

    def count_waiting(self) -> dict[Priority, int]:
        counts = dict.fromkeys(Priority, 0)
        for queues in (*self._posting.values(), *self._tidying.values()):
            for priority, queue in queues.items():
                counts[priority] += sum(not turn.done() for turn in queue)
        return counts

    def give_back(self) -> None:
        """Hand on a turn that was not used."""
        self._tokens = min(self._burst, self._tokens + 1)
        if self._timer is not None:
            self._timer.cancel()
            self._let_through()

    def pause(self, seconds: float) -> None:
        """Let nothing through for a while, because Discord has said that the limit was passed."""
        self._refill()
        self._tokens = min(self._tokens, -seconds * self._rate)

    def _let_through(self) -> None:
        self._timer = None
        self._refill()
        while self._tokens >= 1 and (turn := self._next_waiter()):
            if not turn.done():
                turn.set_result(None)
                self._tokens -= 1
        if self._posting or self._tidying:
            # The extra millisecond keeps rounding from leaving the bucket just short of a token.
            wait = (1 - self._tokens) / self._rate + 0.001
            self._timer = asyncio.get_running_loop().call_later(wait, self._let_through)

    def _refill(self) -> None:
        now = asyncio.get_running_loop().time()
        if self._filled_at is not None:
            self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._rate)
        self._filled_at = now

    def _next_waiter(self) -> asyncio.Future[None] | None:
        servers = self._posting or self._tidying
        if not servers:
            return None
        server_id, queues = servers.popitem(last=False)
        priority = min(queues)
        turn = queues[priority].popleft()
        if not queues[priority]:
            del queues[priority]
        if queues:
            servers[server_id] = queues
        return turn
