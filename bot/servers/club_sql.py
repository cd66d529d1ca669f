"""A server's referee role and time zone."""

from bot.servers import servers_sql
from bot.storage.connection import Connection


async def referee_role(db: Connection, server_id: int) -> int | None:
    role_id: int | None = await db.value("SELECT referee_role FROM servers WHERE id = ?", (server_id,))
    return role_id


def set_referee_role(db: Connection, server_id: int, role_id: int | None) -> None:
    servers_sql.remember(db, server_id)
    db.queue("UPDATE servers SET referee_role = ? WHERE id = ?", (role_id, server_id))


async def time_zone(db: Connection, server_id: int) -> str | None:
    key: str | None = await db.value("SELECT time_zone FROM servers WHERE id = ?", (server_id,))
    return key


def set_time_zone(db: Connection, server_id: int, key: str) -> None:
    servers_sql.remember(db, server_id)
    db.queue("UPDATE servers SET time_zone = ? WHERE id = ?", (key, server_id))
