"""The unit of work: one transaction that is acted on once, together with the jobs that it causes.

The table `activity` has a row for each change by a member, and for each heartbeat.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from bot.refusals import RepeatedError
from bot.storage import jobs
from bot.storage.connection import Connection, from_millis, to_millis
from bot.storage.database import Database
from bot.storage.errors import StorageUnavailableError
from bot.storage.jobs import Job


class Asker(Protocol):
    """Whoever asks for a change. Each of their interactions is acted on once."""

    @property
    def id(self) -> int: ...

    @property
    def interaction_id(self) -> int | None: ...


@dataclass
class Transaction:
    db: Connection
    now: datetime
    interaction_id: int | None = None
    # When the scheduler has to look for the first of this transaction's jobs.
    wake_at: datetime | None = None
    # What to do once it has committed, such as changing a cache. None of it is done if it fails.
    after_commit: list[Callable[[], None]] = field(default_factory=list)

    def schedule(self, job: Job, *, wake: bool = True) -> None:
        """Store a job. Pass `wake=False` if the caller will do it at once, and it is stored only in case."""
        jobs.add(self.db, job)
        if wake:
            self.wake_at = min(job.due_at, self.wake_at or job.due_at)

    async def schedule_anew(self, job: Job) -> None:
        """Store a job so that it runs even if an earlier one of its kind and subject is running now."""
        self.schedule(job._replace(version=await jobs.next_version(self.db, job.kind, job.subject_id)))

    def cancel(self, kind: str, subject_id: int) -> None:
        jobs.cancel(self.db, kind, subject_id)


class Transactions:
    """What a feature needs in order to read and change stored data."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], datetime],
        wake_scheduler: Callable[[datetime], None],
        admit: Callable[[Asker], None],
    ) -> None:
        self.database = database
        self.now = now
        self._wake_scheduler = wake_scheduler
        self._admit = admit
        # Writes that are not worth a transaction of their own, by a name for each.
        self.with_next_change: dict[str, Callable[[Connection], None]] = {}
        self._failing_since: datetime | None = None
        # When the database took no writes, until whoever gives the clocks that time back clears it.
        self.failed_between: tuple[datetime, datetime] | None = None

    @property
    def reader(self) -> Connection:
        return self.database.reader

    @asynccontextmanager
    async def begin(self, actor: Asker | None = None, *, flush: bool = True) -> AsyncIterator[Transaction]:
        """Open a transaction. Raises LimitError, or RepeatedError if the interaction has had one already."""
        if actor:
            self._admit(actor)
        began = self.now()
        try:
            async with self.database.transaction(flush=flush) as db:
                # The time is taken after the wait for the lock, so that the wait is charged to nobody.
                transaction = Transaction(db, self.now(), actor.interaction_id if actor else None)
                if actor:
                    record_activity(db, transaction.now, actor.interaction_id)
                for write in (carried := dict(self.with_next_change)).values():
                    write(db)
                yield transaction
        except StorageUnavailableError:
            self._failing_since = self._failing_since or began
            raise
        for name, _ in carried.items() & self.with_next_change.items():
            del self.with_next_change[name]
        for action in transaction.after_commit:
            action()
        if self._failing_since:
            self.failed_between, self._failing_since = self.unwritable_between(self.now()), None
        if transaction.wake_at:
            self._wake_scheduler(transaction.wake_at)

    def unwritable_between(self, now: datetime) -> tuple[datetime, datetime] | None:
        """Return `failed_between`, with any failure that no successful write has ended yet."""
        if self._failing_since is None:
            return self.failed_between
        return self.failed_between[0] if self.failed_between else self._failing_since, now

    @property
    def has_failed_lately(self) -> bool:
        return bool(self._failing_since or self.failed_between)


def record_activity(db: Connection, now: datetime, interaction_id: int | None = None) -> None:
    """Note that the bot is up. The transaction fails with RepeatedError if the interaction is on record."""
    statement = "INSERT OR IGNORE INTO activity (interaction_id, at) VALUES (?, ?) RETURNING number"
    db.queue(statement, (interaction_id, to_millis(now)), RepeatedError)


async def count_activity(db: Connection) -> int:
    """Count the changes and heartbeats so far. Only restoring a backup makes this go down."""
    return int(await db.value("SELECT coalesce(max(number), 0) FROM activity"))


async def last_activity(db: Connection) -> datetime | None:
    row = await db.first("SELECT at FROM activity ORDER BY number DESC LIMIT 1")
    return from_millis(row["at"]) if row else None
