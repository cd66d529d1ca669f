"""Changing the players' ratings when a rated match ends, and ranking them."""

from dataclasses import replace
from datetime import datetime
from itertools import product

from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match, Player, Result
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.records.ratings import leaderboards_sql, ratings_sql
from bot.records.ratings.model import (
    MOST_ABORTS,
    MOST_RATED_MEETINGS,
    WINDOW,
    Leaderboard,
    Rating,
    Standing,
    rate,
)
from bot.refusals import LimitError, RefusedError
from bot.rules import Form, Side
from bot.servers import suspensions_sql
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg, plural
from bot.text.markup import relative_time


class Ratings:
    def __init__(self, transactions: Transactions, store: MatchStore, privacy: Privacy) -> None:
        self._transactions = transactions
        store.record_results_with(_limit_aborts)
        store.record_results_with(_change_ratings)
        privacy.register(ratings_sql.MEMBER_TABLES)

    async def check_abort_limit(self, match: Match, user_id: int) -> None:
        """Raise LimitError if the member's abort would be refused, so that they need not confirm it first."""
        await _check_abort_limit(self._transactions.reader, match, user_id, self._transactions.now())

    async def of(self, server_id: int, form: Form, user_id: int) -> Rating:
        return await ratings_sql.get(self._transactions.reader, server_id, form, user_id)

    async def usual_form(self, actor: Actor, game: str | None) -> Form | None:
        """Return the actor's most played rated form, or else any with ratings, of one game or of all."""
        db = self._transactions.reader
        for form, _ in await ratings_sql.of_member(db, actor.server_id, actor.id):
            if game in (None, form.kind.key):
                return form
        return await ratings_sql.any_form(db, actor.server_id, game)

    async def leaderboard(self, actor: Actor, form: Form, page: int, size: int) -> Leaderboard:
        """Return a page of the ranked players, who are followed by the provisional ones."""
        if not actor.is_in_server:
            raise RefusedError(msg("Only servers have ratings, so there is no leaderboard here."))
        db, server_id = self._transactions.reader, actor.server_id
        listed = await leaderboards_sql.page(db, server_id, form, page * size, size + 1)
        # The stored name is from the member's last match, and they may have changed it since.
        reader = Player(actor.id, actor.name)
        standings: list[Standing] = []
        for place, (player, rating) in enumerate(listed[:size], start=page * size + 1):
            if rating.is_provisional:
                rank = None
            elif not standings:
                # The page may begin among players who share a rank.
                rank = await self._rank(server_id, form, rating)
            elif rating.shown == standings[-1].rating.shown:
                rank = standings[-1].rank
            else:
                rank = place
            standings.append(Standing(rank, reader if player.id == actor.id else player, rating))
        own = None
        rating = await ratings_sql.get(db, server_id, form, actor.id)
        if rating.games and not await suspensions_sql.is_suspended(db, server_id, actor.id):
            own = Standing(await self._rank(server_id, form, rating), reader, rating)
        return Leaderboard(standings, len(listed) > size, own)

    async def _rank(self, server_id: int, form: Form, rating: Rating) -> int | None:
        if rating.is_provisional:
            return None
        return 1 + await leaderboards_sql.count_above(self._transactions.reader, server_id, form, rating)


async def _limit_aborts(transaction: Transaction, match: Match, result: Result) -> Match:
    """Undo an abort that is past the limit. Inside its transaction, two at once can't both slip through."""
    if result.code == EndingCode.ABORTED and result.seat is not None:
        await _check_abort_limit(transaction.db, match, match.players[result.seat].id, transaction.now)
    return match


async def _check_abort_limit(db: Connection, match: Match, user_id: int, now: datetime) -> None:
    if not match.terms.rated:
        return
    latest = await ratings_sql.latest_aborts(db, match, user_id, now - WINDOW, MOST_ABORTS)
    if len(latest) == MOST_ABORTS:
        raise LimitError(
            plural(
                "You have aborted {count} rated match within a day, and can abort another {when}. "
                "Play on until everyone has moved, and then you can resign. "
                "Or offer a draw now, which calls the match off if it is accepted.",
                "You have aborted {count} rated matches within a day, and can abort another {when}. "
                "Play on until everyone has moved, and then you can resign. "
                "Or offer a draw now, which calls the match off if it is accepted.",
                MOST_ABORTS,
                when=relative_time(latest[-1] + WINDOW),
            )
        )


async def _change_ratings(transaction: Transaction, match: Match, result: Result) -> Match:
    if not match.is_due_rating:
        return match
    db = transaction.db
    if await _has_met_too_often(db, match, transaction.now):
        ratings_sql.set_past_pair_limit(db, match.id, True)
        return match
    old = [await ratings_sql.get(db, match.server_id, match.form, player.id) for player in match.players]
    new = rate(old, result)
    players = [
        player._replace(
            rating=await ratings_sql.change(db, match, seat, old[seat], new[seat], transaction.now)
        )
        for seat, player in enumerate(match.players)
    ]
    return replace(match, players=tuple(players))


async def _has_met_too_often(db: Connection, match: Match, now: datetime) -> bool:
    """Look at every pair of opponents, or a change of partners would get round the limit."""
    for white, black in product(match.team(Side.WHITE), match.team(Side.BLACK)):
        if (
            await ratings_sql.count_meetings(db, match, (white.id, black.id), now - WINDOW)
            >= MOST_RATED_MEETINGS
        ):
            return True
    return False
