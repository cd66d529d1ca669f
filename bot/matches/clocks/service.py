"""Acting on each match's reminder and deadline, if its player could have seen the board and moved."""

from datetime import datetime, timedelta

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.announcements import Announcements
from bot.matches.clocks import deadlines
from bot.matches.clocks.model import CLOCK_JOB
from bot.matches.clocks.outages import Outages
from bot.matches.clocks.uptime import Uptime
from bot.matches.model.match import Match
from bot.matches.store import MatchStore
from bot.servers.presence import Presence
from bot.storage.transactions import Transactions

_WAIT_FOR_LINK = timedelta(seconds=1)
_WAIT_FOR_BOARD = timedelta(minutes=1)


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
        scheduler.register(CLOCK_JOB, self._tick)

    async def _tick(self, job: Job) -> datetime | None:
        await self._uptime.catch_up()
        match = await self._store.get(job.subject_id)
        if match is None or match.result:
            return None
        due_at = deadlines.next_tick(match)
        if self._now() < due_at:
            return due_at
        if await self._outages.stops_clock_of(match):
            # The end of the outage gives the time back, and stores this job again.
            return None
        if await self._announcements.is_board_pending(match):
            # In a conversation a board can wait months for a tap. Posting it late stores this job again.
            if match.is_in_conversation and await self._announcements.board_late_since(match):
                return None
            return self._now() + _WAIT_FOR_BOARD
        # A wait for the database must not turn a reminder into a deadline that skips the checks below.
        change, now = deadlines.tick, self._now()
        if deadlines.is_running(match) and match.deadline and match.deadline <= now:
            # A move that was made in time may still be on its way, over a link that has silently died.
            if not self._presence.has_heard_since(match.host_id, match.deadline):
                return self._now() + _WAIT_FOR_LINK
            # An abort costs nobody anything, so it is not worth an extra turn.
            deserves_more = not match.extra_time and not match.can_abort
            if deserves_more and await self._is_home_shut(match):
                change = deadlines.give_extra_turn
        # These findings hold only for the match as it was read. If it has changed, the job runs again.
        await self._store.change(
            match, None, lambda current, _: change(current, now) if current is match else current
        )
        return self._now()

    async def _is_home_shut(self, match: Match) -> bool:
        place = match.place
        if match.is_in_conversation:
            # Its boards are answers, so they need no channel that the bot may post in.
            return False
        return place.lost or not await self._presence.is_open(
            match.server_id, place.home_id or place.channel_id
        )
