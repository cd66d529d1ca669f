"""Servers and their settings."""

import json
from datetime import datetime

from bot.people.model import NO_SERVER
from bot.servers.model import ServerSettings
from bot.storage.connection import Connection, from_millis, to_millis


def remember(db: Connection, server_id: int) -> None:
    """Give a server its row, which all of its other rows refer to."""
    db.queue("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))


def remember_conversation(db: Connection, conversation_id: int, host_id: int) -> None:
    db.queue("INSERT OR IGNORE INTO servers (id, host_server) VALUES (?, ?)", (conversation_id, host_id))


async def known(db: Connection) -> set[int]:
    """Return the stored servers, without the bot's DM and conversations."""
    return {row["id"] for row in await db.run("SELECT id FROM servers WHERE id > ?", (NO_SERVER,))}


async def is_known(db: Connection, server_id: int) -> bool:
    return await db.first("SELECT 1 FROM servers WHERE id = ?", (server_id,)) is not None


async def away(db: Connection) -> dict[int, datetime]:
    """Return the servers that are down or that the bot is not in, and since when."""
    rows = await db.run("SELECT id, away_since FROM servers WHERE away_since IS NOT NULL")
    return {row["id"]: from_millis(row["away_since"]) for row in rows}


def set_away_since(db: Connection, server_id: int, since: datetime | None) -> None:
    db.queue("UPDATE servers SET away_since = ? WHERE id = ?", (since and to_millis(since), server_id))


async def get_settings(db: Connection, server_id: int) -> ServerSettings:
    row = await db.first("SELECT * FROM servers WHERE id = ?", (server_id,))
    if row is None:
        return ServerSettings()
    return ServerSettings(tuple(json.loads(row["channels"])), bool(row["threads"]), row["clock"])


def set_settings(db: Connection, server_id: int, settings: ServerSettings) -> None:
    remember(db, server_id)
    db.queue(
        "UPDATE servers SET channels = ?, threads = ?, clock = ? WHERE id = ?",
        (json.dumps(settings.channels), settings.threads, settings.clock, server_id),
    )


async def referee_role(db: Connection, server_id: int) -> int | None:
    role_id: int | None = await db.value("SELECT referee_role FROM servers WHERE id = ?", (server_id,))
    return role_id


def set_referee_role(db: Connection, server_id: int, role_id: int | None) -> None:
    remember(db, server_id)
    db.queue("UPDATE servers SET referee_role = ? WHERE id = ?", (role_id, server_id))


async def time_zone(db: Connection, server_id: int) -> str | None:
    key: str | None = await db.value("SELECT time_zone FROM servers WHERE id = ?", (server_id,))
    return key


def set_time_zone(db: Connection, server_id: int, key: str) -> None:
    remember(db, server_id)
    db.queue("UPDATE servers SET time_zone = ? WHERE id = ?", (key, server_id))


async def delete_some(db: Connection, server_id: int, most: int) -> bool:
    """Delete some of a server's matches, or if none is left, all else. Returns True once all is gone."""
    deleted = await db.run(
        "DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE server_id = ? LIMIT ?) RETURNING id",
        (server_id, most),
    )
    if not deleted:
        db.queue("DELETE FROM servers WHERE id = ?", (server_id,))
        db.queue("DELETE FROM jobs WHERE server_id = ?", (server_id,))
    return not deleted
