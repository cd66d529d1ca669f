"""Withdrawing those who have left the server. No event tells the bot of that, so it has to ask."""

import logging
from collections.abc import Iterable

from bot.matches.store import MatchStore
from bot.servers.sight import Sight
from bot.storage.transactions import Transactions
from bot.tournaments import tournaments_sql
from bot.tournaments.changes import take_out
from bot.tournaments.model import Departure

log = logging.getLogger(__name__)


class Leavers:
    def __init__(self, transactions: Transactions, store: MatchStore, sight: Sight) -> None:
        self._transactions = transactions
        self._store = store
        self._sight = sight

    async def withdraw_among(self, server_id: int, user_ids: Iterable[int]) -> bool:
        """Take those who have left out of all the server's tournaments, and say whether there were any."""
        if not (gone := await self._gone_among(server_id, user_ids)):
            return False
        async with self._transactions.begin() as transaction:
            for user_id in gone:
                for tournament, number in await tournaments_sql.at_stake_for(
                    transaction.db, server_id, user_id
                ):
                    if tournament.is_current:
                        await take_out(transaction, self._store, tournament, number, Departure.LEFT_SERVER)
        return True

    async def _gone_among(self, server_id: int, user_ids: Iterable[int]) -> list[int]:
        gone = []
        for user_id in user_ids:
            try:
                if not await self._sight.is_member(server_id, user_id):
                    gone.append(user_id)
            except Exception as error:
                # No round waits for an answer. The next pairing or deadline asks again.
                log.info("Server %s did not say who is still in it: %r", server_id, error)
                break
        return gone
