"""Who an interaction comes from, from where, and in which languages it is answered.

It comes from a server, the bot's own DM, or a conversation without the bot. Private answers are in the
member's language, and shared ones in the place's.
"""

from datetime import datetime
from typing import NamedTuple

import discord

from bot.people.model import NO_SERVER, Actor, Rights, conversation_in
from bot.servers.languages import Languages
from bot.storage.errors import StorageUnavailableError
from bot.text import ENGLISH, Language
from bot.text.catalogues import code_for

_KEY = "languages"


def actor_of(interaction: discord.Interaction, last_restore: datetime | None) -> Actor:
    user, channel = interaction.user, interaction.channel
    return Actor(
        user.id,
        user.display_name,
        server_id_of(interaction),
        interaction.id,
        _message_stamp(interaction.message, last_restore),
        interaction.channel_id or 0,
        interaction.guild_id or NO_SERVER,
        rights_of(user, interaction.permissions),
        channel.parent_id if isinstance(channel, discord.Thread) else None,
        may_write(interaction),
    )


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


class _Chosen(NamedTuple):
    member: Language = ENGLISH
    shared: Language = ENGLISH


def member_language(interaction: discord.Interaction) -> Language:
    """Return the language of a private answer, as `choose_languages` last found it."""
    return _chosen(interaction).member


def shared_language(interaction: discord.Interaction) -> Language:
    """Return the language of an answer that anyone in the channel can read."""
    return _chosen(interaction).shared


async def choose_languages(languages: Languages, interaction: discord.Interaction, actor: Actor) -> None:
    """Look up both languages, and keep them with the interaction."""
    try:
        dm_channel_id = interaction.channel_id if actor.server_id == NO_SERVER else None
        own = await languages.members.report(actor.id, code_for(interaction.locale.value), dm_channel_id)
        shared = await _shared_code(languages, interaction, actor, own.code)
    except StorageUnavailableError:
        await guess_languages(languages, interaction, actor)
    else:
        interaction.extras[_KEY] = _Chosen(await languages.load(own.code), await languages.load(shared))


async def guess_languages(languages: Languages, interaction: discord.Interaction, actor: Actor) -> None:
    """Choose from the caches alone, for a request that is refused before it may read the database."""
    own = languages.members.peek(actor.id)._replace(reported=code_for(interaction.locale.value))
    shared = languages.servers.peek(actor.server_id)
    interaction.extras[_KEY] = _Chosen(await languages.load(own.code), await languages.load(shared.code))


async def _shared_code(languages: Languages, interaction: discord.Interaction, actor: Actor, own: str) -> str:
    servers, server_id = languages.servers, actor.server_id
    if server_id == NO_SERVER:
        return own
    if server_id == interaction.guild_id:
        locale = interaction.guild_locale
        return (await servers.report(server_id, code_for(locale.value if locale else None))).code
    # A conversation has no settings. It follows whoever last used a command there, and so stays in one
    # language while the other player answers by taps.
    if interaction.type is discord.InteractionType.application_command:
        return (await servers.report(server_id, own)).code
    return (await servers.get(server_id)).code


def _chosen(interaction: discord.Interaction) -> _Chosen:
    chosen: _Chosen = interaction.extras.get(_KEY, _Chosen())
    return chosen


def _message_stamp(message: discord.Message | None, last_restore: datetime | None) -> int | None:
    """Return a Discord id from when a tapped message was last written, for `Actor.predates`."""
    if message is None:
        return None
    # A private message is rewritten in place, perhaps with no date for that, and could then seem older than
    # its controls. So it is checked only where that matters, which is if it comes from before a restore.
    if message.flags.ephemeral and (last_restore is None or message.created_at > last_restore):
        return None
    edited = discord.utils.time_snowflake(message.edited_at, high=True) if message.edited_at else 0
    return max(message.id, edited)
