"""Paging through the finished matches that a member sees."""

from collections.abc import Sequence
from datetime import datetime

from bot.matches import matches_sql
from bot.matches.model.match import Match, Result
from bot.matches.play import only_seen
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.records import history_sql
from bot.records.history_sql import Span
from bot.records.model import HistoryFilter, HistoryPage
from bot.servers import channels_sql
from bot.servers.sight import Sight
from bot.storage.transactions import Transaction, Transactions


class History:
    def __init__(self, transactions: Transactions, store: MatchStore, privacy: Privacy, sight: Sight) -> None:
        self._sight = sight
        self._transactions = transactions
        store.record_results_with(_add_to_history)
        privacy.register(history_sql.MEMBER_TABLES)

    async def page(
        self, actor: Actor, wanted: HistoryFilter, size: int, edge: int | None = None, *, newer: bool = False
    ) -> HistoryPage:
        """Return the page just older than match `edge`, or just newer. Without an edge, it is the newest.

        The bot's DM has the member's own matches from every server, and nobody else's. Naming another
        player there picks those against that player.
        """
        found: list[Match] = []
        span = Span(actor.server_id, edge, newer, size + 1)
        while len(found) <= size:
            read = await (self._own_anywhere if actor.is_in_bot_dm else self._in_server)(actor, wanted, span)
            read = sorted(
                {match.id: match for match in read}.values(), key=_order_of_ending, reverse=not newer
            )
            # The queries go by the channel where a match started, and a few have moved to a hidden one since.
            found += await only_seen(self._sight, actor, read[: span.most])
            # A short read is not the end, since damaged matches are left out of it.
            if not read:
                break
            span = span._replace(edge=read[: span.most][-1].id)
        if newer:
            return HistoryPage(found[:size][::-1], has_newer=len(found) > size, has_older=True)
        return HistoryPage(found[:size], has_newer=edge is not None, has_older=len(found) > size)

    async def seasons_of(self, matches: Sequence[Match]) -> dict[int, str]:
        """Name the season of each match that has one, by the match's id."""
        return await history_sql.seasons_of(self._transactions.reader, [match.id for match in matches])

    async def _own_anywhere(self, actor: Actor, wanted: HistoryFilter, span: Span) -> list[Match]:
        db, others = self._transactions.reader, {wanted.player, wanted.opponent} - {None, actor.id}
        wanted = wanted._replace(player=actor.id, opponent=next(iter(others), None))
        found: list[Match] = []
        for server_id in await matches_sql.servers_of(db, actor.id) if len(others) < 2 else []:
            found += await history_sql.of_player(db, span._replace(server=server_id), wanted)
        return found

    async def _in_server(self, actor: Actor, wanted: HistoryFilter, span: Span) -> list[Match]:
        db = self._transactions.reader
        if wanted.player == actor.id and wanted.event is None:
            return await history_sql.of_player(db, span, wanted)
        channel_ids = await channels_sql.with_history(db, actor.server_id)
        seen = await self._sight.seen_among(actor, channel_ids)
        hidden = list({*channel_ids} - {*seen})
        if wanted.event is not None:
            return await history_sql.of_event(db, span, wanted, hidden, actor.id)
        if wanted.player is not None:
            return await history_sql.of_player(db, span, wanted, hidden, actor.id)
        found = await history_sql.in_channels(db, span, seen, wanted.game)
        if hidden:
            found += await history_sql.of_player(db, span, HistoryFilter(actor.id, game=wanted.game))
        return found


def _order_of_ending(match: Match) -> tuple[datetime, int]:
    return match.result.ended_at if match.result else match.started_at, match.id


async def _add_to_history(transaction: Transaction, match: Match, result: Result) -> Match:
    history_sql.add(transaction.db, match.id)
    channels_sql.list_under_parent(transaction.db, match.id)
    return match
