"""Choosing the thread or channel that gets a match's boards, and noticing when it is lost or found."""

import asyncio
import logging
from functools import partial

from bot.matches.announcements import Announcements
from bot.matches.clocks.service import Clocks
from bot.matches.clocks.turn_clock import Shown
from bot.matches.model.match import Match, Place
from bot.matches.play import venue_of
from bot.matches.posts import Showing
from bot.people.model import Actor
from bot.servers.service import Servers
from bot.servers.sight import Sight
from cogs.delivery.channels import Channels
from cogs.delivery.pacing import Priority
from cogs.framework.failures import DISCORD_FAILURES
from cogs.presenter import notices
from cogs.presenter.routes import Caller, Kind, Routes

log = logging.getLogger(__name__)

_SECONDS_TO_CHECK = 1


class Homes:
    def __init__(
        self,
        servers: Servers,
        sight: Sight,
        announcements: Announcements,
        clocks: Clocks,
        channels: Channels,
        routes: Routes,
    ) -> None:
        self._servers = servers
        self._sight = sight
        self._announcements = announcements
        self._clocks = clocks
        self._channels = channels
        self._routes = routes

    async def choose(self, showing: Showing, caller: Caller | None, nonce: str) -> Showing:
        """Give a new match a thread if it can have one, and otherwise its channel."""
        match, posts, server_id = showing.match, showing.posts, showing.match.server_id
        place, parent = match.place._replace(home_id=match.place.channel_id), None
        if (await self._servers.settings(server_id)).threads:
            members = match.members_besides(None)
            parent = await self._channels.threads.parent_for(place.channel_id, server_id, members)
        # A tournament posts each round's pairings, so its matches need no start cards.
        if parent and posts.card_id is None and notices.tournament_of(match):
            if caller:
                await caller.send_receipt()
            if thread_id := await self._channels.threads.open_quietly(parent, notices.thread_titles(match)):
                # A home with the card's id is the match's own thread.
                place, posts = (
                    place._replace(home_id=thread_id, has_thread=True),
                    posts._replace(card_id=thread_id),
                )
        elif parent:
            in_channel = caller if caller and caller.request.channel_id == parent.id else None
            if caller and not in_channel:
                await caller.send_receipt()
            if posts.card_id is None:
                card, where = notices.start_card(match), Showing(match.at(place))
                sent = await self._routes.take(Kind.BOARD, where, card, f"{nonce}c", in_channel)
                posts = posts._replace(card_id=sent.message_id if sent else None)
                # The thread may have to wait, and the next try must not post a second card.
                await self._announcements.record(match, posts)
            if caller:
                await caller.send_receipt()
            titles = notices.thread_titles(match)
            if posts.card_id and await self._channels.threads.open(parent, posts.card_id, titles):
                # A thread has the id of the message on which it was made.
                place = place._replace(home_id=posts.card_id, has_thread=True)
        match = match.at(place)
        await self._announcements.record(match, posts)
        return showing._replace(match=match, posts=posts)

    async def should_move(self, match: Match, actor: Actor) -> bool:
        """Say whether a player who calls the match up should get the shared board where they are."""
        return await self._needs_home(match, actor.channel_id) and await self._sight.may_post_board(
            venue_of(match), actor.channel_id, actor.id
        )

    async def _needs_home(self, match: Match, channel_id: int) -> bool:
        place = match.place
        if place.home_id is None or place.lost:
            return True
        if channel_id == place.home_id:
            return False
        try:
            # The answer does not wait long for this, since a private board serves the player in either case.
            # The call is left to finish. Cancelling it during a global limit would block all later ones.
            async with asyncio.timeout(_SECONDS_TO_CHECK):
                return not await asyncio.shield(
                    self._channels.is_open(place.home_id, match.server_id, Priority.BOARD)
                )
        except DISCORD_FAILURES:
            return False

    async def accepts(self, match: Match, channel_id: int, caller: Caller | None) -> bool:
        """Say whether a channel in which a board has answered a player may become the match's home.

        The other players must be able to view it, or their clocks would run for boards that they can't see.
        """
        user_id = caller.request.actor.id if caller else None
        try:
            if await self._sight.may_move_to(venue_of(match), channel_id, user_id):
                return True
        except DISCORD_FAILURES as error:
            log.info("The new home of match %s could not be checked: %r", match.id, error)
        if match.mover.id == user_id:
            await self._clocks.board_seen(match.id, match.step, Shown.ELSEWHERE)
        return False

    def is_known_shut(self, match: Match) -> bool:
        return self._channels.is_known_shut(match.place.shown_in, match.server_id)

    async def check(self, server_id: int, deleted_id: int | None = None) -> None:
        """Stop the clocks whose boards have gone with their homes, and try homes that are open again."""

        def is_hidden(place: Place) -> bool:
            home_id = place.shown_in
            # A thread is deleted together with its channel.
            is_deleted = deleted_id in (home_id, place.channel_id if place.has_thread else home_id)
            return is_deleted or self._channels.is_known_hidden(home_id, server_id)

        await self._announcements.lose_hidden_homes(server_id, is_hidden)
        await self.retry_lost(server_id)

    async def retry_lost(self, server_id: int) -> None:
        is_open = partial(self._channels.is_known_open, server_id=server_id)
        await self._announcements.retry_lost_homes(server_id, is_open)
