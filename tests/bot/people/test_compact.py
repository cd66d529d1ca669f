"""`parlour compact`, and the upgrade's part in erasure."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import NEEDS_MENDING, main
from bot.storage.files import find_damage, prepare

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format1" / "parlour.sqlite"


@pytest.fixture
def path(tmp_path, monkeypatch):
    """An upgraded database whose unused space holds a deleted name."""
    path = Path(shutil.copy(FIXTURE, tmp_path / "parlour.db"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARLOUR_DATABASE", str(path))
    prepare(path)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            f"""PRAGMA secure_delete = OFF; INSERT INTO facts VALUES ('gone', '{"Zebedee" * 9000}');
                DELETE FROM facts WHERE name = 'gone'"""
        )
    return path


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        pragmas = ("user_version", "application_id", "journal_mode")
        return [
            *connection.iterdump(),
            *(connection.execute(f"PRAGMA {name}").fetchone() for name in pragmas),
        ]


def test_it_removes_what_was_deleted_and_keeps_all_else(path):
    before, size = contents(path), path.stat().st_size
    assert b"Zebedee" in path.read_bytes()
    Path("parlour.db.compacting").write_text("left by a crash")
    assert main(["compact"]) == 0
    assert sorted(each.name for each in path.parent.iterdir()) == ["parlour.db", "parlour.db.before-v2"]
    assert b"Zebedee" not in path.read_bytes()
    assert path.stat().st_size < size
    assert (sorted(map(str, contents(path))), find_damage(path)) == (sorted(map(str, before)), [])


def test_it_refuses_a_database_that_is_open(path, capsys):
    with closing(sqlite3.connect(path)) as idle:
        idle.execute("SELECT * FROM names").fetchall()
        assert main(["compact"]) == 1
    assert "Stop the bot" in capsys.readouterr().err
    assert b"Zebedee" in path.read_bytes()


def test_it_does_not_begin_without_room(path, monkeypatch, capsys):
    nearly_full = shutil.disk_usage(path)._replace(free=100_000)
    monkeypatch.setattr("shutil.disk_usage", lambda path: nearly_full)
    before = path.read_bytes()
    assert main(["compact"]) == 1
    assert "of free space beside it, and there is 0.1 MB" in capsys.readouterr().err
    assert path.read_bytes() == before


def test_it_does_not_create_a_missing_database(path, capsys):
    path.unlink()
    assert main(["compact"]) == NEEDS_MENDING
    assert "no database file" in capsys.readouterr().err
    assert not path.exists()


def test_the_upgrade_drops_the_ratings_of_players_who_were_deleted_before_it(path):
    rated = "SELECT count(*) FROM seats WHERE user_id = -1 AND rating_after"
    for file, expected in ((f"{path}.before-v2", 1), (path, 0)):
        with closing(sqlite3.connect(file)) as connection:
            assert connection.execute(rated).fetchone() == (expected,)
