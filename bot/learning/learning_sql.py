"""The exercises that each member has solved."""

from bot.people.personal_data import MemberTable
from bot.storage.connection import Connection

MEMBER_TABLES = (MemberTable("exercises_solved"),)


async def solved(db: Connection, user_id: int, game: str) -> set[str]:
    statement = "SELECT exercise FROM exercises_solved WHERE user_id = ? AND game = ?"
    return {exercise for (exercise,) in await db.run(statement, (user_id, game))}


def add_solved(db: Connection, user_id: int, game: str, exercise: str) -> None:
    db.queue("INSERT OR IGNORE INTO exercises_solved VALUES (?, ?, ?)", (user_id, game, exercise))


def forget_solved(db: Connection, user_id: int, game: str) -> None:
    db.queue("DELETE FROM exercises_solved WHERE user_id = ? AND game = ?", (user_id, game))
