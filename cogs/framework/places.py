"""Telling where an interaction comes from: a server, the bot's own DM, or a conversation without the bot."""

from typing import TypeVar

import discord
from discord import app_commands

from bot.people.model import NO_SERVER, Rights, conversation_in

T = TypeVar("T")


def server_id_of(interaction: discord.Interaction) -> int:
    """Return the server's id, or what stands in its place in the bot's DM or in a conversation."""
    server_id = interaction.guild_id
    if server_id is None:
        is_outside = interaction.context.private_channel
    else:
        is_outside = (
            not interaction.is_guild_integration() and interaction.client.get_guild(server_id) is None
        )
    return conversation_in(interaction.channel_id or 0) if is_outside else server_id or NO_SERVER


def rights_of(user: discord.User | discord.Member, permissions: discord.Permissions) -> Rights:
    roles = user.roles if isinstance(user, discord.Member) else []
    # In a server that has only the bot's commands, discord.py lists None for the default role.
    role_ids = frozenset(role.id for role in roles if role)
    return Rights(permissions.manage_guild, role_ids, permissions.administrator)


def may_write(interaction: discord.Interaction) -> bool:
    """Say whether the member may send messages in the channel."""
    held, channel = interaction.permissions, interaction.channel
    if interaction.guild_id is None or held.administrator:
        return True
    if isinstance(channel, discord.Thread):
        return held.send_messages_in_threads and (held.manage_threads or not channel.locked)
    return held.send_messages


def may_answer_publicly(interaction: discord.Interaction) -> bool:
    """Say whether a member has the permissions without which Discord hides a user install's answers."""
    held = interaction.permissions
    may_use_apps = interaction.guild_id is None or held.administrator or held.use_external_apps
    return may_use_apps and may_write(interaction)


def only_in_servers(command: T) -> T:
    """Offer a command only in the servers that have added the app."""
    # `guild_only` would keep the other places, which the bot's commands have by default.
    app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)
    return app_commands.allowed_installs(guilds=True, users=False)(command)
