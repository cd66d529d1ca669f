"""Ratings, their history, and what the daily limits count."""

from datetime import datetime

from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match, RatingChange
from bot.people.personal_data import MemberTable
from bot.records.ratings.model import Rating
from bot.rules import Form, find_form
from bot.storage.connection import Connection, Row, from_millis, to_millis

# The points go first, or a result during an erasure would number its point like one that is still there.
MEMBER_TABLES = (MemberTable("rating_points"), MemberTable("ratings"))

# A pool is the ratings that can be compared: those of one variant of a game, in one server.
POOL = "server_id = :server_id AND game = :game AND variant = :variant"
# A chart on a phone shows no more than this, so a longer history is sampled evenly.
_CURVE_POINTS = 100


async def get(db: Connection, server_id: int, form: Form, user_id: int) -> Rating:
    statement = f"SELECT * FROM ratings WHERE {POOL} AND user_id = :user"
    row = await db.first(statement, pool_of(server_id, form) | {"user": user_id})
    return decode_rating(row) if row else Rating()


async def of_member(db: Connection, server_id: int, user_id: int) -> list[tuple[Form, Rating]]:
    """Return a member's ratings, the most played first."""
    statement = "SELECT * FROM ratings WHERE user_id = ? AND server_id = ? ORDER BY games DESC"
    rows = await db.run(statement, (user_id, server_id))
    return [(find_form(row["game"], row["variant"]), decode_rating(row)) for row in rows]


async def change(
    db: Connection, match: Match, seat: int, old: Rating, new: Rating, now: datetime
) -> RatingChange:
    """Store a player's new rating. The seat keeps the whole old one, so that it can be rated again."""
    owner = pool_of(match.server_id, match.form) | {"user_id": match.players[seat].id}
    await db.insert("INSERT OR REPLACE INTO ratings", [owner | new._asdict()])
    points = [owner | {"games": new.games, "at": to_millis(now), "rating": new.shown}]
    if not old.games:
        points.append(owner | {"games": 0, "at": to_millis(match.started_at), "rating": old.shown})
    # A recalculation may have used this number already. It will come to this match too, and renumber it.
    await db.insert("INSERT OR IGNORE INTO rating_points", points)
    shown = RatingChange(old.shown, new.shown, new.is_provisional)
    db.queue(
        """UPDATE seats SET rating_before = :before, rating_after = :after, provisional = :provisional,
                            mu_before = :mu, sigma_before = :sigma, games_before = :games
           WHERE match_id = :match AND seat = :seat""",
        shown._asdict() | old._asdict() | {"match": match.id, "seat": seat},
    )
    return shown


async def curve(
    db: Connection, server_id: int, form: Form, user_id: int, games: int
) -> list[tuple[datetime, float]]:
    """Return a member's rating over time, for a chart."""
    picks = {games * index // _CURVE_POINTS for index in range(_CURVE_POINTS + 1)}
    rows = await db.run(
        f"""SELECT at, rating FROM rating_points
            WHERE {POOL} AND user_id = :user AND games IN (SELECT value FROM json_each(:picks))
            ORDER BY games""",
        pool_of(server_id, form) | {"user": user_id, "picks": str(list(picks))},
    )
    return [(from_millis(row["at"]), row["rating"]) for row in rows]


async def any_form(db: Connection, server_id: int, game: str | None) -> Form | None:
    """Return a form in which somebody is rated, of one game or of any."""
    statement = "SELECT game, variant FROM ratings WHERE server_id = ? AND game >= ? ORDER BY game LIMIT 1"
    row = await db.first(statement, (server_id, game or ""))
    return find_form(row["game"], row["variant"]) if row and game in (None, row["game"]) else None


async def count_meetings(db: Connection, match: Match, pair: tuple[int, int], since: datetime) -> int:
    """Count the matches between two opponents that have changed their ratings in this match's pool."""
    count = await db.value(
        """SELECT count(*) FROM meetings met CROSS JOIN matches m ON m.id = met.match_id
           WHERE met.user_id = :user AND met.server_id = :server_id AND met.opponent_id = :opponent
             AND met.ended_at > :since AND m.game = :game AND m.variant = :variant AND NOT m.void
             AND EXISTS (SELECT 1 FROM seats WHERE match_id = m.id AND rating_after IS NOT NULL)""",
        pool_of(match.server_id, match.form)
        | {"user": pair[0], "opponent": pair[1], "since": to_millis(since)},
    )
    return int(count)


def set_past_pair_limit(db: Connection, match_id: int, is_past: bool) -> None:
    statement = "UPDATE matches SET past_pair_limit = :past WHERE id = :match AND past_pair_limit != :past"
    db.queue(statement, {"match": match_id, "past": is_past})


async def is_past_pair_limit(db: Connection, match_id: int) -> bool:
    return bool(await db.value("SELECT past_pair_limit FROM matches WHERE id = ?", (match_id,)))


async def latest_aborts(
    db: Connection, match: Match, user_id: int, since: datetime, most: int
) -> list[datetime]:
    """Return when a member aborted other rated matches in this match's server, the latest first."""
    rows = await db.run(
        """SELECT s.ended_at FROM seats s CROSS JOIN matches m ON m.id = s.match_id
           WHERE s.user_id = ? AND s.server_id = ? AND s.ended_at > ? AND m.id != ?
             AND m.rated AND m.ending = ? AND m.ending_seat = s.seat
           ORDER BY s.ended_at DESC LIMIT ?""",
        (user_id, match.server_id, to_millis(since), match.id, EndingCode.ABORTED, most),
    )
    return [from_millis(row["ended_at"]) for row in rows]


def pool_of(server_id: int, form: Form) -> dict[str, object]:
    return {"server_id": server_id, "game": form.kind.key, "variant": form.variant}


def decode_rating(row: Row) -> Rating:
    return Rating(row["mu"], row["sigma"], row["games"])
