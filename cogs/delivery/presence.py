"""The state of the bot's link to each server: its shard, whether it is a member, and its channels."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import discord

from bot.servers.presence import Presence
from cogs.delivery.channels import Channels
from cogs.delivery.gateway_adapter import Link

_LONG_AGO = datetime.min.replace(tzinfo=UTC)
# A packet counts only from the look after the one that finds it, so that a move that arrived with it has had
# time to be stored. Each look can send an extra heartbeat, of which Discord allows about two a second.
_SECONDS_BETWEEN_LOOKS = 0.9


@dataclass
class _Shard:
    # None only on SimCord.
    link: Link | None
    looked_at: float = 0
    # When the last packet had arrived at the latest look, and at the look before that.
    heard_at: datetime = _LONG_AGO
    surely_heard_at: datetime = _LONG_AGO
    ping: asyncio.Task[None] | None = None


class DiscordPresence(Presence):
    def __init__(self, client: discord.AutoShardedClient, channels: Channels) -> None:
        self._client = client
        self._channels = channels
        self._shards: dict[int, _Shard] = {}

    @property
    def shard_count(self) -> int:
        return self._client.shard_count or 1

    def note_connected(self, shard_id: int) -> None:
        self._shards[shard_id] = _Shard(Link.of(self._client.shards[shard_id]))

    def last_heard(self, shard_id: int) -> datetime:
        """Return when a shard's latest working connection had its last packet."""
        shard = self._shards.get(shard_id)
        silence = shard.link.seconds_silent if shard and shard.link else 0
        return discord.utils.utcnow() - timedelta(seconds=silence)

    def is_loaded(self, server_id: int) -> bool:
        return self.shard_of(server_id) in self._shards

    def is_member(self, server_id: int) -> bool:
        return self._client.get_guild(server_id) is not None

    def is_reachable(self, server_id: int) -> bool:
        server = self._client.get_guild(server_id)
        return server is not None and not server.unavailable

    def has_heard_since(self, server_id: int, moment: datetime) -> bool:
        # A shard's events arrive in order, so any packet from after the moment shows that none is missing.
        shard_id = self.shard_of(server_id)
        shard, now = self._shards[shard_id], asyncio.get_running_loop().time()
        if shard.link is None:
            return True
        if now - shard.looked_at >= _SECONDS_BETWEEN_LOOKS:
            shard.looked_at = now
            shard.surely_heard_at, shard.heard_at = shard.heard_at, self.last_heard(shard_id)
            if shard.heard_at < moment and (shard.ping is None or shard.ping.done()):
                shard.ping = asyncio.create_task(shard.link.ping())
        # A time in the future proves nothing: the system clock has been set back since it was noted.
        return moment <= shard.surely_heard_at <= discord.utils.utcnow()

    def is_deleted(self, server_id: int, channel_id: int) -> bool:
        server = self._client.get_guild(server_id)
        return server is not None and not server.unavailable and server.get_channel(channel_id) is None

    async def is_hidden(self, server_id: int, channel_id: int) -> bool:
        return await self._channels.is_hidden(channel_id, server_id)

    async def is_open(self, server_id: int, channel_id: int) -> bool:
        return await self._channels.is_open(channel_id, server_id)
