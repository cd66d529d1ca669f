"""Keeping track of what is still to be posted about each match, and of where the match is shown."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from bot.jobs import Job
from bot.matches import matches_sql
from bot.matches.clocks import clocks_sql, deadlines
from bot.matches.clocks.model import USUAL_DELAY
from bot.matches.jobs import Announcement, announcement_payload, job_for
from bot.matches.model.match import Match, Place
from bot.matches.model.timekeeping import give_back
from bot.matches.store import MatchStore
from bot.storage import jobs
from bot.storage.connection import Connection
from bot.storage.errors import StorageUnavailableError
from bot.storage.transactions import Transaction, Transactions


class Announcements:
    def __init__(self, transactions: Transactions, store: MatchStore) -> None:
        self._transactions = transactions
        self._store = store

    async def pending(self, match_id: int) -> tuple[Match, list[Job]] | None:
        """Return a match and the jobs for what is still to be posted about it, in order."""
        found = await matches_sql.get_with_jobs(self._transactions.reader, match_id)
        if found is None:
            return None
        match, by_kind = found
        return match, [by_kind[kind] for kind in Announcement if kind in by_kind]

    async def wait_for_commits(self) -> None:
        """Wait until whoever has just committed a change has heard so, and can begin to post it."""
        with suppress(StorageUnavailableError):
            async with self._transactions.database.transaction():
                pass

    async def is_board_pending(self, match: Match) -> bool:
        return await jobs.of_subject(self._transactions.reader, Announcement.BOARD, match.id) is not None

    async def board_late_since(self, match: Match) -> datetime | None:
        """Return since when a board has been due, if posting it will give its clock that time back."""
        job = await jobs.of_subject(self._transactions.reader, Announcement.BOARD, match.id)
        return _late_since(job, self._transactions.now()) if job else None

    async def is_pending(self, job: Job) -> bool:
        return await jobs.of_subject(self._transactions.reader, job.kind, job.subject_id) is not None

    def as_if_posted_now(self, job: Job, match: Match) -> Match:
        """Return the match with the deadline that `mark_posted` is about to give it, for a late board."""
        now = self._transactions.now()
        since = _late_since(job, now)
        return give_back(match, since, now) if since else match

    async def mark_posted(self, job: Job, before: Place, place: Place, next_job: Job | None = None) -> None:
        """Finish a job, and record where its match is shown from now on. `before` is where it was shown.

        A turn's clock gets back the time for which its board was late, and an extra turn if there was
        nowhere to post it.
        """
        # An extra turn is a change of its own, which players are about to hear of.
        async with self._transactions.begin(flush=place.lost) as transaction:
            jobs.finish(transaction.db, job)
            matches_sql.set_place(transaction.db, job.subject_id, place)
            # A home that was lost already may have been opened again while this was being posted.
            if place.lost != before.lost:
                matches_sql.set_home_lost(transaction.db, job.subject_id, place.lost)
            if next_job:
                transaction.schedule(next_job)
            if _due_since(job):
                await self._make_up_for_board(transaction, job, place)

    async def ask_for_board(self, match: Match) -> None:
        """Make a new board pending, for the caller to post."""
        async with self._transactions.begin() as transaction:
            if await jobs.of_subject(transaction.db, Announcement.BOARD, match.id) is None:
                transaction.schedule(job_for(Announcement.BOARD, match, transaction.now), wake=False)

    async def set_place(self, match_id: int, place: Place) -> None:
        async with self._transactions.begin() as transaction:
            matches_sql.set_place(transaction.db, match_id, place)

    async def retry_lost_homes(self, server_id: int, is_open: Callable[[int], bool]) -> None:
        """Post the boards of a server's matches whose lost homes have been opened to the bot again."""

        async def reopened(db: Connection) -> list[Match]:
            lost = await matches_sql.with_lost_home(db, server_id, self._transactions.now())
            return [match for match in lost if is_open(match.place.home_id or match.place.channel_id)]

        # Most calls find none, and so need no transaction.
        if await reopened(self._transactions.reader):
            async with self._transactions.begin() as transaction:
                for match in await reopened(transaction.db):
                    post_again(transaction, match)

    async def _make_up_for_board(self, transaction: Transaction, job: Job, place: Place) -> None:
        db, now, match_id = transaction.db, transaction.now, job.subject_id
        if since := _late_since(job, now):
            clocks_sql.give_back(db, clocks_sql.one_match(match_id), since, now)
            transaction.wake_at = now
        if place.lost and (match := await matches_sql.get(db, match_id)):
            extended = deadlines.give_extra_turn(match, now)
            if extended is not match:
                await self._store.save(transaction, match, extended)
                transaction.wake_at = now


def _due_since(job: Job) -> datetime | None:
    """Return since when a board has been due. One that only repeats an earlier board stops no clock."""
    since = job.payload.get("since") if job.kind == Announcement.BOARD else None
    return datetime.fromisoformat(since) if since else None


def _late_since(job: Job, now: datetime) -> datetime | None:
    since = _due_since(job)
    return since if since and now - since > USUAL_DELAY else None


def post_again(transaction: Transaction, match: Match) -> None:
    """Try a lost home again, with the board and any result of a match that this transaction has read."""
    # With the old version, the new jobs would be finished together with one that is under way.
    match = replace(match, version=match.version + 1)
    matches_sql.set_version(transaction.db, match.id, match.version)
    matches_sql.set_home_lost(transaction.db, match.id, False)
    for kind in (Announcement.BOARD, Announcement.RESULT) if match.result else (Announcement.BOARD,):
        job = job_for(kind, match, transaction.now)
        transaction.schedule(job._replace(payload=announcement_payload(transaction.now)))
