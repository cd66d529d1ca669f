"""Posting what is pending about each match, one message at a time, for requests and the scheduler alike.

The publisher decides when a message is posted, the announcer builds it, and the destinations send it.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.jobs import Job
from bot.matches.clocks.model import DEADLINE_MOVED_JOB
from bot.matches.jobs import Announcement
from bot.matches.model.match import Match, Place
from bot.servers.conversations import KEPT_FOR
from bot.services import Services
from bot.text import Message, msg
from cogs.delivery.channels import Channels
from cogs.delivery.destinations import Destinations, WaitsForTapError
from cogs.delivery.outbox import Outbox, SupersededError
from cogs.delivery.tokens import Tokens
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.post import link, sentences
from cogs.framework.request import Request
from cogs.framework.router import AnsweredError
from cogs.play.announcer import Announcer, Posted, board_key
from cogs.play.computer_rounds import ComputerRounds
from cogs.play.remote import RemotePlayers
from cogs.play.tidying import Tidying
from cogs.shared import phrases

log = logging.getLogger(__name__)

# About a day of tries.
MOST_ATTEMPTS = 30
# These jobs mostly wait for Discord, so many can be under way.
_SIDE_BY_SIDE = 512
# How long a request waits for its match's earlier messages before it is answered with a receipt.
_PATIENCE_SECONDS = 1
_POSTED_SOON = msg("It is saved, and I will post it as soon as I can.")
_POSTED_AT_NEXT_TAP = msg("It is saved, and I will post it at the next tap on the board.")


class Publisher:
    def __init__(self, services: Services, channels: Channels, outbox: Outbox) -> None:
        tokens = Tokens(outbox)
        self.destinations = Destinations(services, channels, outbox, tokens)
        self._services = services
        self._channels = channels
        self._outbox = outbox
        self._rounds = ComputerRounds(tokens, services.transactions.now)
        self._announcer = Announcer(services, channels, self.destinations, self._rounds)
        self._tidying = Tidying(services, channels, tokens)
        self._remote_players = RemotePlayers(services)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Messages that were posted while the database took no writes, each with the match that it showed.
        # A retry must not post them again.
        self._unrecorded: dict[int, tuple[Job, Match, Posted]] = {}
        for kind in Announcement:
            # A board is never given up, because its clock would then stand for ever.
            most = None if kind is Announcement.BOARD else MOST_ATTEMPTS
            services.scheduler.register(kind, self._run_job, most_attempts=most, side_by_side=_SIDE_BY_SIDE)
        services.scheduler.register(DEADLINE_MOVED_JOB, self._show_new_deadline, most_attempts=MOST_ATTEMPTS)

    async def answer(self, request: Request, match: Match, done: Message) -> Match:
        """Answer a request whose change is stored. `done` is said privately if no post answers it."""
        request.receipt = _with_link(done, request, match, phrases.link_to_home(match))
        self._rounds.begin(match, request)
        # Whatever board is pending is posted for this request, so one that waits in the outbox is needless.
        self._outbox.drop(board_key(match.id))
        try:
            if match.is_remote_for(request.actor):
                await self._remote_players.answer(request, match, done)
            match = await self._publish(match.id, request) or match
            done = _with_link(done, request, match, phrases.link_to(match))
        except WaitsForTapError:
            if request.has_only_private_answers:
                await request.send_private(sentences(done, phrases.WHY_PRIVATE, _POSTED_AT_NEXT_TAP))
        except Exception as error:
            # The change stands, so this must not look like a refusal. The scheduler posts what is left.
            is_bug = not isinstance(error, DISCORD_FAILURES)
            log.warning("Match %s was not posted: %r", match.id, error, exc_info=is_bug)
            self._services.scheduler.wake()
            done = sentences(done, _POSTED_AT_NEXT_TAP if match.is_in_conversation else _POSTED_SOON)
        await request.finish_with(done)
        return match

    async def catch_up(self, request: Request, match: Match) -> None:
        """Where the bot can only answer, post any news that has waited for a tap, and raise AnsweredError.

        That can be a deadline that has passed, or a board that a restart kept from being posted.
        """
        if match.is_in_conversation:
            await self._post_waiting(request, match)
        elif match.is_against_computer and match.place.lost and request.is_on(match.place.board_id):
            await self.bring_here(request, match)
        if request.answered:
            raise AnsweredError

    async def bring_here(self, request: Request, match: Match) -> None:
        """Post the shared board again, for a match whose home is shut."""
        request.moves_home = True
        await self._services.announcements.ask_for_board(match)
        await self.answer(request, match, msg("Match #{number} has a new board.", number=match.id))

    async def check_homes(self, server_id: int, deleted_id: int | None = None) -> None:
        """Stop the clocks whose boards have gone with their homes, and try homes that are open again."""

        def is_hidden(place: Place) -> bool:
            home_id = place.home_id or place.channel_id
            # A thread has the id of its card, and is deleted together with its channel.
            is_deleted = deleted_id in (home_id, place.channel_id if home_id == place.card_id else home_id)
            return is_deleted or self._channels.is_known_hidden(home_id, server_id)

        await self._services.announcements.lose_hidden_homes(server_id, is_hidden)
        await self._retry_lost_homes(server_id)

    async def _retry_lost_homes(self, server_id: int) -> None:
        is_open = partial(self._channels.is_known_open, server_id=server_id)
        await self._services.announcements.retry_lost_homes(server_id, is_open)

    async def _post_waiting(self, request: Request, match: Match) -> None:
        # After a restart, the computer's reply has no other request to answer.
        if not self._rounds.is_awaited(match.id):
            self._rounds.begin(match, request)
        _, jobs = await self._services.announcements.pending(match.id) or (match, [])
        if match.waits_on(request.actor.id):
            # A late player may still move, and their move makes that notice needless.
            jobs = [job for job in jobs if job.kind != Announcement.OVERDUE]
        if jobs:
            with suppress(WaitsForTapError):
                await self._publish(match.id, request)

    async def _publish(self, match_id: int, request: Request | None = None) -> Match | None:
        """Post every pending message, and return the match as it was shown.

        Passing failures are raised, and so is WaitsForTapError.
        """
        async with self._turn(match_id, request):
            await self._record(match_id)
            if (pending := await self._services.announcements.pending(match_id)) is None:
                self._rounds.forget(match_id)
                self._remote_players.forget(match_id)
                return None
            match, jobs = pending
            await self._remote_players.show_reply(match)
            place = await self._tidying.retire_notices(match, request)
            if place != match.place:
                match = replace(match, place=place)
                # Any job records the place when it is finished.
                if not jobs:
                    await self._services.announcements.set_place(match_id, place)
            # A request that drops a board from the outbox is next in turn, and posts all that is pending.
            with suppress(SupersededError):
                for job in jobs:
                    match = await self._post(job, match, request)
        return match

    async def _post(self, job: Job, match: Match, request: Request | None) -> Match:
        """Post one job's message and finish the job. Returns the match with its new place."""
        was_shut = self._is_home_shut(match)
        posted = await self._announcer.post(job, match, request)
        self._tidying.retire_board(match, posted.place)
        self._unrecorded[match.id] = job, match, posted
        await self._record(match.id)
        match = replace(match, place=posted.place)
        # A home that was opened before its loss was recorded brings no further event.
        if was_shut and match.place.lost and not self._is_home_shut(match):
            await self._retry_lost_homes(match.server_id)
        return match

    def _is_home_shut(self, match: Match) -> bool:
        return self._channels.is_known_shut(match.place.home_id or match.place.channel_id, match.server_id)

    @asynccontextmanager
    async def _turn(self, match_id: int, request: Request | None) -> AsyncIterator[None]:
        """Wait until nothing else is being posted about the match."""
        lock = self._locks.setdefault(match_id, asyncio.Lock())
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS if request else None):
                await lock.acquire()
        except TimeoutError:
            if request:
                await request.send_receipt()
            await lock.acquire()
        try:
            yield
        finally:
            lock.release()

    async def _run_job(self, job: Job) -> datetime | None:
        # The request that stored this job may not have resumed yet. Let it post the board as its answer.
        await self._services.announcements.wait_for_commits()
        try:
            match = await self._publish(job.subject_id)
        except WaitsForTapError:
            # The job stays stored, for `catch_up`.
            return self._services.transactions.now() + KEPT_FOR
        except discord.RateLimited as limit:
            return self._services.transactions.now() + timedelta(seconds=limit.retry_after)
        # The scheduler would otherwise finish a job that was dropped from the outbox, and never posted.
        if match and await self._services.announcements.is_pending(job):
            return self._services.transactions.now()
        return None

    async def _show_new_deadline(self, job: Job) -> None:
        async with self._turn(job.subject_id, None):
            pending = await self._services.announcements.pending(job.subject_id)
        # A board that is still to be posted will have the new deadline anyway.
        if pending and not any(each.kind == Announcement.BOARD for each in pending[1]):
            await self._tidying.show_new_deadline(pending[0])

    async def _record(self, match_id: int) -> None:
        if unrecorded := self._unrecorded.get(match_id):
            job, shown, posted = unrecorded
            await self._services.announcements.mark_posted(job, shown, posted.place, posted.next_job)
            del self._unrecorded[match_id]


def _with_link(done: Message, request: Request, match: Match, address: str) -> Message:
    if request.channel_id == match.place.home_id:
        return done
    return sentences(done, link(msg("Go to the match"), address))
