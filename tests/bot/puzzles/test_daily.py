"""A server's daily puzzle goes by its own day, also around a change of the clocks."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.puzzles.daily import POST_JOB
from bot.puzzles.model import Schedule
from bot.refusals import NotFoundError
from tests.bot.helpers import ANN, jobs_of

SERVER = 9


class Poster:
    def __init__(self):
        self.days = []

    async def send(self, post, solvers):
        self.days.append(post.day.day)
        return len(self.days)


# In New York, 19:00 is midnight UTC in winter, and an hour earlier from 8 March to 1 November 2026.
@pytest.mark.parametrize(
    ("start", "due"),
    [
        (datetime(2026, 3, 6, 12, tzinfo=UTC), [(7, 0), (8, 0), (8, 23), (9, 23)]),
        (datetime(2026, 10, 30, 12, tzinfo=UTC), [(30, 23), (31, 23), (2, 0), (3, 0)]),
    ],
)
async def test_the_post_keeps_its_local_hour_and_repeats_no_puzzle(services, clock, start, due):
    clock.now, poster = start, Poster()
    posts = services.daily_posts
    posts.post_through(poster)
    await services.time_zones.choose(SERVER, "America/New_York")
    await posts.change_schedule(SERVER, lambda _: Schedule(channel_id=1, hour=19))
    for day, hour in due:
        (job,) = await jobs_of(services, POST_JOB, clock.now + timedelta(days=3))
        assert (job.due_at.day, job.due_at.hour) == (day, hour)
        clock.now = job.due_at
        await posts._post(job)
    assert poster.days == [(start + timedelta(days)).day for days in range(4)]


@pytest.mark.parametrize(("zone", "hour"), [("Asia/Seoul", 8), ("America/Los_Angeles", 15), ("UTC", 22)])
async def test_the_post_and_the_command_agree_all_through_the_servers_day(services, clock, zone, hour):
    midnight = datetime(2026, 5, 20, tzinfo=ZoneInfo(zone))
    clock.now, poster = midnight.astimezone(UTC), Poster()
    services.daily_posts.post_through(poster)
    await services.time_zones.choose(SERVER, zone)
    await services.daily_posts.change_schedule(SERVER, lambda _: Schedule(channel_id=1, hour=hour))
    days = [(await services.puzzles.start_daily(ANN)).day.day]
    (job,) = await jobs_of(services, POST_JOB, clock.now + timedelta(days=1))
    clock.now = job.due_at
    await services.daily_posts._post(job)
    for hours in (hour + 1.5, 23.9, 24):
        clock.now = (midnight + timedelta(hours=hours)).astimezone(UTC)
        days.append((await services.puzzles.start_daily(ANN)).day.day)
    assert (poster.days, days) == ([20], [20, 20, 20, 21])
    with pytest.raises(NotFoundError):
        await services.puzzles.start_daily(ANN, date(2026, 5, 22))


async def test_a_post_stays_open_when_its_server_moves_back_a_day(services, clock):
    services.daily_posts.post_through(Poster())
    await services.time_zones.choose(SERVER, "Asia/Seoul")
    await services.daily_posts.change_schedule(SERVER, lambda _: Schedule(channel_id=1, hour=8))
    (job,) = await jobs_of(services, POST_JOB, clock.now + timedelta(days=1))
    clock.now = job.due_at
    await services.daily_posts._post(job)
    await services.time_zones.choose(SERVER, "UTC")
    assert (await services.puzzles.start_daily(ANN)).day == date(2026, 1, 1)
    assert (await services.puzzles.start_daily(ANN, date(2026, 1, 2))).day == date(2026, 1, 2)
