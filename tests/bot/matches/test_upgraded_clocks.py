"""What an upgrade makes of format 16's extra turns and late boards."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from bot.matches import match_rows
from bot.storage.connection import from_millis
from bot.storage.files import prepare

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format16" / "parlour.sqlite"
BEGAN, MINUTE = 1_800_000_000_000, timedelta(minutes=1)
LATE_BOARD = "board", json.dumps({"since": (from_millis(BEGAN) + MINUTE).isoformat()})


@pytest.mark.parametrize(
    ("change", "job", "expected"),
    [
        ("extra_time = 0", None, ("at home", None, 0 * MINUTE, [])),
        ("extra_time = 0", LATE_BOARD, ("not yet", MINUTE, 0 * MINUTE, ["board"])),
        ("extra_time = 600000", None, ("at home", None, 10 * MINUTE, [])),
        (
            "extra_time = 600000, home_lost = 1",
            ("extra turn", None),
            ("nowhere", 0 * MINUTE, 0 * MINUTE, ["no board"]),
        ),
    ],
)
def test_no_mover_loses_time(tmp_path, change, job, expected):
    path = Path(shutil.copy(FIXTURE, tmp_path))
    with closing(sqlite3.connect(path)) as db, db:
        (number,) = db.execute("SELECT id FROM matches WHERE ended_at IS NULL AND clock NOT NULL").fetchone()
        db.execute(f"UPDATE matches SET turn_started_at = {BEGAN}, given_back = 0, {change}")
        db.execute("DELETE FROM jobs")
        if job:
            statement = "INSERT INTO jobs (subject_id, due_at, version, kind, payload) VALUES (?, 0, 0, ?, ?)"
            db.execute(statement, (number, *job))
    prepare(path)
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        turn = match_rows.turn_in(db.execute("SELECT * FROM matches WHERE id = ?", (number,)).fetchone())
        kinds = [row["kind"] for row in db.execute("SELECT kind FROM jobs WHERE subject_id = ?", (number,))]
    assert (turn.shown, turn.stands_from, turn.given_back, kinds) == expected
    assert turn.began_at == from_millis(BEGAN)
