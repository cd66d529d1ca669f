"""Work that is due later: stored jobs, and the scheduler that runs them. It knows no feature."""

from bot.storage.jobs import Job

# About a day of tries, at the pace of the scheduler's retries.
MOST_ATTEMPTS = 30

__all__ = ["MOST_ATTEMPTS", "Job", "PassingError"]


class PassingError(Exception):
    """Something outside the bot can't do the work just now, so the job that raises this is tried again.

    With `retry_after`, in seconds, it only has to wait its turn, which does not count as a failure.
    """

    def __init__(self, reason: str, retry_after: float | None = None) -> None:
        super().__init__(reason)
        self.retry_after = retry_after
