"""Listing what goes on in a server, and deciding when its role is pinged and its results are posted."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from bot.matches import lobby_sql
from bot.matches.challenges import challenges_sql
from bot.matches.challenges.model import Challenge
from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match, Player
from bot.matches.play import only_seen, venue_of
from bot.matches.store import MatchStore
from bot.people import people_sql
from bot.people.model import Actor
from bot.refusals import RefusedError
from bot.servers import suspensions_sql
from bot.servers.model import LobbySettings
from bot.servers.sight import Sight
from bot.storage.transactions import Transactions
from bot.text import msg

RESULT_JOB = "result for the server"
BETWEEN_PINGS = timedelta(hours=1)
# More are read than are shown, because some will be in channels that the reader can't see.
_MOST_READ = 200


class Lobby:
    def __init__(self, transactions: Transactions, store: MatchStore, sight: Sight) -> None:
        self._transactions = transactions
        self._store = store
        self._sight = sight
        store.subscribe(RESULT_JOB)

    async def challenges_for(self, actor: Actor, game: str | None) -> list[Challenge]:
        """List the open challenges that the actor could accept, the newest first."""
        if not actor.is_in_server:
            raise RefusedError(msg("The lobby is for servers. Here you can play me: `/help` shows how."))
        found = await challenges_sql.open_in(self._transactions.reader, actor.server_id, game, _MOST_READ)
        return [challenge for challenge in found if await self._could_accept(actor, challenge)]

    async def challenger_of(self, challenge: Challenge) -> Player:
        name = await people_sql.get_name(self._transactions.reader, challenge.challenger, challenge.server_id)
        return Player(challenge.challenger, name)

    async def live_matches(self, actor: Actor, game: str | None) -> list[Match]:
        """List the running matches between people that the actor sees, the one with the latest move first."""
        found = await lobby_sql.live_matches(self._transactions.reader, actor.server_id, game, _MOST_READ)
        return await only_seen(self._sight, actor, found)

    async def settings(self, server_id: int) -> LobbySettings:
        return await lobby_sql.get_settings(self._transactions.reader, server_id)

    async def change_settings(self, server_id: int, change: Callable[[LobbySettings], LobbySettings]) -> None:
        async with self._transactions.begin() as transaction:
            lobby_sql.set_settings(
                transaction.db, server_id, change(await lobby_sql.get_settings(transaction.db, server_id))
            )

    async def take_role_to_ping(self, challenge: Challenge) -> int | None:
        """Return the role that a new challenge may ping, if any. Nothing else may for an hour afterwards."""
        is_for_anyone = any(slot.user_id is None for slot in challenge.slots)
        if not is_for_anyone or (await self.settings(challenge.server_id)).role_id is None:
            return None
        async with self._transactions.begin() as transaction:
            settings = await lobby_sql.get_settings(transaction.db, challenge.server_id)
            if settings.pinged_at and abs(transaction.now - settings.pinged_at) < BETWEEN_PINGS:
                return None
            lobby_sql.set_settings(
                transaction.db, challenge.server_id, replace(settings, pinged_at=transaction.now)
            )
        return settings.role_id

    async def result_to_post(self, match_id: int) -> tuple[Match, int] | None:
        """Return a finished match and the results channel, unless that needs no post or is too public."""
        match = await self._store.get(match_id)
        if match is None or not match.has_result_between_members:
            return None
        if match.result and match.result.code == EndingCode.CORRECTED:
            # Its rating changes may still be those of the old result.
            match = replace(match, players=tuple(player._replace(rating=None) for player in match.players))
        channel_id = (await self.settings(match.server_id)).results_channel_id
        # A match's own channel gets its result in any case.
        if channel_id is None or channel_id == match.place.channel_id:
            return None
        return (match, channel_id) if await self._sight.may_repeat(venue_of(match), channel_id) else None

    async def _could_accept(self, actor: Actor, challenge: Challenge) -> bool:
        db = self._transactions.reader
        if not _has_room_for(challenge, actor.id):
            return False
        for channel_id in {challenge.channel_id, (challenge.card or challenge).channel_id}:
            if not await self._sight.can_enter(actor, channel_id):
                return False
        for member in challenge.members:
            if await suspensions_sql.is_suspended(db, actor.server_id, member):
                return False
        return not await people_sql.refuses(db, challenge.challenger, actor.id)


def _has_room_for(challenge: Challenge, user_id: int) -> bool:
    if user_id in challenge.members:
        return challenge.awaits(user_id)
    return any(slot.user_id is None for slot in challenge.slots)
