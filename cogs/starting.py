"""Starting a match: a challenge, a rematch, or a game against the computer."""

from collections.abc import Sequence

import discord

from bot.engine import LEVELS
from bot.matches.model.challenge import Card, Challenge
from bot.matches.model.match import Terms
from bot.matches.model.people import NO_SERVER
from bot.matches.model.refusals import RefusedError
from bot.matches.service.lobby import Progress
from bot.rules import Form, Side, find_form
from cogs.base import ParlourCog, Parts, control
from cogs.kit.failures import DISCORD_FAILURES
from cogs.kit.post import Post
from cogs.kit.request import Request
from cogs.kit.verbs import UnknownControlError, Verb
from cogs.messages import notices, words
from cogs.messages.challenge import challenge_card

Guest = discord.User | discord.Member | None


async def challenge(
    parts: Parts,
    request: Request,
    form: Form,
    guests: Sequence[Guest],
    side: Side | None,
    clock: str | None,
    rated: bool,
) -> None:
    """`guests` are the opponent, the partner and the second opponent. None leaves a seat open."""
    instead = f"`/{form.kind.key} computer`"
    if request.actor.server_id == NO_SERVER:
        raise RefusedError(f"Challenges are made in a server. Here you can play me with {instead}.")
    for guest in filter(None, guests):
        if guest.bot:
            raise RefusedError(f"You can't challenge a bot. To play the computer, use {instead}.")
        if not isinstance(guest, discord.Member):
            raise RefusedError(f"{guest.mention} isn't in this server.")
    await _check_channel(parts, request, request.channel_id)
    clock = clock or (await parts.service.servers.settings(request.actor.server_id)).clock
    invited = [guest.id if guest else None for guest in guests]
    progress = await parts.service.lobby.challenge(
        request.actor, request.channel_id, Terms(form, clock, rated), side, invited
    )
    await _post_card(parts, request, progress)


async def play_computer(
    parts: Parts, request: Request, terms: Terms, side: Side | None, channel_id: int | None = None
) -> None:
    channel_id = channel_id or request.channel_id
    await _check_channel(parts, request, channel_id)
    match = await parts.service.lobby.play_computer(request.actor, channel_id, terms, side)
    await parts.publisher.answer(request, match, f"Match #{match.id} has started.")


class Challenges(ParlourCog):
    @control(Verb.ACCEPT)
    async def accept(self, request: Request, challenge_id: int) -> None:
        await self._carry_on(request, await self.service.lobby.accept(request.actor, challenge_id))

    @control(Verb.DECLINE)
    async def decline(self, request: Request, challenge_id: int) -> None:
        declined = await self.service.lobby.close(request.actor, challenge_id, withdraw=False)
        await self._replace_card(request, declined, challenge_card(declined))

    @control(Verb.WITHDRAW)
    async def withdraw(self, request: Request, challenge_id: int) -> None:
        withdrawn = await self.service.lobby.close(request.actor, challenge_id, withdraw=True)
        await self._replace_card(request, withdrawn, challenge_card(withdrawn))
        if not request.answered:
            await request.tell("Your challenge is withdrawn.")

    @control(Verb.REMATCH)
    async def rematch(self, request: Request, match_id: int) -> None:
        match = await self.service.play.find(request.actor, match_id)
        if match.is_against_computer:
            side = Side.of_seat(match.seat_of(request.actor.id)).other
            await play_computer(self.parts, request, match.terms, side, match.place.channel_id)
            return
        await _check_channel(self.parts, request, match.place.channel_id)
        progress = await self.service.lobby.rematch(request.actor, match)
        if progress.challenge.challenger == request.actor.id:
            await _post_card(self.parts, request, progress)
        else:
            await self._carry_on(request, progress)

    @control(Verb.COMPUTER)
    async def try_it(self, request: Request, game: str, level: int) -> None:
        if level not in LEVELS:
            raise UnknownControlError
        await play_computer(self.parts, request, Terms(find_form(game), None, level=level), Side.WHITE)

    async def _carry_on(self, request: Request, progress: Progress) -> None:
        """Show that a seat was taken, and the first board if it was the last."""
        challenge, _, match = progress
        if match is None:
            await self._replace_card(request, challenge, challenge_card(challenge))
            if not request.answered:
                await request.tell("You have your seat. The match starts when all are taken.")
            return
        await self._replace_card(request, challenge, notices.start_card(match))
        match = await self.publisher.answer(request, match, f"Match #{match.id} has started.")
        if request.channel_id != match.place.channel_id:
            # A rematch's card can be in the old match's thread, which leads nowhere by itself.
            await self._replace_card(request, challenge, notices.start_card(match, words.link_to(match)))

    async def _replace_card(self, request: Request, challenge: Challenge, post: Post) -> None:
        # Without a stored card, the bot stopped just after posting it, and this click is on it.
        if request.is_on(challenge.card.message_id) if challenge.card else not request.on_private_message:
            await request.update(post)
        elif challenge.card:
            await self.publisher.channels.edit(*challenge.card, post)


async def _post_card(parts: Parts, request: Request, progress: Progress) -> None:
    lobby = parts.service.lobby
    try:
        message_id = await request.announce(challenge_card(progress.challenge, progress.ping))
    except DISCORD_FAILURES:
        await lobby.remove(progress.challenge.id)
        raise RefusedError("Discord would not let me post that challenge. Please try again.") from None
    await lobby.set_card(progress.challenge.id, Card(request.channel_id, message_id))


async def _check_channel(parts: Parts, request: Request, channel_id: int) -> None:
    allowed = (await parts.service.servers.settings(request.actor.server_id)).channels
    channel = (
        request.interaction.channel if channel_id == request.channel_id else parts.bot.get_channel(channel_id)
    )
    if allowed and not {channel_id, getattr(channel, "parent_id", None)} & set(allowed):
        raise RefusedError(
            f"In this server, matches start in {words.channels(allowed)}. "
            "Someone with Manage Server can change that in `/settings`."
        )
