"""Reading and writing members' vacations."""

import json
from collections.abc import Sequence
from datetime import datetime

from bot.people.personal_data import MemberTable
from bot.people.vacations.model import Vacation
from bot.storage.connection import Connection, Row, from_millis, to_millis

MEMBER_TABLES = (MemberTable("vacations"),)


async def add(db: Connection, user_id: int, starts_at: datetime, ends_at: datetime) -> Vacation:
    values = {"user_id": user_id, "starts_at": to_millis(starts_at), "ends_at": to_millis(ends_at)}
    (row,) = await db.insert("INSERT INTO vacations", [values], "RETURNING *")
    return _decode(row)


async def get(db: Connection, vacation_id: int) -> Vacation | None:
    row = await db.first("SELECT * FROM vacations WHERE id = ?", (vacation_id,))
    return _decode(row) if row else None


async def of_member(db: Connection, user_id: int) -> list[Vacation]:
    return [_decode(row) for row in await db.run("SELECT * FROM vacations WHERE user_id = ?", (user_id,))]


async def under_way(db: Connection, user_ids: Sequence[int], now: datetime) -> list[Vacation]:
    rows = await db.run(
        "SELECT * FROM vacations WHERE user_id IN (SELECT value FROM json_each(?)) AND ends_at > ?",
        (json.dumps(list(user_ids)), to_millis(now)),
    )
    return [_decode(row) for row in rows]


def set_end(db: Connection, vacation: Vacation) -> None:
    db.queue("UPDATE vacations SET ends_at = ? WHERE id = ?", (to_millis(vacation.ends_at), vacation.id))


def delete(db: Connection, vacation_id: int) -> None:
    db.queue("DELETE FROM vacations WHERE id = ?", (vacation_id,))


def _decode(row: Row) -> Vacation:
    return Vacation(row["id"], row["user_id"], from_millis(row["starts_at"]), from_millis(row["ends_at"]))
