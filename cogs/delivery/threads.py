"""Making a match's thread, and renaming it. A failure that will pass is raised as PassingError."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Final

import discord

from bot.text import Language, word
from cogs.delivery.outbox import Lane, Outbox
from cogs.delivery.pacing import Priority
from cogs.delivery.permissions import are_threads_open_to_all
from cogs.framework.failures import BLOCKED_BY_AUTOMOD, DISCORD_FAILURES, THREAD_EXISTS, code_of, is_dead_end
from cogs.framework.post import shorten

log = logging.getLogger(__name__)

_LONGEST_TITLE = 100
_WEEK_IN_MINUTES: Final = 10080


class Threads:
    def __init__(
        self, client: discord.Client, outbox: Outbox, language_in: Callable[[int, int], Awaitable[Language]]
    ) -> None:
        self._client = client
        self._outbox = outbox
        self._language_in = language_in

    async def parent_for(
        self, channel_id: int, server_id: int, player_ids: Iterable[int]
    ) -> discord.TextChannel | None:
        """Return the channel, if the bot may make a thread there in which it and these members may write."""
        server = self._client.get_guild(server_id)
        channel = server.get_channel(channel_id) if server else None
        if not isinstance(channel, discord.TextChannel):
            return None
        own = channel.permissions_for(channel.guild.me)
        if not (own.create_public_threads and own.send_messages_in_threads):
            return None
        if not are_threads_open_to_all(channel):
            for user_id in player_ids:
                if not await self._may_write(channel, user_id):
                    return None
        return channel

    async def open(self, parent: discord.TextChannel, message_id: int, titles: Sequence[str]) -> bool:
        """Make a thread with the first title that AutoMod allows. Returns False if Discord refuses for good.

        The thread's id is the message's own. The limit on new threads can take minutes to pass.
        """
        if parent.guild.get_thread(message_id):
            return True
        create = partial(
            parent.get_partial_message(message_id).create_thread, auto_archive_duration=_WEEK_IN_MINUTES
        )
        language = await self._language_in(parent.guild.id, parent.id)
        for title in titles:
            try:
                await self._outbox.call(
                    _lane_for_new(parent), partial(create, name=_thread_name(title, language))
                )
            except discord.HTTPException as error:
                if code_of(error) not in BLOCKED_BY_AUTOMOD:
                    log.info("Message %s gets no new thread: %r", message_id, error)
                    return code_of(error) == THREAD_EXISTS
            else:
                return True
        return False

    async def open_quietly(self, parent: discord.TextChannel, titles: Sequence[str]) -> int | None:
        """Like `open`, for a thread that leaves no message in its channel. Returns the thread's id."""
        language = await self._language_in(parent.guild.id, parent.id)
        names = [_thread_name(title, language) for title in titles]
        # A crash, or an answer that was lost, can have left the thread behind.
        for thread in parent.threads:
            if thread.name in names and thread.owner_id == parent.guild.me.id and not thread.last_message_id:
                return await self._without_notice(parent, thread.id)
        kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
        create = partial(parent.create_thread, type=kind, auto_archive_duration=_WEEK_IN_MINUTES)
        for name in names:
            try:
                thread = await self._outbox.call(_lane_for_new(parent), partial(create, name=name))
            except discord.HTTPException as error:
                if code_of(error) not in BLOCKED_BY_AUTOMOD:
                    log.info("Channel %s gets no new thread: %r", parent.id, error)
                    return None
            else:
                return await self._without_notice(parent, thread.id)
        return None

    async def rename(self, server_id: int, thread_id: int, title: str) -> None:
        """Rename a thread, unless it is gone or the bot may not."""
        if (server := self._client.get_guild(server_id)) is None:
            return
        lane = Lane(server_id, Priority.TIDYING, ("rename", thread_id))
        name = _thread_name(title, await self._language_in(server_id, thread_id))
        fetch = partial(self._client.fetch_channel, thread_id)
        try:
            thread: object = server.get_thread(thread_id) or await self._outbox.call(lane, fetch)
            if isinstance(thread, discord.Thread) and not thread.locked:
                # An archived thread can be changed only by a call that also reopens it.
                await self._outbox.call(lane, partial(thread.edit, name=name, archived=False))
                if thread.archived:
                    await self._outbox.call(lane, partial(thread.edit, archived=True))
        except discord.HTTPException as error:
            if not is_dead_end(error) and code_of(error) not in BLOCKED_BY_AUTOMOD:
                raise

    async def _without_notice(self, parent: discord.TextChannel, thread_id: int) -> int:
        """Delete the line "started a thread", which Discord posts in the bot's name, and return the id.

        Discord does not promise that the line has the thread's id. No other message can have it, so at
        worst this call finds nothing and the line stays.
        """
        lane = Lane(parent.guild.id, Priority.BOARD, ("delete", parent.id))
        # A line that stays is better than a board that waits for a retry.
        with suppress(*DISCORD_FAILURES):
            await self._outbox.call(lane, parent.get_partial_message(thread_id).delete)
        return thread_id

    async def _may_write(self, channel: discord.TextChannel, user_id: int) -> bool:
        # No members are cached, so Discord has to be asked for this one's roles.
        lane = Lane(channel.guild.id, Priority.BOARD, ("member", channel.guild.id))
        try:
            member = await self._outbox.call(lane, partial(channel.guild.fetch_member, user_id))
        except discord.HTTPException:
            return False
        return channel.permissions_for(member).send_messages_in_threads


def _lane_for_new(parent: discord.TextChannel) -> Lane:
    # A server's channels may share one limit.
    return Lane(parent.guild.id, Priority.BOARD, ("thread", parent.guild.id))


def _thread_name(title: str, language: Language) -> str:
    return shorten(word(title, language), _LONGEST_TITLE)
