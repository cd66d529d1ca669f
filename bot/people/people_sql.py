"""Names, preferences and refused challengers."""

from bot.people.model import Actor, Preferences
from bot.people.personal_data import MemberTable, member_hash
from bot.storage.connection import Connection

MEMBER_TABLES = (
    MemberTable("names"),
    MemberTable("preferences"),
    # Who refuses a member's challenges is those others' own data. It is not exported, and it holds.
    MemberTable(
        "blocks",
        columns=("user_id", "blocked_id"),
        erase=(
            "INSERT OR IGNORE INTO hashed_blocks SELECT user_id, :hash FROM blocks WHERE blocked_id = :user",
            "DELETE FROM blocks WHERE user_id = :user OR blocked_id = :user",
        ),
    ),
    MemberTable("hashed_blocks"),
)


def remember_name(db: Connection, actor: Actor) -> None:
    db.queue(
        """INSERT INTO names (user_id, server_id, name) VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE SET name = excluded.name WHERE name != excluded.name""",
        (actor.id, actor.server_id, actor.name),
    )


async def get_name(db: Connection, user_id: int, server_id: int) -> str:
    statement = "SELECT name FROM names WHERE user_id = ? AND server_id = ?"
    return await db.value(statement, (user_id, server_id)) or ""


async def get_preferences(db: Connection, user_id: int) -> Preferences:
    row = await db.first("SELECT * FROM preferences WHERE user_id = ?", (user_id,))
    if row is None:
        return Preferences()
    return Preferences(
        text_board=bool(row["text_board"]),
        theme=row["theme"],
        own_side_below=bool(row["own_side_below"]),
        confirm_moves=bool(row["confirm_moves"]),
        dm_notices=bool(row["dm_notices"]),
        takes_challenges=bool(row["takes_challenges"]),
    )


async def set_preferences(db: Connection, user_id: int, preferences: Preferences) -> None:
    columns = {name: value for name, value in vars(preferences).items() if name != "language"}
    await db.insert("INSERT OR REPLACE INTO preferences", [{"user_id": user_id, **columns}])


async def refuses(db: Connection, user_id: int, other_id: int) -> bool:
    """Say whether a member refuses another by name, even if that one has since erased their data."""
    found = await db.first(
        """SELECT 1 FROM blocks WHERE user_id = :user AND blocked_id = :other
           UNION ALL SELECT 1 FROM hashed_blocks WHERE user_id = :user AND blocked_hash = :hash""",
        {"user": user_id, "other": other_id, "hash": await member_hash(db, other_id)},
    )
    return found is not None


async def get_blocked(db: Connection, user_id: int) -> list[int]:
    """List whom a member refuses, except those who have erased their data. To decide, use `refuses`."""
    rows = await db.run("SELECT blocked_id FROM blocks WHERE user_id = ?", (user_id,))
    return [row["blocked_id"] for row in rows]


async def count_erased_blocked(db: Connection, user_id: int) -> int:
    return int(await db.value("SELECT count(*) FROM hashed_blocks WHERE user_id = ?", (user_id,)))


def block(db: Connection, user_id: int, other_id: int) -> None:
    db.queue("INSERT INTO blocks (user_id, blocked_id) VALUES (?, ?)", (user_id, other_id))


async def unblock(db: Connection, user_id: int, other_id: int) -> None:
    hashed = await member_hash(db, other_id)
    db.queue("DELETE FROM blocks WHERE user_id = ? AND blocked_id = ?", (user_id, other_id))
    db.queue("DELETE FROM hashed_blocks WHERE user_id = ? AND blocked_hash = ?", (user_id, hashed))


def unblock_all(db: Connection, user_id: int) -> None:
    db.queue("DELETE FROM blocks WHERE user_id = ?", (user_id,))
    db.queue("DELETE FROM hashed_blocks WHERE user_id = ?", (user_id,))
