"""Runs the stored jobs that are due. Starting after a crash is no different from any other sweep."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.jobs import Job, PassingError
from bot.storage import jobs
from bot.storage.database import Database
from bot.storage.errors import StorageUnavailableError

log = logging.getLogger(__name__)

# Returns when to run the job again, or None if it is done.
Handler = Callable[[Job], Awaitable[datetime | None]]

FIRST_RETRY = timedelta(seconds=10)
LAST_RETRY = timedelta(hours=1)
_WAIT_FOR_SERVER = timedelta(seconds=5)
# One server gets no more than a quarter of a kind's room, so that its backlog leaves room for others.
_SHARES = 4
_MOST_READ_AT_ONCE = 64


@dataclass
class _Kind:
    handler: Handler
    most_attempts: int | None
    side_by_side: int
    needs_server: bool
    # The server of each job that is running, by the job's subject.
    running: dict[int, int] = field(default_factory=dict)

    def full_servers(self) -> list[int]:
        counts = Counter(self.running.values())
        return [server_id for server_id, count in counts.items() if count * _SHARES >= self.side_by_side]


class Scheduler:
    """A job is removed only after its handler returns, so a handler must be safe to run twice."""

    def __init__(
        self, database: Database, now: Callable[[], datetime], is_ready: Callable[[int], bool]
    ) -> None:
        """Build the scheduler.

        `is_ready` says whether a server's jobs can be done yet. Just after a start, some can't.
        """
        self._database = database
        self._now = now
        self._is_ready = is_ready
        self._kinds: dict[str, _Kind] = {}
        self._active = self._is_connected = self._is_stopped = False
        self._alarm: asyncio.TimerHandle | None = None
        self._sweeping = self._sweep_again = False
        self._tasks: set[asyncio.Task[None]] = set()

    def register(
        self,
        kind: str,
        handler: Handler,
        *,
        most_attempts: int | None = None,
        side_by_side: int = 64,
        needs_server: bool = True,
    ) -> None:
        """Name the handler of a kind of job. One that raises is tried again, for ever by default.

        The name is stored with each job, so a released one never changes. Without `needs_server`, a job
        does not wait until its server is ready.
        """
        if kind in self._kinds:
            raise ValueError(f"The job kind {kind!r} has a handler already.")
        self._kinds[kind] = _Kind(handler, most_attempts, side_by_side, needs_server)

    @property
    def kinds(self) -> list[str]:
        return list(self._kinds)

    def resume(self, *, is_connected: bool = True) -> None:
        """Start running jobs. Until the bot `is_connected`, only those that need no server are run."""
        # A shard can finish connecting while the bot shuts down.
        self._active, self._is_connected = not self._is_stopped, is_connected
        self._cancel_alarm()
        self.wake()

    def pause(self) -> None:
        """Start no more jobs until `resume`."""
        self._active = False

    async def stop(self) -> None:
        """Cancel the running jobs, and start no more. They stay stored, and run after the next start."""
        self._is_stopped = True
        self.pause()
        self._cancel_alarm()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def wake(self, when: datetime | None = None) -> None:
        """Look for due jobs now, or no later than `when`."""
        if not self._active:
            return
        # Alarms are compared on the event loop's clock, which stays steady when the system's is set.
        loop = asyncio.get_running_loop()
        delay = max(0, (when - self._now()).total_seconds()) if when else 0
        if self._alarm is None or loop.time() + delay < self._alarm.when():
            self._cancel_alarm()
            self._alarm = loop.call_later(delay, self._on_alarm)

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None

    def _on_alarm(self) -> None:
        self._alarm, self._sweep_again = None, True
        if not self._sweeping:
            self._sweeping = True
            self._spawn(self._keep_sweeping())

    async def _keep_sweeping(self) -> None:
        try:
            while self._sweep_again and self._active:
                self._sweep_again = False
                await self._sweep()
        except Exception as error:
            log_failure("Looking for due jobs", error)
            self.wake(self._now() + FIRST_RETRY)
        finally:
            self._sweeping = False

    async def _sweep(self) -> None:
        now = self._now()
        kinds = [name for name, kind in self._kinds.items() if self._is_connected or not kind.needs_server]
        due_kinds, next_due = await jobs.survey(self._database.reader, kinds, now)
        for name in due_kinds:
            await self._start_some(name, now)
        if next_due:
            self.wake(next_due)

    async def _start_some(self, name: str, now: datetime) -> None:
        """Start the oldest due jobs of one kind for which there is room."""
        kind = self._kinds[name]
        room = min(kind.side_by_side - len(kind.running), _MOST_READ_AT_ONCE)
        due = await jobs.due(self._database.reader, name, now, room, kind.running, kind.full_servers())
        too_early = []
        for job in due:
            if kind.needs_server and not self._is_ready(job.server_id):
                too_early.append(job)
            elif self._active and job.server_id not in kind.full_servers():
                kind.running[job.subject_id] = job.server_id
                self._spawn(self._run(job))
        if too_early:
            # In one transaction, because thousands can be waiting while a large bot's shards connect.
            async with self._database.transaction(flush=False) as db:
                for job in too_early:
                    jobs.record_run(db, job, now + _WAIT_FOR_SERVER, failed=False)
        if too_early or (due and len(due) == room):
            self._sweep_again = True

    async def _run(self, job: Job) -> None:
        try:
            again, failed = await self._attempt(job)
            async with self._database.transaction(flush=False) as db:
                jobs.record_run(db, job, again, failed=failed)
        except Exception as error:
            # The job is still due. It counts as running for a while, or it would be retried at once.
            log_failure(f"Recording the {job.kind} job for {job.subject_id}", error)
            await asyncio.sleep(FIRST_RETRY.total_seconds())
        finally:
            del self._kinds[job.kind].running[job.subject_id]
            self.wake()

    async def _attempt(self, job: Job) -> tuple[datetime | None, bool]:
        """Run the job's handler. Returns when to run it again, if ever, and whether it failed."""
        kind = self._kinds[job.kind]
        try:
            return await kind.handler(job), False
        except Exception as error:
            if isinstance(error, PassingError) and error.retry_after is not None:
                return self._now() + timedelta(seconds=error.retry_after), False
            log_failure(f"The {job.kind} job for {job.subject_id}", error)
            if kind.most_attempts is not None and job.attempts + 1 >= kind.most_attempts:
                return None, True
            backoff: timedelta = FIRST_RETRY * 2 ** min(job.attempts, 10)
            return self._now() + min(backoff, LAST_RETRY), True

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def log_failure(what: str, error: Exception) -> None:
    """Log a warning, with a traceback unless the cause is outside the bot, as a full disk is."""
    expected = isinstance(error, StorageUnavailableError | PassingError)
    log.warning("%s failed: %s", what, error, exc_info=None if expected else error)
