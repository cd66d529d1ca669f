"""How much one member may ask for: so many requests in a minute, and one long task at a time."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.people.model import Actor
from bot.refusals import LimitError
from bot.storage.transactions import Asker
from bot.text import msg
from bot.text.markup import relative_time

# Each holds for slow work and for quick work separately.
_MOST_LONG_TASKS = 64
_MOST_LONG_TASKS_IN_A_SERVER = 16


class _LongTask(NamedTuple):
    task: object
    server_id: int
    is_quick: bool


class MemberLimits:
    """The services check these limits themselves, so they hold for every front end."""

    def __init__(self, requests_per_minute: int, now: Callable[[], datetime]) -> None:
        self._requests_per_minute = requests_per_minute
        self._now = now
        self._minute: datetime | None = None
        # The requests that each member has made in that minute.
        self._requests: defaultdict[int, set[object]] = defaultdict(set)
        self._long_tasks: dict[int, _LongTask] = {}

    def admit(self, actor: Asker) -> None:
        """Count a request, or raise LimitError. An interaction counts once, however often it is admitted.

        Every transaction and long task of a member's is admitted. A front end calls this too, so that
        requests which only read are counted.
        """
        minute = self._now().replace(second=0, microsecond=0)
        if minute != self._minute:
            self._minute = minute
            self._requests.clear()
        requests, request = self._requests[actor.id], actor.interaction_id or object()
        if request not in requests and len(requests) >= self._requests_per_minute:
            when = relative_time(minute + timedelta(minutes=1))
            raise LimitError(msg("That is too many commands in a minute. Try again {when}.", when=when))
        requests.add(request)

    @contextmanager
    def long_task(self, actor: Actor, *, quick: bool = False) -> Iterator[None]:
        """Hold the member's one place for work that can take seconds, or raise LimitError.

        Work that is `quick`, such as a hint, has room of its own, which queued GIFs and reviews can't fill.
        A long task may call a service that starts another: the inner one is part of the outer one.
        """
        task, held = asyncio.current_task(), self._long_tasks.get(actor.id)
        if held and held.task is task:
            yield
            return
        if held:
            raise LimitError(msg("I'm still working on your last request. Try again when it is done."))
        self.admit(actor)
        servers = [each.server_id for each in self._long_tasks.values() if each.is_quick == quick]
        if len(servers) >= _MOST_LONG_TASKS or servers.count(actor.server_id) >= _MOST_LONG_TASKS_IN_A_SERVER:
            raise LimitError(msg("I'm too busy for that just now. Please try again in a minute."))
        self._long_tasks[actor.id] = _LongTask(task, actor.server_id, quick)
        try:
            yield
        finally:
            del self._long_tasks[actor.id]
