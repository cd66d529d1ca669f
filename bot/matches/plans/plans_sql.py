"""The plans in running matches."""

from collections.abc import Iterable

from bot.matches.plans.model import Plan
from bot.people.personal_data import MemberTable
from bot.storage.connection import Connection

MEMBER_TABLES = (MemberTable("plans"),)


async def in_match(db: Connection, match_id: int) -> list[Plan]:
    rows = await db.run("SELECT * FROM plans WHERE match_id = ? ORDER BY moves", (match_id,))
    return [Plan(row["id"], row["user_id"], tuple(row["moves"].split())) for row in rows]


def add(db: Connection, match_id: int, plan: Plan) -> None:
    statement = "INSERT INTO plans (id, match_id, user_id, moves) VALUES (?, ?, ?, ?)"
    db.queue(statement, (plan.id, match_id, plan.user_id, " ".join(plan.moves)))


def delete(db: Connection, plans: Iterable[Plan]) -> None:
    for plan in plans:
        db.queue("DELETE FROM plans WHERE id = ?", (plan.id,))


def clear(db: Connection, match_id: int) -> None:
    db.queue("DELETE FROM plans WHERE match_id = ?", (match_id,))


def clear_all(db: Connection) -> None:
    db.queue("DELETE FROM plans")
