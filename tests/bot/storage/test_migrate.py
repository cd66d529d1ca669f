"""From format 1 to the newest."""

import json
import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.matches import match_rows
from bot.matches.model.match import CASUAL, COMPETITIVE
from bot.records.model import FileDetails
from bot.storage.errors import DatabaseFileError
from bot.storage.files import prepare, read_migrations, read_version

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format1" / "parlour.sqlite"

# Every kind of reason that format 1 stored, with a game and a winner that it fits.
OLD_REASONS = [
    ("julgonu", "black", "White resigned"),
    ("foxhounds", "white", "Hounds ran out of time"),
    ("foxhounds", None, "Fox aborted the match"),
    ("alquerque", None, "Black never moved, so the match was aborted"),
    ("four-player", "white", "Black 2 resigned"),
    ("four-player", "black", "White 1 ran out of time"),
    ("loa", None, "the players agreed"),
    ("loa", None, "nobody played for 30 days"),
    ("julgonu", "white", "Black has no move"),
    ("julgonu", "black", "White has one stone left"),
    ("julgonu", "white", "Black has no stones left"),
    ("alquerque", "black", "White has no pieces left"),
    ("alquerque", None, "neither side can force a win"),
    ("alquerque", None, "100 moves passed without a capture"),
    ("loa", "black", "Black's checkers form one group"),
    ("loa", "white", "Black has one checker left"),
    ("loa", "white", "both sides are connected, and White moved last"),
    ("loa", None, "both sides are connected"),
    ("loa", "black", "each side has one checker left, and Black moved last"),
    ("loa", None, "each side has one checker left"),
    ("loa", None, "the same position came up three times"),
    ("loa", None, "the game reached move 1,000"),
    ("foxhounds", "white", "the Fox reached rank 8"),
    ("foxhounds", "white", "the Hounds have no move"),
    ("foxhounds", "black", "the Fox is trapped"),
]


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / "parlour.db"))


def run(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.row_factory = sqlite3.Row
        return connection.execute(statement, values).fetchall()


def add_finished(path, game, winner, reason):
    game, variant, seats = ("loa", game, 4) if game == "four-player" else (game, "standard", 2)
    ((number,),) = run(
        path,
        """INSERT INTO matches (server_id, game, variant, rules, rated, started_at, channel_id,
                                turn_started_at, ended_at, winner, reason)
           SELECT max(id), ?, ?, 'house', 0, 0, 1, 0, 1, ?, ? FROM servers RETURNING id""",
        *(game, variant, winner, reason),
    )
    for seat in range(seats):
        run(path, "INSERT INTO seats (match_id, seat, user_id, server_id) VALUES (?, ?, 1, 1)", number, seat)


def matches_in(path, condition="TRUE"):
    return list(
        map(match_rows.decode, run(path, f"{match_rows.SELECT} matches m WHERE {condition} ORDER BY id"))
    )


def test_every_stored_reason_gets_a_code_that_reads_the_same(path):
    for each in OLD_REASONS:
        add_finished(path, *each)
    prepare(path)
    run(path, "UPDATE matches SET reason = NULL")
    assert [match.result.reason for match in matches_in(path, "ended_at = 1")] == [r for *_, r in OLD_REASONS]


def test_a_reason_without_a_code_is_kept_in_words(path):
    add_finished(path, "loa", "white", "White reached the far rank")
    prepare(path)
    (match,) = matches_in(path, "ended_at = 1")
    assert (match.result.code, match.result.reason) == (None, "White reached the far rank")


def test_old_matches_get_the_origin_and_policy_that_they_were_played_under(path):
    prepare(path)
    found = {(m.terms.rated, m.is_against_computer, m.origin.kind, m.policy) for m in matches_in(path)}
    assert found == {
        (False, False, "challenge", CASUAL),
        (True, False, "challenge", COMPETITIVE),
        (False, True, "computer", CASUAL),
    }


def test_moves_that_have_no_time_leave_no_gap(path):
    prepare(path, read_migrations()[:16])
    run(path, "UPDATE matches SET move_times = '[null,null,5]' WHERE id = 6")
    run(path, "UPDATE matches SET move_times = '[null]' WHERE id = 7")
    prepare(path)
    assert [match.move_times for match in matches_in(path, "id IN (6, 7)")] == [(5,), ()]


@pytest.mark.parametrize(
    ("variant", "caption", "details"),
    [
        (
            "parachute",
            "**Parachute** · imported · played 2026-01-01\nAnn vs Bob\nResult 1-0: Black resigned",
            [["Ann", "Bob"], "2026-01-01", "1-0", "Black resigned", []],
        ),
        ("standard", "**LOA** · imported\nNo result", [[], None, "*", None, []]),
        (
            "four-player",
            "**LOA** · imported\nResult a\\_b & C vs B\\\\ & D\nResult 1/2-1/2\n-# One: two.\n-# Three.",
            [["Result a_b", "B\\", "C", "D"], None, "1/2-1/2", None, ["One: two.", "Three."]],
        ),
    ],
)
def test_an_imported_games_caption_becomes_its_details(path, variant, caption, details):
    run(path, "UPDATE imports SET variant = ?, caption = ?", variant, caption)
    prepare(path)
    ((stored,),) = run(path, "SELECT details FROM imports")
    assert json.loads(stored) == dict(zip(FileDetails._fields, details, strict=True))


def test_if_the_last_migration_fails_the_file_stays_in_format_1(path):
    with pytest.raises(DatabaseFileError):
        prepare(path, [*read_migrations(), "INSERT INTO nowhere VALUES (1)"])
    assert read_version(path) == 1
    assert run(path, "SELECT name FROM pragma_table_info('matches') WHERE name = 'origin'") == []


def test_a_long_migration_reports_its_progress(path, monkeypatch, caplog):
    monkeypatch.setattr("bot.storage.migrate.REPORT_EVERY_SECONDS", 0)
    slow = """CREATE TABLE numbers AS
              WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 50000)
              SELECT i FROM n"""
    with caplog.at_level(logging.INFO):
        prepare(path, [*read_migrations(), slow])
    assert "Upgrading the database: step" in caplog.text
    assert "Upgraded the database" in caplog.text
