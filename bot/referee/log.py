"""The log of what referees did, and whom to tell of each act."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches import matches_sql
from bot.matches.model.match import Match
from bot.people.privacy import Privacy
from bot.referee import acts_sql
from bot.referee.model import Act
from bot.servers import servers_sql
from bot.storage.transactions import Transaction, Transactions

# The subject of both jobs is the act.
NOTICE_JOB = "referee notice"
EXPIRY_JOB = "referee act"
KEPT_FOR = timedelta(days=365)
KEPT_EACH = 5000
UNCONFIRMED_KEPT_FOR = timedelta(hours=1)
# One notice pings no more members than this.
MOST_TOLD = 25


class Notice(NamedTuple):
    """An act, its match if it has one, the members to tell, and the channels to try, in order."""

    act: Act
    match: Match | None
    players: list[int]
    channel_ids: list[int]


async def record_act(transaction: Transaction, act: Act, players: Iterable[int]) -> Act:
    """Log an act as done now, and have its players told."""
    db, now = transaction.db, transaction.now
    act = await acts_sql.put(db, act._replace(is_done=True, at=now), players)
    acts_sql.keep_latest(db, act.server_id, KEPT_EACH)
    transaction.schedule(Job(NOTICE_JOB, act.id, now, server_id=act.server_id))
    transaction.schedule(Job(EXPIRY_JOB, act.id, now + KEPT_FOR, version=1))
    return act


class RefereeLog:
    def __init__(self, transactions: Transactions, scheduler: Scheduler, privacy: Privacy) -> None:
        self._transactions = transactions
        scheduler.register(EXPIRY_JOB, self._expire)
        privacy.register(acts_sql.MEMBER_TABLES)

    async def hold(self, transaction: Transaction, act: Act, players: Iterable[int]) -> Act:
        """Keep an act until its referee confirms it, and return it with its id."""
        servers_sql.remember(transaction.db, act.server_id)
        act = await acts_sql.put(transaction.db, act, players)
        transaction.schedule(Job(EXPIRY_JOB, act.id, transaction.now + UNCONFIRMED_KEPT_FOR))
        return act

    async def latest(self, server_id: int, skip: int, most: int) -> list[Act]:
        return await acts_sql.latest(self._transactions.reader, server_id, skip, most)

    async def notice_of(self, act_id: int) -> Notice | None:
        """Say whom to tell of an act, and where. A referee's own channel may be hidden, so it comes last."""
        db = self._transactions.reader
        act = await acts_sql.get(db, act_id)
        if act is None:
            return None
        match = await matches_sql.get(db, act.match_id) if act.match_id else None
        if match is None:
            channels = [await acts_sql.last_channel_of(db, act.server_id, act.member_id or 0)]
        elif act.old_result:
            # A correction goes where the old result was announced.
            channels = [match.place.channel_id, match.place.home_id]
        else:
            channels = [match.place.home_id, match.place.channel_id]
        in_order = list(dict.fromkeys(filter(None, [*channels, act.channel_id])))
        return Notice(act, match, await acts_sql.players_of(db, act.id), in_order)

    async def _expire(self, job: Job) -> None:
        async with self._transactions.begin() as transaction:
            act = await acts_sql.get(transaction.db, job.subject_id)
            # The act may have been confirmed just as this job began.
            if act and (not act.is_done or act.at + KEPT_FOR <= transaction.now):
                acts_sql.delete(transaction.db, act.id)
