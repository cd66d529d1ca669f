"""Holding a tournament while the bot can't post in its channel, and calling it off after a week of that."""

from datetime import datetime, timedelta

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.store import MatchStore
from bot.servers.presence import Presence
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions
from bot.tournaments import jobs, pairings_sql, tournaments_sql
from bot.tournaments.changes import stop
from bot.tournaments.model import Status, Tournament

PATIENCE = timedelta(weeks=1)
# An open channel is looked at this often, in case it was shut while the bot was down.
USUAL_WAIT = timedelta(days=1)
# A shut one is looked at again after a tenth of the wait so far, but no sooner than this.
_SHORTEST_WAIT = timedelta(minutes=1)


class TournamentChannels:
    def __init__(
        self, transactions: Transactions, scheduler: Scheduler, store: MatchStore, presence: Presence
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._presence = presence
        scheduler.register(jobs.CHANNEL_JOB, self._watch)

    async def must_wait(self, tournament: Tournament) -> bool:
        """Say whether a tournament has nowhere to post. If so, its jobs run again once it has."""
        if await self._is_open(tournament):
            return False
        async with self._transactions.begin() as transaction:
            current = await tournaments_sql.get(transaction.db, tournament.id)
            if current and current.waiting_since is None:
                tournaments_sql.set_waiting(transaction.db, tournament.id, transaction.now)
            await jobs.schedule(transaction, tournament, jobs.CHANNEL_JOB)
        return True

    async def note_change(self, server_id: int, channel_id: int = 0) -> None:
        """Look again at once, since a channel of this server, or the bot's rights in it, have changed."""
        if affected := await tournaments_sql.waiting_or_in(self._transactions.reader, server_id, channel_id):
            async with self._transactions.begin() as transaction:
                for tournament in affected:
                    await jobs.schedule(transaction, tournament, jobs.CHANNEL_JOB)

    async def _is_open(self, tournament: Tournament) -> bool:
        if not self._presence.is_reachable(tournament.server_id):
            return False
        return await self._presence.is_open(tournament.server_id, tournament.channel_id)

    async def _watch(self, job: Job) -> datetime | None:
        tournament = await tournaments_sql.get(self._transactions.reader, job.subject_id)
        if tournament is None or not (tournament.is_current or tournament.waiting_since):
            return None
        is_open = await self._is_open(tournament)
        async with self._transactions.begin() as transaction:
            if (tournament := await tournaments_sql.get(transaction.db, job.subject_id)) is None:
                return None
            if not is_open:
                return await self._wait(transaction, tournament)
            if tournament.waiting_since:
                await _resume(transaction, tournament)
            return transaction.now + USUAL_WAIT if tournament.is_current else None

    async def _wait(self, transaction: Transaction, tournament: Tournament) -> datetime | None:
        """Return when to look again, or give up. One that is over only has its last news to post."""
        now = transaction.now
        since = tournament.waiting_since or now
        last_day = await _last_sign_of_life(transaction.db, tournament, since) + PATIENCE
        # A server that is down, or has removed the bot, is waited for until its data is deleted.
        if now < last_day or not self._presence.is_reachable(tournament.server_id):
            tournaments_sql.set_waiting(transaction.db, tournament.id, since)
            again = now + min(max((now - since) / 10, _SHORTEST_WAIT), USUAL_WAIT)
            return min(again, last_day) if now < last_day else again
        tournaments_sql.set_waiting(transaction.db, tournament.id, None)
        if tournament.is_current:
            await stop(transaction, self._store, tournament, Status.STRANDED)
        return None


async def _resume(transaction: Transaction, tournament: Tournament) -> None:
    tournaments_sql.set_waiting(transaction.db, tournament.id, None)
    await jobs.schedule(transaction, tournament, jobs.CARD_JOB, jobs.ADVANCE_JOB)
    if tournament.status is Status.OPEN and tournament.starts_at and tournament.starts_at <= transaction.now:
        await jobs.schedule(transaction, tournament, jobs.START_JOB)


async def _last_sign_of_life(db: Connection, tournament: Tournament, shut_at: datetime) -> datetime:
    """Return when the week begins. A start still to come, or play in other channels, puts that off."""
    moves = [
        match.started_at + timedelta(milliseconds=match.move_times[-1] or 0)
        for match in await pairings_sql.running_matches(db, tournament.id)
        if match.move_times
    ]
    start = tournament.starts_at if tournament.status is Status.OPEN else None
    return max([shut_at, start or shut_at, *moves])
