"""The record of past erasures, by which they are applied again after a backup is restored.

It is kept twice: in the database, and in a file beside it that a restore leaves alone. An erasure that is in
the file but not in the database came after the backup. The record holds keyed hashes, and no id or name.
"""

import asyncio
import hmac
import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.people.personal_data import MemberTable
from bot.storage.connection import Connection, to_millis
from bot.storage.copies import partial_file, put_in_place
from bot.storage.errors import DatabaseFileError, StorageUnavailableError
from bot.storage.transactions import Transaction, Transactions

_HEADING = "# Keyed hashes of the members who erased their data. Keep this file beside the database.\n"
_LINE = re.compile(r"^([0-9a-f]{64}) ([0-9a-f]{32}) (\d{1,18})$", re.MULTILINE)
_ALL = "SELECT hash, key, at FROM past_erasures"


class Erasure(NamedTuple):
    """A member's latest erasure. It carries its key, since a restored database may have another one."""

    hash: str
    key: str
    # In milliseconds. It rises with each erasure by one member, even if the clock is set back.
    at: int


class ErasureRecord:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._path = transactions.database.path
        self._saving = asyncio.Lock()

    async def new_entry(self, transaction: Transaction, user_id: int) -> Erasure:
        # A key of its own keeps these hashes from being matched with those of refusals and suspensions.
        secret = await transaction.db.value("SELECT key FROM hash_key")
        key = hmac.new(secret, b"erasures", "sha256").hexdigest()[:32]
        hashed = _hash(key, user_id)
        earlier = await transaction.db.value("SELECT at FROM past_erasures WHERE hash = ?", (hashed,))
        return Erasure(hashed, key, max(to_millis(transaction.now), (earlier or 0) + 1))

    async def save(self, *more: Erasure) -> None:
        """Add the database's record, and `more`, to the file. Raises StorageUnavailableError."""
        async with self._saving:
            try:
                await asyncio.to_thread(_add_to_file, self._path, [*await self._stored(), *more])
            except OSError as error:
                raise StorageUnavailableError(f"{file_of(self._path)} can't be written: {error}") from error

    async def save_to_file_first(self, erasure: Erasure) -> None:
        """Record an erasure that found nothing, since a backup may still hold the member's data.

        It changes nothing in the database, which hears of it with the next change.
        """
        await self.save(erasure)
        self._transactions.with_next_change[erasure.hash] = partial(store, erasure=erasure)

    async def missing(self) -> list[Erasure]:
        """Return the erasures that the database has not been through. Raises DatabaseFileError."""
        try:
            in_file = await asyncio.to_thread(_read_file, self._path)
        except OSError as error:
            raise DatabaseFileError(
                f"{file_of(self._path)} can't be read ({error.strerror}). Check its owner."
            ) from error
        done = {each.hash: each.at for each in await self._stored()}
        return [each for each in in_file if each.at > done.get(each.hash, -1)]

    async def find_members(self, erasures: list[Erasure], tables: Iterable[MemberTable]) -> list[int]:
        """Return the ids, among all that are stored, of the members who made these erasures."""
        ids = set()
        for table in tables:
            for column in table.columns:
                rows = await self._transactions.reader.run(f"SELECT DISTINCT {column} FROM {table.name}")
                ids |= {row[0] for row in rows if row[0]}
        keys, hashes = {each.key for each in erasures}, {each.hash for each in erasures}
        return [user_id for user_id in sorted(ids) if any(_hash(key, user_id) in hashes for key in keys)]

    async def _stored(self) -> list[Erasure]:
        return [Erasure(*row) for row in await self._transactions.reader.run(_ALL)]


def store(db: Connection, erasure: Erasure) -> None:
    db.queue(
        "INSERT INTO past_erasures VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET at = max(at, excluded.at)",
        erasure,
    )


def file_of(database: Path) -> Path:
    # It does not start with the database's name, so that `rm parlour.db*` before a restore spares it.
    return database.with_name(f"erasures.{database.name}.txt")


def rescue(database: Path) -> None:
    """Complete the file from a database that is about to be replaced, if that can still be read."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as connection:
        _add_to_file(database, [Erasure(*row) for row in connection.execute(_ALL)])


def _hash(key: str, user_id: int) -> str:
    return hmac.digest(key.encode(), str(user_id).encode(), "sha256").hex()


def _read_file(database: Path) -> list[Erasure]:
    file = file_of(database)
    text = file.read_text("ascii", errors="replace") if file.exists() else ""
    return [Erasure(hashed, key, int(at)) for hashed, key, at in _LINE.findall(text)]


def _add_to_file(database: Path, erasures: list[Erasure]) -> None:
    known = _read_file(database)
    latest = {each.hash: each for each in sorted([*known, *erasures])}
    if set(latest.values()) != set(known):
        with partial_file(file_of(database)) as new:
            new.write_text(_HEADING + "".join("{} {} {}\n".format(*each) for each in latest.values()))
            put_in_place(new, file_of(database), database)
