"""Counting each result in its players' totals and streaks, and reading a member's record."""

from bot.matches.model.match import Match, Result
from bot.matches.store import MatchStore
from bot.people.privacy import Privacy
from bot.records import tallies_sql
from bot.records.model import Statistics
from bot.records.ratings import ratings_sql
from bot.storage.transactions import Transaction, Transactions


class MemberStatistics:
    def __init__(self, transactions: Transactions, store: MatchStore, privacy: Privacy) -> None:
        self._transactions = transactions
        store.record_results_with(_count_result)
        privacy.register(tallies_sql.MEMBER_TABLES)

    async def of(self, server_id: int, user_id: int, game: str | None, opponent_id: int | None) -> Statistics:
        """Return a member's record, in one game or in all, against one opponent or against all."""
        db = self._transactions.reader
        counts = await tallies_sql.of_member(db, server_id, user_id, opponent_id)
        all_ratings = await ratings_sql.of_member(db, server_id, user_id)
        rated = [(form, rating) for form, rating in all_ratings if game in (None, form.kind.key)]
        curve = []
        if rated:
            form, rating = rated[0]
            curve = await ratings_sql.curve(db, server_id, form, user_id, rating.games)
        return Statistics(
            [tally for tally in counts if game in (None, tally.form.kind.key)],
            await tallies_sql.streak_of(db, server_id, user_id, game),
            rated,
            curve,
        )


async def _count_result(transaction: Transaction, match: Match, result: Result) -> Match:
    if match.counts_in_statistics:
        await tallies_sql.add(transaction.db, match, result)
    return match
