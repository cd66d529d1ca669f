"""The channels in which something was played, and who could see each when the bot last looked."""

import json
from collections.abc import Iterable

from bot.servers.directory import Audience, ChannelFacts
from bot.storage.connection import Connection

# The channel that a finished match is listed under. The index `matches_by_channel` has this very expression.
LISTED_UNDER = "coalesce(parent_id, channel_id)"
_FINISHED = "matches WHERE server_id = :server AND ended_at IS NOT NULL"


async def get(db: Connection, channel_ids: Iterable[int]) -> dict[int, ChannelFacts]:
    statement = "SELECT * FROM channels WHERE id IN (SELECT value FROM json_each(?))"
    rows = await db.run(statement, (json.dumps(list(channel_ids)),))
    return {row["id"]: ChannelFacts(_decode(row["audience"]), row["parent_id"]) for row in rows}


def put(db: Connection, server_id: int, channel_id: int, facts: ChannelFacts) -> None:
    audience = facts.audience and json.dumps(facts.audience, default=sorted)
    values = {"server": server_id, "id": channel_id, "parent": facts.parent_id, "audience": audience}
    db.queue("INSERT OR REPLACE INTO channels VALUES (:id, :server, :parent, :audience)", values)
    if facts.parent_id and facts.audience is None:
        db.queue(
            f"""UPDATE matches SET parent_id = :parent
                WHERE id IN (SELECT id FROM {_FINISHED} AND {LISTED_UNDER} = :id)""",
            values,
        )


def list_under_parent(db: Connection, match_id: int) -> None:
    """List a match from a public thread under its parent, so that more threads make no history slower."""
    db.queue(
        """UPDATE matches SET parent_id = c.parent_id FROM channels c
           WHERE matches.id = ? AND c.id = channel_id AND c.audience IS NULL""",
        (match_id,),
    )


async def with_history(db: Connection, server_id: int) -> list[int]:
    """Return the channels under which finished matches are listed, at one step of the index for each."""
    rows = await db.run(
        f"""WITH RECURSIVE listed (channel) AS (
                SELECT -1 UNION ALL
                SELECT (SELECT {LISTED_UNDER} FROM {_FINISHED} AND {LISTED_UNDER} > channel
                        ORDER BY {LISTED_UNDER} LIMIT 1)
                FROM listed WHERE channel IS NOT NULL
            ) SELECT channel FROM listed WHERE channel >= 0""",
        {"server": server_id},
    )
    return [row["channel"] for row in rows]


async def in_use(db: Connection, server_id: int) -> set[int]:
    """Return the channels of a server's matches and tournaments, except threads that are known already."""
    rows = await db.run(
        """SELECT id FROM channels WHERE server_id = :server AND parent_id IS NULL
           UNION SELECT channel_id FROM matches WHERE server_id = :server AND ended_at IS NULL
           UNION SELECT channel_id FROM tournaments WHERE server_id = :server""",
        {"server": server_id},
    )
    return {*(row["id"] for row in rows), *await with_history(db, server_id)}


async def is_in_use(db: Connection, channel_id: int) -> bool:
    """Say whether a channel is stored, or a match has moved to it."""
    statement = """SELECT 1 FROM channels WHERE id = :id
                   UNION ALL SELECT 1 FROM matches WHERE home_id = :id AND card_id IS NOT :id LIMIT 1"""
    return await db.first(statement, {"id": channel_id}) is not None


def _decode(stored: str | None) -> Audience | None:
    if stored is None:
        return None
    everyone, *ids = json.loads(stored)
    return Audience(everyone, *map(frozenset, ids))
