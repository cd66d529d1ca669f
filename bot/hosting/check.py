"""`parlour check`: whether the settings, the database and every stored match are sound."""

import asyncio
import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path

from bot.config import Settings, SettingsError
from bot.matches import matches_sql
from bot.matches.games import replay
from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match
from bot.people.model import DELETED
from bot.records.ratings import ratings_sql
from bot.referee import rerating_sql
from bot.storage.connection import Connection
from bot.storage.copies import copy_database, partial_file
from bot.storage.database import Database
from bot.storage.errors import CorruptMatchError
from bot.storage.files import find_damage, read_migrations, read_version, unwritable

_MOST_LISTED = 50

_REPORT_EVERY = 1000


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


async def audit(db: Connection, report: Callable[[int, int], None]) -> list[str]:
    """Return a sentence for each faulty match. `report` is told how many are done, and of how many."""
    ids, problems = await matches_sql.all_ids(db), []
    for done, match_id in enumerate(ids):
        if done and done % _REPORT_EVERY == 0:
            report(done, len(ids))
        try:
            if (match := await matches_sql.get(db, match_id)) and (
                problem := await _contradiction(db, match)
            ):
                problems.append(f"Match {match_id}: {problem}.")
        except CorruptMatchError as error:
            problems.append(f"Match {match_id}: {error}")
    report(len(ids), len(ids))
    return problems


async def _contradiction(db: Connection, match: Match) -> str | None:
    game, result = replay(match.form, match.moves, match.terms.start), match.result
    is_corrected = result is not None and result.code == EndingCode.CORRECTED
    if game.outcome and not is_corrected and (result is None or result.winner is not game.outcome.winner):
        return "its result is not the one on the board"
    if result is None and game.seat != match.seat:
        return "it waits on the wrong player"
    is_missing = not all(player.rating or player.id == DELETED for player in match.players)
    if match.is_due_rating and is_missing and not await _may_lack_ratings(db, match.id):
        return "it is rated, but a rating change is missing"
    return None


async def _may_lack_ratings(db: Connection, match_id: int) -> bool:
    return await ratings_sql.is_past_pair_limit(db, match_id) or await rerating_sql.may_lack_ratings(
        db, match_id
    )
