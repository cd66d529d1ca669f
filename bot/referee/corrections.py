"""Changing finished matches' results, and then all that was worked out from them, in short transactions."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches import matches_sql
from bot.matches.model.endings import EndingCode, end
from bot.matches.model.match import Match
from bot.matches.store import MatchStore
from bot.people.model import DELETED
from bot.people.privacy import Privacy
from bot.records.model import Streak
from bot.records.tallies_sql import ALL_GAMES
from bot.referee import recounts_sql, rerating_sql, voiding_sql
from bot.referee.model import Cause, Effect, Verdict
from bot.referee.recounts_sql import Played, Recount
from bot.referee.rerating import rerate_next
from bot.storage import jobs
from bot.storage.connection import Connection
from bot.storage.errors import CorruptMatchError
from bot.storage.transactions import Transaction, Transactions

log = logging.getLogger(__name__)


# Its subject is the server. What it has to do is in the queues, so it can stop and start at any point.
RECALCULATION_JOB = "recalculation"
# The matches that one transaction voids or rates again. A move waits for at most one such transaction.
BATCH = 20

# Deals with one match in a server's queue, and returns False if there was none.
Step = Callable[[Transaction, int], Awaitable[bool]]

# The matches that a count of streaks reads at once. Other reads wait for no more than that.
PAGE = 200


class Rulings(Protocol):
    """What a referee's acts do to tournaments. All of it happens in the act's own transaction."""

    async def foresee(self, db: Connection, match: Match, verdict: Verdict) -> Effect | None: ...

    async def follow_correction(
        self, transaction: Transaction, match: Match, verdict: Verdict
    ) -> Effect | None: ...

    async def follow_suspension(
        self, transaction: Transaction, server_id: int, user_id: int, *, voids: bool
    ) -> Effect | None: ...


class Corrections:
    def __init__(
        self,
        transactions: Transactions,
        scheduler: Scheduler,
        store: MatchStore,
        privacy: Privacy,
        tournaments: Rulings,
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._tournaments = tournaments
        # Servers take turns here, so that only one batch is ever ahead of a move.
        self._turn = asyncio.Lock()
        scheduler.register(RECALCULATION_JOB, self.recalculate)
        privacy.register((*rerating_sql.MEMBER_TABLES, *recounts_sql.MEMBER_TABLES))

    async def correct(self, transaction: Transaction, match: Match, verdict: Verdict) -> Effect | None:
        """Change a finished match's result and its totals. A job then sees to ratings and streaks."""
        await _schedule(transaction, match.server_id)
        return await self._change_result(transaction, match, verdict)

    async def void_later(self, transaction: Transaction, server_id: int, match_ids: Sequence[int]) -> None:
        voiding_sql.add(transaction.db, server_id, match_ids)
        await _schedule(transaction, server_id)

    async def is_under_way(self, server_id: int) -> bool:
        return await jobs.of_subject(self._transactions.reader, RECALCULATION_JOB, server_id) is not None

    async def recalculate(self, job: Job) -> None:
        while await self.do_some(job.subject_id):
            pass

    async def do_some(self, server_id: int) -> bool:
        """Do one transaction's worth of a server's recalculation. Returns False if nothing was left."""
        reader = self._transactions.reader
        if await voiding_sql.first(reader, server_id):
            await self._run_batch(self._void_next, server_id)
        elif recount := await recounts_sql.first(reader, server_id):
            count = StreakCount(recount)
            await count.catch_up(reader)
            async with self._turn, self._transactions.begin() as transaction:
                await count.store(transaction.db)
        elif await rerating_sql.first(reader, server_id):
            await self._run_batch(rerate_next, server_id)
        else:
            return False
        return True

    async def _run_batch(self, step: Step, server_id: int) -> None:
        async with self._turn, self._transactions.begin() as transaction:
            for _ in range(BATCH):
                if not await step(transaction, server_id):
                    break

    async def _void_next(self, transaction: Transaction, server_id: int) -> bool:
        match_id = await voiding_sql.first(transaction.db, server_id)
        if match_id is None:
            return False
        voiding_sql.remove(transaction.db, match_id)
        try:
            if match := await matches_sql.get(transaction.db, match_id):
                await self._change_result(transaction, match, Verdict.VOID)
        except CorruptMatchError as error:
            log.warning("A match was not voided. %s", error)
        return True

    async def _change_result(self, transaction: Transaction, match: Match, verdict: Verdict) -> Effect | None:
        assert match.result, "only a finished match is corrected"
        db, ended_at = transaction.db, match.result.ended_at
        corrected = end(
            match, EndingCode.CORRECTED, ended_at, winner=verdict.winner, void=verdict is Verdict.VOID
        )
        self._store.save_correction(transaction, corrected)
        # The latest ruling holds, also over a suspension that was still to void this match.
        voiding_sql.remove(db, match.id)
        for version, change in ((match, -1), (corrected, 1)):
            if version.result and version.counts_in_statistics:
                recounts_sql.change_totals(db, version, version.result, change)
        for member in (player for player in match.players if player.is_member):
            if match.is_against_computer:
                recounts_sql.recount_level(db, match, member.id)
            else:
                recounts_sql.add(db, match.server_id, member.id)
        if match.terms.rated:
            rerating_sql.add(db, match.id, Cause.OWN_RESULT)
        return await self._tournaments.follow_correction(transaction, match, verdict)


async def only_reverses(db: Connection, match: Match) -> bool:
    """Say whether a finished match is rated, but lacks the figures to be rated again with another result."""
    if not (match.result and match.terms.rated):
        return False
    return match.has_player(DELETED) or await rerating_sql.lacks_figures(db, match)


async def _schedule(transaction: Transaction, server_id: int) -> None:
    await transaction.schedule_anew(Job(RECALCULATION_JOB, server_id, transaction.now, server_id=server_id))


class StreakCount:
    def __init__(self, recount: Recount) -> None:
        self._recount = recount
        self._streaks: dict[str, Streak] = {}
        self._last: Played | None = None

    async def catch_up(self, db: Connection) -> None:
        """Count the matches that have not been counted yet."""
        while page := await recounts_sql.played_after(db, self._recount, self._last, PAGE):
            self._last = page[-1]
            for played in page:
                if played.outcome is not None:
                    for scope in (ALL_GAMES, played.game):
                        self._streaks[scope] = _extended(self._streaks.get(scope, Streak()), played.outcome)

    async def store(self, db: Connection) -> None:
        """Store the streaks, unless the member was erased or had another correction during the count."""
        if await recounts_sql.remove(db, self._recount):
            await self.catch_up(db)
            recounts_sql.set_streaks(db, self._recount, self._streaks)


def _extended(streak: Streak, outcome: int) -> Streak:
    goes_on = streak.current * outcome > 0
    current = streak.current + outcome if goes_on else outcome
    return Streak(current, max(streak.best, current))
