"""Exporting and erasing all that is stored about a member. Each feature registers its own tables."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.people import erasure_record, personal_data
from bot.people.erasure_record import ErasureRecord
from bot.people.model import Actor
from bot.people.personal_data import MemberTable
from bot.people.scrubbing import SCRUB_JOB, Scrubber
from bot.storage import facts
from bot.storage.connection import Connection
from bot.storage.errors import StorageUnavailableError
from bot.storage.files import COMPACTION_OWED
from bot.storage.transactions import Transaction, Transactions

log = logging.getLogger(__name__)

ERASURE_JOB = "erasure"
# The rows of one table that one transaction erases. A move waits for at most one such transaction.
BATCH = 250

# Takes a member, by id, out of whatever they still have a part in, such as a running match. If that is
# too much for one transaction, it does a part and returns True, and nothing is erased until it has finished.
Withdrawal = Callable[[Transaction, int], Awaitable[bool | None]]


class _NothingStoredError(Exception):
    """Rolls back an erasure that found nothing, so that it writes nothing."""


class Privacy:
    def __init__(self, transactions: Transactions, scheduler: Scheduler) -> None:
        self.scrubber = Scrubber(transactions, scheduler)
        self._transactions = transactions
        self._record = ErasureRecord(transactions)
        self._features: list[tuple[MemberTable, ...]] = [(personal_data.UNFINISHED,)]
        self._withdrawals: list[Withdrawal] = []
        self._subscribers = [SCRUB_JOB]
        # Erasures take turns here, so that only one of them is ever ahead of a move.
        self._turn = asyncio.Lock()
        scheduler.register(ERASURE_JOB, self.resume)

    @property
    def tables(self) -> list[MemberTable]:
        return [table for tables in self._features for table in tables]

    def register(self, tables: Iterable[MemberTable], withdraw: Withdrawal | None = None) -> None:
        """Have a feature's tables exported, and erased in the order given.

        In each transaction of an erasure, every `withdraw` runs before any table is erased.
        """
        self._features.append(tuple(tables))
        if withdraw:
            self._withdrawals.append(withdraw)

    def subscribe(self, job_kind: str) -> None:
        """Have a job of this kind commit with the end of every erasure. It is not told whose that was."""
        self._subscribers.append(job_kind)

    async def export(self, user_id: int) -> dict[str, list[dict[str, Any]]]:
        db = self._transactions.reader
        return {table.name: await personal_data.export(db, table, user_id) for table in self.tables}

    async def erase(self, actor: Actor) -> None:
        """Give up the member's open matches, and erase the member from every server.

        Once the first batch is stored, a job finishes the erasure if this call does not.
        """
        try:
            async with self._turn, self._transactions.begin(actor) as transaction:
                erasure = await self._record.new_entry(transaction, actor.id)
                finished = await self._erase_batch(transaction, actor.id)
                erasure_record.store(transaction.db, erasure)
                await _schedule(transaction, ERASURE_JOB)
        except _NothingStoredError:
            await self._record.save_to_file_first(erasure)
            return
        # If the record's file can't be written now, the erasure's job writes it later.
        with suppress(StorageUnavailableError):
            await self._record.save()
        if not finished:
            await self._finish(actor.id)

    async def resume(self, job: Job) -> None:
        """Finish the erasures that were interrupted, and make sure that all are on record."""
        for user_id in await personal_data.unfinished(self._transactions.reader):
            await self._finish(user_id)
        await self._record.save()

    async def erase_again(self) -> None:
        """Apply the erasures that were made after this database was backed up. Call it at each start."""
        missing = await self._record.missing()
        members = await self._record.find_members(missing, self.tables) if missing else []
        async with self._transactions.begin(flush=False) as transaction:
            for erasure in missing:
                erasure_record.store(transaction.db, erasure)
            for user_id in members:
                personal_data.mark_unfinished(transaction.db, user_id)
            # This also writes the record's file again if it has been lost.
            await _schedule(transaction, ERASURE_JOB)
        if members:
            log.warning("Erasing again the data of %d members who erased it after this backup.", len(members))
        for user_id in await personal_data.unfinished(self._transactions.reader):
            await self._finish(user_id)

    async def _finish(self, user_id: int) -> None:
        while True:
            async with self._turn, self._transactions.begin() as transaction:
                # The job and the request can both be at work. Whatever comes after the end is kept.
                if user_id not in await personal_data.unfinished(transaction.db):
                    return
                await self._erase_batch(transaction, user_id)

    async def _erase_batch(self, transaction: Transaction, user_id: int) -> bool:
        """Erase a batch from each feature, and return whether nothing is left.

        Every batch starts from the top, so the last one also takes what the member has done meanwhile.
        """
        db = transaction.db
        changed_before = await personal_data.rows_changed(db)
        finished = await self._withdraw(transaction, user_id) and await self._erase_rows(db, user_id)
        if finished and await personal_data.rows_changed(db) == changed_before:
            raise _NothingStoredError
        if finished:
            facts.put(db, COMPACTION_OWED, "yes")
            for kind in self._subscribers:
                await _schedule(transaction, kind)
        else:
            personal_data.mark_unfinished(db, user_id)
            await _schedule(transaction, ERASURE_JOB)
        return finished

    async def _withdraw(self, transaction: Transaction, user_id: int) -> bool:
        has_more = [await withdraw(transaction, user_id) for withdraw in self._withdrawals]
        return not any(has_more)

    async def _erase_rows(self, db: Connection, user_id: int) -> bool:
        finished = [await personal_data.erase_some(db, tables, user_id, BATCH) for tables in self._features]
        return all(finished)


async def _schedule(transaction: Transaction, kind: str) -> None:
    """Store the one job of a kind, which serves all erasures and so needs no member's id."""
    await transaction.schedule_anew(Job(kind, 0, transaction.now))
