"""Writing copies of the database so that none is ever left half made. All of this blocks."""

import glob
import logging
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from bot.storage.migrate import APPLICATION_ID

log = logging.getLogger(__name__)

# The second group is the ending of a file that belongs with it, such as SQLite's "-journal".
_PARTIAL = re.compile(r"(.+\.\d+\.partial)([-.].+)?")
_APPLICATION_ID_IN_HEADER = slice(68, 72)


def beside(path: Path, ending: str) -> Path:
    return path.parent / (path.name + ending)


def all_beside(path: Path, pattern: str) -> list[Path]:
    """Return the files whose names are this one's followed by a glob pattern, in order of name."""
    return sorted(path.parent.glob(glob.escape(path.name) + pattern))


@contextmanager
def partial_file(target: Path) -> Iterator[Path]:
    """Provide an empty private file beside `target`, and delete it afterwards unless it has been renamed.

    It is locked meanwhile, which is how `remove_unfinished` tells it from one that a kill left behind.
    """
    partial = beside(target, f".{os.getpid()}.partial")
    # The lock would create a missing folder, which is more likely a slip in typing.
    target.parent.stat()
    try:
        with FileLock(beside(partial, ".lock")):
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            yield partial
    finally:
        _remove(partial)


def copy_database(path: Path, target: Path) -> None:
    """Copy a database as it is at one moment, even while it is being written."""
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def put_in_place(partial: Path, target: Path, owned_like: Path) -> None:
    """Flush a finished file and rename it. If root made it, it goes to the owner of `owned_like`."""
    with partial.open("r+b") as file:
        os.fsync(file.fileno())
    if os.name == "posix" and os.geteuid() == 0:
        owner = owned_like.stat()
        os.chown(partial, owner.st_uid, owner.st_gid)
    partial.replace(target)


def remove_unfinished(folder: Path, database: Path) -> None:
    """Delete the copies that a killed process left in a folder, since they hold members' data."""
    names = {found[1] for each in folder.glob("*.partial*") if (found := _PARTIAL.fullmatch(each.name))}
    for partial in (folder / name for name in names):
        # This includes the lock's Timeout, which means that the copy is still being written.
        with suppress(OSError):
            if _is_ours(partial, database):
                with FileLock(beside(partial, ".lock"), timeout=0):
                    log.info("Deleting %s, which was never finished.", partial)
                _remove(partial)
    with suppress(OSError):
        # Release 1.0.0 used this name.
        beside(database, ".compacting").unlink()


def _is_ours(partial: Path, database: Path) -> bool:
    if partial.name.startswith(f"{database.name}.") or beside(partial, ".lock").exists():
        return True
    with partial.open("rb") as file:
        return int.from_bytes(file.read(100)[_APPLICATION_ID_IN_HEADER]) == APPLICATION_ID


def _remove(partial: Path) -> None:
    for each in all_beside(partial, "*"):
        each.unlink(missing_ok=True)
