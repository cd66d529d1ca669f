"""A server's settings, and where they let a match start."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.people.model import NO_SERVER, Actor
from bot.refusals import RefusedError
from bot.servers import servers_sql
from bot.servers.model import Channel, ServerSettings
from bot.servers.presence import Presence
from bot.servers.sight import Sight
from bot.storage.transactions import Transactions
from bot.text import msg
from bot.text.markup import channel_links


class Servers:
    def __init__(
        self, transactions: Transactions, presence: Presence, sight: Sight, stand_in_clocks: Mapping[str, str]
    ) -> None:
        """`stand_in_clocks` has a replacement for each clock that this host does not offer."""
        self._stand_in_clocks = stand_in_clocks
        self._transactions = transactions
        self._presence = presence
        self._sight = sight

    async def settings(self, server_id: int) -> ServerSettings:
        """Return a server's settings, without any allowed channel that has been deleted."""
        stored = await servers_sql.get_settings(self._transactions.reader, server_id)
        remaining = (each for each in stored.channels if not self._presence.is_deleted(server_id, each))
        return replace(stored, channels=tuple(remaining), clock=self.offered_clock(stored.clock))

    def offered_clock(self, clock: str) -> str:
        """Return this clock, or if it is not offered here, the one that takes its place."""
        return self._stand_in_clocks.get(clock, clock)

    def check_clock(self, clock: str | None) -> None:
        if clock in self._stand_in_clocks:
            raise RefusedError(
                msg("That clock needs the live board, which is off here. Choose a slower one.")
            )

    async def change_settings(
        self, server_id: int, change: Callable[[ServerSettings], ServerSettings]
    ) -> None:
        async with self._transactions.begin() as transaction:
            current = await servers_sql.get_settings(transaction.db, server_id)
            servers_sql.set_settings(transaction.db, server_id, change(current))

    async def channel_for_match(self, actor: Actor, wanted: Channel) -> Channel:
        """Return the channel in which the actor's new match starts, or refuse if none may start there.

        It is the one that they want, unless that is deleted or hidden from them. Then it is where they are.
        """
        if actor.is_in_server and actor.channel_id and not await self._sight.can_enter(actor, wanted.id):
            wanted = Channel(actor.channel_id, actor.parent_id)
        await self.check_sees(actor, wanted.id)
        await self.check_match_may_start(actor.server_id, wanted)
        return wanted

    async def check_sees(self, actor: Actor, channel_id: int) -> None:
        """Refuse to start anything for the actor in a channel that is hidden from them."""
        if actor.is_in_server and not await self._sight.seen_among(actor, [channel_id]):
            raise RefusedError(msg("That is played in a channel that you can't see."))

    async def check_match_may_start(self, server_id: int, channel: Channel) -> None:
        """Refuse unless the server allows matches in this channel, or in the one that holds this thread.

        Who sees the channel is noted, so that what is played in it outlasts it.
        """
        allowed = (await self.settings(server_id)).channels
        if allowed and channel.id not in allowed and channel.parent_id not in allowed:
            raise RefusedError(
                msg(
                    "In this server, matches start in {channels}. "
                    "Someone with Manage Server can change that in `/settings`.",
                    channels=channel_links(allowed),
                )
            )
        if server_id > NO_SERVER:
            await self._sight.note_channel(server_id, channel.id)
