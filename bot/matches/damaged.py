"""Letting players end a match whose stored record is damaged, since it can't be played on."""

from bot.matches import damaged_sql
from bot.matches.games import GameCache
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.refusals import RefusedError
from bot.storage.errors import CorruptMatchError
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg


class DamagedMatches:
    def __init__(
        self, transactions: Transactions, store: MatchStore, games: GameCache, privacy: Privacy
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._games = games
        privacy.register((), self._close_all)

    async def open_of(self, actor: Actor) -> list[int]:
        """Return the numbers of the actor's open matches that are too damaged to be listed."""
        return await damaged_sql.open_of(self._transactions.reader, actor.id, actor.server_id)

    async def may_close(self, actor: Actor, match_id: int) -> bool:
        return actor.id in await damaged_sql.members_of_open(
            self._transactions.reader, match_id, actor.server_id
        )

    async def close(self, actor: Actor, match_id: int) -> list[int]:
        """End one of the actor's damaged matches with no result, and return the other members in it."""
        is_damaged = await self._is_damaged(match_id)
        async with self._transactions.begin(actor) as transaction:
            members = await damaged_sql.members_of_open(transaction.db, match_id, actor.server_id)
            if not is_damaged or actor.id not in members:
                raise RefusedError(msg("You have no damaged match #{number} to close.", number=match_id))
            await self._store.close_damaged(transaction, match_id)
        return [member for member in members if member != actor.id]

    async def _is_damaged(self, match_id: int) -> bool:
        try:
            if match := await self._store.get(match_id):
                await self._games.of(match)
        except CorruptMatchError:
            return True
        return False

    async def _close_all(self, transaction: Transaction, user_id: int) -> None:
        for match_id in await damaged_sql.open_of(transaction.db, user_id, None):
            await self._store.close_damaged(transaction, match_id)
