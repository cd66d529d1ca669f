"""Reporting who may view a server's channels, and who is in it, from discord.py's cache and from Discord."""

from functools import partial

import discord

from bot.people.model import Rights
from bot.refusals import RefusedError
from bot.servers.directory import NOBODY, UNKNOWN, Audience, ChannelFacts, Directory
from bot.text import msg
from cogs.delivery.gateway_adapter import OBFUSCATED_NAME
from cogs.delivery.outbox import Lane, Outbox
from cogs.delivery.pacing import Priority
from cogs.framework.asker import rights_of

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


class DiscordDirectory(Directory):
    def __init__(self, client: discord.Client, outbox: Outbox) -> None:
        self._client = client
        self._outbox = outbox

    def channel_ids(self, server_id: int) -> list[int]:
        server = self._client.get_guild(server_id)
        return [channel.id for channel in server.channels] if server else []

    def cached(self, server_id: int, channel_id: int) -> ChannelFacts | None:
        server = self._client.get_guild(server_id)
        if server is None:
            return UNKNOWN
        channel = server.get_channel_or_thread(channel_id)
        return facts_of(channel) if channel else None

    async def fetch(self, server_id: int, channel_id: int) -> ChannelFacts | None:
        lane = Lane(server_id, Priority.TIDYING, ("channel", channel_id))
        try:
            channel = await self._outbox.call(lane, partial(self._client.fetch_channel, channel_id))
        except discord.NotFound:
            return None
        except discord.Forbidden:
            return UNKNOWN
        return UNKNOWN if isinstance(channel, discord.abc.PrivateChannel) else facts_of(channel)

    async def rights_of(self, server_id: int, user_id: int) -> Rights | None:
        server = self._client.get_guild(server_id)
        if server is None:
            raise RefusedError(msg("I am not in that server, so I can't do this from here."))
        lane = Lane(server_id, Priority.BOARD, ("member", server_id))
        try:
            member = await self._outbox.call(lane, partial(server.fetch_member, user_id))
        except discord.NotFound as error:
            if error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                return None
            raise
        return rights_of(member, member.guild_permissions)


def facts_of(channel: discord.abc.GuildChannel | discord.Thread) -> ChannelFacts:
    if isinstance(channel, discord.Thread):
        return ChannelFacts(NOBODY if channel.is_private() else None, channel.parent_id)
    return UNKNOWN if channel.name == OBFUSCATED_NAME else ChannelFacts(_audience(channel))


def _audience(channel: discord.abc.GuildChannel) -> Audience:
    """Read who may view a channel. Administrators, who always may, and the bot itself are left out."""
    server = channel.guild
    roles = [
        role for role in server.roles if not role.permissions.administrator and not role.is_bot_managed()
    ]
    role_ids = {role.id for role in roles}
    by_role: dict[int, bool | None] = {}
    by_member: dict[int, bool | None] = {}
    for target, overwrite in channel.overwrites.items():
        if target.id in role_ids:
            by_role[target.id] = overwrite.view_channel
        elif server.get_role(target.id) is None and target.id not in (
            server.me and server.me.id,
            server.owner_id,
        ):
            by_member[target.id] = overwrite.view_channel
    # The role that everyone holds has the server's id. Its overwrite replaces what any role usually grants.
    for_everyone = by_role.pop(server.id, None)
    usual = {role.id for role in roles if for_everyone is None and role.permissions.view_channel}
    everyone = bool(for_everyone) or server.id in usual
    return Audience(
        everyone,
        usual_roles=frozenset(() if everyone else usual),
        denied_roles=_set_to(False, by_role),
        allowed_roles=_set_to(True, by_role),
        denied_members=_set_to(False, by_member),
        allowed_members=_set_to(True, by_member),
    )


def _set_to(value: bool, overwrites: dict[int, bool | None]) -> frozenset[int]:
    return frozenset(target for target, may_view in overwrites.items() if may_view is value)
