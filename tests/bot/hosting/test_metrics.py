"""What the metrics read from the bot's queues and jobs. tests/process/test_monitoring.py has the rest."""

import asyncio
import socket
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from bot.app import create_bot
from bot.config import FixedSettings, SettingsError
from bot.hosting import HostingError
from bot.hosting.health import ask_health
from bot.hosting.metrics import Metrics
from bot.jobs import Job
from bot.storage import jobs
from cogs.delivery.outbox import Lane
from cogs.delivery.pacing import Priority

NOW = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.setattr("discord.utils.utcnow", lambda: NOW)
    return create_bot(FixedSettings(database=tmp_path / "parlour.db", calls_per_second=1))


async def test_only_jobs_that_are_due_are_overdue(bot, monkeypatch):
    monkeypatch.setattr(bot, "is_ready", lambda: True)
    database = bot.services.database
    await database.open()
    try:
        async with database.transaction() as db:
            for subject_id, seconds in enumerate((-90, -5, 60)):
                jobs.add(db, Job("clock", subject_id, NOW + timedelta(seconds=seconds)))
        lines = (await Metrics(bot).report()).decode().splitlines()
    finally:
        await database.close()
    assert 'parlour_overdue_jobs{kind="clock"} 2.0' in lines
    assert 'parlour_oldest_job_seconds{kind="clock"} 90.0' in lines
    assert 'parlour_overdue_jobs{kind="challenge"} 0.0' in lines
    assert 'parlour_oldest_job_seconds{kind="challenge"} 0.0' in lines


async def test_calls_and_work_count_while_they_wait(bot, monkeypatch):
    loop, metrics = asyncio.get_running_loop(), Metrics(bot)
    # With the clock stopped, only the first call ever gets its turn.
    monkeypatch.setattr(loop, "time", lambda: 0)
    monkeypatch.setattr("bot.workers._Worker.run", lambda *arguments: loop.create_future())
    priorities = [Priority.BOARD, Priority.BOARD, Priority.BOARD, Priority.TIDYING]
    waits = [bot.outbox.call(Lane(1, priority, "route"), loop.create_future) for priority in priorities]
    waits += [bot.services.workers.run(print), bot.services.workers.think(lambda seconds: print, 1)]
    tasks = [asyncio.create_task(wait) for wait in waits]
    await asyncio.sleep(0)

    async def depths():
        lines = (await metrics.report()).decode().splitlines()
        return {line.split('"')[1]: float(line.split()[1]) for line in lines if "depth{" in line}

    assert await depths() == {"requests": 0, "workers": 2, "board": 2, "notice": 0, "tidying": 1}
    for task in reversed(tasks):
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    assert set((await depths()).values()) == {0}


async def test_no_label_is_taken_from_a_requests_address_or_an_unknown_scope(bot):
    metrics, discord_id = Metrics(bot), "1456074443980800026"
    for status, headers in ((200, {}), (204, {}), (429, {"X-RateLimit-Scope": discord_id})):
        for path in (f"/channels/{discord_id}/messages", f"/interactions/{discord_id}/secret/callback"):
            response = SimpleNamespace(status=status, headers=headers)
            ended = SimpleNamespace(response=response, url=SimpleNamespace(path=path))
            await bot.outbox.trace.on_request_end[0](None, None, ended)
    report = (await metrics.report()).decode()
    assert 'parlour_rate_limits_total{scope="user"} 2.0' in report
    assert discord_id not in report
    assert "secret" not in report


def test_they_are_off_and_not_even_imported_by_default():
    assert FixedSettings().metrics_port is None
    script = "import sys, bot.cli, bot.hosting.run; sys.exit('prometheus_client' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_asking_for_health_says_when_the_check_is_off():
    with pytest.raises(SettingsError, match="Set PARLOUR_METRICS_PORT"):
        ask_health(FixedSettings())


def test_asking_for_health_says_when_nothing_answers(monkeypatch):
    # macOS lets a connection to a port that is bound but not listening wait.
    monkeypatch.setattr("bot.hosting.health._SECONDS_TO_ANSWER", 1)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(HostingError, match="does not answer on port"):
            ask_health(FixedSettings(metrics_port=not_listening.getsockname()[1]))
