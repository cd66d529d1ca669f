"""`parlour backup`, `compact` and `restore`, and the lock that keeps a database to one process."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.hosting import HostingError
from bot.jobs.backups import KEPT_FOR
from bot.people import erasure_record
from bot.storage import files
from bot.storage.copies import beside, partial_file, put_in_place
from bot.storage.errors import DatabaseFileError, StorageUnavailableError
from bot.storage.migrate import APPLICATION_ID, RESTORED_FACT

_UNCHANGED = "Nothing was changed."


def lock(database: Path) -> BaseFileLock:
    """Lock the database against a second Parlour. The system frees the lock however the process ends."""
    try:
        held = FileLock(f"{database.resolve()}.lock")
        held.acquire(blocking=False)
    except Timeout:
        raise HostingError(
            f"Another Parlour is running on {database}. "
            "Stop it first, or set PARLOUR_DATABASE to another file."
        ) from None
    except OSError as error:
        raise files.unwritable(database, error) from error
    return held


def back_up(database: Path, target: Path) -> None:
    files.back_up(database, target)
    print(f"Copied {database} to {target}.")


def compact(database: Path) -> None:
    files.read_version(database)
    try:
        files.compact(database)
    except StorageUnavailableError as error:
        raise HostingError(f"The database {database} can't be compacted: {error}.") from None
    print(f"Compacted {database}. It now takes {database.stat().st_size / 1e6:,.1f} MB.")


def restore(database: Path, backup: Path) -> None:
    """Check a backup, and copy it into the database's place. Raises DatabaseFileError or HostingError."""
    if not backup.is_file():
        raise DatabaseFileError(f"There is no file at {backup}. {_UNCHANGED}")
    if database.exists() and (not database.is_file() or backup.samefile(database)):
        raise DatabaseFileError(f"{database} can't be replaced by {backup}. Name a backup. {_UNCHANGED}")
    held, file = lock(database), database.resolve()
    try:
        with partial_file(file) as copy:
            # Byte for byte, because SQLite would write beside the backup, whose disk may be read-only.
            shutil.copyfile(backup, copy)
            with suppress(FileNotFoundError):
                shutil.copyfile(beside(backup, "-wal"), beside(copy, "-wal"))
            _check_and_mark(copy, backup)
            kept = _set_aside(database) if file.exists() else None
            # SQLite would apply a log that belongs to the old file to the new one.
            for ending in ("-wal", "-shm", "-journal"):
                beside(file, ending).unlink(missing_ok=True)
            put_in_place(copy, file, owned_like=kept or file.parent)
    except OSError as error:
        raise HostingError(f"{backup} can't be restored: {error}.") from None
    finally:
        held.release()
    print(f"Restored {backup} to {database}. The next start applies members' later erasures to it.")
    if kept:
        print(f"The database that it replaced is kept for {KEPT_FOR.days} days, as {kept}.")


def _check_and_mark(copy: Path, backup: Path) -> None:
    """Refuse a copy that the bot could not run on, and note in a sound one that it has been restored."""
    try:
        with closing(sqlite3.connect(copy)) as connection, connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                problem = "is not a Parlour database"
            elif version > len(files.read_migrations()):
                problem = f"is from a newer release of Parlour (format {version})"
            elif damage := files.find_damage(copy):
                problem = f"is damaged ({' '.join(damage[0].split())[:200]})"
            else:
                connection.execute("INSERT OR REPLACE INTO facts VALUES (?, 'yes')", (RESTORED_FACT,))
                return
    except sqlite3.Error as error:
        problem = f"is not a database, or is damaged ({error})"
    raise DatabaseFileError(f"{backup} {problem}. {_UNCHANGED}")


def _set_aside(database: Path) -> Path:
    """Give the database a second name, under which it can be restored in turn, and return that name."""
    try:
        # Closing the only connection also moves the latest changes from the log into the file.
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.executescript(files.KEEP_OTHERS_OUT)
    except sqlite3.Error as error:
        # Any other error is damage, which is the usual reason for a restore.
        if files.error_code(error) == sqlite3.SQLITE_BUSY:
            raise HostingError(f"Another program has {database} open. Close it. {_UNCHANGED}") from None
    erasure_record.rescue(database)
    names = (beside(database, f".before-restore-{datetime.now(UTC):%Y-%m-%d}-{n}") for n in count(1))
    kept, file = next(name for name in names if not name.exists()), database.resolve()
    with suppress(FileNotFoundError):
        shutil.copy(beside(file, "-wal"), beside(kept, "-wal"))
    try:
        # With a link there is no moment without a database, at which a crash would lead to an empty one.
        kept.hardlink_to(file)
    except OSError:
        shutil.copy(file, kept)
    # Its 30 days start now.
    kept.touch()
    return kept
