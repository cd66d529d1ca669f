"""Running the bot on Discord."""

import asyncio
import errno
import logging
import sqlite3
import ssl
from collections.abc import Coroutine
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from pathlib import Path

import discord

from bot.app import Parlour
from bot.config import Settings, SettingsError
from bot.hosting import HostingError
from bot.hosting.logins import Crashes, wait_for_logins
from bot.hosting.maintenance import lock
from bot.hosting.process import run_until_stopped, start_log
from bot.storage.errors import DatabaseFileError, StorageUnavailableError
from bot.storage.files import error_code, prepare
from cogs.framework.failures import DISCORD_FAILURES

log = logging.getLogger(__name__)

_TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset the token on the Bot page of the Developer Portal, "
    "and set the new one."
)
# The gateway's close codes for which starting again is no use. 4004 is a token that was reset meanwhile.
_CLOSE_CODES = {
    4004: _TOKEN_REJECTED,
    4010: "Discord rejected the number of shards (close code 4010). Correct PARLOUR_SHARDS, or unset it.",
    4011: "The bot needs more shards for its servers (close code 4011). Raise PARLOUR_SHARDS, or unset it.",
}
_NO_CERTIFICATES = (
    "Discord's certificate can't be verified ({cause}). Install this system's root certificates: the package "
    "ca-certificates on Linux, or Python's Install Certificates.command on macOS. Check the date too."
)
_PASSING_FAULTS = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}


def run(settings: Settings) -> None:
    """Run the bot until Ctrl-C or SIGTERM. Raises SettingsError, DatabaseFileError or HostingError."""
    token = settings.require_token()
    start_log(settings.log_level, token)
    held = lock(settings.database)
    try:
        # This comes before logging in, because Discord allows only so many logins a day.
        _prepare(settings.database)
        run_until_stopped(partial(_serve, settings, token))
    except discord.LoginFailure:
        raise SettingsError(_TOKEN_REJECTED) from None
    except StorageUnavailableError as error:
        raise HostingError(
            f"The database can't be written just now ({error}). Free some disk, or close what holds it."
        ) from None
    except (*DISCORD_FAILURES, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code in _CLOSE_CODES:
            raise SettingsError(_CLOSE_CODES[error.code]) from None
        if isinstance(error, ssl.SSLCertVerificationError):
            cause = getattr(getattr(error, "certificate_error", error), "verify_message", "no trusted issuer")
            raise SettingsError(_NO_CERTIFICATES.format(cause=cause)) from None
        cause = " ".join(str(error).replace(token, "[token]").split())[:200]
        raise HostingError(
            f"Discord can't be reached ({cause}). Check the network, and start again."
        ) from None
    finally:
        held.release()
    log.info("Stopped.")


class _PatientParlour(Parlour):
    async def setup_hook(self) -> None:
        # This comes before the database is opened, so that the clocks get the wait back as downtime.
        await wait_for_logins(self)
        await super().setup_hook()


async def _serve(settings: Settings, token: str, stop: asyncio.Event) -> None:
    bot, crashes = _PatientParlour(settings), Crashes(settings.database)
    async with _monitoring(bot, settings):
        await _run_until(stop, _start(bot, token, crashes), bot)
    crashes.forget()


async def _start(bot: Parlour, token: str, crashes: Crashes) -> None:
    await crashes.wait_and_count()
    await bot.login(token)
    watching = asyncio.create_task(crashes.forget_once_working(bot))
    try:
        await bot.connect()
    finally:
        watching.cancel()


def _monitoring(bot: Parlour, settings: Settings) -> AbstractAsyncContextManager[None]:
    if settings.metrics_port is None:
        return nullcontext()
    # It is imported here, so that a bot without metrics spends no memory on their libraries.
    from bot.hosting.monitor import monitor

    return monitor(bot, settings.metrics_host, settings.metrics_port)


async def _run_until(stop: asyncio.Event, work: Coroutine[None, None, None], bot: Parlour) -> None:
    running, stopping = asyncio.create_task(work), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
    finally:
        # A start that is still under way is cancelled first, or it would carry on with a closed bot.
        stopping.cancel()
        while not running.done():
            # This is repeated, because discord.py swallows a cancellation while a shard reconnects.
            running.cancel()
            await asyncio.wait([running], timeout=1)
        await asyncio.gather(running, stopping, return_exceptions=True)
        await bot.close()


def _prepare(database: Path) -> None:
    """Create or upgrade the database.

    A held lock or a full disk may pass, so it is raised as an error after which a service manager tries
    again.
    """
    try:
        prepare(database)
    except DatabaseFileError as error:
        cause = error.__cause__
        if error_code(cause) in _PASSING_FAULTS or getattr(cause, "errno", 0) == errno.ENOSPC:
            raise StorageUnavailableError(str(cause)) from error
        raise
