"""One connection to the database, and the way that times are stored."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.storage.aiosqlite_adapter import let_program_exit, run_on_thread
from bot.storage.errors import StorageUnavailableError

Row = sqlite3.Row
Values = Sequence[Any] | Mapping[str, Any]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Short, so that a player hears of a held lock within Discord's three seconds.
_BUSY_SECONDS = 1.0
# A quarter of the default. The system caches the file too.
_CACHE_KIB = 500
_PASSING_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}


class _Statement(NamedTuple):
    text: str
    values: Values = ()
    if_no_row: type[Exception] | None = None


class Connection:
    """Each awaited call is one trip to the connection's thread, and can raise StorageUnavailableError."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._queued: list[_Statement] = []
        self._locked_out = False

    @classmethod
    async def open(cls, path: Path, pragmas: str) -> "Connection":
        connection = aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
        let_program_exit(connection)
        await connection
        connection.row_factory = Row
        # Otherwise one damaged text would fail every query that comes across it.
        connection.text_factory = lambda stored: stored.decode(errors="replace")
        await connection.executescript(f"PRAGMA cache_size = -{_CACHE_KIB}; {pragmas}")
        return cls(connection)

    async def close(self) -> None:
        await self._connection.close()

    async def run(self, statement: str, values: Values = ()) -> list[Row]:
        """Run the queued statements and then this one, and return its rows."""
        return await run_on_thread(self._connection, partial(self._run_all, self._take(statement, values)))

    async def first(self, statement: str, values: Values = ()) -> Row | None:
        return next(iter(await self.run(statement, values)), None)

    async def value(self, statement: str, values: Values = ()) -> Any:
        """Return the only column of the first row, or None if there is no row."""
        row = await self.first(statement, values)
        return row[0] if row else None

    async def insert(self, into: str, rows: Iterable[Mapping[str, Any]], then: str = "") -> list[Row]:
        """Insert rows that have the same columns. `into` is like "INSERT INTO seats", and `then` follows."""
        rows = list(rows)
        columns = list(rows[0])
        marks = ", ".join([f"({', '.join('?' * len(columns))})"] * len(rows))
        values = [row[column] for row in rows for column in columns]
        return await self.run(f"{into} ({', '.join(columns)}) VALUES {marks} {then}", values)

    def queue(self, statement: str, values: Values = (), if_no_row: type[Exception] | None = None) -> None:
        """Have a statement run with the transaction's next `run` or its commit, which saves a trip.

        That later call raises this statement's errors, and `if_no_row` if it returns nothing.
        """
        self._queued.append(_Statement(statement, values, if_no_row))

    async def commit(self) -> None:
        """Run the queued statements and commit. A failure is rolled back before anything else runs."""
        await run_on_thread(self._connection, partial(self._run_or_roll_back, self._take("COMMIT")))

    async def roll_back(self) -> None:
        self._queued = []
        # This waits behind any statement that is still running, so it undoes a cancelled task's too.
        await self._connection.rollback()

    def _take(self, last: str, values: Values = ()) -> list[_Statement]:
        statements, self._queued = [*self._queued, _Statement(last, values)], []
        return statements

    # The methods below run on the connection's thread.

    def _run_or_roll_back(self, statements: list[_Statement], connection: sqlite3.Connection) -> None:
        try:
            self._run_all(statements, connection)
        except BaseException:
            connection.rollback()
            raise

    def _run_all(self, statements: list[_Statement], connection: sqlite3.Connection) -> list[Row]:
        try:
            for text, values, if_no_row in statements:
                rows = connection.execute(text, values).fetchall()
                if if_no_row and not rows:
                    raise if_no_row
        except sqlite3.OperationalError as error:
            fault = error.sqlite_errorcode & 0xFF
            self._set_locked_out(connection, fault == sqlite3.SQLITE_BUSY)
            if fault in _PASSING_FAULTS:
                raise StorageUnavailableError(str(error)) from error
            raise
        self._set_locked_out(connection, False)
        return rows

    def _set_locked_out(self, connection: sqlite3.Connection, locked_out: bool) -> None:
        """Stop waiting for a lock after one wait has failed, or each change in a queue would wait in turn."""
        if locked_out != self._locked_out:
            self._locked_out = locked_out
            connection.execute(f"PRAGMA busy_timeout = {0 if locked_out else 1000 * _BUSY_SECONDS:.0f}")


def to_millis(moment: datetime) -> int:
    # Rounded down, so that nothing is ever taken for due before it is.
    return (moment - _EPOCH) // timedelta(milliseconds=1)


def from_millis(millis: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=millis)
