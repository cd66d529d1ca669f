"""How many requests the bot has under way at once. A member's own limits are in `bot.limits`."""

import asyncio
from collections import Counter
from math import ceil
from typing import Any

from bot.config import Settings
from bot.limits import MemberLimits
from bot.people.model import Actor
from bot.refusals import LimitError
from bot.text import msg


class Limits:
    def __init__(self, settings: Settings, members: MemberLimits) -> None:
        self._settings = settings
        self._members = members
        self._in_flight: set[asyncio.Task[Any]] = set()
        # The server of each request that has not been answered yet.
        self._unanswered: dict[asyncio.Task[Any], int] = {}
        self._closing = False

    @property
    def unanswered(self) -> int:
        """How many requests are under way and have not been answered yet."""
        return len(self._unanswered)

    def admit(self, actor: Actor) -> None:
        """Count a command or a tap. Raises LimitError."""
        if not self.take_on(actor.server_id):
            raise LimitError(msg("I'm too busy just now, so nothing changed. Please try again in a moment."))
        self._members.admit(actor)

    def take_on(self, server_id: int) -> bool:
        """Count the current task as under way. Return False if there is no room for it."""
        task = asyncio.current_task()
        if task is None or self._closing or not self._has_room(server_id):
            return False
        self._in_flight.add(task)
        self._unanswered[task] = server_id
        task.add_done_callback(self._forget)
        return True

    def make_room(self) -> None:
        """Stop counting the current task once it has answered, so that its remaining waits block nobody."""
        if task := asyncio.current_task():
            self._unanswered.pop(task, None)

    async def drain(self, seconds: float) -> None:
        """Take no more requests, and give those under way a little time to finish."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)
        for task in self._in_flight:
            task.cancel()

    def _has_room(self, server_id: int) -> bool:
        most = self._settings.max_in_flight
        if len(self._unanswered) < most:
            return True
        # Another server counts for half of the room at most, so that it can't fill it all by itself.
        counts = Counter(self._unanswered.values())
        own = counts.pop(server_id, 0)
        return own + sum(min(count, ceil(most / 2)) for count in counts.values()) < most

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.discard(task)
        self._unanswered.pop(task, None)
