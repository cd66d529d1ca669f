"""Holding a match's messages back while their readers have it in view on the live board.

A held message is its usual job, due later. So it is posted once if its reader leaves, also after a crash,
and is replaced at no cost if they move.
"""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from bot.jobs import Job
from bot.jobs.scheduler import log_failure
from bot.matches.jobs import OFFER_ANNOUNCEMENTS, Announcement
from bot.matches.model.match import Match
from bot.rules import Side
from bot.storage import jobs
from bot.storage.transactions import Transactions

BETWEEN_EDITS = timedelta(seconds=15)
# A second more than that, so that an edit that was slow seldom makes the next one wait.
_BEAT = BETWEEN_EDITS + timedelta(seconds=1)
_FIRST_BEAT = datetime(2000, 1, 1, tzinfo=UTC)
# Time for a page to be reloaded, and to find the bot again after a restart.
_AFTER_LEAVING = timedelta(seconds=1)
_AFTER_START = timedelta(seconds=6)
# A held message is looked at again after this long, in case its reader's leaving could not be stored.
_LONGEST_HOLD = timedelta(minutes=10)
# In the payload of a board's job, once the shared board has been edited to show that position.
EDITED = "edited"


class HeldMessages:
    def __init__(self, transactions: Transactions, has_in_view: Callable[[int, int], bool]) -> None:
        self._transactions = transactions
        self._has_in_view = has_in_view
        self._releasing: set[asyncio.Task[None]] = set()

    def is_seen_live(self, kind: str, match: Match) -> bool:
        """Say whether all the members whom this kind of message is for have the match in view."""
        readers = _readers(kind, match)
        return bool(readers) and all(self._has_in_view(match.id, reader) for reader in readers)

    def held_if_seen(self, job: Job, match: Match) -> Job:
        """Put a new board off until the match's next edit, if it is seen live. That move then runs no job."""
        if job.kind != Announcement.BOARD or not self.is_seen_live(job.kind, match):
            return job
        # Each match has its own beat, so a later move does not put the edit off further.
        since_beat = (job.due_at - _FIRST_BEAT + match.id * timedelta(milliseconds=617)) % _BEAT
        return job._replace(due_at=job.due_at + _BEAT - since_beat, payload={**job.payload, jobs.HELD: True})

    async def hold(self, job: Job, match: Match, until: datetime | None = None) -> None:
        """Keep a job, with the payload that it has now, until one of its readers leaves or a time comes."""
        async with self._transactions.begin(flush=False) as transaction:
            # The due time has to change, because the scheduler removes a job that has run and kept its time.
            transaction.wake_at = transaction.now + _AFTER_LEAVING
            # A reader may have left since the caller looked, when this job was not held yet.
            if self.is_seen_live(job.kind, match):
                transaction.wake_at = max(until or transaction.now + _LONGEST_HOLD, transaction.wake_at)
            jobs.hold(transaction.db, job, transaction.wake_at)

    def note_leaving(self, match_id: int, user_id: int) -> None:
        task = asyncio.create_task(self._release(_AFTER_LEAVING, match_id))
        self._releasing.add(task)
        task.add_done_callback(self._releasing.discard)

    async def start(self) -> None:
        """Have all that was held posted soon, unless its readers come back."""
        await self._release(_AFTER_START)

    async def _release(self, after: timedelta, match_id: int | None = None) -> None:
        try:
            async with self._transactions.begin(flush=False) as transaction:
                transaction.wake_at = transaction.now + after
                jobs.release(transaction.db, Announcement, transaction.wake_at, match_id)
        except Exception as error:
            log_failure("Releasing held messages", error)


def _readers(kind: str, match: Match) -> list[int]:
    """List whom a message is for. Nobody is listed for one that is always posted, as a result is."""
    if match.result:
        return []
    if kind in (Announcement.BOARD, Announcement.REMINDER):
        return match.members_besides(None) if match.is_computers_turn else [match.mover.id]
    if kind == Announcement.OVERDUE:
        return [player.id for player in (match.mover, *match.team(Side.of_seat(match.seat).other))]
    for offer in match.offers:
        if offer.open and kind == OFFER_ANNOUNCEMENTS[offer.kind]:
            return match.yet_to_agree(offer)
    return []
