"""The only uses of discord.py's private parts. Its version is bounded in pyproject.toml for their sake.

If one of them is missing, the bot ends as it connects, because no clock would be fair without them.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from discord.http import Route

from cogs.framework.failures import DISCORD_FAILURES

Payload = dict[str, Any]

# What Discord calls a channel that the bot cannot view.
OBFUSCATED_NAME = "___hidden___"
_OBFUSCATED_FLAG = 1 << 17
_RELIABLE_FIELDS = ("id", "guild_id", "type", "position", "parent_id")
# discord.py raises KeyError for a channel that lacks one of these, and that ends the process.
_REQUIRED_FIELDS = {"name": OBFUSCATED_NAME, "position": 0, "bitrate": 0, "user_limit": 0}


def adapt_gateway(client: discord.AutoShardedClient) -> None:
    """Prepare some events before discord.py reads them, and have each login check the private parts."""
    parsers = client._connection.parsers

    def before(event: str, prepare: Callable[[Payload], Payload]) -> None:
        parse = parsers[event]
        parsers[event] = lambda data: parse(prepare(data))

    def check_links(ready: Payload) -> Payload:
        # An error in a parser ends the process. One in a listener would only be logged.
        for shard in client.shards.values():
            Link.of(shard)
        return ready

    def renew_server(data: Payload) -> Payload:
        if "channels" not in data:
            return data
        # After a server's outage, discord.py would keep the channels and threads that went during it.
        if server := client.get_guild(int(data["id"])):
            server._channels.clear()
            server._threads.clear()
        return data | {"channels": [_complete_channel(each, data["id"]) for each in data["channels"]]}

    before("READY", check_links)
    before("GUILD_CREATE", renew_server)
    for event in ("CHANNEL_CREATE", "CHANNEL_UPDATE"):
        before(event, lambda channel: _complete_channel(channel, channel.get("guild_id")))


async def get_commands(client: discord.Client) -> list[Payload]:
    """Return the application's commands whole. discord.py's own model drops an Entry Point's handler."""
    commands: list[Payload] = await client.http.request(
        _commands_route(client, "GET"), params={"with_localizations": "true"}
    )
    return commands


async def put_commands(client: discord.Client, commands: list[Payload]) -> None:
    await client.http.request(_commands_route(client, "PUT"), json=commands)


def _commands_route(client: discord.Client, method: str) -> Route:
    return Route(method, "/applications/{application_id}/commands", application_id=client.application_id)


class Link:
    """One connection of one shard. It still tells of its last packet after the connection has closed."""

    def __init__(self, socket: Any) -> None:
        self._send = socket.send_heartbeat
        # discord.py sets this to None when the connection closes.
        self._heartbeat = socket._keep_alive
        self._heard_at = time.perf_counter()
        if self._heartbeat is not None:
            self._heard_at, self._beat = self._heartbeat._last_recv, self._heartbeat.beat

    @classmethod
    def of(cls, shard: discord.ShardInfo) -> "Link | None":
        """Return a shard's present connection, or None on SimCord, which delays and loses no packet."""
        socket = shard._parent.ws
        return None if type(socket).__module__.startswith("simcord.") else cls(socket)

    @property
    def seconds_silent(self) -> float:
        if self._heartbeat is not None:
            self._heard_at = self._heartbeat._last_recv
        return time.perf_counter() - self._heard_at

    async def ping(self) -> None:
        """Send an extra heartbeat, which Discord answers at once."""
        if self._heartbeat is not None:
            with suppress(*DISCORD_FAILURES, discord.ConnectionClosed, RuntimeError):
                await self._send(self._beat())


def _complete_channel(channel: Payload, server_id: str | None) -> Payload:
    """Fill in what Discord leaves out of a channel that the bot cannot view.

    The bot cannot tell who may see such a channel, so it is stored as hidden from everyone.
    """
    if server_id is None:
        return channel
    lacks_field = channel.get("name") is None or channel.get("permission_overwrites") is None
    if lacks_field or (channel.get("flags") or 0) & _OBFUSCATED_FLAG:
        hidden = {"id": server_id, "type": 0, "deny": discord.Permissions.view_channel.flag}
        reliable = {field: channel[field] for field in _RELIABLE_FIELDS if channel.get(field) is not None}
        channel = reliable | {"permission_overwrites": [hidden]}
    return _REQUIRED_FIELDS | channel
