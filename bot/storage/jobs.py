"""The jobs that are due later. Each is stored with the change that causes it, so it is never lost."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from types import MappingProxyType
from typing import Any, NamedTuple

from bot.storage.connection import Connection, Row, from_millis, to_millis

# A newer job that has taken the place of this one is left alone.
_SAME = "subject_id = ? AND kind = ? AND version <= ?"
# In the payload of a job that waits for some event, and is due only in case that never comes.
HELD = "held"


class Job(NamedTuple):
    """There is at most one job of a kind for each subject, so a new one replaces the old.

    `version` tells a job from the one that it replaced. `payload` holds JSON values for the handler, and
    never a member's id. `server_id` says whose work it is, or is 0.
    """

    kind: str
    subject_id: int
    due_at: datetime
    version: int = 0
    attempts: int = 0
    payload: Mapping[str, Any] = MappingProxyType({})
    server_id: int = 0


def add(db: Connection, job: Job) -> None:
    """Store a job, in place of any older one of its kind for its subject."""
    payload = json.dumps(dict(job.payload)) if job.payload else None
    db.queue(
        """INSERT OR REPLACE INTO jobs (subject_id, kind, due_at, version, payload, server_id)
           VALUES (?, ?, ?, ?, ?, ?)""",
        (job.subject_id, job.kind, to_millis(job.due_at), job.version, payload, job.server_id),
    )


async def next_version(db: Connection, kind: str, subject_id: int) -> int:
    """Return a version for a new job, so that a run of the one that it replaces does not finish it."""
    statement = "SELECT version + 1 FROM jobs WHERE subject_id = ? AND kind = ?"
    return int(await db.value(statement, (subject_id, kind)) or 0)


def finish(db: Connection, job: Job) -> None:
    db.queue(f"DELETE FROM jobs WHERE {_SAME}", (job.subject_id, job.kind, job.version))


def record_run(db: Connection, job: Job, again: datetime | None, *, failed: bool) -> None:
    """Remove a job that has run, or postpone it until `again`.

    One that was stored anew meanwhile is left alone. It may have the same version, but not the same time.
    """
    same = f"{_SAME} AND due_at = ?"
    values = (job.subject_id, job.kind, job.version, to_millis(job.due_at))
    if again is None:
        db.queue(f"DELETE FROM jobs WHERE {same}", values)
    else:
        statement = f"UPDATE jobs SET due_at = ?, attempts = attempts + ? WHERE {same}"
        db.queue(statement, (to_millis(again), failed, *values))


def hold(db: Connection, job: Job, until: datetime) -> None:
    """Postpone a job until it is released, with the payload that it is given with."""
    payload = json.dumps({**job.payload, HELD: True})
    statement = f"UPDATE jobs SET due_at = ?, payload = ? WHERE {_SAME}"
    db.queue(statement, (to_millis(until), payload, job.subject_id, job.kind, job.version))


def release(db: Connection, kinds: Iterable[str], due_at: datetime, subject_id: int | None = None) -> None:
    """Make the held jobs of these kinds due, for one subject or for all."""
    subject = "" if subject_id is None else "subject_id = :subject_id AND"
    db.queue(
        f"""UPDATE jobs SET due_at = :due_at WHERE {subject} kind IN (SELECT value FROM json_each(:kinds))
            AND json_valid(payload) AND json_extract(payload, '$.{HELD}')""",
        {"due_at": to_millis(due_at), "subject_id": subject_id, "kinds": json.dumps(list(kinds))},
    )


def cancel(db: Connection, kind: str, subject_id: int) -> None:
    db.queue("DELETE FROM jobs WHERE subject_id = ? AND kind = ?", (subject_id, kind))


async def subjects(db: Connection, kind: str) -> set[int]:
    return {row["subject_id"] for row in await db.run("SELECT subject_id FROM jobs WHERE kind = ?", (kind,))}


async def of_subject(db: Connection, kind: str, subject_id: int) -> Job | None:
    rows = await db.run("SELECT * FROM jobs WHERE subject_id = ? AND kind = ?", (subject_id, kind))
    return next(iter(_decode_all(rows)), None)


async def survey(db: Connection, kinds: Iterable[str], now: datetime) -> tuple[list[str], datetime | None]:
    """Return the kinds that have a job due, and when the next job that is not yet due will be."""
    rows = await db.run(
        """SELECT value AS kind,
                  EXISTS (SELECT 1 FROM jobs WHERE kind = value AND due_at <= :now) AS has_due,
                  (SELECT min(due_at) FROM jobs WHERE kind = value AND due_at > :now) AS next_due
           FROM json_each(:kinds)""",
        {"kinds": json.dumps(list(kinds)), "now": to_millis(now)},
    )
    upcoming = [row["next_due"] for row in rows if isinstance(row["next_due"], int)]
    return [row["kind"] for row in rows if row["has_due"]], from_millis(min(upcoming)) if upcoming else None


async def due(
    db: Connection,
    kind: str,
    now: datetime,
    most: int,
    skipped_subjects: Iterable[int] = (),
    skipped_servers: Iterable[int] = (),
) -> list[Job]:
    """Return the oldest due jobs of one kind."""
    rows = await db.run(
        """SELECT * FROM jobs WHERE kind = ? AND due_at <= ?
           AND subject_id NOT IN (SELECT value FROM json_each(?))
           AND server_id NOT IN (SELECT value FROM json_each(?))
           ORDER BY due_at LIMIT ?""",
        (kind, to_millis(now), json.dumps(list(skipped_subjects)), json.dumps(list(skipped_servers)), most),
    )
    return _decode_all(rows)


def _decode_all(rows: list[Row]) -> list[Job]:
    """Leave out any damaged row, which would otherwise stop every other job."""
    jobs = []
    for row in rows:
        with suppress(ValueError, TypeError, OverflowError):
            jobs.append(_decode(row))
    return jobs


def _decode(row: Row) -> Job:
    return Job(
        row["kind"],
        row["subject_id"],
        from_millis(row["due_at"]),
        row["version"],
        row["attempts"],
        json.loads(row["payload"] or "{}"),
        row["server_id"],
    )


class Backlog(NamedTuple):
    kind: str
    jobs: int
    # The present, if no job is due.
    oldest_due_at: datetime


async def backlog(db: Connection, kinds: Iterable[str], now: datetime) -> list[Backlog]:
    """Return the backlog of each kind. It reads only the due jobs, however many are stored."""
    rows = await db.run(
        """SELECT value AS kind, count(due_at) AS jobs, coalesce(min(due_at), :now) AS oldest
           FROM json_each(:kinds) LEFT JOIN jobs ON jobs.kind = value AND due_at <= :now
           GROUP BY value""",
        {"kinds": json.dumps(list(kinds)), "now": to_millis(now)},
    )
    return [Backlog(row["kind"], row["jobs"], from_millis(row["oldest"])) for row in rows]
