"""Two connections to one file: reads never wait for a write, and writes take turns."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.storage.errors import StorageUnavailableError
from bot.storage.files import prepare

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
    if_no_row: Exception | None = None


class Connection:
    """Each call but `write` is one trip to the connection's thread. Raises StorageUnavailableError."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.raw = connection
        self._unsent: list[_Statement] = []
        self._locked_out = False

    @classmethod
    async def open(cls, path: Path, pragmas: str) -> "Connection":
        connection = aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
        # A connection that nobody closed must not keep a finished program alive.
        connection._thread.daemon = True
        await connection
        connection.row_factory = Row
        # Otherwise one damaged text would fail every query that comes across it.
        connection.text_factory = lambda stored: stored.decode(errors="replace")
        await connection.executescript(f"PRAGMA cache_size = -{_CACHE_KIB}; {pragmas}")
        return cls(connection)

    async def run(self, statement: str, values: Values = ()) -> list[Row]:
        return await self._send(self._run_all, _Statement(statement, values))

    async def write(self, statement: str, values: Values = (), if_no_row: Exception | None = None) -> None:
        """In a transaction, for a statement whose rows are not wanted.

        A trip costs more than most statements, and every other change waits for it. So this goes along
        with the next `run` or the commit, and that is where its errors and `if_no_row` are raised.
        """
        self._unsent.append(_Statement(statement, values, if_no_row))

    async def commit(self) -> None:
        """If it fails, the transaction is undone before anything else runs."""
        await self._send(self._run_or_undo, _Statement("COMMIT"))

    async def roll_back(self) -> None:
        self._unsent = []
        # Queued behind any statement still running, so it undoes a cancelled task's too.
        await self.raw.rollback()

    async def first(self, statement: str, values: Values = ()) -> Row | None:
        return next(iter(await self.run(statement, values)), None)

    async def insert(self, into: str, rows: Iterable[Sequence[Any]], then: str = "") -> list[Row]:
        """One statement for several rows: `into`, their values, and `then`."""
        rows = list(rows)
        marks = ", ".join(f"({', '.join('?' * len(row))})" for row in rows)
        return await self.run(f"{into} VALUES {marks} {then}", [value for row in rows for value in row])

    async def _send(self, work: Callable[[list[_Statement]], list[Row]], last: _Statement) -> list[Row]:
        statements, self._unsent = [*self._unsent, last], []
        # aiosqlite has no public way to run several statements with values in one trip.
        rows: list[Row] = await self.raw._execute(work, statements)  # type: ignore[no-untyped-call]
        return rows

    # These run on the connection's thread.

    def _run_or_undo(self, statements: list[_Statement]) -> list[Row]:
        try:
            return self._run_all(statements)
        except BaseException:
            self.raw._conn.rollback()
            raise

    def _run_all(self, statements: list[_Statement]) -> list[Row]:
        """Returns the rows of the last."""
        try:
            for text, values, if_no_row in statements:
                rows = self.raw._conn.execute(text, values).fetchall()
                if if_no_row and not rows:
                    raise if_no_row
        except sqlite3.OperationalError as error:
            fault = error.sqlite_errorcode & 0xFF
            self._note_lock(fault == sqlite3.SQLITE_BUSY)
            if fault in _PASSING_FAULTS:
                raise StorageUnavailableError(str(error)) from error
            raise
        self._note_lock(False)
        return rows

    def _note_lock(self, is_held: bool) -> None:
        """Only the first waits for a held lock. The last of a queue would wait once for everyone ahead."""
        if is_held != self._locked_out:
            self._locked_out = is_held
            self.raw._conn.execute(f"PRAGMA busy_timeout = {0 if is_held else 1000 * _BUSY_SECONDS:.0f}")


class Database:
    reader: Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = asyncio.Lock()
        self._open: list[Connection] = []

    async def open(self) -> None:
        """Raises DatabaseFileError."""
        await asyncio.to_thread(prepare, self.path)
        self._writer = await Connection.open(
            self.path, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        self._open.append(self._writer)
        await self.open_for_reading()

    async def open_for_reading(self) -> None:
        self.reader = await Connection.open(self.path, "PRAGMA query_only = ON")
        self._open.append(self.reader)

    async def close(self) -> None:
        async with self._turn:
            while self._open:
                await self._open.pop().raw.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """All or nothing, and on disk when it ends. Wait for nothing but the database inside."""
        async with self._turn:
            try:
                await self._writer.write("BEGIN IMMEDIATE")
                yield self._writer
            except BaseException:
                await self._writer.roll_back()
                raise
        # This is queued before any other task runs. The next change can then queue behind it, and the
        # writer's thread goes from one to the next without waiting for the event loop.
        await self._writer.commit()

    async def size(self) -> int:
        """In bytes."""
        rows = await self.reader.run("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(rows[0][0])

    async def scrub(self, *, rebuild: bool) -> bool:
        """Empty the write-ahead log, which holds old copies of pages. False if a reader was in the way.

        Deleting zeroes a row, but not what an earlier page split left of it. Only a `rebuild` does,
        and writes wait for that.
        """
        async with self._turn:
            if rebuild:
                await self._writer.run("VACUUM")
            (busy, *_), *_ = await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")
            return not busy


def to_millis(moment: datetime) -> int:
    # Rounded down, so that nothing is ever taken for due before it is.
    return (moment - _EPOCH) // timedelta(milliseconds=1)


def from_millis(millis: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=millis)
