"""Counting a member's streaks again, from their whole history."""

from bot.records.model import Streak
from bot.records.tallies_sql import ALL_GAMES
from bot.referee import recounts_sql
from bot.referee.recounts_sql import Played, Recount
from bot.storage.connection import Connection

# The matches that are read at once. Other reads wait for no more than that.
PAGE = 200


class StreakCount:
    def __init__(self, recount: Recount) -> None:
        self._recount = recount
        self._streaks: dict[str, Streak] = {}
        self._last: Played | None = None

    async def catch_up(self, db: Connection) -> None:
        """Count the matches that have not been counted yet."""
        while page := await recounts_sql.played_after(db, self._recount, self._last, PAGE):
            self._last = page[-1]
            for played in page:
                if played.outcome is not None:
                    for scope in (ALL_GAMES, played.game):
                        self._streaks[scope] = _extended(self._streaks.get(scope, Streak()), played.outcome)

    async def store(self, db: Connection) -> None:
        """Store the streaks, unless the member was erased or had another correction during the count."""
        if await recounts_sql.remove(db, self._recount):
            await self.catch_up(db)
            recounts_sql.set_streaks(db, self._recount, self._streaks)


def _extended(streak: Streak, outcome: int) -> Streak:
    goes_on = streak.current * outcome > 0
    current = streak.current + outcome if goes_on else outcome
    return Streak(current, max(streak.best, current))
