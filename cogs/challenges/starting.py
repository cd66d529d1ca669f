"""Making a challenge, or starting a match against the computer, from a command or a button."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.matches.challenges.model import Card, Guest
from bot.matches.challenges.service import Progress
from bot.matches.computer.opponent import AlreadyPlayingError
from bot.matches.model.match import Match, Terms
from bot.refusals import RefusedError
from bot.rules import Side
from bot.servers.model import Channel
from bot.text import Message, lines, msg, sentences, small
from bot.text.markup import role_mention
from cogs.base import Parts
from cogs.challenges.card import full_card
from cogs.framework.components import Button
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.post import Post, link
from cogs.framework.request import Request
from cogs.framework.router import QuestionError
from cogs.play.warnings import NOBODY_WOULD_SEE, check_others_see_answers, warn_if_unable_to_post
from cogs.shared import phrases
from cogs.shared.controls import BOARD


async def challenge(
    parts: Parts,
    request: Request,
    terms: Terms,
    side: Side | None,
    named: Sequence[discord.User | discord.Member | None],
) -> None:
    """Challenge the `named` opponent, partner and second opponent. None leaves a seat open."""
    check_others_see_answers(request)
    guests = [
        Guest(user.id, user.bot, isinstance(user, discord.Member), user.display_name) if user else None
        for user in named
    ]
    channel = channel_of(parts, request, request.channel_id)
    progress = await parts.services.challenges.make(request.actor, channel, terms, side, guests)
    await post_card(parts, request, progress)
    await warn_if_unable_to_post(parts, request)


async def play_computer(
    parts: Parts, request: Request, terms: Terms, side: Side | None, channel_id: int | None = None
) -> None:
    await show_match(parts, request, await _start(parts, request, terms, side, channel_id))


async def show_match(parts: Parts, request: Request, match: Match) -> None:
    """Post the first board of a new match against the computer."""
    if request.has_only_private_answers:
        await request.send_private(phrases.WHY_PRIVATE)
    await parts.presenter.answer(request, match, has_started(match))
    await warn_if_unable_to_post(parts, request)


async def play_computer_aside(parts: Parts, request: Request, terms: Terms, side: Side) -> None:
    """Start a match against the computer from a private page, which stays as it is."""
    await show_match_aside(parts, request, await _start(parts, request, terms, side))


async def _start(
    parts: Parts, request: Request, terms: Terms, side: Side | None, channel_id: int | None = None
) -> Match:
    """A button stays where it was, so a second tap on it leads to the match of the first."""
    channel, is_tap = (
        channel_of(parts, request, channel_id or request.channel_id),
        request.interaction.message is not None,
    )
    try:
        return await parts.services.computer.start_match(request.actor, channel, terms, side, once=is_tap)
    except AlreadyPlayingError as error:
        button = Button(msg("Show the board"), BOARD.id(error.match_id))
        raise QuestionError(Post(error.message, [[button]])) from error


async def show_match_aside(parts: Parts, request: Request, match: Match, note: Message | None = None) -> None:
    """Post a new match's first board, and leave the private message that was tapped as it is."""
    why_private = phrases.WHY_PRIVATE if request.has_only_private_answers else None
    started = sentences(has_started(match), note, why_private)
    # Answering first keeps the presenter from answering in place of that message.
    await request.replace_private(started)
    match, posts, _ = await parts.presenter.answer(request, match, started)
    if match.place.home_id not in (None, request.channel_id):
        await request.replace_private(
            sentences(started, link(msg("Go to the match"), phrases.link_to(match, posts.board_id)))
        )
    await warn_if_unable_to_post(parts, request)


async def post_card(parts: Parts, request: Request, progress: Progress) -> None:
    """Post a new challenge's card. If Discord refuses it or hides it, the challenge is removed again."""
    challenges = parts.services.challenges
    card = await full_card(parts.services, progress.challenge, progress.ping)
    if role_id := await parts.services.lobby.take_role_to_ping(progress.challenge):
        card = replace(card, text=lines(card.text, small(role_mention(role_id))), ping_role=role_id)
    try:
        message_id = await request.send_public(card)
    except DISCORD_FAILURES:
        await challenges.remove(progress.challenge.id)
        raise RefusedError(msg("Discord would not let me post that challenge. Please try again.")) from None
    if request.was_made_private:
        await challenges.remove(progress.challenge.id)
        await request.replace_private(NOBODY_WOULD_SEE)
    else:
        await challenges.set_card(progress.challenge.id, Card(request.channel_id, message_id))


def has_started(match: Match) -> Message:
    return msg("Match #{number} has started.", number=match.id)


def channel_of(parts: Parts, request: Request, channel_id: int) -> Channel:
    """Look up whether a channel is a thread, and of which channel. Outside a server, it is this one."""
    if not request.actor.is_in_server:
        return Channel(request.channel_id)
    is_here = channel_id == request.channel_id
    server_id = request.actor.server_id
    channel = request.interaction.channel if is_here else parts.channels.cached(channel_id, server_id)
    return Channel(channel_id, getattr(channel, "parent_id", None))
