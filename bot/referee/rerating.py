"""Rating one match again, and passing the difference on to each player's next match.

Matches are taken in the order in which they ended, so all that comes before one is already right. A second
correction only adds an earlier match to the queue. A match that ends meanwhile starts from its players'
present ratings, and is reached like any other.
"""

from bot.matches import matches_sql
from bot.matches.model.match import Match, RatingChange
from bot.records.ratings import ratings_sql
from bot.records.ratings.model import (
    MOST_RATED_MEETINGS,
    PROVISIONAL_GAMES,
    WINDOW,
    Rating,
    mu_of_points,
    rate,
)
from bot.referee import rerating_sql
from bot.referee.model import Cause, QueuedMatch, RatedSeat, Shift
from bot.storage.connection import Connection
from bot.storage.errors import CorruptMatchError
from bot.storage.transactions import Transaction


async def rerate_next(transaction: Transaction, server_id: int) -> bool:
    """Deal with the earliest match in a server's queue. Returns False if the queue is empty."""
    db = transaction.db
    queued = await rerating_sql.first(db, server_id)
    if queued is None:
        return False
    seats = await rerating_sql.seats_of(db, queued)
    match = None if queued.cause is Cause.REVERSAL else await _ratable_match(db, queued, seats)
    if match:
        await _rate_again(db, queued, match, seats)
    elif queued.cause is Cause.OWN_RESULT:
        await _reverse(db, queued, seats)
    else:
        for seat in seats:
            _keep_change(db, queued, seat)
    rerating_sql.remove(db, queued.id)
    return True


async def _ratable_match(db: Connection, queued: QueuedMatch, seats: list[RatedSeat]) -> Match | None:
    """Return the match, unless it is damaged or a player's rating from before it is not known."""
    if not all(seat.before and seat.held_after for seat in seats):
        return None
    try:
        match = await matches_sql.get(db, queued.id)
    except CorruptMatchError:
        return None
    if match is None or len(seats) < match.form.seats:
        return None
    is_rated_now = any(seat.change for seat in seats)
    return match if is_rated_now or not await rerating_sql.lacks_figures(db, match) else None


async def _rate_again(db: Connection, queued: QueuedMatch, match: Match, seats: list[RatedSeat]) -> None:
    assert match.result, "only finished matches are queued"
    is_past_limit = match.is_due_rating and (
        await rerating_sql.most_meetings_before(db, queued, WINDOW) >= MOST_RATED_MEETINGS
    )
    ratings_sql.set_past_pair_limit(db, match.id, is_past_limit)
    was_rated, is_rated = any(seat.change for seat in seats), match.is_due_rating and not is_past_limit
    if was_rated != is_rated or queued.cause is Cause.OWN_RESULT:
        # This can bring another of the pair's matches within their daily limit, or put one past it.
        rerating_sql.add_later_meetings(db, queued, WINDOW)
    if not (was_rated or is_rated):
        return
    befores = [seat.before for seat in seats if seat.before]
    afters = rate(befores, match.result) if is_rated else befores
    for seat, before, after in zip(seats, befores, afters, strict=True):
        assert seat.held_after, "a ratable match has all its figures"
        if is_rated:
            change = RatingChange(before.shown, after.shown, after.is_provisional)
            rerating_sql.set_change(db, queued, seat.user_id, change, before.games, before)
        else:
            rerating_sql.clear_change(db, queued, seat.user_id)
        _pass_on(db, queued, seat, Shift.between(seat.held_after, after), Cause.EARLIER_MATCH)


async def _reverse(db: Connection, queued: QueuedMatch, seats: list[RatedSeat]) -> None:
    """Take back the change of a corrected match that can't be rated again."""
    rerating_sql.mark_unratable(db, queued.id)
    for seat in seats:
        if seat.change is None:
            continue
        rerating_sql.clear_change(db, queued, seat.user_id)
        if seat.before and seat.held_after:
            _pass_on(db, queued, seat, Shift.between(seat.held_after, seat.before), Cause.EARLIER_MATCH)
        else:
            # Format 1 kept only the points that were shown.
            earlier = seat.shift or Shift(0, 0, await rerating_sql.games_before(db, queued, seat.user_id))
            gained = mu_of_points(seat.change.after - seat.change.before)
            _pass_on(db, queued, seat, earlier._replace(mu=earlier.mu - gained), Cause.REVERSAL)


def _keep_change(db: Connection, queued: QueuedMatch, seat: RatedSeat) -> None:
    """Let a match change a rating by as much as it did, from the rating's new starting point."""
    change, shift = seat.change, seat.shift
    if change is None or shift is None:
        return
    points = seat.before.shown - change.before if seat.before else round(shift.mu / mu_of_points(1))
    moved = RatingChange(change.before + points, change.after + points, shift.games + 1 < PROVISIONAL_GAMES)
    rerating_sql.set_change(db, queued, seat.user_id, moved, shift.games, seat.before)
    _pass_on(db, queued, seat, shift._replace(games=shift.games + 1), queued.cause)


def _pass_on(db: Connection, queued: QueuedMatch, seat: RatedSeat, shift: Shift, cause: Cause) -> None:
    """Shift the rating that the member's next match starts from, or else their present one."""
    if seat.next_match_id:
        rerating_sql.add(db, seat.next_match_id, cause)
        rerating_sql.shift_match(db, seat.next_match_id, seat.user_id, shift)
    else:
        rerating_sql.set_present_rating(
            db, queued, seat.user_id, shift.applied_to(seat.held_after or Rating())
        )
