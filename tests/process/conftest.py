import sys

import pytest
import pytest_asyncio

from tests.standin.stage import open_stage

# They read /proc, and limit a running process.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture
async def stage():
    """The stand-in, with no bot started yet."""
    async with open_stage() as stage:
        yield stage
        _print_logs(stage)


@pytest.fixture
async def timed():
    """The stand-in, with no bot started yet, and with `time` to skip the bot's waits."""
    async with open_stage(skip_time=True) as stage:
        yield stage
        _print_logs(stage)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _shared_stage():
    async with open_stage() as stage:
        await stage.start(alterations=["quick_retries"])
        yield stage


@pytest.fixture
def live(_shared_stage):
    """The stand-in with a bot that a module's tests share, because starting one takes seconds."""
    bot = _shared_stage.bot
    earlier = len(bot.log)
    _shared_stage.rest.calls.clear()
    yield _shared_stage
    _shared_stage.end_faults()
    _shared_stage.rest.limits.enforced = True
    print(bot.log[earlier:])
    assert " ERROR " not in bot.log[earlier:]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _shared_timed_stage():
    async with open_stage(skip_time=True) as stage:
        stage.discord.gateway.shard_count = 2
        # With a tenth of the usual room for requests, it takes few moves to show that some are stuck.
        await stage.start(max_in_flight=20, think_seconds=0.01)
        yield stage


@pytest_asyncio.fixture(loop_scope="module")
async def sharded(_shared_timed_stage):
    """Like `timed`, with a bot on two shards that a module's tests share. Don't mix the two in a module."""
    stage, gateway = _shared_timed_stage, _shared_timed_stage.discord.gateway
    bot = stage.bot
    earlier = len(bot.log)
    stage.rest.calls.clear()
    yield stage
    print(bot.log[earlier:])
    stage.end_faults()
    stage.rest.limits.enforced = True
    gateway.bring_up(1)
    await stage.time.until(lambda: gateway.is_connected(0) and gateway.is_connected(1), 120)
    await stage.time.advance(15)


def _print_logs(stage):
    """pytest shows them if the test fails."""
    for process in stage.processes:
        print(process.log)
