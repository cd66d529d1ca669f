"""How a feature says what it stores about a member, so that it is exported and erased."""

import hmac
from collections.abc import Iterable
from typing import Any, NamedTuple

from bot.storage.connection import Connection


class MemberTable(NamedTuple):
    """A table with data about members. In its SQL, `:user` is the member's id.

    `columns` are those that can hold a member's id. `rows` is the condition for the member's own rows,
    which are exported. They are deleted on erasure, a batch at a time, unless `erase` gives other statements.

    Those statements must be safe to run again. They can use `:hash`, which is the member's `member_hash`.
    If there can be many rows, they should have `LIMIT :most`. They are then run in one transaction after
    another, until the last of them changes fewer rows than that.
    """

    name: str
    columns: tuple[str, ...] = ("user_id",)
    rows: str = "user_id = :user"
    erase: tuple[str, ...] = ()


# The members whose erasure has begun and is not finished.
UNFINISHED = MemberTable("erasures")


def paired_table(name: str) -> MemberTable:
    """Describe a table in which each row about two opponents is stored once for each of them."""
    both_ways = f"""DELETE FROM {name} WHERE (user_id, server_id, opponent_id) IN (
        SELECT iif(own, :user, opponent_id), server_id, iif(own, opponent_id, :user)
        FROM (SELECT server_id, opponent_id FROM {name} WHERE user_id = :user LIMIT :most),
             (SELECT TRUE AS own UNION ALL SELECT FALSE))"""
    return MemberTable(name, columns=("user_id", "opponent_id"), erase=(both_ways,))


async def member_hash(db: Connection, user_id: int) -> str:
    """Return the keyed hash by which this database recognises a member after they erase their data."""
    key = await db.value("SELECT key FROM hash_key")
    return hmac.new(key, str(user_id).encode(), "sha256").hexdigest()


async def export(db: Connection, table: MemberTable, user_id: int) -> list[dict[str, Any]]:
    values = {"user": user_id, "hash": await member_hash(db, user_id)}
    return [dict(row) for row in await db.run(f"SELECT * FROM {table.name} WHERE {table.rows}", values)]


async def erase_some(db: Connection, tables: Iterable[MemberTable], user_id: int, most: int) -> bool:
    """Erase a member from some tables in order, and return whether that is finished.

    It stops at a table that fills its batch, since that table may need the later ones to find its rows.
    """
    values = {"user": user_id, "hash": await member_hash(db, user_id), "most": most}
    for table in tables:
        statements = table.erase or (await _delete_batch(db, table),)
        for statement in statements:
            db.queue(statement, values)
        if ":most" in statements[-1] and await db.value("SELECT changes()") >= most:
            return False
    return True


async def _delete_batch(db: Connection, table: MemberTable) -> str:
    """Write the statement that deletes a batch of rows. Not every build of SQLite has DELETE with LIMIT."""
    columns = await db.run("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (table.name,))
    key = ", ".join(f'"{column["name"]}"' for column in columns) or "rowid"
    batch = f"SELECT {key} FROM {table.name} WHERE {table.rows} LIMIT :most"
    return f"DELETE FROM {table.name} WHERE ({key}) IN ({batch})"


def mark_unfinished(db: Connection, user_id: int) -> None:
    db.queue("INSERT OR IGNORE INTO erasures (user_id) VALUES (?)", (user_id,))


async def unfinished(db: Connection) -> list[int]:
    return [row["user_id"] for row in await db.run("SELECT user_id FROM erasures")]


async def rows_changed(db: Connection) -> int:
    """Count the rows that this connection has changed since it was opened."""
    return int(await db.value("SELECT total_changes()"))
