"""Posts what is pending about a match. Replies and the scheduler both come through here, one at a time."""

import asyncio
import hashlib
import logging
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.matches.model.jobs import LATENESS_MESSAGES, OFFER_MESSAGES, Job, JobKind
from bot.matches.model.match import Match, Place
from bot.matches.model.people import Preferences
from bot.matches.service import Service
from bot.rules import Game
from cogs.kit.failures import BLOCKED_BY_AUTOMOD, DISCORD_FAILURES
from cogs.kit.post import Post
from cogs.kit.request import Request
from cogs.messages import notices, words
from cogs.messages.board import shared_board
from cogs.posting.channels import Channels
from cogs.posting.threads import open_thread, parent_for_thread

log = logging.getLogger(__name__)


class Publisher:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client = client
        self._service = service
        self.channels = Channels(client)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Posted while the database took no writes. Every retry would otherwise post it again.
        self._unrecorded: dict[int, tuple[Job, Place]] = {}

    async def answer(self, request: Request, match: Match, done: str) -> Match:
        """Answer a request whose change is stored. `done` is said privately if no post answers it."""
        try:
            match = await self.publish(match.id, request) or match
            if request.channel_id != match.place.home_id:
                done += f" [Go to the match]({words.link_to(match)})"
        except Exception as error:
            # The change stands, so this must not look like a refusal. The scheduler posts what is left.
            log.warning(
                "Match %s was not posted: %s",
                match.id,
                error,
                exc_info=not isinstance(error, DISCORD_FAILURES),
            )
            self._service.agenda.hand_over()
            done += " It is saved, and I will post it as soon as I can."
        if not request.answered:
            await request.show(done)
        return match

    async def publish(self, match_id: int, request: Request | None = None) -> Match | None:
        """Post every pending message, and return the match as it was shown. Passing failures are raised."""
        async with self._locks.setdefault(match_id, asyncio.Lock()):
            await self._record(match_id)
            if (pending := await self._service.agenda.messages_for(match_id)) is None:
                return None
            match, jobs = pending
            old = match.place
            for job in jobs:
                try:
                    place = await self._post(job, match, request)
                except discord.HTTPException as error:
                    if error.code not in BLOCKED_BY_AUTOMOD:
                        raise
                    place = await self._post(job, _without_names(match), request)
                self._unrecorded[match_id] = job, place
                await self._record(match_id)
                match = replace(match, place=place)
        # Outside the lock, because edits are rate limited and the next move must not wait for one.
        new = match.place
        if old.home_id and old.board_id and old.home_id == new.home_id and old.board_id != new.board_id:
            await self.channels.edit(old.home_id, old.board_id, None)
        return match

    async def _record(self, match_id: int) -> None:
        if posted := self._unrecorded.get(match_id):
            await self._service.agenda.finish(*posted)
            del self._unrecorded[match_id]

    async def _post(self, job: Job, match: Match, request: Request | None) -> Place:
        """Returns where the match is shown afterwards."""
        nonce = _nonce(job, match)
        if job.kind is JobKind.BOARD:
            return await self._post_board(match, request, nonce)
        place = match.place
        if job.kind is JobKind.RESULT and match.result and place.home_id != place.channel_id:
            card = notices.result_card(match, match.result, _others(match, request) if place.lost else [])
            await self.channels.send(place.channel_id, card, nonce)
        elif notice := _notice(job.kind, match):
            sent = await self._deliver(place, notice, request, nonce)
            if sent is None and place.home_id != place.channel_id:
                await self.channels.send(place.channel_id, notice, nonce)
            if sent is None or sent[0] != place.home_id:
                return place._replace(lost=True)
        return place

    async def _post_board(self, match: Match, request: Request | None, nonce: str) -> Place:
        if match.place.home_id is None:
            match = replace(match, place=await self._find_home(match, request, nonce))
        old = match.place
        game = await self._service.games.of(match)
        # The shared board is drawn for the member who has to read it next.
        reader = next((player for player in (match.mover, *match.players) if player.is_member), match.mover)
        preferences = await self._service.members.preferences(reader.id)
        told = _others(match, request)
        post = await shared_board(match, game, preferences, told)
        ping = told if match.result else await self._call_mover(match, game, preferences, nonce)
        sent = await self._deliver(old, replace(post, ping=ping), request, nonce)
        if sent is None:
            return old._replace(lost=True)
        return old._replace(home_id=sent[0], board_id=sent[1], lost=False)

    async def _find_home(self, match: Match, request: Request | None, nonce: str) -> Place:
        """A thread on the start card if there can be one, and else the channel."""
        place = match.place
        parent = parent_for_thread(self._client, place.channel_id)
        home_id = place.channel_id
        if parent and (await self._service.servers.settings(match.server_id)).threads:
            if place.card_id is None:
                in_channel = request if request and request.channel_id == parent.id else None
                sent = await self._deliver(
                    Place(parent.id, home_id=parent.id), notices.start_card(match), in_channel, f"{nonce}c"
                )
                place = place._replace(card_id=sent[1] if sent else None)
            if place.card_id and await open_thread(parent, place.card_id, match):
                home_id = place.card_id
        place = place._replace(home_id=home_id)
        await self._service.agenda.set_place(match.id, place)
        return place

    async def _call_mover(self, match: Match, game: Game, preferences: Preferences, nonce: str) -> list[int]:
        """Whom the board pings: the mover, once a turn, unless a DM has reached them."""
        mover = match.mover
        if not mover.is_member or (game.is_mid_turn and not match.news.undone):
            return []
        if preferences.dm_notices and not match.is_against_computer:
            sent = await self.channels.send_dm(mover.id, notices.turn_notice(match), f"{nonce}d")
            if sent:
                return []
            if sent is False:
                await self._service.members.change_preferences(
                    mover.id, lambda old: replace(old, dm_notices=False)
                )
        return [mover.id]

    async def _deliver(
        self, place: Place, post: Post, request: Request | None, nonce: str
    ) -> tuple[int, int] | None:
        """Post at home, or if that is shut, where the player is. Returns the channel and the message."""
        at_home = request is not None and request.channel_id == place.home_id
        # To others, an answer to a private message would look like a reply to nothing.
        if request and at_home and request.is_fresh and not request.on_private_message:
            with suppress(*DISCORD_FAILURES):
                return request.channel_id, await request.announce(post)
        if place.home_id and (at_home or not place.lost):
            message_id = await self.channels.send(place.home_id, post, nonce)
            if message_id:
                return place.home_id, message_id
        if request and not request.expired:
            return request.channel_id, await request.announce(post)
        return None


def _nonce(job: Job, match: Match) -> str:
    """The same for every try at one message, and within Discord's 25 characters.

    The match's own version would not do: a restart changes it, when it gives the clock its time back.
    """
    identity = (match.place.channel_id, match.id, job.kind, job.version, match.step, bool(match.result))
    return hashlib.blake2s(repr(identity).encode(), digest_size=10).hexdigest()


def _notice(kind: JobKind, match: Match) -> Post | None:
    """None if the match has moved on since the job was made."""
    if match.result:
        return None
    for offer in match.offers:
        if offer.open and OFFER_MESSAGES[offer.kind] is kind:
            return notices.offer_notice(match, offer)
    if LATENESS_MESSAGES.get(match.lateness) is not kind:
        return None
    return notices.reminder(match) if kind is JobKind.REMINDER else notices.overdue(match)


def _others(match: Match, request: Request | None) -> list[int]:
    """The players who did not see it happen."""
    acting = request.actor.id if request else None
    return [player.id for player in match.players if player.is_member and player.id != acting]


def _without_names(match: Match) -> Match:
    seats = enumerate(match.players)
    return replace(
        match, players=tuple(player._replace(name=match.form.seat_name(seat)) for seat, player in seats)
    )
