"""Paging through finished matches."""

from datetime import datetime

from bot.matches import matches_sql
from bot.matches.model.match import Match, Result
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.records import history_sql
from bot.records.model import HistoryFilter, HistoryPage
from bot.storage.transactions import Transaction, Transactions


class History:
    def __init__(self, transactions: Transactions, store: MatchStore, privacy: Privacy) -> None:
        self._transactions = transactions
        store.record_results_with(_record_meeting)
        privacy.register(history_sql.MEMBER_TABLES)

    async def page(
        self, actor: Actor, wanted: HistoryFilter, size: int, edge: int | None = None, *, newer: bool = False
    ) -> HistoryPage:
        """Return the page just older than match `edge`, or just newer. Without an edge, it is the newest.

        The bot's DM has the member's own matches from every server, and nobody else's. Naming another
        player there picks those against that player.
        """
        db, server_ids = self._transactions.reader, [actor.server_id]
        if actor.is_in_bot_dm:
            others = {wanted.player, wanted.opponent} - {None, actor.id}
            server_ids = await matches_sql.servers_of(db, actor.id) if len(others) < 2 else []
            wanted = wanted._replace(player=actor.id, opponent=next(iter(others), None))
        found: list[Match] = []
        for server_id in server_ids:
            found += await history_sql.next_to(db, server_id, wanted, edge, newer=newer, most=size + 1)
        found.sort(key=_order_of_ending, reverse=not newer)
        if newer:
            return HistoryPage(found[:size][::-1], has_newer=len(found) > size, has_older=True)
        return HistoryPage(found[:size], has_newer=edge is not None, has_older=len(found) > size)


def _order_of_ending(match: Match) -> tuple[datetime, int]:
    return match.result.ended_at if match.result else match.started_at, match.id


async def _record_meeting(transaction: Transaction, match: Match, result: Result) -> Match:
    history_sql.add(transaction.db, match.id)
    return match
