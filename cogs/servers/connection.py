"""Passing on what the gateway says about shards, servers and channels, for clocks and for sight."""

import logging
from collections.abc import Awaitable

import discord

from bot.storage.errors import StorageUnavailableError
from cogs.base import ParlourCog
from cogs.delivery.directory import facts_of

log = logging.getLogger(__name__)


class ConnectionCog(ParlourCog):
    @ParlourCog.listener("on_shard_ready")
    @ParlourCog.listener("on_shard_resumed")
    async def on_shard_connected(self, shard_id: int) -> None:
        if not self.parts.bot.is_closed():
            self.parts.presence.note_connected(shard_id)
            self.services.outages.note_shard_up(shard_id)
            await _store(self.services.outages.settle())
            self.services.scheduler.resume()

    @ParlourCog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        # discord.py notices a link that died silently only a minute later.
        self.services.outages.note_shard_down(shard_id, self.parts.presence.last_heard(shard_id))
        if not self.parts.bot.is_closed():
            await _store(self.services.outages.settle())

    @ParlourCog.listener()
    async def on_ready(self) -> None:
        servers = self.parts.bot.guilds
        await _store(
            self.services.outages.note_servers({each.id for each in servers if not each.unavailable})
        )
        await _store(self.services.outages.settle())
        # A server in an outage is still listed, as unavailable. Only a removal takes it off.
        await _store(self.services.removal.note_servers([server.id for server in self.parts.bot.guilds]))
        log.info("Ready, in %d servers.", len(servers))

    @ParlourCog.listener("on_ready")
    async def note_all_channels(self) -> None:
        # The servers are taken one at a time, so that no move queues behind them all.
        for server in self.parts.bot.guilds:
            await self.note_channels(server)

    @ParlourCog.listener("on_guild_join")
    @ParlourCog.listener("on_guild_available")
    async def note_channels(self, server: discord.Guild) -> None:
        bot = self.parts.bot
        if bot.is_ready() and not bot.is_closed() and not server.unavailable:
            await _store(self.services.sight.note_server(server.id))

    @ParlourCog.listener("on_guild_channel_update")
    @ParlourCog.listener("on_guild_channel_delete")
    @ParlourCog.listener("on_thread_update")
    @ParlourCog.listener("on_thread_delete")
    async def note_channel(self, *states: discord.abc.GuildChannel | discord.Thread) -> None:
        channel = states[-1]
        await _store(self.services.sight.note_change(channel.guild.id, channel.id, facts_of(channel)))

    @ParlourCog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        self.services.outages.note_server_back(server.id)
        await self._membership_changed(server)

    @ParlourCog.listener()
    async def on_guild_remove(self, server: discord.Guild) -> None:
        self.services.outages.note_server_away(server.id)
        await self._membership_changed(server)

    @ParlourCog.listener()
    async def on_guild_available(self, server: discord.Guild) -> None:
        self.services.outages.note_server_back(server.id)
        await _store(self.services.outages.settle())
        # Permissions may have changed while the bot could not hear of it.
        await _store(self.presenter.homes.check(server.id))

    @ParlourCog.listener()
    async def on_guild_unavailable(self, server: discord.Guild) -> None:
        self.services.outages.note_server_away(server.id)
        await _store(self.services.outages.settle())

    @ParlourCog.listener("on_thread_join")
    @ParlourCog.listener("on_thread_update")
    @ParlourCog.listener("on_guild_channel_update")
    @ParlourCog.listener("on_guild_role_update")
    @ParlourCog.listener("on_member_update")
    async def on_permissions_changed(
        self, changed: discord.Thread | discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        await _store(self.presenter.homes.check(changed.guild.id))

    @ParlourCog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await _store(self.presenter.homes.check(channel.guild.id, deleted_id=channel.id))

    @ParlourCog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await _store(self.presenter.homes.check(event.guild_id, deleted_id=event.thread_id))

    async def _membership_changed(self, server: discord.Guild) -> None:
        await _store(self.services.outages.settle())
        await _store(self.services.removal.note_server(server.id))


async def _store(work: Awaitable[None]) -> None:
    try:
        await work
    except StorageUnavailableError as error:
        log.warning("A change in the bot's connections could not be recorded yet: %s", error)
