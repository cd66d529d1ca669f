"""The daily backup, and deleting old copies of the database, which still hold what was erased since."""

import asyncio
import json
import logging
import shutil
import sqlite3
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.storage import facts
from bot.storage.copies import (
    all_beside,
    beside,
    copy_database,
    partial_file,
    put_in_place,
    remove_unfinished,
)
from bot.storage.errors import StorageUnavailableError
from bot.storage.files import ROOM_FOR_PLAY, find_damage
from bot.storage.transactions import Transactions

log = logging.getLogger(__name__)

BACKUP_JOB = "backup"
KEPT_FOR = timedelta(days=30)
_DAILY = ".backup-"
_DATE_PATTERN = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
# The files from before an upgrade or a restore, with any of SQLite's own files that belong to them.
_SET_ASIDE_PATTERNS = (".before-v[0-9]*", ".before-restore-*")
_FIRST_SEEN = "copies first seen"


class Backups:
    def __init__(self, transactions: Transactions, scheduler: Scheduler, most_kept: int) -> None:
        self._transactions = transactions
        self._database = transactions.database
        self._most_kept = most_kept
        scheduler.register(BACKUP_JOB, self.run)

    async def start(self) -> None:
        """Make the job due now, since a restore or new settings may have changed what it has to do."""
        async with self._transactions.begin(flush=False) as transaction:
            await transaction.schedule_anew(Job(BACKUP_JOB, 0, transaction.now))

    async def run(self, job: Job) -> datetime:
        """Delete what is too old, and make today's backup unless it exists. Return when to come back."""
        now, path = self._transactions.now(), self._database.path
        today = now.astimezone(UTC).date()
        await asyncio.to_thread(remove_unfinished, path.parent, path)
        expiries = await self._expire_set_aside(now)
        size = await self._database.size()
        try:
            await asyncio.to_thread(self._back_up, today, size)
        except (OSError, sqlite3.Error) as error:
            raise StorageUnavailableError(str(error)) from error
        return min([*expiries, datetime.combine(today + timedelta(days=1), time(), UTC)])

    async def _expire_set_aside(self, now: datetime) -> list[datetime]:
        """Delete the files from before upgrades and restores that are too old. Return when the rest will be.

        A file's own time starts again when it is moved to another disk, so its age is stored as well.
        """
        stored = json.loads(await facts.get(self._database.reader, _FIRST_SEEN) or "{}")
        ages = await asyncio.to_thread(_delete_old_copies, self._database.path, stored, now.timestamp())
        if ages != stored:
            async with self._transactions.begin() as transaction:
                facts.put(transaction.db, _FIRST_SEEN, json.dumps(ages))
        return [datetime.fromtimestamp(made, UTC) + KEPT_FOR for made in ages.values()]

    def _back_up(self, today: date, size: int) -> None:
        path = self._database.path
        target = beside(path, f"{_DAILY}{today}")
        try:
            if self._most_kept and not target.exists():
                self._make_room(target, size)
                with partial_file(target) as partial:
                    copy_database(path, partial)
                    # Copies of a damaged database must not push out the sound ones.
                    if damage := find_damage(partial, quick=True):
                        log.error("The database is damaged (%s), so it was not backed up.", damage[0])
                        return
                    put_in_place(partial, target, path)
                log.info("Backed up the database to %s.", target)
        finally:
            too_old = beside(path, f"{_DAILY}{today - KEPT_FOR}")
            for place, backup in enumerate(reversed(self._oldest_first(target))):
                if place >= self._most_kept or backup <= too_old:
                    backup.unlink()

    def _make_room(self, target: Path, size: int) -> None:
        """Delete old backups if that makes room for a new one, but never the newest. Raises OSError."""
        # After the backup there must still be room to compact the database, and to play.
        needed, free = 3 * size + ROOM_FOR_PLAY, shutil.disk_usage(target.parent).free
        spare = {backup: backup.stat().st_size for backup in self._oldest_first(target)[:-1]}
        if free + sum(spare.values()) < needed:
            raise OSError(f"a backup needs {needed / 1e6:,.0f} MB free, and there is {free / 1e6:,.0f} MB")
        for backup, taken in spare.items():
            if free < needed:
                log.warning("The disk is nearly full, so %s makes way for a new backup.", backup)
                backup.unlink()
                free += taken

    def _oldest_first(self, todays: Path) -> list[Path]:
        """Return the daily backups. One that is dated in the future, by a wrong clock, counts as oldest."""
        backups = all_beside(self._database.path, _DAILY + _DATE_PATTERN)
        return sorted(backups, key=lambda backup: backup <= todays)


def _delete_old_copies(database: Path, known: dict[str, float], now: float) -> dict[str, float]:
    """Return the time from which each remaining file's age is counted, by its name."""
    remaining = {}
    for copy in (each for pattern in _SET_ASIDE_PATTERNS for each in all_beside(database, pattern)):
        made = min(copy.stat().st_mtime, known.get(copy.name, now))
        # Whole seconds, rounded down, so that the job never comes back a moment too early.
        if now >= (made := int(made)) + KEPT_FOR.total_seconds():
            log.info("Deleting %s, which is %d days old.", copy, KEPT_FOR.days)
            copy.unlink()
        else:
            remaining[copy.name] = float(made)
    return remaining
