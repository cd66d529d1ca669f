"""Reading and writing where a match is shown and what has been posted, which changes no version."""

import json
from collections.abc import Iterable

from bot.jobs import Job
from bot.matches.jobs import Announcement
from bot.matches.match_rows import SELECT, decode, place_in
from bot.matches.model.match import Match
from bot.matches.posts import Notice, Posts, Showing
from bot.storage.connection import Connection, Row
from bot.storage.errors import CorruptMatchError

_JOBS = """(SELECT json_group_object(kind, json_object('version', version, 'payload', json(payload)))
            FROM jobs WHERE subject_id = id) AS jobs"""


async def showing(db: Connection, match_id: int) -> Showing | None:
    """Read a match with its posts and jobs, or return None if it is gone. Raises CorruptMatchError."""
    row = await db.first(f"SELECT *, {_JOBS} FROM ({SELECT} matches m WHERE id = ?)", (match_id,))
    return _showing(decode(row), row) if row else None


async def showing_of(db: Connection, match: Match) -> Showing | None:
    """Read only the posts and jobs of a match that is at hand, or return None if it has changed since."""
    row = await db.first(
        f"""SELECT channel_id, home_id, home_lost, card_id, board_id, notices, {_JOBS}
            FROM matches WHERE id = ? AND version = ?""",
        (match.id, match.version),
    )
    if row is None:
        return None
    return _showing(match.at(place_in(row)), row)


async def board_ids(db: Connection, match_ids: Iterable[int]) -> dict[int, int]:
    rows = await db.run(
        "SELECT id, board_id FROM matches WHERE id IN (SELECT value FROM json_each(?)) AND board_id",
        (json.dumps(list(match_ids)),),
    )
    return {row["id"]: row["board_id"] for row in rows}


def put(db: Connection, match_id: int, home_id: int | None, posts: Posts) -> None:
    """Store a match's home and posts. A match that no interaction started is dated by its first message."""
    db.queue(
        """UPDATE matches SET card_id = :card_id, home_id = :home_id, board_id = :board_id,
               notices = :notices,
               started_by = coalesce(started_by, iif(board_id IS NULL, coalesce(:card_id, :board_id), NULL))
           WHERE id = :id""",
        posts._asdict() | {"notices": json.dumps(posts.notices), "home_id": home_id, "id": match_id},
    )


def set_card(db: Connection, match_id: int, card_id: int) -> None:
    db.queue("UPDATE matches SET card_id = ? WHERE id = ?", (card_id, match_id))


def _showing(match: Match, row: Row) -> Showing:
    try:
        notices = tuple(Notice(*fields) for fields in json.loads(row["notices"]))
    except (ValueError, TypeError) as error:
        raise CorruptMatchError(
            f"The notices of match {match.id} can't be read: {error}", match.id
        ) from error
    stored = json.loads(row["jobs"])
    jobs = tuple(
        Job(kind, match.id, match.started_at, job["version"], payload=job["payload"] or {})
        for kind in Announcement
        if (job := stored.get(kind))
    )
    return Showing(match, Posts(row["card_id"], row["board_id"], notices), jobs)
