"""The queue of matches that are to be rated again, and the ratings that are stored along the way."""

from datetime import timedelta
from typing import Any

from bot.matches.model.match import Match, RatingChange
from bot.people.personal_data import MemberTable
from bot.records.ratings.model import Rating
from bot.referee.model import Cause, QueuedMatch, RatedSeat, Shift
from bot.storage.connection import Connection, Row, from_millis, to_millis

MEMBER_TABLES = (MemberTable("rating_shifts"),)

_OWNER = "user_id = :user AND server_id = :server AND game = :game AND variant = :variant"
_IN_POOL = "m.game = :game AND m.variant = :variant"
# The seats `n` in which the member of seat `s` had this rating changed.
_RATED_SEATS = f"""seats n CROSS JOIN matches m ON m.id = n.match_id
    WHERE n.user_id = s.user_id AND n.server_id = :server AND n.rating_after IS NOT NULL AND {_IN_POOL}"""
# The matches `m` in this pool between the member of seat `s` and an opponent, in seat `o`.
_MEETINGS = f"""seats s CROSS JOIN seats o ON o.match_id = s.match_id AND s.seat % 2 = 0 AND o.seat % 2 = 1
    CROSS JOIN meetings met ON met.user_id = s.user_id AND met.server_id = :server
                           AND met.opponent_id = o.user_id
    CROSS JOIN matches m ON m.id = met.match_id WHERE s.match_id = :match AND {_IN_POOL}"""
_KEEP_GREATER_CAUSE = "ON CONFLICT DO UPDATE SET cause = max(cause, excluded.cause)"


def add(db: Connection, match_id: int, cause: Cause) -> None:
    db.queue(
        f"""INSERT INTO matches_to_rerate SELECT id, server_id, ended_at, ? FROM matches WHERE id = ?
            {_KEEP_GREATER_CAUSE}""",
        (cause, match_id),
    )


def add_later_meetings(db: Connection, match: QueuedMatch, window: timedelta) -> None:
    """Queue the rated matches that the same opponents finished soon after this one."""
    db.queue(
        f"""INSERT INTO matches_to_rerate SELECT m.id, m.server_id, m.ended_at, {Cause.EARLIER_MATCH}
            FROM {_MEETINGS} AND m.rated AND met.ended_at < :until
            AND (met.ended_at, met.match_id) > (:ended, :match) {_KEEP_GREATER_CAUSE}""",
        _values(match) | {"until": to_millis(match.ended_at + window)},
    )


async def first(db: Connection, server_id: int) -> QueuedMatch | None:
    """Return the queued match that ended first."""
    row = await db.first(
        """SELECT id, cause, game, variant, started_at, m.ended_at
           FROM matches_to_rerate q CROSS JOIN matches m ON id = match_id
           WHERE q.server_id = ? ORDER BY q.ended_at, match_id LIMIT 1""",
        (server_id,),
    )
    if row is None:
        return None
    times = from_millis(row["started_at"]), from_millis(row["ended_at"])
    return QueuedMatch(row["id"], Cause(row["cause"]), server_id, row["game"], row["variant"], *times)


def remove(db: Connection, match_id: int) -> None:
    db.queue("DELETE FROM matches_to_rerate WHERE match_id = ?", (match_id,))


async def seats_of(db: Connection, match: QueuedMatch) -> list[RatedSeat]:
    """Return the seats of a match's members, in order. Those of erased players are left out."""
    rows = await db.run(
        f"""WITH own AS MATERIALIZED (
                SELECT s.*, (
                    SELECT n.match_id FROM {_RATED_SEATS} AND (n.ended_at, n.match_id) > (:ended, :match)
                    ORDER BY n.ended_at, n.match_id LIMIT 1
                ) AS next_id FROM seats s WHERE s.match_id = :match AND +s.user_id > 0
            )
            SELECT own.*, shift.mu_change, shift.sigma_change, shift.games,
                   iif(next_id, n.mu_before + coalesce(later.mu_change, 0), r.mu) AS mu_held,
                   iif(next_id, n.sigma_before + coalesce(later.sigma_change, 0), r.sigma) AS sigma_held,
                   iif(next_id, coalesce(later.games, n.games_before), r.games) AS games_held
            FROM own
            LEFT JOIN rating_shifts shift ON shift.match_id = :match AND shift.user_id = own.user_id
            LEFT JOIN seats n ON n.match_id = next_id AND +n.user_id = own.user_id
            LEFT JOIN rating_shifts later ON later.match_id = next_id AND later.user_id = own.user_id
            LEFT JOIN ratings r ON r.user_id = own.user_id AND r.server_id = :server
                               AND r.game = :game AND r.variant = :variant
            ORDER BY own.seat""",
        _values(match),
    )
    return [_seat(row) for row in rows]


async def most_meetings_before(db: Connection, match: QueuedMatch, window: timedelta) -> int:
    """Count the matches that changed ratings shortly before this one, for the opponents who had the most."""
    most = await db.value(
        f"""SELECT count(*) FROM {_MEETINGS} AND met.ended_at > :since
            AND (met.ended_at, met.match_id) < (:ended, :match)
            AND EXISTS (SELECT 1 FROM seats WHERE match_id = m.id AND rating_after IS NOT NULL)
            GROUP BY s.seat, o.seat ORDER BY 1 DESC""",
        _values(match) | {"since": to_millis(match.ended_at - window)},
    )
    return int(most or 0)


async def games_before(db: Connection, match: QueuedMatch, user_id: int) -> int:
    """Count the matches that had changed a member's rating before this one."""
    statement = f"""SELECT count(*) FROM (SELECT :user AS user_id) s CROSS JOIN {_RATED_SEATS}
                    AND (n.ended_at, n.match_id) < (:ended, :match)"""
    return int(await db.value(statement, _values(match, user_id)))


async def lacks_figures(db: Connection, match: Match) -> bool:
    """Say whether a match changed ratings in format 1, or has been found unratable before."""
    found = await db.first(
        """SELECT 1 FROM seats WHERE match_id = :match AND rating_after IS NOT NULL AND mu_before IS NULL
           UNION ALL SELECT 1 FROM unratable_matches WHERE match_id = :match""",
        {"match": match.id},
    )
    return found is not None


def mark_unratable(db: Connection, match_id: int) -> None:
    db.queue("INSERT OR IGNORE INTO unratable_matches VALUES (?)", (match_id,))


async def may_lack_ratings(db: Connection, match_id: int) -> bool:
    """Say whether a correction explains why a rated match has no rating changes, for now or for good."""
    found = await db.first(
        """SELECT 1 FROM unratable_matches WHERE match_id = :match
           UNION ALL SELECT 1 FROM matches_to_rerate WHERE match_id = :match""",
        {"match": match_id},
    )
    return found is not None


def set_change(
    db: Connection, match: QueuedMatch, user_id: int, change: RatingChange, games: int, before: Rating | None
) -> None:
    """Store what a match did to a rating that had `games` behind it, on the seat and in the history."""
    _set_seat(db, match, user_id, change, before)
    point = "INSERT OR REPLACE INTO rating_points VALUES (?, ?, ?, ?, ?, ?, ?)"
    owner = (user_id, match.server_id, match.game, match.variant)
    db.queue(point, (*owner, games + 1, to_millis(match.ended_at), change.after))
    if games == 0:
        db.queue(point, (*owner, 0, to_millis(match.started_at), change.before))


def clear_change(db: Connection, match: QueuedMatch, user_id: int) -> None:
    _set_seat(db, match, user_id, None, None)


def shift_match(db: Connection, match_id: int, user_id: int, shift: Shift) -> None:
    """Add to the shift that waits for a member at a queued match."""
    db.queue(
        """INSERT INTO rating_shifts VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET games = excluded.games,
           mu_change = mu_change + excluded.mu_change, sigma_change = sigma_change + excluded.sigma_change""",
        (match_id, user_id, *shift),
    )


def set_present_rating(db: Connection, match: QueuedMatch, user_id: int, rating: Rating) -> None:
    """Store a member's rating in a match's pool, and end its history there. Without games, both go."""
    values = _values(match, user_id) | rating._asdict()
    db.queue(f"DELETE FROM rating_points WHERE {_OWNER} AND games > iif(:games, :games, -1)", values)
    if rating.games:
        db.queue(
            "INSERT OR REPLACE INTO ratings VALUES (:user, :server, :game, :variant, :mu, :sigma, :games)",
            values,
        )
    else:
        db.queue(f"DELETE FROM ratings WHERE {_OWNER}", values)


def _set_seat(
    db: Connection, match: QueuedMatch, user_id: int, change: RatingChange | None, before: Rating | None
) -> None:
    unknown = (None, None, None)
    db.queue(
        """UPDATE seats SET rating_before = ?, rating_after = ?, provisional = ?,
                            mu_before = ?, sigma_before = ?, games_before = ?
           WHERE match_id = ? AND +user_id = ?""",
        (*(change or unknown), *(before or unknown), match.id, user_id),
    )


def _values(match: QueuedMatch, user_id: int | None = None) -> dict[str, Any]:
    return {
        "match": match.id,
        "server": match.server_id,
        "game": match.game,
        "variant": match.variant,
        "ended": to_millis(match.ended_at),
        "user": user_id,
    }


def _seat(row: Row) -> RatedSeat:
    change = before = shift = held = None
    if row["rating_after"] is not None:
        change = RatingChange(row["rating_before"], row["rating_after"], bool(row["provisional"]))
    if row["mu_before"] is not None:
        before = Rating(row["mu_before"], row["sigma_before"], row["games_before"])
    if row["games"] is not None:
        shift = Shift(row["mu_change"], row["sigma_change"], row["games"])
    if row["mu_held"] is not None:
        held = Rating(row["mu_held"], row["sigma_held"], row["games_held"])
    elif row["next_id"] is None:
        held = Rating()
    return RatedSeat(row["user_id"], change, before, shift, row["next_id"], held)
