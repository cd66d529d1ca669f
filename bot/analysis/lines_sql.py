"""The lines on members' analysis boards."""

from datetime import datetime

from bot.analysis.model import Line, LineChangedError
from bot.matches.match_rows import columns_of, form_in
from bot.people.model import Actor
from bot.people.personal_data import MemberTable
from bot.rules import Side
from bot.storage.connection import Connection, Row, from_millis, to_millis

MEMBER_TABLES = (MemberTable("analysis_lines"),)

_IS_LIVE_VARIATION = """moves != original_moves
    AND EXISTS (SELECT 1 FROM matches WHERE matches.id = match_id AND ended_at IS NULL)"""


async def add(db: Connection, actor: Actor, line: Line, now: datetime) -> None:
    values = {
        **columns_of(line.form),
        "id": line.id,
        "user_id": actor.id,
        "server_id": actor.server_id,
        "match_id": line.match_id,
        "own_side": line.own_side,
        "start": line.start,
        "original_moves": " ".join(line.original_moves),
        "moves": " ".join(line.moves),
        "changed_at": to_millis(now),
    }
    await db.insert("INSERT INTO analysis_lines", [values])


async def get(db: Connection, actor: Actor, line_id: int) -> Line | None:
    """Return one of the member's own lines, in the server where it was opened. A match's goes with it."""
    statement = "SELECT * FROM analysis_lines WHERE id = ? AND user_id = ? AND (server_id = ? OR match_id)"
    row = await db.first(statement, (line_id, actor.id, actor.server_id))
    return _decode(row) if row else None


async def latest_variation(db: Connection, user_id: int, match_id: int) -> Line | None:
    row = await db.first(
        """SELECT * FROM analysis_lines WHERE user_id = ? AND match_id = ? AND moves != original_moves
           ORDER BY changed_at DESC LIMIT 1""",
        (user_id, match_id),
    )
    return _decode(row) if row else None


def _decode(row: Row) -> Line:
    return Line(
        id=row["id"],
        form=form_in(row),
        start=row["start"],
        moves=tuple(row["moves"].split()),
        original_moves=tuple(row["original_moves"].split()),
        match_id=row["match_id"],
        own_side=Side(row["own_side"]) if row["own_side"] else None,
    )


def update(db: Connection, before: Line, after: Line, now: datetime) -> None:
    """Store a line's new moves. The transaction fails with LineChangedError if another change came first."""
    db.queue(
        """UPDATE analysis_lines SET moves = ?, original_moves = ?, changed_at = ?
           WHERE id = ? AND moves = ? RETURNING id""",
        (
            " ".join(after.moves),
            " ".join(after.original_moves),
            to_millis(now),
            before.id,
            " ".join(before.moves),
        ),
        LineChangedError,
    )


async def changed_at(db: Connection, line_id: int) -> datetime | None:
    millis = await db.value("SELECT changed_at FROM analysis_lines WHERE id = ?", (line_id,))
    return None if millis is None else from_millis(millis)


async def is_live_variation(db: Connection, line_id: int) -> bool:
    """Say whether a line is a variation on a match that is still running."""
    return bool(await db.value(f"SELECT {_IS_LIVE_VARIATION} FROM analysis_lines WHERE id = ?", (line_id,)))


async def all_but_latest(db: Connection, user_id: int, most: int) -> list[int]:
    """List the ids of a member's lines, apart from the `most` that changed last. Live variations go last.

    The latest variation on each of their own running matches is never listed, however many those are.
    """
    statement = f"""SELECT id FROM analysis_lines WHERE user_id = :user AND id NOT IN (
                        SELECT id FROM (
                            SELECT id, max(changed_at) FROM analysis_lines
                            WHERE user_id = :user AND own_side IS NOT NULL AND {_IS_LIVE_VARIATION}
                            GROUP BY match_id))
                    ORDER BY {_IS_LIVE_VARIATION} DESC, changed_at DESC LIMIT -1 OFFSET :most"""
    return [row["id"] for row in await db.run(statement, {"user": user_id, "most": most})]


def delete(db: Connection, line_id: int) -> None:
    db.queue("DELETE FROM analysis_lines WHERE id = ?", (line_id,))
