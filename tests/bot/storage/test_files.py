"""Recognising, migrating and copying the database file."""

import hashlib
import sqlite3
from contextlib import closing

import pytest

from bot.storage.database import Database
from bot.storage.errors import DatabaseFileError
from bot.storage.files import back_up, prepare, read_migrations, read_version

# A released migration is never edited. Each is added here when it is released.
RELEASED = [
    "74ba8270a03eb9a1",
    "f5e9db56d5465fc5",
    "a7b656ec45c62756",
    "2380f635d1dc5d45",
    "4878caf3cda50565",
    "c956526c56357d4d",
    "f5b5893eb054b49c",
    "b7af065b5323e1cd",
    "390251068e5062cd",
    "2f3596ec8366fb66",
    "162c0df55681b6b6",
    "7a6eac7d1635a051",
    "c643b78f9231f883",
    "7889353b1089ad6c",
    "a8cfc18031490b0b",
    "28c0cb163a6f29a6",
    "9f4ea6610ea7602e",
    "bae0f0859db9ec8a",
    "c47a9016cfb59eee",
    "0d14b8d810c785f7",
    "010baf65bdba6589",
    "ef5bad2d3a9bf1e1",
    "d515344b8d8734c1",
    "827d908a55c1ba56",
    "7a90fc78895d7993",
    "a80c27eca0903ed6",
    "5c856c8043bc1203",
    "db28929722672e92",
    "4cffb7bd50f06db2",
    "09a05ac90c6950df",
    "b51f6cf3e5a8ea5f",
]


def run(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "parlour.db"


def test_released_migrations_are_unchanged():
    digests = [hashlib.sha256(script.encode()).hexdigest()[:16] for script in read_migrations()]
    assert digests[: len(RELEASED)] == RELEASED


async def test_commits_are_durable_and_keys_are_enforced(path):
    database = Database(path)
    await database.open()
    async with database.transaction(flush=False) as db:
        assert await db.value("PRAGMA synchronous") == 1
    async with database.transaction() as db:
        pragmas = [
            (await db.first(f"PRAGMA {name}"))[0] for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    await database.close()
    assert pragmas == ["wal", 2, 1]


def test_an_old_sqlite_is_named_as_the_cause(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(DatabaseFileError, match=r"SQLite 3\.35 or later"):
        prepare(path)
    assert not path.exists()


def from_the_future(path):
    prepare(path)
    run(path, "PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (from_the_future, "newer release"),
        (lambda path: path.write_text("Dear diary, " * 100), "not a database"),
        (lambda path: path.write_text("x"), "not a Parlour database"),
        (lambda path: run(path, "CREATE TABLE recipes (name)"), "not a Parlour database"),
    ],
    ids=["newer", "text", "one byte", "another program's"],
)
def test_a_file_that_is_not_ours_to_change_is_refused_and_left_as_it_is(path, make, reason):
    make(path)
    before = path.read_bytes()
    with pytest.raises(DatabaseFileError, match=reason):
        prepare(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_copy_is_made_before_a_migration(path):
    prepare(path)
    run(path, "INSERT INTO facts VALUES ('kept', 'yes')")
    current = len(read_migrations())
    prepare(path, [*read_migrations(), "ALTER TABLE facts ADD COLUMN more"])
    copy = path.with_name(f"parlour.db.before-v{current + 1}")
    assert read_version(copy) == current
    assert run(copy, "SELECT * FROM facts") == [("kept", "yes")]
    assert run(path, "SELECT * FROM facts") == [("kept", "yes", None)]


def test_a_migration_that_fails_changes_nothing(path):
    prepare(path)
    with pytest.raises(DatabaseFileError):
        prepare(path, [*read_migrations(), "DROP TABLE facts; SELECT nonsense"])
    assert read_version(path) == len(read_migrations())
    assert run(path, "SELECT * FROM facts") == []


def test_a_backup_never_overwrites(path):
    prepare(path)
    target = path.with_name("precious")
    target.write_text("precious")
    with pytest.raises(DatabaseFileError, match="exists already"):
        back_up(path, target)
    assert target.read_text() == "precious"
