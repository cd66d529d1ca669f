"""The stand-in, listening, with a folder for databases and the processes that were started on it."""

import os
import shutil
import signal
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from aiohttp import web

from tests.standin.boards import Boards
from tests.standin.clock import CLOCK
from tests.standin.process import PARLOUR, Process
from tests.standin.rest import Rest
from tests.standin.skipping import Skipper
from tests.standin.state import Discord

_SECONDS_TO_START = 120


class Stage:
    """With `skip_time`, the bot's clocks follow `time`. That costs a little CPU, so benchmarks go without."""

    def __init__(self, folder: Path, *, skip_time: bool = False) -> None:
        self.database = folder / "parlour.db"
        self.discord = Discord()
        self.rest = Rest(self.discord)
        self.boards = Boards()
        self.discord.watchers.append(self.boards.watch)
        self.port = 0
        self.processes: list[Process] = []
        self.time = Skipper(folder / "clock", self.processes) if skip_time else None

    @property
    def bot(self) -> Process:
        """The newest process that still runs."""
        return next(process for process in reversed(self.processes) if process.is_running)

    def launch(self, command: Sequence[str] = (PARLOUR,), **options: Any) -> Process:
        """`options` are as for Process."""
        clock_file = self.time.file if self.time else None
        self.processes.append(Process(self.port, self.database, command, clock_file=clock_file, **options))
        return self.processes[-1]

    async def start(self, **options: Any) -> Process:
        bot = self.launch(**options)
        if self.time:
            # discord.py waits five seconds between shards.
            await self.time.until(lambda: "Ready" in bot.log or not bot.is_running, _SECONDS_TO_START)
        return await bot.ready()

    async def back_up(self) -> Path:
        """Run `parlour backup`, and return its file."""
        file = self.database.with_name(f"backup-{len(self.processes)}.db")
        process = self.launch([PARLOUR, "backup", str(file)])
        assert await process.exit_code() == 0, process.log
        return file

    def restore(self, backup: Path) -> None:
        """Put a backup in place of the database. The bot must not be running."""
        for suffix in ("-wal", "-shm"):
            Path(f"{self.database}{suffix}").unlink(missing_ok=True)
        shutil.copyfile(backup, self.database)

    def end_faults(self) -> None:
        while self.rest.faults:
            self.rest.faults.pop().end()
        self.discord.gateway.close_silenced()


@asynccontextmanager
async def open_stage(*, skip_time: bool = False, limited: bool = True) -> AsyncIterator[Stage]:
    """No process outlives it. Unless it is `limited`, it takes any number of calls."""
    with tempfile.TemporaryDirectory(prefix="parlour-") as folder:
        stage = Stage(Path(folder), skip_time=skip_time)
        stage.rest.limits.enforced = limited
        application = web.Application(client_max_size=25 * 2**20)
        application.add_routes([*stage.rest.routes(), web.get("/gateway", stage.discord.gateway.serve)])
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
            stage.port = runner.addresses[0][1]
            stage.discord.gateway.url = f"ws://127.0.0.1:{stage.port}/gateway"
            yield stage
        finally:
            for process in stage.processes:
                if process.is_running:
                    for worker in process.workers():
                        with suppress(ProcessLookupError):
                            os.kill(worker, signal.SIGKILL)
                    process.kill()
            stage.end_faults()
            await runner.cleanup()
            CLOCK.skipped = 0
