"""Reading and writing the clocks of many open matches at once, without the rest of their rows."""

import json
from collections.abc import AsyncIterator
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.matches.clocks.turn_clock import Shown, TurnClock
from bot.matches.match_rows import DAMAGE, TURN_COLUMNS, turn_columns, turn_in
from bot.storage.connection import Connection, to_millis

# The event loop gets on with other work after decoding this many.
_BATCH = 200


class Scope(NamedTuple):
    """The open matches that something applies to, as a condition in SQL and its values."""

    condition: str = "TRUE"
    values: tuple[int, ...] = ()

    def where(self, condition: str) -> "Scope":
        return self._replace(condition=f"{self.condition} AND {condition}")


EVERYWHERE = Scope()
# The matches whose movers have only Discord to play in.
IN_DISCORD = Scope(f"shown != '{Shown.OUTSIDE_DISCORD}'")


def on_shard(shard_id: int, shard_count: int) -> Scope:
    host_id = "iif(server_id < 0, (SELECT host_server FROM servers WHERE servers.id = server_id), server_id)"
    return Scope(f"({host_id} >> 22) % ? = ?", (shard_count, shard_id)).where(IN_DISCORD.condition)


def in_server(server_id: int) -> Scope:
    return Scope("server_id = ?", (server_id,)).where(IN_DISCORD.condition)


async def clocks_in(db: Connection, scope: Scope) -> AsyncIterator[tuple[int, TurnClock]]:
    """Yield the number and the clock of each open match. A damaged one is left out."""
    statement = f"SELECT id FROM matches WHERE ended_at IS NULL AND {scope.condition}"
    ids = [row["id"] for row in await db.run(statement, scope.values)]
    for start in range(0, len(ids), _BATCH):
        statement = f"SELECT id, {TURN_COLUMNS} FROM matches WHERE id IN (SELECT value FROM json_each(?))"
        for row in await db.run(statement, (json.dumps(ids[start : start + _BATCH]),)):
            try:
                turn = turn_in(row)
            except DAMAGE:
                continue
            yield row["id"], turn


def put(db: Connection, match_id: int, turn: TurnClock) -> None:
    """Store a match's clock. The new version makes any change that is under way read the match again."""
    values = turn_columns(turn)
    columns = " = ?, ".join(values)
    statement = f"UPDATE matches SET {columns} = ?, version = version + 1 WHERE id = ?"
    db.queue(statement, (*values.values(), match_id))


def bring_jobs_forward(db: Connection, step: timedelta, now: datetime) -> None:
    """Bring back the jobs that were left in the future when the system clock was set back by `step`."""
    # A job that is due sooner than this was probably stored after the step.
    db.queue(
        "UPDATE jobs SET due_at = max(:now, due_at - :step) WHERE due_at > :now + :step / 2",
        {"step": step // timedelta(milliseconds=1), "now": to_millis(now)},
    )


def schedule_for_each(
    db: Connection, scope: Scope, kind: str, now: datetime, payload: dict[str, object] | None = None
) -> None:
    """Store a job for each open match in a scope. One that is stored already keeps its time."""
    db.queue(
        f"""INSERT INTO jobs (subject_id, kind, due_at, version, server_id, payload)
            SELECT id, ?, ?, version, server_id, ? FROM matches WHERE ended_at IS NULL AND {scope.condition}
            ON CONFLICT DO UPDATE SET version = excluded.version, payload = excluded.payload""",
        (kind, to_millis(now), payload and json.dumps(payload), *scope.values),
    )
