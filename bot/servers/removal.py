"""Deleting a server's data some time after the bot is removed from it, and a conversation's once it is idle.

Discord never tells the bot that a conversation has ended.
"""

from collections.abc import Awaitable, Callable, Collection
from datetime import datetime, timedelta

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.people.model import Actor
from bot.servers import servers_sql
from bot.servers.presence import Presence
from bot.storage import jobs
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions

DELETE_JOB = "server"
GRACE = timedelta(days=30)
# Matches deleted in one transaction: few enough that moves elsewhere hardly wait.
BATCH = 500
# Deleting a server's own row reads through the tables that are ordered by member, such as `meetings`.
# A move must not queue behind several of those. Indexes by server would make the file much larger.
DELETIONS_AT_ONCE = 1

# Returns when a member last played in a server or a conversation, if ever.
LastPlayed = Callable[[Connection, int], Awaitable[datetime | None]]

FORGET_JOB = "conversation"
KEPT_FOR = timedelta(days=90)


class Removal:
    def __init__(
        self, transactions: Transactions, scheduler: Scheduler, presence: Presence, last_played: LastPlayed
    ) -> None:
        self._last_played = last_played
        self._transactions = transactions
        self._presence = presence
        scheduler.register(DELETE_JOB, self._delete, side_by_side=DELETIONS_AT_ONCE)
        scheduler.register(FORGET_JOB, self.forget_conversation, side_by_side=DELETIONS_AT_ONCE)

    async def note_servers(self, present: Collection[int]) -> None:
        """Start the grace period of each stored server that the bot is not in, and end it for the rest."""
        async with self._transactions.begin() as transaction:
            absent = await servers_sql.known(transaction.db) - set(present)
            leaving = await jobs.subjects(transaction.db, DELETE_JOB)
            for server_id in absent - leaving:
                _start_grace(transaction, server_id)
            for server_id in leaving - absent:
                transaction.cancel(DELETE_JOB, server_id)

    async def note_server(self, server_id: int) -> None:
        """Do the same for one server, which the bot has just joined or left."""
        async with self._transactions.begin() as transaction:
            db = transaction.db
            if self._presence.is_member(server_id):
                transaction.cancel(DELETE_JOB, server_id)
            elif await servers_sql.is_known(db, server_id) and not await jobs.of_subject(
                db, DELETE_JOB, server_id
            ):
                _start_grace(transaction, server_id)

    async def forget_conversation(self, job: Job) -> datetime | None:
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

    async def _delete(self, job: Job) -> datetime | None:
        server_id = job.subject_id
        if self._presence.is_member(server_id):
            return None
        # A server that has the bot's commands but not the bot itself can still be playing.
        played = await self._last_played(self._transactions.reader, server_id)
        if played and played + GRACE > self._transactions.now():
            return played + GRACE
        done = False
        while not done:
            async with self._transactions.begin() as transaction:
                done = await servers_sql.delete_some(transaction.db, server_id, BATCH)
        return None


def _start_grace(transaction: Transaction, server_id: int) -> None:
    transaction.schedule(Job(DELETE_JOB, server_id, transaction.now + GRACE, server_id=server_id))


def remember_place(transaction: Transaction, actor: Actor) -> None:
    """Prepare to store something where the actor is. A conversation is kept for KEPT_FOR from now."""
    if actor.is_in_conversation:
        servers_sql.remember_conversation(transaction.db, actor.server_id, actor.host_id)
        due_at = transaction.now + KEPT_FOR
        transaction.schedule(Job(FORGET_JOB, actor.server_id, due_at, server_id=actor.server_id))
    else:
        servers_sql.remember(transaction.db, actor.server_id)
