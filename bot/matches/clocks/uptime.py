"""The heartbeat, which gives every clock back the time for which the whole bot could take no move."""

import asyncio
import logging
from datetime import datetime, timedelta

from bot.jobs.scheduler import Scheduler, log_failure
from bot.matches.clocks import clocks_sql
from bot.matches.clocks.outages import Outages
from bot.matches.clocks.turn_clock import TurnClock
from bot.matches.model.match import Match
from bot.matches.restores import Restores
from bot.matches.store import MatchStore
from bot.storage.transactions import Transaction, Transactions, last_activity, record_activity

log = logging.getLogger(__name__)

# The system clock counts as having been set when it has drifted this far from the event loop's.
_SMALLEST_STEP = timedelta(seconds=3)


class Uptime:
    def __init__(
        self,
        transactions: Transactions,
        scheduler: Scheduler,
        store: MatchStore,
        outages: Outages,
        restores: Restores,
        heartbeat_seconds: float,
    ) -> None:
        self._transactions = transactions
        self._scheduler = scheduler
        self._store = store
        self._outages = outages
        self._restores = restores
        self._heartbeat_seconds = heartbeat_seconds
        # Beats that are missed without a restart mean a process that was stopped, or a disk that stalled.
        self._longest_silence = timedelta(seconds=1.5 * heartbeat_seconds) or timedelta.max
        # The last beat, on the system's clock and on the event loop's.
        self._last_beat: tuple[datetime, float] | None = None
        # Two beats side by side would both give the same time back.
        self._beating = asyncio.Lock()
        self._heartbeat: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Give back the time since the bot was last up, before anything that it does now is recorded."""
        last_up = await last_activity(self._transactions.reader)
        shard_down_since = await self._outages.load()
        async with self._transactions.begin() as transaction:
            if last_up and last_up > transaction.now:
                await self._set_back(transaction, last_up - transaction.now)
            if last_up:
                since, now = min(last_up, transaction.now), transaction.now
                await self._store.give_back(transaction, clocks_sql.EVERYWHERE, since, now)
                log.info("Every clock gets back %.0f s of downtime.", (now - since).total_seconds())
                if shard_down_since and shard_down_since < since:
                    await self._store.give_back(transaction, clocks_sql.IN_DISCORD, shard_down_since, now)
            await self._restores.check(transaction)
            record_activity(transaction.db, transaction.now)
        await self.beat()
        if self._heartbeat_seconds:
            self._heartbeat = asyncio.create_task(self._keep_beating())

    async def stop(self) -> None:
        if self._heartbeat:
            self._heartbeat.cancel()
        if self._last_beat:
            await self._try_to_beat()
            self._last_beat = None

    async def catch_up(self) -> None:
        """Give back any time that is owed. Call this before acting on a deadline."""
        step, silence = self._since_last_beat(self._transactions.now())
        if (
            abs(step) >= _SMALLEST_STEP
            or silence > self._longest_silence
            or self._transactions.has_failed_lately
        ):
            # The first beat may be the write that shows the database to be working again.
            await self.beat()
            if self._transactions.has_failed_lately:
                await self.beat()
        await self._outages.settle()

    def with_time_owed(self, match: Match, now: datetime) -> Match:
        """Give one match the time that it is owed but has not had yet, without a query.

        The first move after an outage can come before its time is given back, and a bank would pay for it.
        """
        turn = match.turn
        if since := self._outages.stopped_since(match):
            turn = turn.give_back(since, now)
        if failed := self._transactions.unwritable_between(now):
            turn = turn.give_back(*failed)
        lost = self._downtime(*self._since_last_beat(now))
        return match.with_turn(turn.give_back(now - lost, now) if lost >= _SMALLEST_STEP else turn)

    async def beat(self) -> None:
        """Record that the bot is up, and give every clock back any time for which it was not."""
        async with self._beating:
            async with self._transactions.begin() as transaction:
                db, now, loop_time = transaction.db, transaction.now, asyncio.get_running_loop().time()
                step, silence = self._since_last_beat(now)
                failed = self._transactions.failed_between
                if step <= -_SMALLEST_STEP:
                    log.warning("The system clock went back by %.0f s.", -step.total_seconds())
                    await self._set_back(transaction, -step)
                lost = self._downtime(step, silence)
                if lost >= _SMALLEST_STEP:
                    log.info("Every clock gets back %.0f s of downtime.", lost.total_seconds())
                    await self._store.give_back(transaction, clocks_sql.EVERYWHERE, now - lost, now)
                if failed:
                    await self._store.give_back(transaction, clocks_sql.EVERYWHERE, *failed)
                record_activity(db, now)
            self._last_beat = now, loop_time
            if failed or silence > self._longest_silence:
                self._transactions.failed_between = None
        await self._outages.settle()
        await self._restores.note_progress()

    async def _set_back(self, transaction: Transaction, step: timedelta) -> None:
        """Bring back the turns and jobs that were left in the future when the system clock was set back."""
        now = transaction.now

        def bring_back(turn: TurnClock) -> TurnClock:
            if turn.began_at + turn.given_back <= now:
                return turn
            return turn._replace(began_at=min(now - turn.given_back, turn.began_at - step))

        clocks_sql.bring_jobs_forward(transaction.db, step, now)
        await self._store.change_clocks(transaction, clocks_sql.EVERYWHERE, bring_back)
        self._store.correct_boards(transaction, clocks_sql.EVERYWHERE)

    def _downtime(self, step: timedelta, silence: timedelta) -> timedelta:
        # A step forwards is also what a suspended machine looks like.
        return max(step, timedelta()) + (silence if silence > self._longest_silence else timedelta())

    def _since_last_beat(self, now: datetime) -> tuple[timedelta, timedelta]:
        """Return how far the system clock has been set on since the last beat, and how long ago that was."""
        if self._last_beat is None:
            return timedelta(), timedelta()
        system_time, loop_time = self._last_beat
        elapsed = timedelta(seconds=asyncio.get_running_loop().time() - loop_time)
        return now - system_time - elapsed, elapsed

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(self._heartbeat_seconds)
            await self._try_to_beat()
            # This picks up any message that was left behind by whoever should have posted it.
            self._scheduler.wake()

    async def _try_to_beat(self) -> None:
        try:
            await self.beat()
        except Exception as error:
            log_failure("The heartbeat", error)
