"""Keeping track of what is still to be posted about each match, and of where the match is shown."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from bot.jobs import Job
from bot.matches import matches_sql
from bot.matches.clocks import deadlines
from bot.matches.clocks.turn_clock import Shown
from bot.matches.jobs import Announcement, announcement_payload, job_for
from bot.matches.model.match import Match, Place
from bot.matches.posts import Posted, Posts, Showing
from bot.matches.store import MatchStore
from bot.refusals import NotFoundError
from bot.storage import jobs
from bot.storage.connection import Connection
from bot.storage.errors import StorageUnavailableError
from bot.storage.transactions import Transaction, Transactions


class Announcements:
    def __init__(self, transactions: Transactions, store: MatchStore) -> None:
        self._transactions = transactions
        self._store = store

    async def showing(self, match_id: int, known: Match | None = None) -> Showing | None:
        """Return what has been posted about a match, and what is still due. None means that it is gone.

        The match itself is read only if the caller has not got it as `known`, or it has changed since.
        """
        db = self._transactions.reader
        found = await matches_sql.showing_of(db, known) if known else None
        return found or await matches_sql.showing(db, match_id)

    async def board_ids(self, matches: Iterable[Match]) -> dict[int, int]:
        """Return the id of the newest board of each match that has one, by the match's number."""
        return await matches_sql.board_ids(self._transactions.reader, (match.id for match in matches))

    async def wait_for_commits(self) -> None:
        """Wait until the watchers have been told of every change that is committed so far."""
        with suppress(StorageUnavailableError):
            async with self._transactions.database.transaction():
                pass

    def as_if_posted_now(self, match: Match) -> Match:
        """Return the match with the clock that posting its board is about to start."""
        return deadlines.see_board(match, match.step, Shown.AT_HOME, self._transactions.now())

    async def mark_posted(self, job: Job, shown: Match, posted: Posted) -> None:
        """Finish a job whose message was about `shown`, and record where the match is shown from now on.

        A board starts its mover's clock. If there was nowhere to post it, the clock goes on standing.
        """
        place, posts, next_job = posted

        def note_board(match: Match, now: datetime) -> Match:
            if job.kind != Announcement.BOARD or match.result or match.step != shown.step:
                return match
            if not place.lost:
                return deadlines.see_board(match, shown.step, Shown.AT_HOME, now)
            is_awaited = match.turn.shown is Shown.NOT_YET
            return match.with_turn(match.turn.stand(Shown.NOWHERE, now)) if is_awaited else match

        async def record(transaction: Transaction, _: Match) -> None:
            jobs.finish(transaction.db, job)
            matches_sql.set_posts(transaction.db, shown.id, place.home_id, posts)
            # A home that was lost already may have been opened again while this was being posted.
            if place.lost != shown.place.lost:
                matches_sql.set_home_lost(transaction.db, shown.id, place.lost)
            if next_job:
                transaction.schedule(next_job)

        with suppress(NotFoundError):
            await self._store.change(shown, None, note_board, record, flush=False)

    async def lose_home(self, match: Match, since: datetime) -> None:
        """Stop the clock of a match whose home has gone with its board, unless the match has changed."""

        def has_same_board(current: Match) -> bool:
            return (current.step, current.place.home_id) == (match.step, match.place.home_id)

        def stop(current: Match, _: datetime) -> Match:
            if not has_same_board(current) or current.turn.shown is not Shown.AT_HOME:
                return current
            if not deadlines.is_running(current):
                return current
            return current.with_turn(current.turn.stand(Shown.NOWHERE, since))

        async def mark_lost(transaction: Transaction, before: Match) -> None:
            if has_same_board(before):
                matches_sql.set_home_lost(transaction.db, match.id, True)

        await self._store.change(match, None, stop, mark_lost)

    async def lose_hidden_homes(self, server_id: int, is_hidden: Callable[[Place], bool]) -> None:
        """Stop the clocks of a server's matches whose homes have just been deleted, locked or hidden."""
        now = self._transactions.now()
        places = await matches_sql.places_of_running(self._transactions.reader, server_id)
        for match_id, place in places.items():
            if is_hidden(place) and (match := await self._store.get(match_id)) and is_hidden(match.place):
                await self.lose_home(match, now)

    async def ask_for_board(self, match: Match) -> None:
        """Make a new board pending, for the caller to post."""
        async with self._transactions.begin() as transaction:
            if await jobs.of_subject(transaction.db, Announcement.BOARD, match.id) is None:
                transaction.schedule(job_for(Announcement.BOARD, match, transaction.now), wake=False)

    async def record(self, match: Match, posts: Posts) -> None:
        """Store a match's home and its posts, without finishing a job."""
        async with self._transactions.begin() as transaction:
            matches_sql.set_posts(transaction.db, match.id, match.place.home_id, posts)

    async def retry_lost_homes(self, server_id: int, is_open: Callable[[int], bool]) -> None:
        """Post the boards of a server's matches whose lost homes have been opened to the bot again."""

        async def reopened(db: Connection) -> list[Match]:
            lost = await matches_sql.with_lost_home(db, server_id, self._transactions.now())
            return [match for match in lost if is_open(match.place.shown_in)]

        # Most calls find none, and so need no transaction.
        if await reopened(self._transactions.reader):
            async with self._transactions.begin() as transaction:
                for match in await reopened(transaction.db):
                    post_again(transaction, match)


def post_again(transaction: Transaction, match: Match) -> None:
    """Try a lost home again, with the board and any result of a match that this transaction has read."""
    # With the old version, the new jobs would be finished together with one that is under way.
    match = replace(match, version=match.version + 1)
    matches_sql.set_version(transaction.db, match.id, match.version)
    matches_sql.set_home_lost(transaction.db, match.id, False)
    for kind in (Announcement.BOARD, Announcement.RESULT) if match.result else (Announcement.BOARD,):
        job = job_for(kind, match, transaction.now)
        transaction.schedule(job._replace(payload=announcement_payload(transaction.now)))
