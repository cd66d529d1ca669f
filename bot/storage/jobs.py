"""Reading and writing what is due later."""

from collections.abc import Sequence
from datetime import datetime

from bot.matches.model.jobs import Job, JobKind
from bot.storage.database import Connection, Row, from_millis, to_millis

_SAME = "subject_id = :subject_id AND kind = :kind AND version <= :version"


async def add(db: Connection, jobs: Sequence[Job]) -> None:
    """Each replaces any older job of its kind for its subject."""
    rows = [(job.subject_id, job.kind, to_millis(job.due_at), job.version) for job in jobs]
    await db.insert("INSERT OR REPLACE INTO jobs (subject_id, kind, due_at, version)", rows)


async def of_subject(db: Connection, subject_id: int) -> dict[JobKind, Job]:
    jobs = map(_decode, await db.run("SELECT * FROM jobs WHERE subject_id = ?", (subject_id,)))
    return {job.kind: job for job in jobs}


async def subjects(db: Connection, kind: JobKind) -> set[int]:
    return {row[0] for row in await db.run("SELECT subject_id FROM jobs WHERE kind = ?", (kind,))}


async def due(db: Connection, now: datetime, most_each: int) -> list[Job]:
    """The oldest few of each kind, so that a backlog of one kind delays no other."""
    rows = await db.run(
        """SELECT * FROM (
               SELECT *, row_number() OVER (PARTITION BY kind ORDER BY due_at) AS place
               FROM jobs INDEXED BY jobs_by_time WHERE due_at <= ?
           ) WHERE place <= ? ORDER BY due_at""",
        (to_millis(now), most_each),
    )
    return [_decode(row) for row in rows]


async def next_after(db: Connection, now: datetime) -> datetime | None:
    row = await db.first(
        "SELECT due_at FROM jobs WHERE due_at > ? ORDER BY due_at LIMIT 1", (to_millis(now),)
    )
    return from_millis(row[0]) if row else None


async def finish(db: Connection, job: Job) -> None:
    """A newer job that has taken this one's place stays."""
    await db.run(f"DELETE FROM jobs WHERE {_SAME}", job._asdict())


async def postpone(db: Connection, job: Job, until: datetime) -> None:
    statement = f"UPDATE jobs SET due_at = :until, attempts = attempts + 1 WHERE {_SAME}"
    await db.run(statement, job._asdict() | {"until": to_millis(until)})


async def cancel(db: Connection, kind: JobKind, subject_id: int) -> None:
    await db.run("DELETE FROM jobs WHERE subject_id = ? AND kind = ?", (subject_id, kind))


def _decode(row: Row) -> Job:
    due_at = from_millis(row["due_at"])
    return Job(JobKind(row["kind"]), row["subject_id"], due_at, row["version"], row["attempts"])
