"""Starting, changing and ending a member's vacation. Nothing but their own command starts one."""

from collections.abc import Awaitable, Callable
from datetime import datetime

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.people.vacations import vacations_sql
from bot.people.vacations.model import DAY, DAYS_A_YEAR, YEAR, Allowance, Vacation, allowance
from bot.refusals import LimitError
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions
from bot.text import Message, join, msg, plural
from bot.text.markup import date_and_time

# Runs when a vacation ends, and again when it no longer counts, to delete it.
VACATION_JOB = "vacation"

# Runs inside the transaction in which a vacation begins, gets a new length, or ends.
Listener = Callable[[Transaction, Vacation], Awaitable[None]]


class Vacations:
    def __init__(self, transactions: Transactions, scheduler: Scheduler, privacy: Privacy) -> None:
        self._transactions = transactions
        self._listeners: list[Listener] = []
        privacy.register(vacations_sql.MEMBER_TABLES)
        scheduler.register(VACATION_JOB, self._expire)

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    async def allowance_of(self, user_id: int) -> Allowance:
        return await _allowance(self._transactions.reader, user_id, self._transactions.now())

    async def take(self, actor: Actor, days: int) -> Allowance:
        """Start a vacation, or have the present one end in this many days. Raises LimitError."""
        if days < 1:
            raise ValueError("A vacation lasts at least a day.")
        async with self._transactions.begin(actor) as transaction:
            db, now = transaction.db, transaction.now
            before = await _allowance(db, actor.id, now)
            current = before.current
            # To the nearest day, so that correcting the length does not cost the day that has begun.
            days_gone = round((now - current.starts_at) / DAY) if current else 0
            most = before.days_left + (current.days - days_gone if current else 0)
            if days > most:
                raise LimitError(_too_many(most, before.grows_at))
            if current:
                vacation = current._replace(ends_at=current.starts_at + (days_gone + days) * DAY)
                vacations_sql.set_end(db, vacation)
            else:
                vacation = await vacations_sql.add(db, actor.id, now, now + days * DAY)
            transaction.schedule(Job(VACATION_JOB, vacation.id, vacation.ends_at))
            await self._tell(transaction, vacation)
            return await _allowance(db, actor.id, now)

    async def end(self, actor: Actor) -> bool:
        """End the actor's vacation, and return whether they were on one."""
        async with self._transactions.begin(actor) as transaction:
            return await self.end_in(transaction, actor.id)

    async def end_in(self, transaction: Transaction, user_id: int) -> bool:
        """Like `end`, as a part of another change."""
        current = (await _allowance(transaction.db, user_id, transaction.now)).current
        if current:
            ended = current._replace(ends_at=max(transaction.now, current.starts_at))
            vacations_sql.set_end(transaction.db, ended)
            await self._tell(transaction, ended)
        return current is not None

    async def _expire(self, job: Job) -> datetime | None:
        async with self._transactions.begin() as transaction:
            vacation = await vacations_sql.get(transaction.db, job.subject_id)
            if vacation is None:
                return None
            if transaction.now < vacation.ends_at:
                return vacation.ends_at
            await self._tell(transaction, vacation)
            if transaction.now < vacation.starts_at + YEAR:
                return vacation.starts_at + YEAR
            vacations_sql.delete(transaction.db, vacation.id)
        return None

    async def _tell(self, transaction: Transaction, vacation: Vacation) -> None:
        for listener in self._listeners:
            await listener(transaction, vacation)


async def _allowance(db: Connection, user_id: int, now: datetime) -> Allowance:
    return allowance(await vacations_sql.of_member(db, user_id), now)


def _too_many(most: int, grows_at: datetime | None) -> Message:
    refusal = plural(
        "You can take only {count} more day of your {total} a year, so nothing changed.",
        "You can take only {count} more days of your {total} a year, so nothing changed.",
        most,
        total=DAYS_A_YEAR,
    )
    if not most:
        refusal = msg("You have taken all your {total} days a year, so nothing changed.", total=DAYS_A_YEAR)
    later = msg("Days come back from {date}.", date=date_and_time(grows_at)) if grows_at else None
    return join(" ", [refusal, later])
