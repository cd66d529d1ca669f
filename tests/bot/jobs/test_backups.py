"""The daily backup, and how long each kind of copy is kept."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from bot.storage.copies import partial_file
from bot.storage.errors import DatabaseFileError, StorageUnavailableError
from bot.storage.files import ROOM_FOR_PLAY, back_up, find_damage, prepare
from tests.bot.helpers import jobs_of, start

DAY = timedelta(days=1)


@pytest.fixture
def next_day(services, clock):
    """Run the job as the scheduler would, and move the clock on to when it asks to come back."""

    async def next_day():
        await services.backups.start()
        clock.now = await services.backups.run(*await jobs_of(services, "backup", clock.now))

    return next_day


def days(folder):
    return sorted(each.name[-5:] for each in folder.glob("parlour.db.backup-*"))


def leave_free(monkeypatch, free):
    usage = shutil.disk_usage(Path())._replace(free=free)
    monkeypatch.setattr("shutil.disk_usage", lambda path: usage)


async def test_one_private_backup_is_made_a_day_and_the_latest_seven_are_kept(services, next_day, tmp_path):
    await start(services)
    for _ in range(9):
        await next_day()
    assert days(tmp_path) == [f"01-0{day}" for day in range(3, 10)]
    latest = tmp_path / "parlour.db.backup-2026-01-09"
    assert (find_damage(latest), latest.stat().st_mode & 0o77) == ([], 0)
    with closing(sqlite3.connect(latest)) as copy:
        assert copy.execute("SELECT count(*) FROM matches").fetchone() == (1,)


async def test_a_restart_does_not_replace_the_days_backup(services, clock, next_day, tmp_path):
    await next_day()
    (backup,) = tmp_path.glob("*.backup-*")
    before = backup.read_bytes()
    clock.now -= timedelta(hours=1)
    await start(services)
    await next_day()
    assert (days(tmp_path), backup.read_bytes()) == (["01-01"], before)


async def test_a_backup_dated_by_a_wrong_clock_goes_first(next_day, tmp_path):
    (tmp_path / "parlour.db.backup-2099-12-31").touch()
    for _ in range(7):
        await next_day()
    assert "12-31" not in days(tmp_path)


async def test_on_a_full_disk_old_backups_make_way_but_never_the_newest(
    services, clock, next_day, monkeypatch, tmp_path
):
    for _ in range(3):
        await next_day()
    needed = 3 * await services.database.size() + ROOM_FOR_PLAY
    leave_free(monkeypatch, needed - 1)
    await next_day()
    assert days(tmp_path) == ["01-02", "01-03", "01-04"]
    leave_free(monkeypatch, ROOM_FOR_PLAY)
    with pytest.raises(StorageUnavailableError, match="MB free"):
        await next_day()
    assert days(tmp_path) == ["01-02", "01-03", "01-04"]
    with pytest.raises(DatabaseFileError, match="free space"):
        back_up(tmp_path / "parlour.db", tmp_path / "copy.db")

    clock.now += 29 * DAY
    with pytest.raises(StorageUnavailableError):
        await next_day()
    assert days(tmp_path) == []


@pytest.mark.logs_errors
async def test_a_damaged_database_does_not_push_out_sound_backups(services, next_day, tmp_path, caplog):
    await next_day()
    await services.database.empty_log()
    with (tmp_path / "parlour.db").open("r+b") as file:
        with closing(sqlite3.connect(file.name)) as connection:
            (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'names'").fetchone()
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    await next_day()
    assert days(tmp_path) == ["01-01"]
    assert "damaged" in caplog.text


async def test_copies_from_before_an_upgrade_or_a_restore_go_after_30_days(clock, next_day, tmp_path):
    began = clock.now
    old, new, own = (
        tmp_path / f"parlour.db.{ending}" for ending in ("before-v2", "before-restore-2026-01-01-1", "mine")
    )
    for file in (old, new, own):
        file.touch()
    for file in (old, own):
        os.utime(file, ((began - 31 * DAY).timestamp(),) * 2)
    await next_day()
    assert (old.exists(), new.exists()) == (False, True)
    clock.now = began + 30 * DAY - timedelta(hours=1)
    await next_day()
    assert (clock.now, new.exists()) == (began + 30 * DAY, True)
    await next_day()
    assert (new.exists(), own.exists()) == (False, True)


def test_a_start_deletes_unfinished_copies_but_not_one_under_way_or_another_programs(tmp_path):
    database = tmp_path / "parlour.db"
    prepare(database)
    for name in ("parlour.db.before-v2.7.partial", "parlour.db.before-v2.7.partial-journal"):
        (tmp_path / name).write_text("names")
    for name in ("killed.db.8.partial", "killed.db.8.partial.lock", "film.9.partial"):
        (tmp_path / name).touch()
    shutil.copy(database, tmp_path / "from-the-last-release.db.10.partial")
    with partial_file(tmp_path / "copy.db") as under_way:
        prepare(database)
        assert under_way.exists()
    assert sorted(each.name for each in tmp_path.iterdir()) == ["film.9.partial", "parlour.db"]
