"""Asking whether the member behind a request is a referee. Ask at every click: a message outlives a role."""

import discord

from cogs.base import Parts
from cogs.framework.request import Request


async def check_referee(parts: Parts, request: Request) -> None:
    """Raise NotYoursError unless the member is a referee in this server now."""
    await parts.services.referees.check(request.actor)


async def is_referee(parts: Parts, interaction: discord.Interaction) -> bool:
    """Like `check_referee`, for where nothing is refused, such as an autocomplete."""
    return await parts.services.referees.is_referee(Request(interaction).actor)


def manages_server(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator
