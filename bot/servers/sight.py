"""Who sees a match or a tournament: its players, and those who can see its channel.

A public thread is seen with the channel that holds it. A deleted channel keeps the audience that it last
had. Where the audience can't be told, as of a private thread or a channel that the bot may not view, only
administrators and those who ask from inside it count as seeing it.
"""

import asyncio
import logging
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.people.model import COMPUTER, DELETED, Actor, is_conversation
from bot.refusals import RefusedError
from bot.servers import channels_sql, servers_sql
from bot.servers.directory import EVERYONE, NOBODY, UNKNOWN, Audience, ChannelFacts, Directory
from bot.storage.transactions import Transactions

log = logging.getLogger(__name__)

LOOK_UP_JOB = "channels"
_SECONDS_FOR_DISCORD = 1


class Venue(NamedTuple):
    """Where a match or a tournament is played, and by whom.

    If its boards have `moved_to` another channel, a bystander must see both, or ask from inside that one.
    """

    server_id: int
    channel_id: int
    players: Collection[int] = ()
    moved_to: int | None = None


class Sight:
    """The questions only read, so they can be asked inside a transaction. The `note` methods write."""

    def __init__(self, transactions: Transactions, scheduler: Scheduler, directory: Directory) -> None:
        self._transactions = transactions
        self._directory = directory
        scheduler.register(LOOK_UP_JOB, self._look_up_unknown)

    async def sees(self, actor: Actor, venue: Venue) -> bool:
        """Say whether the actor may see what is played at a venue. The bot's DM shows only their own."""
        if actor.is_in_bot_dm:
            # A conversation's next board could not be posted from there.
            return actor.id in venue.players and not is_conversation(venue.server_id)
        if venue.server_id not in actor.places:
            return False
        if actor.id in venue.players or is_conversation(venue.server_id):
            return True
        if actor.channel_id == (venue.moved_to or venue.channel_id):
            return True
        channel_ids = await self._channels_of(venue)
        return len(await self.seen_among(actor, channel_ids)) == len(channel_ids)

    async def seen_among(self, actor: Actor, channel_ids: Collection[int]) -> list[int]:
        """Return those of the channels in the actor's server whose matches they see."""
        if actor.rights.is_administrator or actor.is_in_conversation:
            return list(channel_ids)
        facts = await self._facts(actor.server_id, channel_ids)
        inside = {actor.channel_id, actor.parent_id}
        return [
            each
            for each in channel_ids
            if inside & {each, _deciding(facts, each)}
            or _audience(facts, each).includes(actor.id, actor.rights.role_ids)
        ]

    async def can_enter(self, actor: Actor, channel_id: int) -> bool:
        """Say whether a channel still exists and the actor sees it, so that it may be posted in for them."""
        if channel_id == actor.channel_id:
            return True
        deciding = _deciding(await self._facts(actor.server_id, [channel_id]), channel_id)
        exists = self._directory.cached(actor.server_id, deciding) is not None
        return exists and bool(await self.seen_among(actor, [channel_id]))

    async def can_view(self, server_id: int, user_id: int, channel_id: int) -> bool:
        """Like `can_enter`, for a member who is not the one asking. This costs a call to Discord."""
        rights = await self._directory.rights_of(server_id, user_id)
        return rights is not None and await self.can_enter(
            Actor(user_id, "", server_id, rights=rights), channel_id
        )

    async def is_member(self, server_id: int, user_id: int) -> bool:
        """Say whether someone is still in a server. It is asked anew each time, so a ban holds at once."""
        return await self._directory.rights_of(server_id, user_id) is not None

    async def has_left(self, server_id: int, user_id: int) -> bool:
        """Say whether someone is known to have left a server. Without a quick answer, they have not."""

        async def ask() -> bool:
            try:
                return not await self.is_member(server_id, user_id)
            except Exception as error:
                log.info("A player's membership could not be looked up: %r", error)
                return False

        # The call is left to finish, because cancelling one during a global limit blocks all later ones.
        asking = asyncio.create_task(ask())
        await asyncio.wait([asking], timeout=_SECONDS_FOR_DISCORD)
        return asking.done() and asking.result()

    async def may_repeat(self, venue: Venue, channel_id: int) -> bool:
        """Say whether all who can read a channel see the venue, so that its news may be posted there."""
        if channel_id in (venue.channel_id, venue.moved_to):
            return True
        sources = await self._channels_of(venue)
        facts = await self._facts(venue.server_id, [*sources, channel_id])
        # Even a private thread is read only by those who see its parent. An unknown channel may be public.
        outer = facts.get(channel_id, UNKNOWN).parent_id or channel_id
        readers = facts.get(outer, UNKNOWN).audience or EVERYONE
        return all(
            _deciding(facts, each) == outer or _audience(facts, each).covers(readers) for each in sources
        )

    async def may_move_to(self, venue: Venue, channel_id: int, asker_id: int | None) -> bool:
        """Say whether a player may give a match a new home. The others must be able to view it."""
        # In a server that the bot is not in, it can't tell, and no clock runs.
        with suppress(RefusedError):
            for user_id in {*venue.players} - {asker_id, COMPUTER, DELETED}:
                # Someone who has left the server can view no channel, and must not stall the match by that.
                can_view = await self.can_view(venue.server_id, user_id, channel_id)
                if not can_view and await self.is_member(venue.server_id, user_id):
                    return False
        return True

    async def may_post_board(self, venue: Venue, channel_id: int, asker_id: int) -> bool:
        """Say whether a board may be a public answer: it shows nothing new, or its match moves there."""
        return await self.may_repeat(venue, channel_id) or await self.may_move_to(venue, channel_id, asker_id)

    async def note_channel(self, server_id: int, channel_id: int) -> None:
        """Store who sees a channel in which something starts, for when it is deleted or archived."""
        if await self._note(server_id, [channel_id]):
            await self._store(server_id, {channel_id: UNKNOWN})
            await self._look_up_soon(server_id)

    async def note_server(self, server_id: int) -> None:
        """Bring all of a server's channels up to date, since they may have changed while the bot was away."""
        if await self._note(server_id, await channels_sql.in_use(self._transactions.reader, server_id)):
            await self._look_up_soon(server_id)

    async def note_change(self, server_id: int, channel_id: int, facts: ChannelFacts) -> None:
        """Store a channel's new audience, or its last before it was deleted, if anything was played in it."""
        if await channels_sql.is_in_use(self._transactions.reader, channel_id):
            await self._store(server_id, {channel_id: facts})

    async def _channels_of(self, venue: Venue) -> list[int]:
        """List the channels that decide who sees a venue. A new home of which nothing is known does not."""
        if venue.moved_to and venue.moved_to in await self._facts(venue.server_id, [venue.moved_to]):
            return [venue.channel_id, venue.moved_to]
        return [venue.channel_id]

    def _cached(self, server_id: int, channel_ids: Iterable[int]) -> dict[int, ChannelFacts]:
        return {each: facts for each in channel_ids if (facts := self._directory.cached(server_id, each))}

    async def _facts(self, server_id: int, channel_ids: Collection[int]) -> dict[int, ChannelFacts]:
        """Return what is known of some channels and their parents: as they are, or else as they last were."""
        found = self._cached(server_id, channel_ids)
        if missing := {*channel_ids} - found.keys():
            found |= await channels_sql.get(self._transactions.reader, missing)
        parents = {facts.parent_id for facts in found.values() if facts.parent_id} - found.keys()
        return found | await self._facts(server_id, parents) if parents else found

    async def _note(self, server_id: int, channel_ids: Collection[int]) -> list[int]:
        """Store the facts of the cached channels and their parents. Return those that must be looked up."""
        cached = self._cached(server_id, channel_ids)
        parents = {facts.parent_id for facts in cached.values() if facts.parent_id}
        await self._store(server_id, cached | self._cached(server_id, parents))
        known = await self._facts(server_id, channel_ids)
        return [each for each in channel_ids if each not in cached and known.get(each, UNKNOWN) == UNKNOWN]

    async def _store(self, server_id: int, found: dict[int, ChannelFacts]) -> None:
        stored = await channels_sql.get(self._transactions.reader, found)
        new = {each: _without_members(facts) for each, facts in found.items()}
        if new != stored:
            async with self._transactions.begin() as transaction:
                servers_sql.remember(transaction.db, server_id)
                for channel_id, facts in new.items():
                    channels_sql.put(transaction.db, server_id, channel_id, facts)

    async def _look_up_soon(self, server_id: int) -> None:
        async with self._transactions.begin() as transaction:
            await transaction.schedule_anew(Job(LOOK_UP_JOB, server_id, transaction.now, server_id=server_id))

    async def _look_up_unknown(self, job: Job) -> None:
        """Ask about the channels that were never cached, such as the archived threads of old matches."""
        db, server_id = self._transactions.reader, job.subject_id
        for channel_id in await self._note(server_id, await channels_sql.in_use(db, server_id)):
            facts = await self._directory.fetch(server_id, channel_id)
            facts = facts or ChannelFacts(await self._audience_of_deleted(server_id, channel_id))
            parent = self._cached(server_id, [facts.parent_id] if facts.parent_id else [])
            await self._store(server_id, {channel_id: facts} | parent)

    async def _audience_of_deleted(self, server_id: int, channel_id: int) -> Audience:
        """Decide about a channel that was deleted before the bot learnt its audience.

        If it is from before the bot stored channels, and the server has no private ones, it was public.
        """
        if await channels_sql.get(self._transactions.reader, [channel_id]):
            return NOBODY
        others = self._cached(server_id, self._directory.channel_ids(server_id)).values()
        return (
            EVERYONE
            if others and all((each.audience or NOBODY).covers(EVERYONE) for each in others)
            else NOBODY
        )


def _deciding(facts: dict[int, ChannelFacts], channel_id: int) -> int:
    """Return the channel whose audience is this one's: a public thread's parent, or else itself."""
    audience, parent_id = facts.get(channel_id, UNKNOWN)
    return parent_id if parent_id and audience is None else channel_id


def _audience(facts: dict[int, ChannelFacts], channel_id: int) -> Audience:
    return facts.get(_deciding(facts, channel_id), UNKNOWN).audience or NOBODY


def _without_members(facts: ChannelFacts) -> ChannelFacts:
    return facts._replace(audience=facts.audience and facts.audience.without_members())
