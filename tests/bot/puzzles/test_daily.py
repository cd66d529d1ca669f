"""A server's daily puzzle goes by its own day, also around a change of the clocks."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.puzzles import wording
from bot.puzzles.daily import EXPIRY_JOB, POST_JOB, RECOUNT_JOB
from bot.puzzles.judging import solution
from bot.puzzles.model import Schedule, State
from bot.puzzles.service import MovedOnError
from bot.refusals import NotFoundError
from tests.bot.helpers import ANN, BOB, jobs_of

SERVER = 9


class Poster:
    def __init__(self):
        self.days, self.puzzles, self.texts = [], [], []

    async def update(self, post, message_id, puzzle, tally):
        self.texts[message_id - 1] = wording.tally(tally)

    async def send(self, post, puzzle, tally):
        self.puzzles.append(puzzle)
        self.texts.append(wording.tally(tally))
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


@pytest.fixture
async def poster(services):
    poster = Poster()
    services.daily_posts.post_through(poster)
    await services.daily_posts.change_schedule(SERVER, lambda _: Schedule(1, 9, "foxhounds"))
    return poster


async def next_post(services, clock):
    (job,) = await jobs_of(services, POST_JOB, clock.now + timedelta(days=2))
    clock.now = job.due_at
    await services.daily_posts._post(job)
    for expiry in await jobs_of(services, EXPIRY_JOB, clock.now):
        await services.daily_posts._expire(expiry)


async def solve(services, actor, day=None):
    attempt = await services.puzzles.start_daily(actor, day)
    while attempt.state is State.OPEN:
        attempt, _ = await services.puzzles.play(actor, attempt, solution(attempt.puzzle, attempt.game)[0])
    return attempt


async def test_a_server_keeps_to_one_game_and_a_posted_puzzle_stays(services, clock, poster):
    for _ in range(4):
        await next_post(services, clock)
    assert [each.game_key for each in set(poster.puzzles)] == ["foxhounds"] * 4
    await services.daily_posts.change_schedule(SERVER, lambda _: Schedule(1, 9, "julgonu"))
    assert (await services.puzzles.start_daily(ANN)).puzzle == poster.puzzles[-1]
    await next_post(services, clock)
    assert (await services.puzzles.start_daily(ANN)).puzzle == poster.puzzles[-1]
    assert poster.puzzles[-1].game_key == "julgonu"


async def test_a_member_has_an_attempt_at_each_of_their_servers_puzzles(services, poster):
    await services.daily_posts.change_schedule(SERVER + 1, lambda _: Schedule(game_key="julgonu"))
    here = await solve(services, ANN)
    there = await services.puzzles.start_daily(ANN._replace(server_id=SERVER + 1))
    assert (there.puzzle.game_key, there.state) == ("julgonu", State.OPEN)
    assert await services.puzzles.start_daily(ANN) == here


async def test_the_post_tells_of_yesterday_and_names_only_who_shared(services, clock, poster):
    await next_post(services, clock)
    assert "yesterday" not in poster.texts[0]
    with pytest.raises(MovedOnError):
        await services.puzzles.record_share(ANN, (await services.puzzles.start_daily(ANN)).id)
    shared, kept = await solve(services, ANN), await solve(services, BOB)
    await services.puzzles.record_share(ANN, shared.id)
    await next_post(services, clock)
    said = f"2 members solved yesterday's. Shared by <@{ANN.id}>. This server's streak is 1 day."
    assert poster.texts[1].endswith(said)
    await services.puzzles.record_share(BOB, kept.id)
    for job in await jobs_of(services, RECOUNT_JOB, clock.now):
        await services.daily_posts._recount(job)
    assert f"<@{BOB.id}>" in poster.texts[1]


async def test_a_streak_outlasts_its_solvers_and_ends_with_an_unsolved_day(services, clock, poster):
    for _ in range(10):
        await next_post(services, clock)
        await solve(services, ANN)
    await next_post(services, clock)
    await next_post(services, clock)
    await solve(services, ANN)
    await next_post(services, clock)
    assert [text.rpartition(". ")[2].rpartition("# ")[2] for text in poster.texts[-3:]] == [
        "This server's streak is 10 days.",
        "Nobody here solved yesterday's.",
        "This server's streak is 1 day.",
    ]
