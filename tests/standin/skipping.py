"""Skipping the time in which the bot would only wait.

Time jumps from each of the bot's timers to the next, and only while the bot is at rest. So the bot does
all that it would do in real time, in the same order, and a busy machine only makes that take longer.
"""

import asyncio
import inspect
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tests.standin.clock import CLOCK
from tests.standin.process import Process
from tests.standin.shim.skipping import NEXT_TIMER, SKIPPED, WALL_ERROR, share
from tests.standin.waiting import PATIENCE_SECONDS

T = TypeVar("T")

# More turns of its event loop than the stand-in takes to answer a call.
_TURNS_TO_ANSWER = 12
_QUIET_LOOKS = 2
# Each look reads /proc, which takes CPU from a busy bot, so the looks grow rarer while it works.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.001, 0.02


class Skipper:
    def __init__(self, file: Path, processes: list[Process]) -> None:
        file.write_bytes(bytes(3 * 8))
        self.file = file
        self._shared = share(file)
        self._processes = processes

    async def advance(self, seconds: float) -> None:
        """Let this much time pass, with every timer and heartbeat in it."""
        await self._pass(seconds, lambda: False)

    async def until(self, condition: Callable[[], T | None], seconds: float) -> T:
        """Let time pass until the condition holds, and return its value. Raises TimeoutError."""
        await self._pass(seconds, condition)
        if not (value := condition()):
            raise TimeoutError(f"Still false after {seconds:g} s: {inspect.getsource(condition).strip()}")
        return value

    async def leap(self, seconds: float) -> None:
        """Skip days in one jump. To a running bot, that is as if its machine had been suspended."""
        await self.settle()
        self._skip(seconds)
        await self.settle()

    async def set_wall_clock(self, *, ahead: float) -> None:
        """Make the bot's system clock wrong by this many seconds. Its timers and Discord are unaffected."""
        await self.settle()
        self._shared[WALL_ERROR] = ahead

    async def settle(self) -> None:
        """Wait until neither the bot nor the stand-in has anything to do now. Raises TimeoutError."""
        give_up_at, quiet_looks, pause = time.monotonic() + PATIENCE_SECONDS, 0, _SHORTEST_PAUSE
        while quiet_looks < _QUIET_LOOKS:
            if time.monotonic() > give_up_at:
                raise TimeoutError("The bot never came to rest.")
            before = [process.resting_state() for process in self._running()]
            if None in before:
                await asyncio.sleep(pause)
                pause = min(pause * 1.5, _LONGEST_PAUSE)
            for _ in range(_TURNS_TO_ANSWER):
                await asyncio.sleep(0)
            is_quiet = None not in before and before == [each.resting_state() for each in self._running()]
            quiet_looks = quiet_looks + 1 if is_quiet else 0

    async def _pass(self, seconds: float, is_done: Callable[[], object]) -> None:
        end = CLOCK.monotonic() + seconds
        # So that the next timer is the bot's, and not that of another process that has run since.
        self._skip(0)
        await self.settle()
        while not is_done() and CLOCK.monotonic() < end:
            target = min(self._shared[NEXT_TIMER], end) if self._running() else end
            self._skip(max(target - CLOCK.monotonic(), 0))
            await self.settle()

    def _skip(self, seconds: float) -> None:
        CLOCK.skipped += seconds
        self._shared[SKIPPED] = CLOCK.skipped
        for process in self._running():
            process.wake()

    def _running(self) -> list[Process]:
        return [process for process in self._processes if process.is_running]
