"""The route of a message whose readers are on the live board: it waits, and the shared board is edited."""

import asyncio
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import filterfalse

from cachetools import TTLCache

from bot.jobs import Job
from bot.matches.held_messages import BETWEEN_EDITS, EDITED
from bot.matches.jobs import Announcement
from bot.matches.model.match import Match
from bot.matches.posts import Posted, Showing
from bot.services import Services
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.post import Post
from cogs.presenter import board
from cogs.presenter.routes import Caller, Kind, Reach, Route, Routes, choose_routes

_MOST_MATCHES = 10_000


class Quiet:
    def __init__(self, services: Services, routes: Routes, drawing: asyncio.Lock) -> None:
        self._services = services
        self._held = services.held_messages
        self._routes = routes
        self._drawing = drawing
        self._now = services.transactions.now
        # When each board that was edited lately may be edited again.
        self._next_edits: TTLCache[int, datetime, datetime] = TTLCache(
            _MOST_MATCHES, BETWEEN_EDITS, self._now
        )

    def is_route_of(self, job: Job, showing: Showing, caller: Caller | None) -> bool:
        match = showing.match
        # A match's first board is always posted, so that there is one to edit.
        is_seen_live = bool(showing.posts.board_id) and self._held.is_seen_live(job.kind, match)
        reach = (caller.reach(match) if caller else Reach())._replace(is_seen_live=is_seen_live)
        kind = Kind.BOARD if job.kind == Announcement.BOARD else Kind.NOTICE
        return choose_routes(kind, match, reach) == [Route.LEAVE_TO_PAGE]

    def sparing_viewers(self, post: Post, match: Match) -> Post:
        """Ping only those of a notice's readers who are not on the live board."""
        in_view = partial(self._services.attention.has_in_view, match.id)
        return replace(post, ping=list(filterfalse(in_view, post.ping)))

    async def take(self, job: Job, showing: Showing, caller: Caller | None) -> None:
        match = showing.match
        if job.kind == Announcement.REMINDER:
            # The mover is looking at their clock, and must not be pinged twice when they leave.
            await self._services.announcements.mark_posted(job, match, Posted(match.place, showing.posts))
        elif job.kind != Announcement.BOARD or job.payload.get(EDITED):
            await self._held.hold(job, match)
        elif match.id not in self._next_edits and await self._edit(showing, caller):
            await self._held.hold(job._replace(payload={**job.payload, EDITED: True}), match)
        else:
            await self._held.hold(job, match, self._next_edits.get(match.id, self._now()))

    async def _edit(self, showing: Showing, caller: Caller | None) -> bool:
        """Show the present position on the shared board. Return False if that is worth another try."""
        services, match = self._services, self._services.announcements.as_if_posted_now(showing.match)
        if caller:
            await caller.send_receipt()
        game, preferences = await services.games.of(match), await board.shared_preferences(services, match)
        async with self._drawing:
            post = await board.shared_board(match, game, preferences, [])
        try:
            sent = await self._routes.edit_board(showing, post)
        except DISCORD_FAILURES:
            return False
        finally:
            self._next_edits[match.id] = self._now() + BETWEEN_EDITS
        if caller and sent:
            caller.has_board_here = caller.request.channel_id == sent.channel_id
        return True
