"""The scheduler on a real database, with kinds of job that it has never heard of."""

import asyncio
from datetime import timedelta

import pytest

from bot.jobs import Job, scheduler
from bot.storage import jobs
from tests.standin.waiting import until

HOUR = timedelta(hours=1)


async def schedule(services, *new):
    async with services.transactions.begin() as transaction:
        for job in new:
            transaction.schedule(job)


async def stored(services, expected):
    """Wait until the stored jobs are these pairs of a subject and its attempts."""
    statement = "SELECT subject_id, attempts FROM jobs ORDER BY subject_id"
    async with asyncio.timeout(30):
        while list(map(tuple, await services.database.reader.run(statement))) != expected:  # noqa: ASYNC110
            await asyncio.sleep(0.005)


@pytest.fixture
async def ran(services):
    """The jobs of the kind "note" that have run."""
    ran = []

    async def note(job):
        ran.append(job)

    services.scheduler.register("note", note)
    services.scheduler.resume()
    return ran


async def test_a_job_runs_once_when_it_is_due_and_gets_its_payload(services, clock, ran):
    await schedule(
        services, Job("note", 1, clock.now, payload={"round": 2}), Job("note", 2, clock.now + HOUR)
    )
    await stored(services, [(2, 0)])
    assert [(job.subject_id, job.payload) for job in ran] == [(1, {"round": 2})]
    clock.now += HOUR
    services.scheduler.wake()
    await stored(services, [])
    assert [job.subject_id for job in ran] == [1, 2]


async def test_a_kind_has_one_handler(services, ran):
    with pytest.raises(ValueError, match="note"):
        services.scheduler.register("note", None)


async def test_a_job_of_an_unknown_kind_is_kept_and_stops_no_other(services, clock, ran):
    await schedule(services, Job("unknown", 1, clock.now - HOUR), Job("note", 2, clock.now))
    await stored(services, [(1, 0)])
    assert len(ran) == 1


async def test_a_failing_job_is_retried_after_a_wait_until_its_attempts_are_used(services, clock, ran):
    tries = []

    async def fail(job):
        tries.append(clock.now)
        raise RuntimeError

    services.scheduler.register("fail", fail, most_attempts=2)
    await schedule(services, Job("fail", 1, clock.now))
    await stored(services, [(1, 1)])
    clock.now += scheduler.FIRST_RETRY
    services.scheduler.wake()
    await stored(services, [])
    assert tries == [clock.now - scheduler.FIRST_RETRY, clock.now]


async def test_a_job_that_is_replaced_while_it_runs_is_run_again_afterwards(services, clock, ran):
    versions = []

    async def replace_itself(job):
        versions.append(job.version)
        if job.version == 1:
            await schedule(services, job._replace(version=2))

    services.scheduler.register("again", replace_itself)
    await schedule(services, Job("again", 1, clock.now, version=1))
    await stored(services, [])
    assert versions == [1, 2]


@pytest.mark.parametrize("later", [None, HOUR])
async def test_a_job_that_is_stored_again_while_it_runs_is_kept_though_its_version_is_the_same(
    services, clock, ran, later
):
    runs = []

    async def store_again(job):
        runs.append(job.payload)
        if job.payload:
            return None
        clock.now += timedelta(seconds=1)
        await schedule(services, job._replace(due_at=clock.now, payload={"second": True}))
        return later and clock.now + later

    services.scheduler.register("again", store_again)
    await schedule(services, Job("again", 1, clock.now))
    await stored(services, [])
    assert runs == [{}, {"second": True}]


async def test_one_servers_backlog_is_not_read_and_leaves_room_for_another(services, clock, ran, monkeypatch):
    started, read, due = [], [], jobs.due

    async def hang(job):
        started.append(job.server_id)
        await asyncio.Future()

    async def counted(*arguments):
        read.extend(found := await due(*arguments))
        return found

    monkeypatch.setattr(jobs, "due", counted)
    services.scheduler.register("hang", hang)
    backlog = [Job("hang", number, clock.now - HOUR, server_id=1) for number in range(2000)]
    await schedule(services, *backlog, Job("hang", 2000, clock.now, server_id=2))
    await until(lambda: 2 in started)
    assert started.count(1) == 16
    assert len(read) < 100


async def test_hung_jobs_of_one_kind_delay_no_other_and_outlive_a_stop(services, clock, ran):
    services.scheduler.register("hang", lambda job: asyncio.Future())
    await schedule(services, *(Job("hang", number, clock.now - HOUR) for number in range(200)))
    await schedule(services, Job("note", 200, clock.now))
    await until(lambda: ran)
    await stored(services, [(number, 0) for number in range(200)])
    await services.scheduler.stop()
    await stored(services, [(number, 0) for number in range(200)])


async def test_a_shard_that_connects_during_a_stop_starts_no_job(services, clock, ran):
    await services.stop()
    await schedule(services, Job("note", 1, clock.now))
    services.scheduler.resume()
    await asyncio.sleep(0.2)
    assert ran == []


async def test_no_sweep_outlives_the_database(services, ran, caplog):
    await services.close()
    services.scheduler.wake()
    await asyncio.sleep(0.05)
    assert "Looking for due jobs" not in caplog.text


async def test_jobs_whose_server_is_not_loaded_wait_together_and_hold_up_no_other(
    services, clock, monkeypatch
):
    loaded, ran, transactions = {2}, [], []
    begin = services.database.transaction

    async def note(job):
        ran.append(job.subject_id)

    waiting = [Job("note", number, clock.now - HOUR, server_id=1) for number in range(100)]
    await schedule(services, *waiting, Job("note", 100, clock.now, server_id=2))
    monkeypatch.setattr(
        services.database, "transaction", lambda **how: transactions.append(1) or begin(**how)
    )
    own = scheduler.Scheduler(services.database, lambda: clock.now, loaded.__contains__)
    own.register("note", note)
    own.resume()
    try:
        await stored(services, [(number, 0) for number in range(100)])
        assert ran == [100]
        assert len(transactions) == 3
        loaded.add(1)
        clock.now += HOUR
        own.wake()
        await stored(services, [])
    finally:
        await own.stop()
