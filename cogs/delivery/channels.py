"""Posting and editing messages as the bot itself. Every call goes through the outbox.

A failure that will pass is raised as PassingError, after which the scheduler runs the caller's job again.
"""

import logging
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any

import discord

from bot.jobs import PassingError
from bot.people.model import NO_SERVER
from bot.servers.languages import Languages
from bot.text import Language, Message, join
from cogs.delivery.outbox import Lane, Outbox
from cogs.delivery.pacing import Priority
from cogs.delivery.permissions import may_post, own_permissions
from cogs.delivery.threads import Threads
from cogs.framework.components import Row, view_of
from cogs.framework.failures import (
    BLOCKED_BY_AUTOMOD,
    DISCORD_FAILURES,
    DMS_CLOSED,
    code_of,
    is_dead_end,
)
from cogs.framework.post import Post

log = logging.getLogger(__name__)

# Where the bot's permissions are not known, it tries, and Discord decides.
_ASSUMED_PERMISSIONS = discord.Permissions.all()


class Channels:
    def __init__(
        self,
        client: discord.Client,
        outbox: Outbox,
        languages: Callable[[], Languages],
        *,
        has_live_board: bool,
    ) -> None:
        self._has_live_board = has_live_board
        self._languages = languages
        self._client = client
        self._outbox = outbox
        self.threads = Threads(client, outbox, self._language_in)

    def cached(self, channel_id: int, server_id: int) -> discord.abc.GuildChannel | discord.Thread | None:
        """Return a server's channel or active thread, if the gateway has told of it."""
        server = self._client.get_guild(server_id)
        return server.get_channel_or_thread(channel_id) if server else None

    async def send(
        self,
        channel_id: int,
        post: Post,
        nonce: str,
        *,
        server_id: int,
        priority: Priority = Priority.NOTICE,
        key: Hashable = None,
    ) -> int | None:
        """Post a message, and return its id, or None if the channel is gone or shut.

        Discord drops a repeat of a recent `nonce`, so a second try seldom shows twice.
        """
        permissions = await self._prepare_to_post(channel_id, server_id, priority)
        if permissions is None:
            return None
        if not permissions.attach_files:
            post = post.without_uploads()
        channel = self._client.get_partial_messageable(channel_id)
        lane = Lane(server_id, priority, ("send", channel_id))
        language = await self._language_in(server_id, channel_id)
        try:
            message = await self._outbox.call(
                lane, lambda: channel.send(**post.to_send(language, self._has_live_board), nonce=nonce), key
            )
        except discord.HTTPException as error:
            if is_dead_end(error):
                log.info("Channel %s takes no messages: %s", channel_id, error)
                return None
            raise
        return int(message.id)

    def is_known_shut(self, channel_id: int, server_id: int) -> bool:
        """Say, without asking Discord, whether posting in a channel is sure to fail."""
        if server_id and self._client.get_guild(server_id) is None:
            return True
        return _posting_permissions(self.cached(channel_id, server_id)) is None

    def is_known_open(self, channel_id: int, server_id: int) -> bool:
        """Say, without asking Discord, whether the bot is sure to be allowed to post in a channel."""
        channel = self.cached(channel_id, server_id)
        return channel is not None and _posting_permissions(channel) is not None

    async def is_open(self, channel_id: int, server_id: int, priority: Priority = Priority.NOTICE) -> bool:
        """Say whether the bot can post in a channel. An archived thread is reopened."""
        return await self._prepare_to_post(channel_id, server_id, priority) is not None

    def is_known_hidden(self, channel_id: int, server_id: int) -> bool:
        """Like `is_hidden`, without asking Discord about a channel that is not cached."""
        return _is_hidden(self.cached(channel_id, server_id))

    async def is_hidden(self, channel_id: int, server_id: int) -> bool:
        """Say whether a channel is deleted, locked or hidden from the bot."""
        if server_id == NO_SERVER:
            return False
        lane = Lane(server_id, Priority.NOTICE, ("channel", channel_id))
        try:
            return _is_hidden(self.cached(channel_id, server_id) or await self._fetch(lane, channel_id))
        except discord.HTTPException as error:
            if is_dead_end(error):
                return True
            raise

    async def edit(
        self,
        channel_id: int,
        message_id: int,
        post: Post,
        server_id: int,
        *,
        priority: Priority = Priority.NOTICE,
    ) -> bool:
        """Replace a message. Returns False if it is gone, or its channel is shut."""
        permissions = own_permissions(self.cached(channel_id, server_id))
        if permissions is not None and not permissions.attach_files:
            post = post.without_uploads()
        arguments = partial(post.to_edit, has_live_board=self._has_live_board)
        return await self._edit(priority, server_id, channel_id, message_id, arguments)

    async def edit_controls(
        self, server_id: int, channel_id: int, message_id: int, rows: Sequence[Row]
    ) -> bool:
        """Like `edit`, for a message's controls alone."""
        return await self._edit(
            Priority.NOTICE, server_id, channel_id, message_id, partial(self._controls, rows)
        )

    async def delete(self, server_id: int, channel_id: int, message_id: int) -> None:
        """Delete one of the bot's own messages, unless it is gone or its channel is shut."""
        if self._is_out_of_sight(channel_id, server_id):
            return
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await self._outbox.call(Lane(server_id, Priority.NOTICE, ("delete", channel_id)), message.delete)
        except discord.HTTPException as error:
            if not is_dead_end(error):
                raise

    def edit_later(self, server_id: int, channel_id: int, message_id: int, post: Post) -> None:
        """Have an old message replaced in the background. A failure is only logged."""
        if self._is_out_of_sight(channel_id, server_id):
            return
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

        async def edit() -> discord.Message:
            language = await self._language_in(server_id, channel_id)
            return await message.edit(**post.to_edit(language, self._has_live_board))

        lane = Lane(server_id, Priority.TIDYING, ("edit", channel_id))
        self._outbox.call_later(lane, edit, f"the edit of message {message_id}")

    async def set_text(
        self,
        server_id: int,
        channel_id: int,
        message_id: int,
        text: Message,
        alt_text: str = "",
        *,
        ping: Iterable[int] = (),
    ) -> None:
        """Replace a message's text, and leave its picture and controls.

        It has the lowest priority, because after a restart it corrects the deadline on every open board.
        Where the bot may not attach files, the picture's `alt_text` stays in its place.
        An edit notifies nobody, but the message stays highlighted for the members in `ping`.
        """
        permissions = await self._prepare_to_post(channel_id, server_id, Priority.TIDYING)
        if permissions is None:
            return
        if not permissions.attach_files:
            text = join("\n", [text, alt_text])

        def content(language: Language) -> dict[str, Any]:
            whole = Post(text, ping=list(ping)).to_edit(language)
            return {"content": whole["content"], "allowed_mentions": whole["allowed_mentions"]}

        await self._edit(Priority.TIDYING, server_id, channel_id, message_id, content)

    async def send_dm(self, server_id: int, user_id: int, post: Post, nonce: str) -> bool | None:
        """Return True if sent, False if the member's DMs are closed, and None after a passing failure."""
        lane = Lane(server_id, Priority.NOTICE, ("dm", user_id))
        language = await self._languages().of_member(user_id)
        opening = lane._replace(route="open dm")
        try:
            channel = await self._outbox.call(
                opening, partial(self._client.create_dm, discord.Object(user_id))
            )
            await self._outbox.call(
                lane, lambda: channel.send(**post.to_send(language, self._has_live_board), nonce=nonce)
            )
        except DISCORD_FAILURES as error:
            return False if code_of(error) in DMS_CLOSED else None
        return True

    async def _edit(
        self,
        priority: Priority,
        server_id: int,
        channel_id: int,
        message_id: int,
        arguments: Callable[[Language], dict[str, Any]],
    ) -> bool:
        if self._is_out_of_sight(channel_id, server_id):
            return False
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        language = await self._language_in(server_id, channel_id)
        lane = Lane(server_id, priority, ("edit", channel_id))
        # An archived thread is not cached, and takes no edit until it is reopened.
        if not self.cached(channel_id, server_id) and not await self.is_open(channel_id, server_id, priority):
            return False
        try:
            await self._outbox.call(lane, lambda: message.edit(**arguments(language)))
        except discord.HTTPException as error:
            if is_dead_end(error):
                return False
            if code_of(error) in BLOCKED_BY_AUTOMOD:
                raise PassingError(
                    "The server's AutoMod blocks the edit, until its rule is changed."
                ) from error
            raise
        return True

    def _controls(self, rows: Sequence[Row], language: Language) -> dict[str, Any]:
        return {"view": view_of(rows, language, self._has_live_board) if rows else None}

    def _is_out_of_sight(self, channel_id: int, server_id: int) -> bool:
        if server_id and self._client.get_guild(server_id) is None:
            return True
        permissions = own_permissions(self.cached(channel_id, server_id))
        return permissions is not None and not permissions.view_channel

    async def _prepare_to_post(
        self, channel_id: int, server_id: int, priority: Priority
    ) -> discord.Permissions | None:
        """Reopen an archived thread. Returns what the bot may do in the channel, or None if it can't post."""
        if server_id == NO_SERVER:
            return _ASSUMED_PERMISSIONS
        if self._client.get_guild(server_id) is None:
            return None
        lane = Lane(server_id, priority, ("channel", channel_id))
        try:
            # Archived threads are not cached, so a miss does not mean that the channel is gone.
            channel = self.cached(channel_id, server_id) or await self._fetch(lane, channel_id)
            permissions = _posting_permissions(channel)
            if permissions is not None and isinstance(channel, discord.Thread) and channel.archived:
                await self._unarchive(lane, channel)
        except discord.HTTPException as error:
            if is_dead_end(error):
                return None
            raise
        return permissions

    async def _language_in(self, server_id: int, channel_id: int) -> Language:
        return await self._languages().of_channel(server_id, channel_id)

    async def _fetch(self, lane: Lane, channel_id: int) -> object:
        return await self._outbox.call(lane, partial(self._client.fetch_channel, channel_id))

    async def _unarchive(self, lane: Lane, thread: discord.Thread) -> None:
        try:
            await self._outbox.call(lane, partial(thread.edit, archived=False))
        except discord.Forbidden as error:
            # Sending needs another permission, and reopens the thread by itself.
            log.info("Thread %s could not be unarchived: %s", thread.id, error)


def _posting_permissions(channel: object) -> discord.Permissions | None:
    """Return what the bot may do in a channel, or None if that is locked or the bot may not post there."""
    if isinstance(channel, discord.Thread) and channel.locked:
        return None
    permissions = own_permissions(channel)
    if permissions is None:
        return _ASSUMED_PERMISSIONS
    return permissions if may_post(permissions, channel) else None


def _is_hidden(channel: object) -> bool:
    permissions = own_permissions(channel)
    is_locked = isinstance(channel, discord.Thread) and channel.locked
    return is_locked or (permissions is not None and not permissions.view_channel)
