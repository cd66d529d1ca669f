"""What the bot and the demo share as processes: their log, their threads and their way of stopping."""

import asyncio
import logging
import signal
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import discord

# For drawing and replaying. More would only take turns at the interpreter, and each keeps memory.
_THREADS = 2


class _Redacting(logging.Formatter):
    def __init__(self, secret: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._secret, "[token]") if self._secret else line


def start_log(level: str, secret: str | None = None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secret))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # Their debug lines hold whole payloads and rows, with interaction tokens and members' data.
    for library in ("discord", "aiosqlite", "PIL"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def run_until_stopped(work: Callable[[asyncio.Event], Coroutine[None, None, None]]) -> None:
    """Ctrl-C and SIGTERM set the event that `work` is given."""

    async def main() -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        loop.set_default_executor(ThreadPoolExecutor(_THREADS))
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels the work instead.
                loop.add_signal_handler(number, stop.set)
        await work(stop)

    asyncio.run(main())
