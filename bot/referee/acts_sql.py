"""The referees' log, and the acts that wait for Confirm."""

from collections.abc import Iterable

from bot.people.model import DELETED
from bot.people.personal_data import MemberTable
from bot.referee.model import Act, ActKind, Effect, Verdict
from bot.storage.connection import Connection, Row, from_millis, to_millis

_OF_MEMBER = "(referee_id = :user OR id IN (SELECT act_id FROM referee_act_players WHERE user_id = :user))"
_DONE = "referee_acts WHERE server_id = :server AND is_done"

MEMBER_TABLES = (
    # The act stays in the log. Its reason goes, since free text can name anyone who had a part in it.
    MemberTable(
        "referee_acts",
        columns=("referee_id", "member_id"),
        rows=f"referee_id = :user OR (is_done AND {_OF_MEMBER})",
        erase=(
            f"DELETE FROM referee_acts WHERE {_OF_MEMBER} AND NOT is_done",
            f"""UPDATE referee_acts SET reason = NULL,
                    referee_id = iif(referee_id = :user, {DELETED}, referee_id),
                    member_id = iif(member_id = :user, {DELETED}, member_id)
                WHERE {_OF_MEMBER}""",
        ),
    ),
    MemberTable("referee_act_players"),
)


async def put(db: Connection, act: Act, players: Iterable[int]) -> Act:
    """Store an act, in place of its unconfirmed form if it had one, and return it with its id."""
    delete(db, act.id)
    values = act._asdict() | {"id": act.id or None, "at": to_millis(act.at)}
    (row,) = await db.insert("INSERT INTO referee_acts", [values], "RETURNING id")
    for user_id in players:
        db.queue("INSERT OR IGNORE INTO referee_act_players VALUES (?, ?)", (row["id"], user_id))
    return act._replace(id=row["id"])


async def get(db: Connection, act_id: int) -> Act | None:
    row = await db.first("SELECT * FROM referee_acts WHERE id = ?", (act_id,))
    return _decode(row) if row else None


async def players_of(db: Connection, act_id: int) -> list[int]:
    rows = await db.run("SELECT user_id FROM referee_act_players WHERE act_id = ?", (act_id,))
    return [row["user_id"] for row in rows]


async def latest(db: Connection, server_id: int, skip: int, most: int) -> list[Act]:
    statement = f"SELECT * FROM {_DONE} ORDER BY at DESC, id DESC LIMIT :most OFFSET :skip"
    rows = await db.run(statement, {"server": server_id, "skip": skip, "most": most})
    return [_decode(row) for row in rows]


def keep_latest(db: Connection, server_id: int, most: int) -> None:
    db.queue(
        f"""DELETE FROM referee_acts
            WHERE id IN (SELECT id FROM {_DONE} ORDER BY at DESC, id DESC LIMIT -1 OFFSET :most)""",
        {"server": server_id, "most": most},
    )


def delete(db: Connection, act_id: int) -> None:
    db.queue("DELETE FROM referee_acts WHERE id = ?", (act_id,))


async def last_channel_of(db: Connection, server_id: int, user_id: int) -> int | None:
    """Return the channel in which a member's latest match began."""
    channel_id: int | None = await db.value(
        """SELECT channel_id FROM matches
           WHERE id = (SELECT max(match_id) FROM seats WHERE user_id = ? AND server_id = ?)""",
        (user_id, server_id),
    )
    return channel_id


def _decode(row: Row) -> Act:
    return Act(**dict(row))._replace(
        kind=ActKind(row["kind"]),
        at=from_millis(row["at"]),
        is_done=bool(row["is_done"]),
        is_own=bool(row["is_own"]),
        old_result=Verdict(row["old_result"]) if row["old_result"] else None,
        new_result=Verdict(row["new_result"]) if row["new_result"] else None,
        only_reverses=bool(row["only_reverses"]),
        effect=Effect(row["effect"]) if row["effect"] else None,
    )
