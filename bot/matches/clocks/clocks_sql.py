"""Changing many running clocks at once. Each new version makes a change under way read its match again."""

import json
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.jobs import Job
from bot.matches.clocks.model import CLOCK_JOB, DEADLINE_MOVED_JOB, WORTH_TELLING
from bot.storage.connection import Connection, to_millis

_MILLISECOND = timedelta(milliseconds=1)
_OPEN = "ended_at IS NULL AND typeof(turn_started_at) = 'integer'"

# A link that drops every minute must not make rows grow for ever. The shortest stops are forgotten first.
MOST_STOPS = 32
_BEGAN = "(turn_started_at - given_back)"
_STOPS = """(SELECT CAST(key AS INTEGER) AS start, value AS finish
             FROM json_each(iif(json_valid(stops), stops, NULL)))"""


class Scope(NamedTuple):
    """The open matches that something applies to, as a condition in SQL and its values."""

    condition: str = "TRUE"
    values: tuple[int, ...] = ()


EVERYWHERE = Scope()


def on_shard(shard_id: int, shard_count: int) -> Scope:
    host_id = "iif(server_id < 0, (SELECT host_server FROM servers WHERE servers.id = server_id), server_id)"
    return Scope(f"({host_id} >> 22) % ? = ?", (shard_count, shard_id))


def in_server(server_id: int) -> Scope:
    return Scope("server_id = ?", (server_id,))


def one_match(match_id: int) -> Scope:
    return Scope("id = ?", (match_id,))


def give_back(db: Connection, scope: Scope, since: datetime, until: datetime) -> None:
    """Give each clock back as much of an outage as fell within its turn, and have it watched again.

    Any part that another outage has given back already is left out, as in `timekeeping.give_back`.
    """
    now = to_millis(until)
    start, end = f"max(0, {to_millis(since)} - {_BEGAN})", f"({now} - {_BEGAN})"
    uncovered = f"{end} - {start} - coalesce(sum(max(0, min({end}, finish) - max({start}, start))), 0)"
    # Even if a stop has been forgotten, a turn never gets back more time than it has lasted.
    most = f"max({end}, coalesce(max(finish), 0)) - given_back"
    touches = f"finish >= {start} AND start <= {end}"
    db.queue(
        f"""UPDATE matches SET version = version + 1,
                (turn_started_at, given_back) = (
                    SELECT turn_started_at + lost, given_back + lost
                    FROM (SELECT max(0, min({uncovered}, {most})) AS lost FROM {_STOPS})),
                stops = iif({end} <= {start}, stops, (
                    SELECT json_group_object(CAST(start AS TEXT), finish) FROM (
                        SELECT min({start}, coalesce(min(start), {start})) AS start,
                               max({end}, coalesce(max(finish), 0)) AS finish
                        FROM {_STOPS} WHERE {touches}
                        UNION ALL SELECT * FROM (
                            SELECT * FROM {_STOPS} WHERE NOT ({touches})
                            ORDER BY finish - start DESC LIMIT {MOST_STOPS - 1}))))
            WHERE {_OPEN} AND {scope.condition}""",
        scope.values,
    )
    # An existing job keeps its old time. When it runs too early, it postpones itself to the new deadline.
    _schedule(db, scope, CLOCK_JOB, now)
    if until - since >= WORTH_TELLING:
        with_deadline = scope._replace(
            condition=f"clock IS NOT NULL AND given_back > 0 AND {scope.condition}"
        )
        _schedule(db, with_deadline, DEADLINE_MOVED_JOB, now)


def set_back(db: Connection, step: timedelta, now: datetime) -> None:
    """Bring back what was left in the future when the system clock was set back by `step`."""
    values = {"step": step // _MILLISECOND, "now": to_millis(now)}
    db.queue(
        f"""UPDATE matches SET turn_started_at = min(:now, turn_started_at - :step), version = version + 1
            WHERE {_OPEN} AND turn_started_at > :now""",
        values,
    )
    # A job that is due sooner than this was probably stored after the step.
    db.queue("UPDATE jobs SET due_at = max(:now, due_at - :step) WHERE due_at > :now + :step / 2", values)
    _schedule(db, Scope("clock IS NOT NULL AND given_back > 0"), DEADLINE_MOVED_JOB, to_millis(now))


def restart_turns(db: Connection, now: datetime) -> None:
    """Start the present turn of every open match again."""
    db.queue(
        f"""UPDATE matches SET turn_started_at = ?, lateness = 'in time', given_back = 0, extra_time = 0,
                               stops = NULL, version = version + 1
            WHERE {_OPEN}""",
        (to_millis(now),),
    )


def renew_board(db: Connection, job: Job) -> None:
    """Store a board's job. If one is pending its payload stays, which says since when the board is late."""
    db.queue(
        """INSERT INTO jobs (subject_id, kind, due_at, version, server_id, payload) VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET version = excluded.version, due_at = excluded.due_at""",
        (
            job.subject_id,
            job.kind,
            to_millis(job.due_at),
            job.version,
            job.server_id,
            json.dumps(job.payload),
        ),
    )


def schedule_for_each(
    db: Connection, scope: Scope, kind: str, now: datetime, payload: dict[str, object]
) -> None:
    """Store a job for each open match in a scope, in place of any that it has."""
    db.queue(
        f"""INSERT OR REPLACE INTO jobs (subject_id, kind, due_at, version, server_id, payload)
            SELECT id, ?, ?, version, server_id, ? FROM matches WHERE {_OPEN} AND {scope.condition}""",
        (kind, to_millis(now), json.dumps(payload), *scope.values),
    )


def _schedule(db: Connection, scope: Scope, kind: str, due_at: int) -> None:
    db.queue(
        f"""INSERT INTO jobs (subject_id, kind, due_at, version, server_id)
            SELECT id, ?, ?, version, server_id FROM matches WHERE {_OPEN} AND {scope.condition}
            ON CONFLICT DO UPDATE SET version = excluded.version""",
        (kind, due_at, *scope.values),
    )
