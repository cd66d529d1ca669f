"""Restoring a backup, by the command or by hand, never brings an erased member back."""

import asyncio
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import timedelta
from pathlib import Path

import pytest

from bot.cli import NEEDS_MENDING, main
from bot.config import FixedSettings
from bot.hosting.maintenance import lock
from bot.people.erasure_record import file_of
from bot.people.model import Actor
from bot.services import Services
from bot.storage.files import back_up, prepare
from tests.bot.helpers import BOB, jobs_of, play, start

FIXTURES = Path(__file__).parents[2] / "fixtures"
ZED = Actor(123456789012345678, "Zebedee", 9)


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARLOUR_DATABASE", str(tmp_path / "parlour.db"))
    return tmp_path / "parlour.db"


@pytest.fixture
def running(database, clock):
    @asynccontextmanager
    async def running():
        services = Services(FixedSettings(database=database, heartbeat_seconds=0), lambda: clock.now)
        try:
            await services.start()
            yield services
        finally:
            await services.close()

    return running


def by_command(backup):
    assert main(["restore", str(backup)]) == 0


def by_hand(backup):
    for file in Path().glob("parlour.db*"):
        file.unlink()
    shutil.copy(backup, "parlour.db")


def backup(name="copy.db"):
    back_up(Path("parlour.db"), Path(name))
    return Path(name)


async def is_stored(services, member):
    return any((await services.privacy.export(member.id)).values())


def run(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("restore", [by_command, by_hand])
async def test_a_later_erasure_is_applied_again_and_only_once(running, restore):
    async with running() as services:
        match = await play(services, await start(services, ZED), "a1-a2", "a4-a3")
        copy = backup()
        await services.privacy.erase(ZED)
    restore(copy)
    async with running() as services:
        assert not await is_stored(services, ZED)
        assert await is_stored(services, BOB)
        assert (await services.matches.get(match.id)).result
        await start(services, ZED)
    async with running() as services:
        assert await is_stored(services, ZED)


@pytest.mark.parametrize("release", ["format1", "format16"])
@pytest.mark.parametrize("restore", [by_command, by_hand])
async def test_so_it_is_for_a_backup_of_an_older_format(running, database, release, restore):
    old = FIXTURES / release / "parlour.sqlite"
    shutil.copy(old, database)
    member, other = (
        Actor(each, "Name", 9) for (each,) in run(database, "SELECT DISTINCT user_id FROM names LIMIT 2")
    )
    async with running() as services:
        await services.privacy.erase(member)
    restore(old)
    async with running() as services:
        assert not await is_stored(services, member)
        assert await is_stored(services, other)


async def test_a_member_who_came_back_keeps_what_came_after_until_they_erase_that_too(running, clock):
    async with running() as services:
        await start(services, ZED)
        await services.privacy.erase(ZED)
        await start(services, ZED)
        copy = backup()
    by_command(copy)
    clock.now -= timedelta(days=1)
    async with running() as services:
        assert await is_stored(services, ZED)
        await services.privacy.erase(ZED)
    by_command(copy)
    async with running() as services:
        assert not await is_stored(services, ZED)


async def test_an_erasure_that_found_nothing_reaches_a_backup_but_spares_later_play(running):
    async with running() as services:
        empty = backup("empty.db")
        await start(services, ZED)
        copy = backup()
    by_hand(empty)
    async with running() as services:
        await services.privacy.erase(ZED)
        await start(services, ZED)
    async with running() as services:
        assert await is_stored(services, ZED)
    by_hand(copy)
    async with running() as services:
        assert not await is_stored(services, ZED)


@pytest.mark.parametrize("mended_by", ["the next start", "the command"])
async def test_the_record_names_nobody_and_is_rewritten_if_it_is_lost(running, database, clock, mended_by):
    async with running() as services:
        await start(services, ZED)
        copy = backup()
        await services.privacy.erase(ZED)
    record = file_of(database).read_bytes()
    assert not [trace for trace in (b"Zebedee", b"%d" % ZED.id, b"%x" % ZED.id) if trace in record]
    file_of(database).write_bytes(b"\xff damaged")
    if mended_by == "the next start":
        async with running() as services:
            await services.privacy.resume(*await jobs_of(services, "erasure", clock.now))
    else:
        by_command(copy)
    assert file_of(database).read_bytes() == record


async def test_a_large_file_is_compacted_once_at_the_next_start(running, database, clock, monkeypatch):
    def leave_a_fragment():
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript(
                f"""PRAGMA secure_delete = OFF; INSERT INTO facts VALUES ('gone', '{"fragment" * 9000}');
                    DELETE FROM facts WHERE name = 'gone'"""
            )

    monkeypatch.setattr("bot.people.scrubbing.LARGEST_TO_REBUILD", 0)
    async with running() as services:
        await start(services, ZED)
        await services.privacy.erase(ZED)
        await services.privacy.scrubber.scrub(*await jobs_of(services, "scrub", clock.now))
    leave_a_fragment()
    with monkeypatch.context() as full:
        nearly_full = shutil.disk_usage(database)._replace(free=1000)
        full.setattr("shutil.disk_usage", lambda path: nearly_full)
        await asyncio.to_thread(prepare, database)
    assert b"fragment" in database.read_bytes()
    for is_left in (False, True):
        await asyncio.to_thread(prepare, database)
        assert (b"fragment" in database.read_bytes()) == is_left
        leave_a_fragment()


def cut_short(path):
    prepare(path)
    path.write_bytes(path.read_bytes()[:-8192])


def overwritten(path):
    prepare(path)
    path.write_bytes(path.read_bytes()[:-8192] + b"\xff" * 8192)


def from_the_future(path):
    prepare(path)
    run(path, "PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "no file"),
        (Path.touch, "not a Parlour database"),
        (lambda path: path.write_text("Dear diary, " * 100), "not a database"),
        (lambda path: run(path, "CREATE TABLE recipes (name)"), "not a Parlour database"),
        (lambda path: path.symlink_to("parlour.db"), "Name a backup"),
        (cut_short, "damaged"),
        (overwritten, "damaged"),
        (from_the_future, "newer release"),
    ],
)
def test_a_bad_copy_is_refused_and_nothing_changes(database, make, reason, capsys):
    prepare(database)
    before = database.read_bytes()
    make(Path("bad.db"))
    assert main(["restore", "bad.db"]) == NEEDS_MENDING
    assert reason in capsys.readouterr().err
    assert database.read_bytes() == before
    assert {each.name for each in Path().iterdir()} <= {"bad.db", "parlour.db", "parlour.db.lock"}


def test_a_database_that_is_in_use_is_not_replaced(database, capsys):
    prepare(database)
    copy, held = backup(), lock(database)
    assert main(["restore", str(copy)]) == 1
    assert "Another Parlour is running" in capsys.readouterr().err
    held.release()
    with closing(sqlite3.connect(database)) as other:
        other.execute("SELECT * FROM names").fetchall()
        assert main(["restore", str(copy)]) == 1
    assert "Another program has" in capsys.readouterr().err


def test_the_replaced_database_is_kept_with_its_log_and_that_log_stays_out_of_the_copy(database):
    live = Path("live.db")
    prepare(live)
    back_up(live, Path("copy.db"))
    with closing(sqlite3.connect(live, isolation_level=None)) as connection:
        connection.execute("INSERT INTO facts VALUES ('late', 'yes')")
        # As a kill leaves them.
        for ending in ("", "-wal"):
            shutil.copy(f"live.db{ending}", f"parlour.db{ending}")
    before = Path("copy.db").read_bytes()
    by_command("copy.db")
    assert run(database, "SELECT name FROM facts") == [("restored",)]
    assert Path("copy.db").read_bytes() == before
    (kept,) = Path().glob("parlour.db.before-restore-*")
    by_command(kept)
    assert ("late",) in run(database, "SELECT name FROM facts")


@pytest.mark.parametrize("old", [None, "ruined " * 100])
async def test_a_missing_or_ruined_database_can_be_restored(running, database, old):
    if old:
        database.write_text(old)
    by_command(FIXTURES / "format16" / "parlour.sqlite")
    async with running() as services:
        assert services.restores.latest
