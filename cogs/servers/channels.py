"""Passing on what the gateway says about who may view each channel."""

import logging

import discord

from bot.storage.errors import StorageUnavailableError
from cogs.base import ParlourCog
from cogs.delivery.directory import facts_of

log = logging.getLogger(__name__)


class ChannelsCog(ParlourCog):
    @ParlourCog.listener()
    async def on_ready(self) -> None:
        for server in self.parts.bot.guilds:
            await self._note_server(server)

    @ParlourCog.listener("on_guild_join")
    @ParlourCog.listener("on_guild_available")
    async def on_server_back(self, server: discord.Guild) -> None:
        # At the start, `on_ready` takes the servers one at a time, so that no move queues behind them all.
        if self.parts.bot.is_ready():
            await self._note_server(server)

    @ParlourCog.listener("on_guild_channel_update")
    @ParlourCog.listener("on_guild_channel_delete")
    @ParlourCog.listener("on_thread_update")
    @ParlourCog.listener("on_thread_delete")
    async def on_channel_changed(self, *states: discord.abc.GuildChannel | discord.Thread) -> None:
        channel = states[-1]
        try:
            await self.services.sight.note_change(channel.guild.id, channel.id, facts_of(channel))
        except StorageUnavailableError as error:
            log.warning("A change to channel %s could not be recorded: %s", channel.id, error)

    async def _note_server(self, server: discord.Guild) -> None:
        try:
            if not server.unavailable and not self.parts.bot.is_closed():
                await self.services.sight.note_server(server.id)
        except StorageUnavailableError as error:
            log.warning("The channels of server %s could not be recorded: %s", server.id, error)
