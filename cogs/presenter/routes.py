"""The ways by which a message about a match reaches Discord: `choose_routes` picks, and `Routes` takes."""

import hashlib
import logging
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import discord
from cachetools import TLRUCache

from bot.jobs import Job
from bot.matches.model.match import Match
from bot.matches.play import venue_of
from bot.matches.posts import Posts, Showing
from bot.servers.sight import Sight
from bot.text import Message
from cogs.delivery.channels import Channels
from cogs.delivery.outbox import Outbox
from cogs.delivery.pacing import Priority
from cogs.framework.failures import DISCORD_FAILURES, MESSAGE_GONE, TOO_MANY_FOLLOW_UPS, code_of
from cogs.framework.post import Post
from cogs.framework.request import Request, Token
from cogs.presenter import score_sheet

log = logging.getLogger(__name__)

# There is about one for each match that is being played, and each takes under a kilobyte.
_MOST_TOKENS = 20_000


class Kind(Enum):
    BOARD = auto()
    # The computer's reply, for a member who is still looking at the board of their own move.
    REPLY = auto()
    NOTICE = auto()
    RESULT = auto()


class Route(Enum):
    # Replace the match's newest board.
    EDIT = auto()
    # Answer the request in public, wherever it was made.
    ANSWER = auto()
    # Post as the bot, in the match's home or in the channel where it started.
    SEND_HOME = auto()
    SEND_TO_START = auto()
    WAIT_FOR_TAP = auto()
    # Post nothing until a reader leaves the live board. `Quiet` takes this one, since it needs no draft.
    LEAVE_TO_PAGE = auto()


class Reach(NamedTuple):
    """How a message's readers can be reached. The defaults describe having no request, and no live board."""

    is_at_home: bool = False
    # Whether it can still be answered, and the players would see the answer.
    can_answer: bool = False
    # Whether that would be its first response, and not a reply to a private message that others can't see.
    answers_first: bool = False
    wants_board_here: bool = False
    # Whether everyone whom the message is for has the match in view on the live board.
    is_seen_live: bool = False


def choose_routes(kind: Kind, match: Match, reach: Reach) -> list[Route]:
    """List the routes that a message may take, the best first.

    An answer is the best new message, because it does not count against Discord's global limit.
    """
    place, answer = match.place, [Route.ANSWER] if reach.can_answer else []
    to_start = [Route.SEND_TO_START] if place.home_id != place.channel_id else []
    if kind is Kind.RESULT:
        return to_start
    if reach.is_seen_live and not reach.wants_board_here:
        return [Route.LEAVE_TO_PAGE]
    routes = [Route.EDIT] if kind is Kind.REPLY else []
    if match.is_in_conversation:
        return [*routes, *answer, Route.WAIT_FOR_TAP]
    if reach.is_at_home and reach.answers_first:
        routes += answer
    # A request from the home suggests that it is open again.
    if place.home_id and (reach.is_at_home or not (place.lost or reach.wants_board_here)):
        routes.append(Route.SEND_HOME)
    return routes + answer + (to_start if kind is Kind.NOTICE else [])


class WaitsForTapError(Exception):
    """A conversation's message has no request to answer, or none whose answer the players would see."""


class Sent(NamedTuple):
    channel_id: int
    message_id: int


@dataclass
class Caller:
    """A request that a match's messages may answer, and the receipt that it gets in private if none does."""

    request: Request
    receipt: Message | None = None
    wants_board_here: bool = False
    # Whether the match's board has been posted or edited for it, in the channel where it was made.
    has_board_here: bool = False
    _sent: Message | None = None

    def reach(self, match: Match) -> Reach:
        request = self.request
        if match.is_remote_for(request.actor):
            return Reach()
        return Reach(
            is_at_home=request.channel_id == match.place.home_id,
            can_answer=not request.expired and self.is_seen_by_players(match),
            answers_first=request.is_fresh and not request.on_private_message,
            wants_board_here=self.wants_board_here,
        )

    def is_seen_by_players(self, match: Match) -> bool:
        is_only_player = match.is_against_computer and match.has_player(self.request.actor.id)
        return is_only_player or not self.request.has_only_private_answers

    async def send_receipt(self) -> None:
        """Answer with the receipt, unless something else has answered. Call it before any wait on Discord."""
        if self.receipt and not self.request.answered:
            await self.request.show_private(self.receipt)
            self._sent = self.receipt if self.request.answered else None

    async def finish(self, receipt: Message) -> None:
        """Answer with a last receipt, or correct the one that was sent."""
        self.receipt = None
        if not self.request.answered:
            await self.request.show_private(receipt)
        elif self._sent not in (None, receipt):
            await self.request.replace_private(receipt)

    async def remove_needless_receipt(self) -> None:
        """Delete a receipt that has taken a picker's place, if the board beside it says the same."""
        if self.has_board_here and self._sent and self.request.on_private_message:
            await self.request.remove_clicked()


class Routes:
    """Takes the routes. The token of an answer is kept, to edit that board without a limited call.

    Nothing depends on a token. Without one, as after a restart, the bot makes the same call as itself.
    """

    def __init__(self, channels: Channels, outbox: Outbox, sight: Sight) -> None:
        self._sight = sight
        self._channels = channels
        self._outbox = outbox
        self._tokens: TLRUCache[int, Token, datetime] = TLRUCache(
            _MOST_TOKENS, lambda _, token, now: token.expires_at, timer=lambda: discord.utils.utcnow()
        )

    async def take(
        self, kind: Kind, showing: Showing, post: Post, nonce: str, caller: Caller | None = None
    ) -> Sent | None:
        """Post by the first route that works, or return None if none does.

        Raises WaitsForTapError, SupersededError, or one of DISCORD_FAILURES.
        """
        match = showing.match
        routes = choose_routes(kind, match, caller.reach(match) if caller else Reach())
        for number, route in enumerate(routes, 1):
            sent = None
            if route is Route.EDIT:
                with suppress(*DISCORD_FAILURES):
                    sent = await self.edit_board(showing, post, Priority.BOARD)
            # An earlier try may have shown that the request's token is dead, or its answers hidden.
            elif route is Route.ANSWER and caller and await self._may_answer(kind, match, caller):
                if match.is_in_conversation and caller.request.on_private_message:
                    await caller.send_receipt()
                try:
                    sent = self._note_answer(match, caller, await caller.request.send_public(post))
                except DISCORD_FAILURES as error:
                    # A token that has had its last follow-up would fail every retry too.
                    if code_of(error) != TOO_MANY_FOLLOW_UPS and Route.SEND_HOME not in routes[number:]:
                        raise
            elif route in (Route.SEND_HOME, Route.SEND_TO_START):
                channel_id = match.place.shown_in if route is Route.SEND_HOME else match.place.channel_id
                sent = await self._send(kind, match, channel_id, post, nonce, caller)
            elif route is Route.WAIT_FOR_TAP:
                raise WaitsForTapError
            if sent:
                return sent
        return None

    async def edit_board(
        self, showing: Showing, post: Post, priority: Priority = Priority.NOTICE
    ) -> Sent | None:
        """Replace the newest board, or return None if it is out of reach. Raises one of DISCORD_FAILURES."""
        match, board_id = showing.match, showing.posts.board_id
        home_id = match.place.shown_in
        if board_id is None:
            return None
        try:
            if token := self._tokens.get(board_id):
                await token.edit(post)
            elif not await self._channels.edit(home_id, board_id, post, match.server_id, priority=priority):
                return None
        except DISCORD_FAILURES as error:
            log.info("Board %s could not be edited: %r", board_id, error)
            # Discord punishes repeated calls to a dead token.
            self._tokens.pop(board_id, None)
            raise
        return Sent(home_id, board_id)

    def drop_waiting_board(self, match_id: int) -> None:
        """Take a match's board out of the outbox. Its sender gets SupersededError."""
        self._outbox.drop(_board_key(match_id))

    def retire_board(self, match: Match, posts: Posts) -> None:
        """Have the board of these earlier posts cut to its line of the score sheet, in the background."""
        board_id, home_id = posts.board_id, match.place.home_id
        if board_id is None or home_id is None:
            return
        line = Post(score_sheet.text_of(posts.board_line, match))
        as_the_bot = partial(self._channels.edit_later, match.server_id, home_id, board_id, line)

        async def with_token(token: Token) -> None:
            try:
                await token.edit(line)
            except DISCORD_FAILURES as error:
                log.info("The token for message %s failed: %r", board_id, error)
                if code_of(error) != MESSAGE_GONE:
                    as_the_bot()

        if token := self._tokens.pop(board_id, None):
            self._outbox.call_later(None, partial(with_token, token), f"the last edit of message {board_id}")
        else:
            as_the_bot()

    async def _may_answer(self, kind: Kind, match: Match, caller: Caller) -> bool:
        """Say whether a public answer can be given, and would show the match to nobody who may not see it."""
        reach, actor = caller.reach(match), caller.request.actor
        if not reach.can_answer or reach.is_at_home or match.is_in_conversation:
            return reach.can_answer
        if kind is Kind.NOTICE:
            return await self._sight.may_repeat(venue_of(match), actor.channel_id)
        return await self._sight.may_post_board(venue_of(match), actor.channel_id, actor.id)

    def _note_answer(self, match: Match, caller: Caller, message_id: int) -> Sent | None:
        """Keep an answer's token. Return None if Discord has hidden the answer from the other players."""
        if not caller.is_seen_by_players(match):
            return None
        self._tokens[message_id] = caller.request.token_for(message_id)
        return Sent(caller.request.channel_id, message_id)

    async def _send(
        self, kind: Kind, match: Match, channel_id: int, post: Post, nonce: str, caller: Caller | None
    ) -> Sent | None:
        # A shut channel causes no wait, and the request's first response is then kept for the next route.
        if caller and not self._channels.is_known_shut(channel_id, match.server_id):
            await caller.send_receipt()
        is_board = kind in (Kind.BOARD, Kind.REPLY)
        message_id = await self._channels.send(
            channel_id,
            post,
            nonce,
            server_id=match.server_id,
            priority=Priority.BOARD if is_board else Priority.NOTICE,
            key=_board_key(match.id) if is_board else None,
        )
        return Sent(channel_id, message_id) if message_id else None


def nonce_for(job: Job, match: Match) -> str:
    """Return a nonce of 20 characters by which Discord recognises a second try at a job's message.

    It uses the job's version, because a restart changes the match's when it gives the clock its time back.
    """
    identity = (match.place.channel_id, match.id, str(job.kind), job.version, job.payload.get("since"))
    return hashlib.blake2s(repr(identity).encode(), digest_size=10).hexdigest()


def _board_key(match_id: int) -> Hashable:
    return ("board", match_id)
