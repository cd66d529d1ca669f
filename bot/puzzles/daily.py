"""The daily puzzle's post in each server that wants one, its count of solvers, and its expiry.

Each date has one puzzle in each game, and a server gets one of them.
A server reaches the date, and the hour of its post, in its own time zone.
"""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Protocol

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.people.model import Actor
from bot.puzzles import puzzles_sql
from bot.puzzles.collection import daily_games, daily_puzzle
from bot.puzzles.model import Attempt, DailyPost, Puzzle, Schedule, Tally
from bot.servers import servers_sql
from bot.servers.time_zones import TimeZones
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions

POST_JOB = "puzzle-post"  # for a server
RECOUNT_JOB = "puzzle-recount"  # for a post
EXPIRY_JOB = "puzzle-expiry"  # for a day's ordinal

DAY = timedelta(days=1)
# A day's puzzle can be answered for this long after the day ends in UTC.
KEPT_FOR = timedelta(days=7)
# After an outage, yesterday's post is still made if it is no later than this. Today's always is.
MOST_DELAY = timedelta(hours=12)
# For a few minutes Discord drops a repeat of a message, so a send that was cut short can be made again.
SAFE_TO_RESEND = timedelta(minutes=2)
# Thousands of servers can share an hour, and a board waits behind every post that is under way.
_POSTS_AT_ONCE = 12


class Poster(Protocol):
    async def send(self, post: DailyPost, puzzle: Puzzle, tally: Tally) -> int | None:
        """Send the post, and return its message's id, or None if the channel is gone or shut."""

    async def update(self, post: DailyPost, message_id: int, puzzle: Puzzle, tally: Tally) -> None:
        """Show a new tally on the post."""


def closes_at(day: date) -> datetime:
    return _at_hour(day, 0, UTC) + DAY + KEPT_FOR


async def puzzle_in(db: Connection, server_id: int, day: date) -> Puzzle:
    """Return a server's puzzle of a day. Once it is posted, no change of the settings alters it."""
    if post := await puzzles_sql.post_for(db, server_id, day):
        game_key = post.game_key
    else:
        chosen = (await puzzles_sql.get_schedule(db, server_id)).game_key
        game_key = chosen if chosen and chosen in daily_games() else daily_puzzle(day).game_key
    return await puzzles_sql.get_daily(db, day, game_key) or daily_puzzle(day, game_key)


def keep(transaction: Transaction, day: date, puzzle: Puzzle) -> None:
    """Store a day's puzzle until it closes, so that a release with other puzzles does not replace it."""
    puzzles_sql.add_daily(transaction.db, day, puzzle)
    transaction.schedule(Job(EXPIRY_JOB, day.toordinal(), closes_at(day)))


async def count_solver(
    transaction: Transaction, actor: Actor, attempt: Attempt, *, has_shared: bool = False
) -> None:
    """Count the solver of a daily puzzle in the server where they are, once."""
    db, server_id, day = transaction.db, actor.server_id, attempt.day
    if day is None or not actor.is_in_server:
        return
    servers_sql.remember(db, server_id)
    if await puzzles_sql.add_solver(db, server_id, day, attempt.puzzle.game_key, actor.id, has_shared):
        # The next day's post tells how this one went.
        for each in (day, day + DAY):
            if post := await puzzles_sql.post_for(db, server_id, each):
                await _schedule_recount(transaction, post)


async def _tally(db: Connection, post: DailyPost) -> Tally:
    server_id, day_before = post.server_id, post.day - DAY
    today = await puzzles_sql.solvers(db, server_id, post.day, post.game_key)
    last_post = await puzzles_sql.post_for(db, server_id, day_before)
    before = await puzzles_sql.solvers(db, server_id, day_before, last_post.game_key if last_post else None)
    sharers = tuple(user_id for user_id, has_shared in before.items() if has_shared)
    streak = await puzzles_sql.streak(db, server_id, day_before)
    return Tally(len(today), len(before) if before or last_post else None, sharers, streak)


class DailyPosts:
    _poster: Poster

    def __init__(self, transactions: Transactions, scheduler: Scheduler, time_zones: TimeZones) -> None:
        self._transactions = transactions
        self._time_zones = time_zones
        self._scheduler = scheduler
        scheduler.register(EXPIRY_JOB, self._expire)
        time_zones.on_change(_schedule_post)

    def post_through(self, poster: Poster) -> None:
        """Name the front end that shows the posts. Until there is one, their jobs stay stored."""
        self._poster = poster
        self._scheduler.register(POST_JOB, self._post, side_by_side=_POSTS_AT_ONCE)
        self._scheduler.register(RECOUNT_JOB, self._recount, most_attempts=5)

    async def schedule(self, server_id: int) -> Schedule:
        return await puzzles_sql.get_schedule(self._transactions.reader, server_id)

    async def next_post_at(self, server_id: int, schedule: Schedule) -> datetime:
        zone, now = await self._time_zones.of(server_id), self._transactions.now()
        return await _next_post_at(self._transactions.reader, server_id, schedule, zone, now)

    async def change_schedule(self, server_id: int, change: Callable[[Schedule], Schedule]) -> None:
        async with self._transactions.begin() as transaction:
            servers_sql.remember(transaction.db, server_id)
            current = await puzzles_sql.get_schedule(transaction.db, server_id)
            puzzles_sql.set_schedule(transaction.db, server_id, change(current))
            await _schedule_post(transaction, server_id, await self._time_zones.of(server_id))

    async def _post(self, job: Job) -> None:
        """Make the latest post that is due, and none that an outage has left behind it."""
        server_id, now = job.subject_id, self._transactions.now()
        schedule = await self.schedule(server_id)
        zone = await self._time_zones.of(server_id)
        if schedule.channel_id and (day := _day_to_post(schedule, zone, now)):
            await self._send_once(server_id, day, schedule.channel_id)
        async with self._transactions.begin() as transaction:
            # Counting from before the send keeps a post that fell due during it.
            await _schedule_post(transaction, server_id, await self._time_zones.of(server_id), after=now)

    async def _send_once(self, server_id: int, day: date, channel_id: int) -> None:
        """Record the post before sending it, so that no crash can make it appear twice."""
        async with self._transactions.begin() as transaction:
            post = await puzzles_sql.post_for(transaction.db, server_id, day)
            if post and (post.message_id or transaction.now - post.started_at > SAFE_TO_RESEND):
                return
            puzzle = await puzzle_in(transaction.db, server_id, day)
            post = post or await puzzles_sql.add_post(
                transaction.db, server_id, day, puzzle.game_key, channel_id, transaction.now
            )
            tally = await _tally(transaction.db, post)
            keep(transaction, day, puzzle)
        try:
            message_id = await self._poster.send(post, puzzle, tally)
        except Exception:
            await self._record_sending(post, None, tally)
            raise
        await self._record_sending(post, message_id, tally)

    async def _record_sending(self, post: DailyPost, message_id: int | None, shown: Tally) -> None:
        async with self._transactions.begin() as transaction:
            if message_id is None:
                puzzles_sql.delete_post(transaction.db, post.id)
                return
            puzzles_sql.set_message(transaction.db, post.id, message_id)
            if await _tally(transaction.db, post) != shown:
                await _schedule_recount(transaction, post)

    async def _recount(self, job: Job) -> None:
        db = self._transactions.reader
        post = await puzzles_sql.get_post(db, job.subject_id)
        if post and post.message_id:
            puzzle = await puzzle_in(db, post.server_id, post.day)
            await self._poster.update(post, post.message_id, puzzle, await _tally(db, post))

    async def _expire(self, job: Job) -> None:
        async with self._transactions.begin() as transaction:
            puzzles_sql.delete_day(transaction.db, date.fromordinal(job.subject_id))


async def _schedule_post(
    transaction: Transaction, server_id: int, zone: tzinfo, after: datetime | None = None
) -> None:
    schedule = await puzzles_sql.get_schedule(transaction.db, server_id)
    if schedule.channel_id is None:
        transaction.cancel(POST_JOB, server_id)
        return
    due = await _next_post_at(transaction.db, server_id, schedule, zone, after or transaction.now)
    transaction.schedule(Job(POST_JOB, server_id, due, version=int(due.timestamp()), server_id=server_id))


async def _schedule_recount(transaction: Transaction, post: DailyPost) -> None:
    version = await puzzles_sql.next_version(transaction.db, post.id)
    transaction.schedule(Job(RECOUNT_JOB, post.id, transaction.now, version, server_id=post.server_id))


async def _next_post_at(
    db: Connection, server_id: int, schedule: Schedule, zone: tzinfo, now: datetime
) -> datetime:
    """Return the next time that the hour comes round with a puzzle that has not been posted."""
    day = now.astimezone(zone).date()
    while True:
        due = _at_hour(day, schedule.hour, zone)
        if due > now and not await puzzles_sql.post_for(db, server_id, day):
            return due
        day += DAY


def _day_to_post(schedule: Schedule, zone: tzinfo, now: datetime) -> date | None:
    """Return today if its hour has come, or else yesterday if its post is not too late."""
    today = now.astimezone(zone).date()
    if _at_hour(today, schedule.hour, zone) <= now:
        return today
    return today - DAY if now - _at_hour(today - DAY, schedule.hour, zone) <= MOST_DELAY else None


def _at_hour(day: date, hour: int, zone: tzinfo) -> datetime:
    """Return the time in UTC at which a zone's clocks show this day and hour."""
    return datetime.combine(day, time(hour), zone).astimezone(UTC)
