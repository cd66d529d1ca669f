"""The permissions that the bot asks for, under the names that Discord shows."""

import discord

FOR_PLAY = {"view_channel": "View Channel", "send_messages": "Send Messages", "attach_files": "Attach Files"}
FOR_THREADS = {
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(FOR_PLAY | FOR_THREADS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)
