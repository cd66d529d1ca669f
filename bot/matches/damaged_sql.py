"""Open matches whose rows can't be decoded, and so are reached by their seats alone."""

from datetime import datetime

from bot.matches.match_rows import SELECT, decode
from bot.matches.matches_sql import OF_PLAYER
from bot.matches.model.endings import EndingCode
from bot.storage.connection import Connection, Row, Values, to_millis
from bot.storage.errors import CorruptMatchError


async def open_of(db: Connection, user_id: int, server_id: int | None) -> list[int]:
    """Return the numbers of a member's open matches that can't be decoded, in one server or in all."""
    source = f"{OF_PLAYER} AND s.ended_at IS NULL AND coalesce(s.server_id = :server, TRUE)"
    return await among(db, source, {"user": user_id, "server": server_id})


async def among(db: Connection, source: str, values: Values) -> list[int]:
    """Return the numbers of those matches `m` of a FROM clause that can't be decoded."""
    numbers = []
    for row in await db.run(f"{SELECT} {source}", values):
        try:
            decode(row)
        except CorruptMatchError:
            numbers.append(row["id"])
    return numbers


async def members_of_open(db: Connection, match_id: int, server_id: int) -> list[int]:
    statement = (
        "SELECT user_id FROM seats WHERE match_id = ? AND server_id = ? AND ended_at IS NULL AND user_id > 0"
    )
    return [row["user_id"] for row in await db.run(statement, (match_id, server_id))]


async def close(db: Connection, match_id: int, now: datetime) -> Row:
    """End a match with no result, and return its server, version and origin.

    Its record stays as it is, for the host to look at.
    """
    values = {"id": match_id, "now": to_millis(now), "ending": EndingCode.DAMAGED}
    db.queue("UPDATE seats SET ended_at = :now WHERE match_id = :id", values)
    (row,) = await db.run(
        """UPDATE matches SET ended_at = :now, winner = NULL, void = TRUE, ending = :ending,
                              version = version + 1
           WHERE id = :id RETURNING server_id, version, origin, origin_id""",
        values,
    )
    return row
