"""The metrics and the health check of the real process."""

import asyncio
import re
import socket
import sqlite3
import time
from contextlib import closing

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.config import FixedSettings
from bot.hosting.health import ask_health
from tests.process.helpers import begin
from tests.standin.waiting import PATIENCE_SECONDS, until
from tests.standin.world import RefusalError


@pytest.fixture
def port():
    """A port that only the bot can take: Linux hands out no bound port, but lets a server share this one."""
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


async def page_when(port, path, condition=lambda page: True):
    """The status and text of a page, once its text meets the condition."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    async with aiohttp.ClientSession() as session:
        while True:
            async with session.get(f"http://127.0.0.1:{port}{path}") as response:
                page = await response.text()
            if condition(page):
                return response.status, page
            assert time.monotonic() < deadline, page
            await asyncio.sleep(0.05)


def value(page, name, **labels):
    samples = (each for family in text_string_to_metric_families(page) for each in family.samples)
    return next(each.value for each in samples if (each.name, each.labels) == (name, labels))


async def test_the_metrics_and_the_health_check_follow_a_bad_day(stage, port, capsys):
    settings = FixedSettings(metrics_port=port)
    syncing = stage.rest.hang("PUT .*/commands")
    bot = stage.launch(metrics_port=port, alterations=["quick_retries"])
    await until(lambda: syncing.hits)
    assert await page_when(port, "/health") == (503, "The bot is still starting.\n")
    assert value((await page_when(port, "/metrics"))[1], "parlour_shard_up", shard="0") == 0
    assert not ask_health(settings)
    stage.end_faults()
    await bot.ready()
    assert await page_when(port, "/health", lambda page: "Healthy" in page) == (200, "Healthy.\n")
    assert ask_health(settings)
    assert capsys.readouterr().out == "The bot is still starting.\nHealthy.\n"
    assert f"http://127.0.0.1:{port}/metrics" in bot.log

    # Every first reply is timed, and no other call is.
    table = await begin(stage)
    await table.play()
    _, page = await page_when(
        port,
        "/metrics",
        lambda page: (
            value(page, "parlour_reply_delay_seconds_count") == len(stage.rest.statuses("/callback"))
        ),
    )
    assert value(page, "parlour_reply_delay_seconds_sum") > 0
    assert value(page, "parlour_shard_up", shard="0") == 1
    assert value(page, "parlour_servers") == 1
    assert value(page, "parlour_overdue_jobs", kind="clock") == 0

    # A reply that hangs is still in the queue of requests.
    stage.rest.hang("/callback")
    table.type("nonsense")
    await page_when(port, "/metrics", lambda page: value(page, "parlour_queue_depth", queue="requests") == 1)
    stage.end_faults()
    await page_when(port, "/metrics", lambda page: value(page, "parlour_queue_depth", queue="requests") == 0)

    # The outbox gives up on a rate limit this long, which must be counted all the same.
    stage.rest.inject(f"POST /channels/{table.home.id}/messages", RefusalError(429, retry_after=60), times=1)
    table.type(await table.choose(), table.channel)
    _, page = await page_when(
        port, "/metrics", lambda page: value(page, "parlour_rate_limits_total", scope="user") == 1
    )
    assert value(page, "parlour_discord_responses_total", status="429") == 1
    assert value(page, "parlour_rate_limits_total", scope="global") == 0

    # They name nobody.
    labels = re.findall(r'(\w+)="(.*?)"', page)
    assert {name for name, _ in labels} == {"le", "status", "scope", "queue", "kind", "shard"}
    assert not [text for _, text in labels if re.search(r"\d{4}", text)]

    with closing(sqlite3.connect(stage.database, isolation_level=None, timeout=PATIENCE_SECONDS)) as other:
        other.execute("BEGIN IMMEDIATE")
        stage.discord.command(table.members[0], table.channel, "loa computer", level=1)
        status, _ = await page_when(port, "/health", lambda page: "write to the database failed" in page)
        assert status == 503

    stage.discord.gateway.take_down()
    await until(lambda: "session has been invalidated" in bot.log)
    status, _ = await page_when(port, "/health", lambda page: "Shard 0 is not connected." in page)
    assert status == 503
    await page_when(port, "/metrics", lambda page: value(page, "parlour_shard_up", shard="0") == 0)

    # It is now reconnecting, during which discord.py ignores a cancellation.
    assert await bot.stop() == 0


async def test_a_port_in_use_is_named_before_the_bot_logs_in(stage):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        bot = stage.launch(metrics_port=port)
        assert await bot.exit_code() == 1
    assert bot.log.splitlines() == [
        f"parlour: Port {port} of 127.0.0.1 is in use. Stop what uses it, or change PARLOUR_METRICS_PORT."
    ]
    assert stage.rest.statuses("") == []
