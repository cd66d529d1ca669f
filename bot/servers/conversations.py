"""Keeping a conversation's data while it is in use. Discord never tells the bot that one has ended."""

from datetime import datetime, timedelta

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.people.model import Actor
from bot.servers import servers_sql
from bot.servers.removal import BATCH, DELETIONS_AT_ONCE, LastPlayed
from bot.storage import jobs
from bot.storage.transactions import Transaction, Transactions

FORGET_JOB = "conversation"
KEPT_FOR = timedelta(days=90)


def remember_place(transaction: Transaction, actor: Actor) -> None:
    """Prepare to store something where the actor is. A conversation is kept for KEPT_FOR from now."""
    if actor.is_in_conversation:
        servers_sql.remember_conversation(transaction.db, actor.server_id, actor.host_id)
        due_at = transaction.now + KEPT_FOR
        transaction.schedule(Job(FORGET_JOB, actor.server_id, due_at, server_id=actor.server_id))
    else:
        servers_sql.remember(transaction.db, actor.server_id)


class Conversations:
    def __init__(self, transactions: Transactions, scheduler: Scheduler, last_played: LastPlayed) -> None:
        self._last_played = last_played
        self._transactions = transactions
        scheduler.register(FORGET_JOB, self.forget, side_by_side=DELETIONS_AT_ONCE)

    async def forget(self, job: Job) -> datetime | None:
        """Delete a batch of a conversation's data, unless someone has used it within KEPT_FOR."""
        async with self._transactions.begin() as transaction:
            db, now = transaction.db, transaction.now
            renewed = await jobs.of_subject(db, FORGET_JOB, job.subject_id)
            if renewed and renewed.due_at > now:
                return renewed.due_at
            played = await self._last_played(db, job.subject_id)
            if played and played + KEPT_FOR > now:
                return played + KEPT_FOR
            return None if await servers_sql.delete_some(db, job.subject_id, BATCH) else now
