"""Where a match's messages go: to its home channel, or if that is shut, to wherever a player is."""

import asyncio
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from bot.matches.model.match import Match, Place
from bot.people.model import COMPUTER, DELETED
from bot.services import Services
from cogs.delivery.channels import Channels
from cogs.delivery.outbox import Outbox
from cogs.delivery.pacing import Priority
from cogs.delivery.tokens import Tokens
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.post import Post
from cogs.framework.request import Request

_SECONDS_TO_CHECK_HOME = 1
_TIME_TO_CHOOSE = timedelta(minutes=5)


class WaitsForTapError(Exception):
    """A conversation's message has no request to answer, or none whose answer everyone would see."""


class Sent(NamedTuple):
    channel_id: int
    message_id: int


class Destinations:
    """A request gets its receipt before anything here waits in the outbox."""

    def __init__(self, services: Services, channels: Channels, outbox: Outbox, tokens: Tokens) -> None:
        self._services = services
        self._channels = channels
        self._outbox = outbox
        self._tokens = tokens

    async def borrow_token(self, request: Request, match: Match) -> None:
        """Keep the token of a tap on the shared board, which is about to be answered privately.

        It takes the controls off that board when the move is made, which saves a limited call. The price is
        that the private answer becomes a follow-up, and so takes one more round trip.
        """
        board_id = match.place.board_id
        is_needed = self._prefers_follow_up(match) or not self._tokens.has(board_id, _TIME_TO_CHOOSE)
        if board_id and request.is_on(board_id) and is_needed:
            await request.defer()
            self._keep_token(request, board_id)

    async def choose_home(
        self, match: Match, card: Post, titles: Sequence[str], request: Request | None, nonce: str
    ) -> Place:
        """Give a new match a thread on its start card if it can have one, and otherwise its channel."""
        place = match.place._replace(home_id=match.place.channel_id)
        parent = None
        if (await self._services.servers.settings(match.server_id)).threads:
            members = [player.id for player in match.players if player.id not in (COMPUTER, DELETED)]
            parent = await self._channels.parent_for_thread(place.channel_id, match.server_id, members)
        if parent:
            in_channel = request if request and request.channel_id == parent.id else None
            if request and not in_channel:
                await request.send_receipt()
            if place.card_id is None:
                sent = await self.deliver(
                    replace(match, place=place), card, in_channel, f"{nonce}c", Priority.BOARD
                )
                place = place._replace(card_id=sent.message_id if sent else None)
                # The thread may have to wait, and the next try must not post a second card.
                await self._services.announcements.set_place(match.id, place._replace(home_id=None))
            if request:
                await request.send_receipt()
            if place.card_id and await self._channels.open_thread(parent, place.card_id, titles):
                place = place._replace(home_id=place.card_id)
        await self._services.announcements.set_place(match.id, place)
        return place

    async def should_move(self, match: Match, channel_id: int) -> bool:
        """Say whether a player who calls the match up in this channel should get the shared board there."""
        place = match.place
        if place.home_id is None or place.lost:
            return True
        if channel_id == place.home_id:
            return False
        try:
            # The answer does not wait long for this, since a private board serves the player in either case.
            # The call is left to finish. Cancelling it during a global limit would block all later ones.
            async with asyncio.timeout(_SECONDS_TO_CHECK_HOME):
                return not await asyncio.shield(
                    self._channels.is_open(place.home_id, match.server_id, Priority.BOARD)
                )
        except DISCORD_FAILURES:
            return False

    async def deliver(
        self,
        match: Match,
        post: Post,
        request: Request | None,
        nonce: str,
        priority: Priority = Priority.NOTICE,
        key: Hashable = None,
    ) -> Sent | None:
        """Post in the match's home, or else in answer to the request. Returns None if neither can be done.

        A request that was made in the home lets it use a token, which spares the global limit.
        In a conversation it can only answer. Raises WaitsForTapError.
        """
        if match.is_in_conversation:
            return await self._answer_in_conversation(match, post, request)
        if request and match.is_remote_for(request.actor):
            # The other players would see nothing that was posted in this one's DM.
            request = None
        place = match.place
        at_home = request is not None and request.channel_id == place.home_id
        if request and at_home and (sent := await self._post_with_token(match, post, request, priority)):
            return sent
        is_shut = place.lost or (request is not None and request.moves_home)
        if place.home_id and (at_home or not is_shut):
            if request and not self._channels.is_known_shut(place.home_id, match.server_id):
                await request.send_receipt()
            message_id = await self._channels.send(
                place.home_id, post, nonce, server_id=match.server_id, priority=priority, key=key
            )
            if message_id:
                return Sent(place.home_id, message_id)
        if request and not request.expired:
            return await self._answer_with(request, match, post)
        return None

    async def send_to_channel(
        self, match: Match, post: Post, request: Request | None, nonce: str
    ) -> Sent | None:
        """Post in the channel where the match started."""
        if request:
            await request.send_receipt()
        channel_id = match.place.channel_id
        message_id = await self._channels.send(channel_id, post, nonce, server_id=match.server_id)
        return Sent(channel_id, message_id) if message_id else None

    async def _post_with_token(
        self, match: Match, post: Post, request: Request, priority: Priority
    ) -> Sent | None:
        """Post as the request's first response, or a board as a follow-up to the last, where that will do."""
        # To others, an answer to a private message would look like a reply to nothing.
        if request.is_fresh and not request.on_private_message:
            with suppress(*DISCORD_FAILURES):
                if sent := await self._answer_with(request, match, post):
                    return sent
        board_id = match.place.board_id
        if priority is Priority.BOARD and self._prefers_follow_up(match) and self._tokens.has(board_id):
            await request.send_receipt()
            if message_id := await self._tokens.follow_up(board_id, post):
                return Sent(request.channel_id, message_id)
        return None

    def _prefers_follow_up(self, match: Match) -> bool:
        """Say whether to post a board with the token of the one before it.

        A follow-up has no nonce, so a crash can double it. That is worth it only if the computer's reply is
        to be edited in, or if the board would otherwise be late.
        """
        return match.is_against_computer or self._outbox.is_backed_up

    async def _answer_in_conversation(self, match: Match, post: Post, request: Request | None) -> Sent:
        if request is None or request.expired or _is_hidden_from_players(request, match):
            raise WaitsForTapError
        if request.on_private_message:
            await request.send_receipt()
        if sent := await self._answer_with(request, match, post):
            return sent
        raise WaitsForTapError

    async def _answer_with(self, request: Request, match: Match, post: Post) -> Sent | None:
        """Answer in public. Returns None if Discord has hidden the answer from the other players."""
        message_id = await request.send_public(post)
        if _is_hidden_from_players(request, match):
            return None
        self._keep_token(request, message_id)
        return Sent(request.channel_id, message_id)

    def _keep_token(self, request: Request, message_id: int) -> None:
        if token := request.token_for(message_id):
            self._tokens.keep(message_id, token)


def _is_hidden_from_players(request: Request, match: Match) -> bool:
    is_only_player = match.is_against_computer and match.has_player(request.actor.id)
    return request.has_only_private_answers and not is_only_player
