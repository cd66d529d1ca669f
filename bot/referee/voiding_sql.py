"""A suspended member's matches, and the queue of those that are still to be voided."""

import json
from collections.abc import Sequence

from bot.people.model import Actor
from bot.storage.connection import Connection


async def matches_of(db: Connection, server_id: int, user_id: int) -> dict[int, bool]:
    """Find a member's rated or tournament matches that have a result, the latest first.

    Each is mapped to whether it is a tournament's.
    """
    rows = await db.run(
        """SELECT m.id, m.origin = 'tournament' AS is_tournament
           FROM seats s CROSS JOIN matches m ON m.id = s.match_id
           WHERE s.user_id = ? AND s.server_id = ? AND s.ended_at IS NOT NULL AND NOT m.void
           AND (m.rated OR is_tournament) ORDER BY s.ended_at DESC""",
        (user_id, server_id),
    )
    return {row["id"]: bool(row["is_tournament"]) for row in rows}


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
