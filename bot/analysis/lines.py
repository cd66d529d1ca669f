"""Opening lines, changing them, and keeping them for a while."""

import asyncio
import secrets
from datetime import datetime, timedelta

from bot.analysis import lines_sql
from bot.analysis.model import Line, LineChangedError
from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.games import replay
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.refusals import NotFoundError
from bot.rules import Game
from bot.servers.conversations import remember_place
from bot.storage.transactions import Transactions
from bot.text import msg

EXPIRY_JOB = "analysis line"
# The time is counted from a line's last change.
KEPT_FOR = timedelta(days=7)
KEPT_EACH = 20
_ID_BITS = 63


class Lines:
    def __init__(self, transactions: Transactions, scheduler: Scheduler, privacy: Privacy) -> None:
        self._transactions = transactions
        scheduler.register(EXPIRY_JOB, self._expire)
        privacy.register(lines_sql.MEMBER_TABLES)

    async def open(self, actor: Actor, game: Game, match: Match | None = None) -> Line:
        """Store a new line with the moves of a game, which may be a match's. The oldest line makes room."""
        moves = tuple(map(str, game.moves))
        line = Line(
            id=secrets.randbits(_ID_BITS),
            form=game.form,
            start=str(game.positions[0]),
            moves=moves,
            original_moves=moves,
            match_id=match.id if match else None,
            own_side=match.side_of(actor.id) if match else None,
        )
        async with self._transactions.begin(actor) as transaction:
            for old_id in await lines_sql.all_but_latest(transaction.db, actor.id, KEPT_EACH - 1):
                lines_sql.delete(transaction.db, old_id)
                transaction.cancel(EXPIRY_JOB, old_id)
            remember_place(transaction, actor)
            await lines_sql.add(transaction.db, actor, line, transaction.now)
            transaction.schedule(Job(EXPIRY_JOB, line.id, transaction.now + KEPT_FOR))
        return line

    async def find(self, actor: Actor, line_id: int, checksum: int | None = None) -> Line:
        """Return one of the member's lines. Raises LineChangedError if it does not have this `checksum`."""
        line = await lines_sql.get(self._transactions.reader, actor, line_id)
        if line is None:
            raise NotFoundError(msg("That analysis board is no longer kept. Open a new one with `explore`."))
        if checksum not in (None, line.checksum):
            raise LineChangedError
        return line

    async def save(self, actor: Actor, before: Line, after: Line) -> Line:
        """Store a change to a line, and return the result. Raises LineChangedError if another came first."""
        if after != before:
            async with self._transactions.begin(actor) as transaction:
                lines_sql.update(transaction.db, before, after, transaction.now)
        return after

    async def _expire(self, job: Job) -> datetime | None:
        async with self._transactions.begin() as transaction:
            changed_at = await lines_sql.changed_at(transaction.db, job.subject_id)
            if changed_at and changed_at + KEPT_FOR > transaction.now:
                return changed_at + KEPT_FOR
            lines_sql.delete(transaction.db, job.subject_id)
        return None


async def game_after(line: Line, shown: int) -> Game:
    """Replay a line's first moves. Lines change at every tap, so they would only crowd the matches' cache."""
    return await asyncio.to_thread(replay, line.form, line.moves[:shown], line.start)
