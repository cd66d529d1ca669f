"""Starting each clock when its player has had the board, and acting on its reminder and deadline."""

from datetime import datetime, timedelta

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.announcements import Announcements
from bot.matches.clocks import deadlines
from bot.matches.clocks.model import CLOCK_JOB, DEADLINE_MOVED_JOB
from bot.matches.clocks.outages import Outages
from bot.matches.clocks.turn_clock import Shown
from bot.matches.clocks.uptime import Uptime
from bot.matches.jobs import job_for
from bot.matches.model.match import Match
from bot.matches.store import MatchStore
from bot.servers.presence import Presence
from bot.storage.transactions import Transaction, Transactions

_WAIT_FOR_LINK = timedelta(seconds=1)


class Clocks:
    def __init__(
        self,
        transactions: Transactions,
        scheduler: Scheduler,
        store: MatchStore,
        announcements: Announcements,
        uptime: Uptime,
        outages: Outages,
        presence: Presence,
    ) -> None:
        self._now = transactions.now
        self._store = store
        self._announcements = announcements
        self._uptime = uptime
        self._outages = outages
        self._presence = presence
        scheduler.register(CLOCK_JOB, self._tick, needs_server=False)

    async def board_seen(
        self, match_id: int, step: int, where: Shown = Shown.OUTSIDE_DISCORD, *, known: Match | None = None
    ) -> Match | None:
        """Note that the board at `step` has been shown to a match's mover, and return the match.

        This starts their clock. Saying it twice, or of an older board, changes nothing.
        A caller that has the match at that step passes it as `known`, which spares reading it.
        """
        match = known or await self._store.get(match_id)
        if match is None or deadlines.see_board(match, step, where, self._now()) is match:
            return match

        def see(current: Match, now: datetime) -> Match:
            if deadlines.see_board(current, step, where, now) is current:
                return current
            # Once the board is seen outside Discord, the end of an outage will pass this clock by.
            return deadlines.see_board(self._uptime.with_time_owed(current, now), step, where, now)

        async def correct_board(transaction: Transaction, before: Match) -> None:
            transaction.schedule(job_for(DEADLINE_MOVED_JOB, before, transaction.now))

        is_late = see(match, self._now()).deadline != match.deadline
        return await self._store.change(match, None, see, correct_board if is_late else None, flush=False)

    async def _tick(self, job: Job) -> datetime | None:
        await self._uptime.catch_up()
        match = await self._store.get(job.subject_id)
        if match is None or match.result:
            return None
        # A wait for the database must not turn a reminder into a deadline that skips the checks below.
        turn, now = match.turn, self._now()
        if now < turn.next_tick:
            return turn.next_tick
        needs_discord = turn.shown is not Shown.OUTSIDE_DISCORD
        if needs_discord and await self._outages.stops_clock_of(match):
            # The end of the outage gives the time back, and stores this job again.
            return None
        if needs_discord and turn.deadline and deadlines.is_running(match):
            # A move that was made in time may still be on its way, over a link that has silently died.
            if turn.deadline <= now and not self._presence.has_heard_since(match.host_id, turn.deadline):
                return self._now() + _WAIT_FOR_LINK
            # An abort costs nobody anything, so it is not worth a look at the home.
            if not match.can_abort and await self._has_lost_board(match):
                # No event said when. The mover keeps at least the time that a reminder would have left them.
                await self._announcements.lose_home(match, min(now, turn.deadline - turn.warning))
                return self._now()
        # These findings hold only for the match as it was read. If it has changed, the job runs again.
        await self._store.change(
            match, None, lambda current, _: deadlines.tick(current, now) if current is match else current
        )
        return self._now()

    async def _has_lost_board(self, match: Match) -> bool:
        # A conversation's boards are answers, in a channel that the bot can never look at.
        if match.turn.shown is not Shown.AT_HOME or match.is_in_conversation:
            return False
        return await self._presence.is_hidden(match.server_id, match.place.shown_in)
