"""When the bot was last up, and which interactions it has acted on."""

from datetime import datetime

from bot.refusals import RepeatedError
from bot.storage.connection import Connection, from_millis, to_millis


def record(db: Connection, now: datetime, interaction_id: int | None = None) -> None:
    """Note that the bot is up. The transaction fails with RepeatedError if the interaction is on record."""
    statement = "INSERT OR IGNORE INTO activity (interaction_id, at) VALUES (?, ?) RETURNING number"
    db.queue(statement, (interaction_id, to_millis(now)), RepeatedError)


async def last_number(db: Connection) -> int:
    """Count the changes and heartbeats so far. Only restoring a backup makes this go down."""
    return int(await db.value("SELECT coalesce(max(number), 0) FROM activity"))


async def last_up(db: Connection) -> datetime | None:
    row = await db.first("SELECT at FROM activity ORDER BY number DESC LIMIT 1")
    return from_millis(row["at"]) if row else None
