"""Stopping the clocks of one shard or one server while it is out of reach, and only those."""

import asyncio
import logging
from collections.abc import Collection
from datetime import datetime

from bot.matches import matches_sql
from bot.matches.announcements import post_again
from bot.matches.clocks import clocks_sql
from bot.matches.clocks.turn_clock import Shown
from bot.matches.model.match import Match
from bot.matches.store import MatchStore
from bot.people.model import NO_SERVER
from bot.servers import servers_sql
from bot.servers.presence import Presence
from bot.storage import facts
from bot.storage.transactions import Transactions

log = logging.getLogger(__name__)

# When the oldest outage of a shard began. If the bot dies during it, the next start gives that time back.
_SHARD_DOWN_SINCE = "shard down since"


class Outages:
    """The methods named `note_…` only change memory. `settle` stores what follows, and can be retried."""

    def __init__(self, transactions: Transactions, store: MatchStore, presence: Presence) -> None:
        self._transactions = transactions
        self._store = store
        self._presence = presence
        self._started_at = transactions.now()
        # A shard that is in neither of these has not connected since the start.
        self._shards_up: set[int] = set()
        self._shards_down: dict[int, datetime] = {}
        self._servers_away: dict[int, datetime] = {}
        # What has been noted but not yet stored.
        self._shards_back: set[int] = set()
        self._servers_changed: set[int] = set()
        self._shards_changed = False
        self._settling = asyncio.Lock()

    async def load(self) -> datetime | None:
        """Read what was stored. Returns since when a shard had been down, if one was when the bot stopped."""
        db = self._transactions.reader
        self._servers_away = await servers_sql.away(db)
        self._started_at, self._shards_changed = self._transactions.now(), True
        since = await facts.get(db, _SHARD_DOWN_SINCE)
        return datetime.fromisoformat(since) if since else None

    def note_shard_down(self, shard_id: int, last_heard: datetime) -> None:
        self._shards_back.discard(shard_id)
        if shard_id in self._shards_up:
            self._shards_up.remove(shard_id)
            self._shards_down[shard_id] = last_heard
            self._shards_changed = True

    def note_shard_up(self, shard_id: int) -> None:
        if shard_id not in self._shards_up:
            self._shards_back.add(shard_id)

    def note_server_away(self, server_id: int, since: datetime | None = None) -> None:
        """Note that a server is down, or that the bot is not in it."""
        if server_id not in self._servers_away:
            self._servers_away[server_id] = since or self._transactions.now()
            self._servers_changed.add(server_id)

    def note_server_back(self, server_id: int) -> None:
        if server_id in self._servers_away:
            self._servers_changed.add(server_id)

    async def note_servers(self, reachable: Collection[int]) -> None:
        """Compare the stored servers with those that Discord lists as available."""
        for server_id in await servers_sql.known(self._transactions.reader):
            if server_id in reachable:
                self.note_server_back(server_id)
            else:
                self.note_server_away(server_id)

    async def stops_clock_of(self, match: Match) -> bool:
        server_id = match.server_id
        if self._presence.shard_of(match.host_id) not in self._shards_up:
            return True
        if server_id == NO_SERVER or match.is_in_conversation:
            return False
        if not self._presence.is_reachable(server_id):
            # No event tells of a server that has only the bot's commands.
            self.note_server_away(server_id, match.turn.began_at)
            await self.settle()
        return server_id in self._servers_away

    def stopped_since(self, match: Match) -> datetime | None:
        """Return since when a match has been in an outage that has not been given back yet, if it is."""
        if match.turn.shown is Shown.OUTSIDE_DISCORD:
            return None
        shard_id = self._presence.shard_of(match.host_id)
        shard_down = None if shard_id in self._shards_up else self._down_since(shard_id)
        return min(filter(None, (shard_down, self._servers_away.get(match.server_id))), default=None)

    async def settle(self) -> None:
        """Store what has been noted, and give the time of each outage that is over back to its clocks."""
        async with self._settling:
            if self._shards_back or self._shards_changed:
                await self._settle_shards()
            for server_id in list(self._servers_changed):
                await self._settle_server(server_id)

    async def _settle_shards(self) -> None:
        back, count = set(self._shards_back), self._presence.shard_count
        async with self._transactions.begin() as transaction:
            for shard_id in back:
                scope = clocks_sql.on_shard(shard_id, count)
                await self._store.give_back(transaction, scope, self._down_since(shard_id), transaction.now)
            still_down = set(range(count)) - self._shards_up - back
            if still_down:
                facts.put(
                    transaction.db, _SHARD_DOWN_SINCE, min(map(self._down_since, still_down)).isoformat()
                )
            else:
                facts.delete(transaction.db, _SHARD_DOWN_SINCE)
        self._shards_changed = False
        for shard_id in back:
            seconds = (transaction.now - self._down_since(shard_id)).total_seconds()
            log.info("Shard %d is connected. Its clocks get back %.0f s.", shard_id, seconds)
            self._shards_down[shard_id] = transaction.now
        # A shard that has gone down again meanwhile is no longer among those that are back.
        self._shards_up |= back & self._shards_back
        self._shards_back -= back

    async def _settle_server(self, server_id: int) -> None:
        since, is_back = self._servers_away[server_id], self._presence.is_reachable(server_id)
        async with self._transactions.begin() as transaction:
            servers_sql.set_away_since(transaction.db, server_id, None if is_back else since)
            if is_back:
                await self._store.give_back(
                    transaction, clocks_sql.in_server(server_id), since, transaction.now
                )
                for match in await matches_sql.with_lost_home(transaction.db, server_id, since):
                    post_again(transaction, match)
        if is_back:
            del self._servers_away[server_id]
        if is_back or not self._presence.is_reachable(server_id):
            self._servers_changed.discard(server_id)

    def _down_since(self, shard_id: int) -> datetime:
        return self._shards_down.get(shard_id, self._started_at)
