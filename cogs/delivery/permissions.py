"""The permissions that the bot asks for, under the names that Discord shows, and those that it has."""

import discord

from bot.text import msg

FOR_PLAY = {
    "view_channel": msg("View Channel"),
    "send_messages": msg("Send Messages"),
    "attach_files": msg("Attach Files"),
}
FOR_THREADS = {
    "create_public_threads": msg("Create Public Threads"),
    "send_messages_in_threads": msg("Send Messages in Threads"),
}


def may_post(held: discord.Permissions, channel: object) -> bool:
    """Say whether these permissions allow posting in the channel. A thread has a permission of its own."""
    in_thread = isinstance(channel, discord.Thread)
    return held.view_channel and (held.send_messages_in_threads if in_thread else held.send_messages)


def are_threads_open_to_all(channel: discord.TextChannel) -> bool:
    """Say whether whoever sees the channel may write in its threads, whatever roles they have."""
    denials = (each.send_messages_in_threads is False for each in channel.overwrites.values())
    return channel.guild.default_role.permissions.send_messages_in_threads and not any(denials)


def own_permissions(channel: object) -> discord.Permissions | None:
    """Return the bot's permissions in a server's channel, or None if they are not known."""
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not channel.guild.me:
        return None
    try:
        return channel.permissions_for(channel.guild.me)
    except discord.ClientException:  # a thread whose parent is not cached
        return None


def user_install_link(application_id: int) -> str:
    return f"{discord.utils.oauth_url(application_id, scopes=['applications.commands'])}&integration_type=1"


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(FOR_PLAY | FOR_THREADS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)
