"""Sending members their board by DM when it is their turn, if they prefer that to a ping."""

import asyncio
from dataclasses import replace

from bot.jobs import Job
from bot.matches.clocks.turn_clock import Shown
from bot.matches.jobs import job_for
from bot.matches.model.match import Match
from bot.people.model import Preferences
from bot.services import Services
from cogs.delivery.channels import Channels
from cogs.delivery.destinations import Destinations
from cogs.delivery.nonces import nonce_for
from cogs.play import notices
from cogs.play.remote import remote_board

TURN_NOTICE_JOB = "turn notice"


class TurnNotices:
    def __init__(
        self, services: Services, channels: Channels, destinations: Destinations, drawing: asyncio.Lock
    ) -> None:
        """`drawing` is held while a board is drawn."""
        self._services = services
        self._channels = channels
        self._destinations = destinations
        self._drawing = drawing
        services.scheduler.register(TURN_NOTICE_JOB, self._send, most_attempts=5)

    def job_instead_of_ping(self, match: Match, movers_preferences: Preferences) -> Job | None:
        """Return the job that tells the mover by DM, or None if the board has to ping them."""
        if not movers_preferences.dm_notices or match.is_against_computer or match.is_in_conversation:
            return None
        job = job_for(TURN_NOTICE_JOB, match, self._services.transactions.now())
        return job._replace(payload={"step": match.step})

    async def _send(self, job: Job) -> None:
        """DM the mover their board. If that fails they are pinged, and closed DMs turn the preference off."""
        match = await self._services.matches.get(job.subject_id)
        if match is None or match.result or match.step != job.payload["step"]:
            return
        mover, nonce = match.mover.id, nonce_for(job, match)
        match = self._services.announcements.as_if_posted_now(match)
        async with self._drawing:
            notice = await remote_board(self._services, match, mover, notices.turn_notice(match))
        sent = await self._channels.send_dm(match.server_id, mover, notice, nonce)
        if sent is False:
            await self._services.people.change_preferences(mover, lambda old: replace(old, dm_notices=False))
        if sent:
            await self._services.clocks.board_seen(match.id, match.step, Shown.ELSEWHERE)
        else:
            await self._destinations.deliver(match, notices.turn_ping(match), None, f"{nonce}p")
