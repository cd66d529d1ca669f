"""The stand-in, listening, with a folder for databases and the processes that were started on it."""

import os
import signal
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from aiohttp import web

from tests.standin.boards import Boards
from tests.standin.process import PARLOUR, Process
from tests.standin.rest import Rest
from tests.standin.state import Discord


class Stage:
    def __init__(self, folder: Path) -> None:
        self.database = folder / "parlour.db"
        self.discord = Discord()
        self.rest = Rest(self.discord)
        self.boards = Boards()
        self.discord.watchers.append(self.boards.watch)
        self.port = 0
        self.processes: list[Process] = []

    @property
    def bot(self) -> Process:
        """The newest process that still runs."""
        return next(process for process in reversed(self.processes) if process.is_running)

    def launch(self, command: Sequence[str] = (PARLOUR,), **options: Any) -> Process:
        """`options` are as for Process."""
        self.processes.append(Process(self.port, self.database, command, **options))
        return self.processes[-1]

    async def start(self, **options: Any) -> Process:
        return await self.launch(**options).ready()

    def end_faults(self) -> None:
        while self.rest.faults:
            self.rest.faults.pop().end()


@asynccontextmanager
async def open_stage() -> AsyncIterator[Stage]:
    """No process outlives it."""
    with tempfile.TemporaryDirectory(prefix="parlour-") as folder:
        stage = Stage(Path(folder))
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
