"""Waiting before a start, so that a crash loop never uses up the logins that Discord allows in a day.

Discord resets the token of a bot that goes over. Each shard of each start is one login.
"""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

import discord

from bot.storage.copies import beside

log = logging.getLogger(__name__)

FREE_CRASHES = 4
_FIRST_WAIT_SECONDS = 10
_LONGEST_WAIT_SECONDS = 300
_SECONDS_TO_COUNT_AS_WORKING = 600
# The share of the day's logins that is left for shards that lose their connection.
_RESERVE = 0.05


class Crashes:
    """Counts, in a file beside the database, the starts in a row that failed before the bot was of use."""

    def __init__(self, database: Path) -> None:
        self._file = beside(database, ".crashes")

    async def wait_and_count(self) -> None:
        """Wait longer with each such start, and count this one as another until `forget` is called."""
        count = self._read()
        # If the disk is full, Discord's own count is the only guard.
        with suppress(OSError):
            self._file.write_text(str(count + 1))
        if count > FREE_CRASHES:
            seconds = min(_FIRST_WAIT_SECONDS << min(count - FREE_CRASHES - 1, 10), _LONGEST_WAIT_SECONDS)
            log.warning(
                "The last %d starts failed. Waiting %d s before logging in. To skip the wait, stop the bot "
                "and start it again.",
                count,
                seconds,
            )
            await asyncio.sleep(seconds)

    async def forget_once_working(self, bot: discord.Client) -> None:
        with suppress(TimeoutError):
            await bot.wait_for("interaction", timeout=_SECONDS_TO_COUNT_AS_WORKING)
        self.forget()

    def forget(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    def _read(self) -> int:
        try:
            return int(self._file.read_text())
        except (OSError, ValueError):
            return 0


async def wait_for_logins(bot: discord.AutoShardedClient) -> None:
    """Once half of the day's logins are used, spread the rest over the time until Discord renews them."""
    limits = await bot.fetch_session_start_limits()
    if limits.remaining > limits.total / 2:
        return
    starts_left = (limits.remaining - _RESERVE * limits.total) / (bot.shard_count or 1)
    seconds = limits.reset_after / 1000 / max(starts_left, 1)
    log.warning(
        "Only %d of Discord's %d logins a day are left. Waiting %.0f s, so that it does not reset the token.",
        limits.remaining,
        limits.total,
        seconds,
    )
    await asyncio.sleep(seconds)
