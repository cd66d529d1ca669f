"""`parlour check`: whether the settings, the database and every stored match are sound."""

import asyncio
import sqlite3
import sys
from pathlib import Path

from bot.config import Settings, SettingsError
from bot.hosting.audit import audit
from bot.storage.copies import copy_database, partial_file
from bot.storage.database import Database
from bot.storage.files import find_damage, read_migrations, read_version, unwritable

_MOST_LISTED = 50


def check(settings: Settings) -> bool:
    """Print what is wrong, change nothing, and return whether all is sound. Raises DatabaseFileError."""
    try:
        settings.require_token()
        print("Settings: fine. The token is set, but was not tried.")
    except SettingsError as error:
        print(f"Settings: valid, but the bot can't start yet. {error}")
    path = settings.database
    version = read_version(path)
    problems = find_damage(path)
    print(f"Database: {path}, format {version}: {'damaged' if problems else 'sound'}.")
    if not problems and version == len(read_migrations()):
        problems = asyncio.run(_replay_all(path))
    elif not problems:
        print("The next start will upgrade it, so the matches are checked on an upgraded copy.")
        # The copy holds members' data, so it stays on the database's own disk.
        try:
            with partial_file(path) as copy:
                copy_database(path, copy)
                problems = asyncio.run(_replay_all(copy, upgrade=True))
        except (OSError, sqlite3.Error) as error:
            raise unwritable(path, error) from error
    for problem in problems[:_MOST_LISTED]:
        print(f"- {problem}")
    print(f"Problems found: {len(problems):,}." if problems else "No problems found.")
    return not problems


async def _replay_all(path: Path, *, upgrade: bool = False) -> list[str]:
    database = Database(path)
    await (database.open() if upgrade else database.open_for_reading())
    try:
        return await audit(database.reader, _report)
    finally:
        await database.close()


def _report(done: int, total: int) -> None:
    in_place = sys.stdout.isatty() and done < total
    print(f"Matches replayed: {done:,} of {total:,}", end="\r" if in_place else "\n", flush=True)
