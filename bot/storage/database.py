"""Two connections to one file, so that reads never wait for a write, and writes take turns."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.storage.connection import Connection
from bot.storage.files import SAFE_WRITING, prepare

# How long writes may be held up while emptying the log waits for readers.
_READER_WAIT_MILLISECONDS = 100


class Database:
    reader: Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._write_lock = asyncio.Lock()
        self._open: list[Connection] = []

    async def open(self) -> None:
        """Create or upgrade the file, and connect to it. Raises DatabaseFileError."""
        await asyncio.to_thread(prepare, self.path)
        self._writer = await Connection.open(self.path, f"{SAFE_WRITING}; PRAGMA temp_store = MEMORY")
        self._open.append(self._writer)
        await self.open_for_reading()

    async def open_for_reading(self) -> None:
        self.reader = await Connection.open(self.path, "PRAGMA query_only = ON")
        self._open.append(self.reader)

    async def close(self) -> None:
        async with self._write_lock:
            while self._open:
                await self._open.pop().close()

    @asynccontextmanager
    async def transaction(self, *, flush: bool = True) -> AsyncIterator[Connection]:
        """Write all or nothing, and have it on disk at the end. Wait for nothing but the database inside.

        Without `flush`, a power cut can undo it, until the next transaction that has one. That suits the
        record that a job is done, since any job may run twice.
        """
        async with self._write_lock:
            try:
                self._writer.queue(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
                self._writer.queue("BEGIN IMMEDIATE")
                yield self._writer
            except BaseException:
                await self._writer.roll_back()
                raise
        # The commit reaches the writer's thread before any other task runs, so it needs no lock. The next
        # change can line up behind it, and the thread goes from one to the next without a pause.
        await self._writer.commit()

    async def size(self) -> int:
        """Return the size of the file in bytes."""
        statement = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(await self.reader.value(statement))

    async def empty_log(self) -> bool:
        """Empty the write-ahead log, which holds old copies of pages. Return False if it is being read."""
        async with self._write_lock:
            usual_wait = await self._writer.value("PRAGMA busy_timeout")
            self._writer.queue(f"PRAGMA busy_timeout = {_READER_WAIT_MILLISECONDS}")
            try:
                (checkpoint,) = await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._writer.run(f"PRAGMA busy_timeout = {usual_wait}")
            return not checkpoint["busy"]

    async def rebuild(self) -> None:
        """Write the whole file afresh. Writes wait and the copy is kept in memory, so it must be small."""
        async with self._write_lock:
            await self._writer.run("VACUUM")
