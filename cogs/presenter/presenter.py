"""Posting what is due about each match, one message at a time.

The request that made a change posts it, as its answer if it can. The scheduler posts all the rest.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import replace
from datetime import datetime
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from bot.jobs import MOST_ATTEMPTS, Job
from bot.matches.clocks.turn_clock import Shown
from bot.matches.jobs import Announcement, is_outdated
from bot.matches.model.match import Match, Place
from bot.matches.posts import Notice, Posted, Showing
from bot.servers.removal import KEPT_FOR
from bot.services import Services
from bot.text import Message, msg, sentences
from cogs.delivery.channels import Channels
from cogs.delivery.outbox import Outbox, SupersededError
from cogs.framework.failures import DISCORD_FAILURES, is_bad_message
from cogs.framework.post import link
from cogs.framework.request import TOKEN_LIFETIME, Request
from cogs.framework.router import AnsweredError, Router
from cogs.presenter.board import own_board
from cogs.presenter.drafts import Draft, Round, draft_board, draft_notice
from cogs.presenter.homes import Homes
from cogs.presenter.quiet import Quiet
from cogs.presenter.routes import Caller, Kind, Routes, Sent, WaitsForTapError, nonce_for
from cogs.presenter.score_sheet import line_of_new_board
from cogs.shared import phrases

log = logging.getLogger(__name__)

# These jobs mostly wait for Discord, so many can be under way.
_SIDE_BY_SIDE = 512
_MOST_ROUNDS = 10_000
# How long a request waits for its match's earlier messages before it is answered with a receipt.
_PATIENCE_SECONDS = 1
_POSTED_SOON = msg("It is saved, and I will post it as soon as I can.")
_POSTED_AT_NEXT_TAP = msg("It is saved, and I will post it at the next tap on the board.")


class Presenter:
    def __init__(self, services: Services, router: Router, channels: Channels, outbox: Outbox) -> None:
        self.routes = Routes(channels, outbox, services.sight)
        self.homes = Homes(
            services.servers, services.sight, services.announcements, services.clocks, channels, self.routes
        )
        # A backlog is drawn one board at a time, which leaves a thread for the boards that answer members.
        self.drawing_backlog = asyncio.Lock()
        self._quiet = Quiet(services, self.routes, self.drawing_backlog)
        self._services = services
        self._announcements = services.announcements
        self._router = router
        self._now = services.transactions.now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # The task of each request that has changed a match, and has yet to post that.
        self._reserved: dict[int, asyncio.Task[object]] = {}
        self._rounds: TTLCache[int, Round, datetime] = TTLCache(_MOST_ROUNDS, TOKEN_LIFETIME, self._now)
        # In a conversation, a move on the live board has no request. It answers the match's latest one.
        self._latest: TTLCache[int, Caller, datetime] = TTLCache(_MOST_ROUNDS, TOKEN_LIFETIME, self._now)
        # What was posted while the database took no writes. A retry must not post it again.
        self._unrecorded: dict[int, tuple[Job, Match, Posted]] = {}
        services.watchers.watch(lambda event: self._reserve(event.match_id, event.interaction_id))
        for kind in Announcement:
            # A board is never given up, because its clock would then stand for ever.
            most = None if kind is Announcement.BOARD else MOST_ATTEMPTS
            services.scheduler.register(kind, self._run_job, most_attempts=most, side_by_side=_SIDE_BY_SIDE)

    async def answer(
        self,
        request: Request,
        match: Match,
        done: Message,
        *,
        wants_board_here: bool = False,
        is_move: bool = False,
    ) -> Showing:
        """Post a change that a request has stored. `done` is said privately if no post answers it."""
        showing = Showing(match)
        caller = Caller(request, _with_link(done, request, showing), wants_board_here)
        # Whatever board is due is posted for this request, so one that waits in the outbox is needless.
        self.routes.drop_waiting_board(match.id)
        try:
            if match.is_remote_for(request.actor):
                await self.show_own_board(request, match, None if request.answered else done)
            async with self._turn(match.id, caller):
                if self._reserved.get(match.id) is asyncio.current_task():
                    del self._reserved[match.id]
                if match.is_computers_turn:
                    self._rounds[match.id] = Round(Caller(request), self._now())
                showing = await self._forget_tapped(await self._read(match.id, match) or showing, request)
                # The request that drops this one's board from the outbox is next in turn, and posts the rest.
                with suppress(SupersededError):
                    for job in showing.jobs:
                        showing = await self._post(job, showing, caller)
            done = _with_link(done, request, showing)
        except WaitsForTapError:
            if request.has_only_private_answers:
                await request.send_private(sentences(done, phrases.WHY_PRIVATE, _POSTED_AT_NEXT_TAP))
        except Exception as error:
            # The change stands, so this must not look like a refusal. The scheduler posts what is left.
            is_bug = not isinstance(error, DISCORD_FAILURES)
            log.warning("Match %s was not posted: %r", match.id, error, exc_info=is_bug)
            self._services.scheduler.wake()
            done = sentences(done, _POSTED_AT_NEXT_TAP if match.is_in_conversation else _POSTED_SOON)
        await caller.finish(done)
        if is_move:
            await caller.remove_needless_receipt()
        self.keep_for_live_moves(request, match)
        return showing

    async def catch_up(self, request: Request, match: Match) -> None:
        """Where the bot can only answer, post any news that has waited for a tap, and raise AnsweredError.

        That can be a deadline that has passed, or a board that a restart kept from being posted.
        """
        if match.is_in_conversation:
            await self._post_waiting(request, match)
        elif match.is_against_computer and match.place.lost:
            board_ids = await self._announcements.board_ids([match])
            if request.is_on(board_ids.get(match.id)):
                await self.bring_here(request, match)
        if request.answered:
            raise AnsweredError

    def keep_for_live_moves(self, request: Request, match: Match) -> None:
        """Keep a request that has had its answer, so that a conversation's next message can follow it."""
        if match.is_in_conversation and self._router.has_live_board and not match.result:
            self._latest[match.id] = Caller(request)

    async def bring_here(self, request: Request, match: Match) -> None:
        """Post the shared board again, for a match whose home is shut."""
        self._reserve(match.id, request.actor.interaction_id)
        await self._announcements.ask_for_board(match)
        done = msg("Match #{number} has a new board.", number=match.id)
        await self.answer(request, match, done, wants_board_here=True)

    async def show_own_board(self, request: Request, match: Match, news: Message | None = None) -> None:
        """Answer with a private board. If it is the mover's and their clock stands, that starts it."""
        actor = request.actor
        if match.turn.is_standing and match.waits_on(actor.id):
            match = await self._services.clocks.board_seen(match.id, match.step, Shown.ELSEWHERE) or match
        remote, is_live = match.is_remote_for(actor), self._router.has_live_board
        own = await own_board(self._services, match, actor.id, news, remote=remote, has_live_board=is_live)
        await (request.send_private(own) if request.answered else request.show_private(own))

    @asynccontextmanager
    async def paused(self, match_id: int) -> AsyncIterator[Showing | None]:
        """Wait until a match's changes have been answered, read it, and post nothing about it meanwhile."""
        if task := await self._request_to_wait_for(match_id):
            await asyncio.wait([task])
        async with self._turn(match_id):
            yield await self._read(match_id)

    def _reserve(self, match_id: int, interaction_id: int | None) -> None:
        """Keep the scheduler off a match until the request that changed it begins to post, or ends."""

        def release(task: asyncio.Task[object]) -> None:
            if self._reserved.get(match_id) is task:
                del self._reserved[match_id]
                self._services.scheduler.wake()

        if task := self._router.task_of(interaction_id):
            self._reserved[match_id] = task
            task.add_done_callback(release)
        elif interaction_id is not None:
            self._services.scheduler.wake()

    async def _request_to_wait_for(self, match_id: int) -> asyncio.Task[object] | None:
        # A change can be read a moment before its watchers are told.
        await self._announcements.wait_for_commits()
        return self._reserved.get(match_id)

    async def _run_job(self, job: Job) -> datetime | None:
        async with self._turn(job.subject_id):
            showing = await self._read(job.subject_id)
            if showing is None or not showing.jobs:
                return None
            if (task := await self._request_to_wait_for(job.subject_id)) is None:
                try:
                    for each in showing.jobs:
                        showing = await self._post(each, showing, None)
                except WaitsForTapError:
                    # The job stays stored, for `catch_up`.
                    return self._now() + KEPT_FOR
                except SupersededError:
                    return self._now()
                return None
        await asyncio.wait([task])
        return self._now()

    async def _post_waiting(self, request: Request, match: Match) -> None:
        # After a restart, the computer's reply has no other request to answer.
        if match.is_computers_turn:
            self._rounds.setdefault(match.id, Round(Caller(request), self._now()))
        showing = await self._announcements.showing(match.id, match)
        # A late player may still move, and their move makes that notice needless.
        needless = Announcement.OVERDUE if match.waits_on(request.actor.id) else None
        if showing and any(job.kind != needless for job in showing.jobs):
            async with self._turn(match.id):
                showing = await self._read(match.id, match) or Showing(match)
                with suppress(WaitsForTapError):
                    for job in showing.jobs:
                        showing = await self._post(job, showing, Caller(request))

    @asynccontextmanager
    async def _turn(self, match_id: int, caller: Caller | None = None) -> AsyncIterator[None]:
        """Wait until nothing else is being posted about the match."""
        lock = self._locks.setdefault(match_id, asyncio.Lock())
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS if caller else None):
                await lock.acquire()
        except TimeoutError:
            if caller:
                await caller.send_receipt()
            await lock.acquire()
        try:
            yield
        finally:
            lock.release()

    async def _read(self, match_id: int, known: Match | None = None) -> Showing | None:
        await self._record(match_id)
        return await self._announcements.showing(match_id, known)

    async def _record(self, match_id: int) -> None:
        if unrecorded := self._unrecorded.get(match_id):
            await self._announcements.mark_posted(*unrecorded)
            del self._unrecorded[match_id]

    async def _forget_tapped(self, showing: Showing, request: Request) -> Showing:
        """Forget a notice that a tap has settled, since it has been rewritten with the answer."""
        match, posts, _ = showing
        for notice in posts.notices:
            if request.is_on(notice.message_id) and is_outdated(notice, match):
                posts = posts.without([notice])
                await self._announcements.record(match, posts)
        return showing._replace(posts=posts)

    async def _post(self, job: Job, showing: Showing, caller: Caller | None) -> Showing:
        """Post a job's message, without players' names if AutoMod objects, and finish the job."""
        match, nonce = showing.match, nonce_for(job, showing.match)
        is_board, was_shut = job.kind == Announcement.BOARD, self.homes.is_known_shut(match)
        ended = await self._end_round(match) if is_board else None
        if self._quiet.is_route_of(job, showing, caller):
            await self._quiet.take(job, showing, caller)
            return showing
        # Where the bot may not post, the computer's reply can answer the request of the move before it.
        through = caller or (ended.caller if ended else self._latest.get(match.id))
        for hides_names in (False, True):
            if hides_names:
                showing = showing._replace(match=_without_names(showing.match))
            try:
                if is_board and showing.match.place.home_id is None:
                    showing = await self.homes.choose(showing, caller, nonce)
                if is_board:
                    async with nullcontext() if caller else self.drawing_backlog:
                        draft = await draft_board(self._services, job, showing.match, caller, ended)
                elif (notice := draft_notice(job, showing, caller)) is None:
                    posted = Posted(match.place, showing.posts)
                    break
                else:
                    draft = notice._replace(post=self._quiet.sparing_viewers(notice.post, match))
                sent = await self.routes.take(draft.kind, showing, draft.post, nonce, through)
                posted = await self._note(draft, sent, showing, through)
                break
            except discord.HTTPException as error:
                if not is_bad_message(error):
                    raise
                log.warning("Discord rejected a message of match %s: %s", match.id, error)
        else:
            # The server's AutoMod would block every retry, so the match needs another home.
            posted = Posted(showing.match.place._replace(lost=True), showing.posts)
        self._unrecorded[match.id] = job, match, posted
        await self._record(match.id)
        match = match.at(posted.place)
        # A home that was opened before its loss was recorded brings no further event.
        if was_shut and match.place.lost and not self.homes.is_known_shut(match):
            await self.homes.retry_lost(match.server_id)
        return showing._replace(match=match, posts=posted.posts)

    async def _end_round(self, match: Match) -> Round | None:
        """Forget the round that a board ends. A member who plays from the bot's DM gets the reply there."""
        ended = None if match.is_computers_turn else self._rounds.pop(match.id, None)
        if ended and match.is_remote_for((request := ended.caller.request).actor):
            is_live = self._router.has_live_board
            own = await own_board(
                self._services, match, request.actor.id, remote=True, has_live_board=is_live
            )
            # A screen reader does not read an edit out.
            reads_text = (await self._services.people.preferences(request.actor.id)).text_board
            await (request.send_private(own) if reads_text else request.replace_clicked(own))
        return ended

    async def _note(self, draft: Draft, sent: Sent | None, showing: Showing, caller: Caller | None) -> Posted:
        """Work out what a message has changed about where its match is shown, and retire any old board."""
        match, posts, place = showing.match, showing.posts, showing.match.place
        if sent and draft.notice:
            posts = posts.with_notice(Notice(*draft.notice, *sent))
        if draft.kind is Kind.RESULT:
            return Posted(place, posts)
        is_at_home = sent is not None and sent.channel_id == place.home_id
        if draft.kind is Kind.NOTICE:
            return Posted(place if is_at_home else place._replace(lost=True), posts)
        if sent is None or not (is_at_home or await self.homes.accepts(match, sent.channel_id, caller)):
            return Posted(place._replace(lost=True), posts, draft.next_job)
        if match.is_computers_turn and (waiting := self._rounds.get(match.id)):
            waiting.shown = match
        if caller:
            caller.has_board_here = caller.request.channel_id == sent.channel_id
        is_edit, game = posts.board_id == sent.message_id, await self._services.games.of(match)
        if is_at_home and not is_edit:
            self.routes.retire_board(match, posts)
        posts = posts._replace(board_line=line_of_new_board(match, game, posts, is_edit=is_edit))
        place = place._replace(lost=False) if is_at_home else Place(place.channel_id, sent.channel_id)
        return Posted(place, posts._replace(board_id=sent.message_id), draft.next_job)


def _with_link(done: Message, request: Request, showing: Showing) -> Message:
    if request.channel_id == showing.match.place.home_id:
        return done
    address = phrases.link_to(showing.match, showing.posts.board_id)
    return sentences(done, link(msg("Go to the match"), address))


def _without_names(match: Match) -> Match:
    seats = enumerate(match.players)
    return replace(
        match, players=tuple(player._replace(name=match.form.seat_name(seat)) for seat, player in seats)
    )
