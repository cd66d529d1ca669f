"""A suspended member's rated matches, and the queue of those that are still to be voided."""

import json
from collections.abc import Sequence

from bot.people.model import Actor
from bot.storage.connection import Connection


async def rated_matches_of(db: Connection, server_id: int, user_id: int) -> list[int]:
    """List a member's finished rated matches that have a result, the latest first."""
    rows = await db.run(
        """SELECT m.id FROM seats s CROSS JOIN matches m ON m.id = s.match_id
           WHERE s.user_id = ? AND s.server_id = ? AND s.ended_at IS NOT NULL AND m.rated AND NOT m.void
           ORDER BY s.ended_at DESC""",
        (user_id, server_id),
    )
    return [row["id"] for row in rows]


async def members_in(db: Connection, match_ids: Sequence[int], most: int) -> list[int]:
    """List some of the members who played in these matches, beginning with the first match."""
    rows = await db.run(
        """SELECT DISTINCT user_id FROM json_each(?) CROSS JOIN seats ON match_id = value
           WHERE +user_id > 0 LIMIT ?""",
        (json.dumps(match_ids), most),
    )
    return [row["user_id"] for row in rows]


async def has_played_in(db: Connection, actor: Actor, match_ids: Sequence[int]) -> bool:
    found = await db.first(
        """SELECT 1 FROM seats
           WHERE user_id = ? AND server_id = ? AND +match_id IN (SELECT value FROM json_each(?)) LIMIT 1""",
        (actor.id, actor.server_id, json.dumps(match_ids)),
    )
    return found is not None


def add(db: Connection, server_id: int, match_ids: Sequence[int]) -> None:
    statement = "INSERT OR IGNORE INTO matches_to_void SELECT value, ? FROM json_each(?)"
    db.queue(statement, (server_id, json.dumps(match_ids)))


async def first(db: Connection, server_id: int) -> int | None:
    statement = "SELECT match_id FROM matches_to_void WHERE server_id = ? LIMIT 1"
    match_id: int | None = await db.value(statement, (server_id,))
    return match_id


def remove(db: Connection, match_id: int) -> None:
    db.queue("DELETE FROM matches_to_void WHERE match_id = ?", (match_id,))
