"""Waiting for another process, never for ever."""

import asyncio
import inspect
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Far longer than anything takes, so that a busy machine fails no test.
PATIENCE_SECONDS = 30


async def until(condition: Callable[[], T | None], seconds: float = PATIENCE_SECONDS) -> T:
    """The condition's first true value. Raises TimeoutError."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still false after {seconds:g} s: {inspect.getsource(condition).strip()}")
        await asyncio.sleep(0.01)
    return value
