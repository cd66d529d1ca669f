"""Removing the old copies of erased rows that the database's files can still hold.

Deleting zeroes a row. The write-ahead log holds earlier versions of its page until the log is emptied, and
a row that SQLite once moved to another page can leave a copy behind, which only a rebuild removes.
"""

import asyncio
import logging
import shutil
from datetime import datetime, timedelta

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.storage import facts
from bot.storage.errors import StorageUnavailableError
from bot.storage.files import COMPACTION_OWED
from bot.storage.transactions import Transactions

log = logging.getLogger(__name__)

SCRUB_JOB = "scrub"
# Moves wait for a rebuild, so a larger file is compacted at the next start instead.
LARGEST_TO_REBUILD = 8 * 1024 * 1024
BETWEEN_REBUILDS = timedelta(hours=1)
_LAST_REBUILD = "last rebuild"


class Scrubber:
    def __init__(self, transactions: Transactions, scheduler: Scheduler) -> None:
        self._transactions = transactions
        self._database = transactions.database
        scheduler.register(SCRUB_JOB, self.scrub)

    async def scrub(self, job: Job) -> datetime | None:
        """Empty the log, and rebuild a small file. Return when to come back, if the rebuild has to wait."""
        # This comes first, because a rebuild under a reader would remove nothing and only fill the log.
        await self._empty_log()
        size = await self._database.size()
        if size > LARGEST_TO_REBUILD:
            # The erasure stored this too, but a rebuild that was under way at the time may have cleared it.
            async with self._transactions.begin() as transaction:
                facts.put(transaction.db, COMPACTION_OWED, "yes")
            await self._empty_log()
            return None
        now = self._transactions.now()
        if (allowed_at := await self._next_rebuild(now)) > now:
            return allowed_at
        # A rebuild passes through the log, and must leave room for play as well.
        if (await asyncio.to_thread(shutil.disk_usage, self._database.path)).free < 2 * size:
            log.warning("The disk is too full to rebuild the database after an erasure. Free some space.")
            return now + BETWEEN_REBUILDS
        # The time is stored first, so that a rebuild that fails counts too.
        async with self._transactions.begin() as transaction:
            facts.put(transaction.db, _LAST_REBUILD, now.isoformat())
        await self._database.rebuild()
        async with self._transactions.begin() as transaction:
            facts.delete(transaction.db, COMPACTION_OWED)
        await self._empty_log()
        return None

    async def _empty_log(self) -> None:
        if not await self._database.empty_log():
            raise StorageUnavailableError("the database is being read, so its log can't be emptied yet")

    async def _next_rebuild(self, now: datetime) -> datetime:
        stored = await facts.get(self._database.reader, _LAST_REBUILD)
        # A time in the future means that the system clock was set back.
        if stored is None or (last := datetime.fromisoformat(stored)) > now:
            return now
        return last + BETWEEN_REBUILDS
