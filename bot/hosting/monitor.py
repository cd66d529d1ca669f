"""The optional web server for `/metrics` and `/health`. It is imported only when it is switched on."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from bot.app import Parlour
from bot.config import port_error
from bot.hosting.metrics import Metrics, shards_up
from bot.storage.errors import StorageUnavailableError

log = logging.getLogger(__name__)

_SECONDS_TO_READ = 5


@asynccontextmanager
async def monitor(bot: Parlour, host: str, port: int) -> AsyncIterator[None]:
    """Serve both pages for a bot that is yet to be started. Raises PortInUseError or SettingsError."""
    metrics = Metrics(bot)

    async def show_metrics(request: web.Request) -> web.Response:
        return web.Response(body=await metrics.report(), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    async def show_health(request: web.Request) -> web.Response:
        problems = await find_problems(bot)
        return web.Response(status=503 if problems else 200, text="\n".join(problems or ["Healthy."]) + "\n")

    application = web.Application()
    application.add_routes([web.get("/metrics", show_metrics), web.get("/health", show_health)])
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await _listen(runner, host, port)
        yield
    finally:
        await runner.cleanup()


async def find_problems(bot: Parlour) -> list[str]:
    """Return a sentence for each thing that keeps the bot from taking moves."""
    if not bot.is_ready():
        return ["The bot is still starting."]
    services = bot.services
    problems = [f"Shard {shard_id} is not connected." for shard_id, up in shards_up(bot).items() if not up]
    if services.transactions.has_failed_lately:
        problems.append("A recent write to the database failed.")
    try:
        await asyncio.wait_for(services.database.size(), _SECONDS_TO_READ)
    except (StorageUnavailableError, TimeoutError):
        problems.append("The database can't be read.")
    return problems


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    site = web.TCPSite(runner, host, port)
    try:
        await site.start()
    except OSError as error:
        raise port_error(error, "PARLOUR_METRICS", host, port) from None
    log.info("Metrics are at %s/metrics, and the health check is at %s/health.", site.name, site.name)
