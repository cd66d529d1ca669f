"""The `parlour` command, up to the point where it would connect."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import NEEDS_MENDING, main
from bot.config import Settings
from bot.storage.files import find_damage, read_migrations

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format1" / "parlour.sqlite"


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("PARLOUR_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARLOUR_DATABASE", str(tmp_path / "parlour.db"))
    monkeypatch.setattr("bot.hosting.run.run_until_stopped", lambda work: pytest.fail("it tried to connect"))
    monkeypatch.setattr("bot.hosting.run.start_log", lambda *arguments: None)
    return tmp_path / "parlour.db"


@pytest.mark.parametrize(
    ("environment", "cause", "fix"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set", "Developer Portal"),
        ({"DISCORD_TOKEN": "Bot secret"}, "DISCORD_TOKEN holds a space", "token alone"),
        ({"PARLOUR_SHARDS": "many"}, "PARLOUR_SHARDS", "Correct it"),
        ({"PARLOUR_METRICS_PORT": "65536"}, "PARLOUR_METRICS_PORT", "from 1 to 65535"),
        ({"PARLOUR_METRICS_HOST": "everywhere"}, "PARLOUR_METRICS_HOST", "an IP address"),
        ({"PARLOUR_WORKERS": "0"}, "PARLOUR_WORKERS", "Correct it"),
        ({"PARLOUR_LOG_LEVEL": "loud"}, "PARLOUR_LOG_LEVEL", "one of DEBUG"),
        ({"PARLOUR_DATABASE": "a-file/parlour.db"}, "can't be written", "PARLOUR_DATABASE"),
        ({"PARLOUR_DATABASE": "a-file"}, "not a database", "PARLOUR_DATABASE"),
        ({"PARLOUR_DATABASE": "."}, "no database file", "PARLOUR_DATABASE"),
        ({"PARLOUR_DATABASE": "~nobody-has-this-name/x"}, "PARLOUR_DATABASE", "Correct it"),
    ],
)
def test_what_stops_it_starting_gets_one_plain_message(environment, cause, fix, monkeypatch, capsys):
    Path("a-file").write_text("text " * 100)
    for name, value in ({"DISCORD_TOKEN": "secret"} | environment).items():
        monkeypatch.setenv(name, value)
    assert main([]) == NEEDS_MENDING
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert fix in line
    assert "secret" not in line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_settings_come_from_a_file_as_notepad_saves_it_and_the_environment_wins(encoding, monkeypatch):
    Path(".env").write_text('DISCORD_TOKEN="abc"\r\nPARLOUR_WORKERS=3\r\nPARLOUR_SHARDS=2\r\n', encoding)
    monkeypatch.setenv("PARLOUR_SHARDS", "4")
    settings = Settings()
    assert (settings.require_token(), settings.workers, settings.shards) == ("abc", 3, 4)


def test_the_default_database_does_not_depend_on_the_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("PARLOUR_DATABASE")
    here = Settings().database
    monkeypatch.chdir(tmp_path.parent)
    assert Settings().database == here
    assert here.is_absolute()


def test_backup_makes_a_sound_copy(database):
    shutil.copy(FIXTURE, database)
    assert main(["backup", "copy.db"]) == 0
    assert find_damage(Path("copy.db")) == []
    with closing(sqlite3.connect("copy.db")) as copy:
        assert copy.execute("SELECT count(*) FROM matches").fetchone() == (13,)


@pytest.mark.parametrize("command", [["backup", "copy.db"], ["check"]])
def test_without_a_database_none_is_made(command, tmp_path, capsys):
    assert main(command) == NEEDS_MENDING
    assert "no database file" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_check_passes_a_sound_database_and_leaves_it_as_it_is(database):
    shutil.copy(FIXTURE, database)
    assert main(["check"]) == 0
    assert database.read_bytes() == FIXTURE.read_bytes()


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("UPDATE matches SET moves = 'a1-a4' WHERE id = 7", "Match 7: Its moves don't replay"),
        (
            "UPDATE matches SET winner = 'black' WHERE id = 1",
            "Match 1: its result is not the one on the board",
        ),
        ("UPDATE matches SET seat = 0 WHERE id = 7", "Match 7: it waits on the wrong player"),
        ("UPDATE matches SET offers = '{' WHERE id = 9", "match 9 can't be read"),
        ("UPDATE seats SET rating_before = NULL WHERE match_id = 1", "a rating change is missing"),
        ("DELETE FROM matches WHERE id = 1", "rows of seats belong to nothing"),
    ],
)
def test_check_names_what_is_wrong(database, damage, finding, capsys):
    shutil.copy(FIXTURE, database)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(damage)
    assert main(["check"]) == 1
    assert finding in capsys.readouterr().out


def test_check_tries_a_coming_upgrade_on_a_copy(database, monkeypatch, capsys):
    shutil.copy(FIXTURE, database)
    longer = [*read_migrations(), "CREATE TABLE more (things)"]
    for module in ("bot.storage.files", "bot.hosting.check"):
        monkeypatch.setattr(f"{module}.read_migrations", lambda: longer)
    assert main(["check"]) == 0
    assert "upgraded copy" in capsys.readouterr().out
    assert database.read_bytes() == FIXTURE.read_bytes()
