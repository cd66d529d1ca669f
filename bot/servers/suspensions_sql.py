"""Who is suspended in which server."""

from bot.people.personal_data import MemberTable, member_hash
from bot.storage.connection import Connection

MEMBER_TABLES = (
    MemberTable("unranked_members"),
    # A suspension is exported, but outlasts an erasure: its statement changes nothing.
    MemberTable("suspensions", columns=(), rows="member_hash = :hash", erase=("SELECT NULL",)),
)


async def is_suspended(db: Connection, server_id: int, user_id: int) -> bool:
    statement = "SELECT 1 FROM suspensions WHERE server_id = ? AND member_hash = ?"
    return await db.first(statement, (server_id, await member_hash(db, user_id))) is not None


async def add(db: Connection, server_id: int, user_id: int) -> None:
    db.queue("INSERT OR IGNORE INTO suspensions VALUES (?, ?)", (server_id, await member_hash(db, user_id)))
    db.queue("INSERT OR IGNORE INTO unranked_members VALUES (?, ?)", (user_id, server_id))


async def remove(db: Connection, server_id: int, user_id: int) -> None:
    hashed = await member_hash(db, user_id)
    db.queue("DELETE FROM suspensions WHERE server_id = ? AND member_hash = ?", (server_id, hashed))
    db.queue("DELETE FROM unranked_members WHERE user_id = ? AND server_id = ?", (user_id, server_id))
