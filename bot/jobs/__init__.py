"""Work that is due later: stored jobs, and the scheduler that runs them. It knows no feature."""

from bot.storage.jobs import Job

__all__ = ["Job"]
