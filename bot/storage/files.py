"""The database as a file: recognising, migrating, copying, checking and compacting it. All of this blocks."""

import logging
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.storage.copies import beside, copy_database, partial_file, remove_unfinished
from bot.storage.errors import DatabaseFileError, StorageUnavailableError
from bot.storage.migrate import APPLICATION_ID, migrate

log = logging.getLogger(__name__)

# On macOS only `fullfsync` makes the drive itself store a write. `secure_delete` zeroes what is deleted.
SAFE_WRITING = """PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
                  PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"""
# This fails if any other program has the file open, and keeps them all out until the connection is closed.
KEEP_OTHERS_OUT = "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"
# The fact that is stored from an erasure until the file has been rebuilt.
COMPACTION_OWED = "compaction owed"
# The bytes that a backup leaves free on the database's disk.
ROOM_FOR_PLAY = 50_000_000
# RETURNING came with this version.
_OLDEST_SQLITE = (3, 35)
_CHOOSE_ANOTHER = "or set PARLOUR_DATABASE to another file"


def read_migrations() -> list[str]:
    """Return the scripts in order. A database's format is the number of them that it has been through."""
    scripts = sorted((files("bot.storage") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def prepare(path: Path, migrations: Sequence[str] | None = None) -> None:
    """Create the database or upgrade it, and compact it if that is owed. Raises DatabaseFileError."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise DatabaseFileError(
            f"Parlour needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Upgrade the system's SQLite, or use a Python that was built with a newer one."
        )
    migrations = read_migrations() if migrations is None else migrations
    try:
        remove_unfinished(path.parent, path)
        version = read_version(path, len(migrations)) if path.exists() else 0
        if 0 < version < len(migrations):
            copy = beside(path, f".before-v{version + 1}")
            log.info("The database needs an upgrade. Copying it to %s first.", copy)
            _copy(path, copy)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            # What a migration deletes or moves must leave no copy behind either.
            connection.execute("PRAGMA secure_delete = ON")
            migrate(connection, version, migrations)
            is_owed = connection.execute("SELECT 1 FROM facts WHERE name = ?", (COMPACTION_OWED,)).fetchone()
    except (OSError, sqlite3.Error) as error:
        raise unwritable(path, error) from error
    if is_owed:
        log.info("Compacting the database, to remove the last fragments of erased data.")
        try:
            compact(path)
        except StorageUnavailableError as error:
            log.warning("The database can't be compacted until the next start: %s.", error)


def error_code(error: BaseException | None) -> int:
    """Return SQLite's primary result code, or 0 for an error that is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def unwritable(path: Path, error: Exception) -> DatabaseFileError:
    cause = getattr(error, "strerror", None) or error
    return DatabaseFileError(
        f"The database {path} can't be written ({cause}). Make it and its folder writable, {_CHOOSE_ANOTHER}."
    )


def read_version(path: Path, newest: int | None = None) -> int:
    """Return the format of an existing file, without changing it. Raises DatabaseFileError."""
    newest = len(read_migrations()) if newest is None else newest
    if not path.is_file():
        raise DatabaseFileError(f"There is no database file at {path}. Set PARLOUR_DATABASE to one.")
    try:
        with closing(sqlite3.connect(path)) as connection:
            (owner,) = connection.execute("PRAGMA application_id").fetchone()
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
            (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.OperationalError as error:
        raise unwritable(path, error) from error
    except sqlite3.DatabaseError as error:
        raise DatabaseFileError(
            f"{path} is not a database, or is damaged. Restore a backup, {_CHOOSE_ANOTHER}."
        ) from error
    # SQLite takes a file of a single byte for an empty database.
    if owner != APPLICATION_ID and (tables or version or path.stat().st_size == 1):
        raise DatabaseFileError(f"{path} is not a Parlour database. Move it away, {_CHOOSE_ANOTHER}.")
    if version > newest:
        raise DatabaseFileError(
            f"The database {path} is from a newer release of Parlour (format {version}; this one reads up to "
            f"{newest}). Upgrade Parlour, {_CHOOSE_ANOTHER}."
        )
    return version


def back_up(path: Path, target: Path) -> None:
    """Make a consistent copy, even while the bot writes. Raises DatabaseFileError."""
    read_version(path)
    try:
        if target.exists():
            raise DatabaseFileError(
                f"{target} exists already. Name a new file, so that nothing is overwritten."
            )
        remove_unfinished(target.parent, path)
        if target.parent.stat().st_dev == path.stat().st_dev:
            _check_room(path, path.stat().st_size + ROOM_FOR_PLAY)
        _copy(path, target)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise DatabaseFileError(f"{target} can't be written ({cause}). Choose another place.") from error


def find_damage(path: Path, *, quick: bool = False) -> list[str]:
    """Return what SQLite's own checks find wrong. A quick check reads each page, but compares no tables."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            check = "quick_check" if quick else "integrity_check"
            faults = [row[0] for row in connection.execute(f"PRAGMA {check}") if row[0] != "ok"]
            orphans = set() if quick else {row[0] for row in connection.execute("PRAGMA foreign_key_check")}
    except sqlite3.DatabaseError as error:
        return [str(error)]
    return faults + [f"rows of {table} belong to nothing" for table in sorted(orphans)]


def compact(path: Path) -> None:
    """Write the file afresh, so that nothing is left of deleted rows. A failure loses nothing.

    Raises StorageUnavailableError if the file is in use or the disk lacks the room.
    """
    try:
        with closing(sqlite3.connect(path, isolation_level=None, timeout=0)) as connection:
            connection.executescript(f"{KEEP_OTHERS_OUT}; {SAFE_WRITING}")
            remove_unfinished(path.parent, path)
            # It takes room for the rebuilt copy, and for the log that it comes back through.
            _check_room(path, 2 * path.stat().st_size)
            # A plain VACUUM would put its copy in the system's temporary folder.
            with partial_file(path) as copy:
                connection.execute("VACUUM INTO ?", (str(copy.absolute()),))
                # Copying it back in one transaction keeps the file's owner, and any links to it.
                with closing(sqlite3.connect(copy)) as rebuilt:
                    rebuilt.backup(connection)
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            connection.execute("DELETE FROM facts WHERE name = ?", (COMPACTION_OWED,))
    except (OSError, sqlite3.Error) as error:
        if error_code(error) == sqlite3.SQLITE_BUSY:
            raise StorageUnavailableError(
                "it is in use. Stop the bot, and close any other program"
            ) from error
        raise StorageUnavailableError(getattr(error, "strerror", None) or str(error)) from error


def _check_room(path: Path, needed: int) -> None:
    if (free := shutil.disk_usage(path).free) < needed:
        raise OSError(
            f"that needs {needed / 1e6:,.1f} MB of free space beside it, and there is {free / 1e6:,.1f} MB"
        )


def _copy(path: Path, target: Path) -> None:
    with partial_file(target) as partial:
        copy_database(path, partial)
        partial.replace(target)
