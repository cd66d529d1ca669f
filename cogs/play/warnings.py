"""Telling whoever starts a match what the bot will not be able to do there, and how to mend that."""

import discord

from bot.refusals import RefusedError
from bot.text import Message, msg, sentences
from bot.text.markup import mention
from cogs.base import Parts
from cogs.delivery.permissions import invite_link, may_post
from cogs.framework.request import Request
from cogs.shared.phrases import WHY_PRIVATE

NOBODY_WOULD_SEE = sentences(
    WHY_PRIVATE, msg("Nobody else could see this match, so please play in a DM or another channel.")
)


def check_others_see_answers(request: Request) -> None:
    """Refuse to bring a member into a match in which their opponent would never see their moves."""
    if request.has_only_private_answers:
        raise RefusedError(NOBODY_WOULD_SEE)


async def warn_if_unable_to_post(parts: Parts, request: Request) -> None:
    if warning := _warning(parts, request):
        await request.send_private(warning)


def not_a_member(parts: Parts) -> Message:
    return msg(
        "⚠️ This server has my commands, but I am not a member of it. You can play, but clocks are stopped, "
        "and there are no threads or reminders. Someone with Manage Server can [invite me]({address}).",
        address=invite_link(parts.bot.application_id or 0),
    )


def _warning(parts: Parts, request: Request) -> Message | None:
    server_id, channel = request.actor.server_id, request.interaction.channel
    if not request.actor.is_in_server:
        return None
    if parts.presence.is_loaded(server_id) and not parts.presence.is_member(server_id):
        return not_a_member(parts)
    if not may_post(request.interaction.app_permissions, channel):
        return msg(
            "⚠️ I lack permission to post here, so I can only answer taps and commands. You may miss "
            "reminders and deadlines. `/settings` tells a server manager what is missing."
        )
    # Discord tells a bot only of those private threads that it is in.
    is_private = isinstance(channel, discord.Thread) and channel.is_private()
    if is_private and parts.bot.user and parts.channels.cached(request.channel_id, server_id) is None:
        return msg(
            "⚠️ I am not in this private thread, so I can't send reminders or deadline notices here. "
            "Mention {bot} in a message to add me.",
            bot=mention(parts.bot.user.id),
        )
    return None
