"""The log of what referees did, and whom to tell of each act."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches import matches_sql
from bot.matches.model.match import Match
from bot.matches.play import venue_of
from bot.people.model import DELETED, Actor
from bot.people.privacy import Privacy
from bot.referee import acts_sql
from bot.referee.model import Act, ActKind, HiddenAct
from bot.refusals import RefusedError
from bot.servers import servers_sql
from bot.servers.sight import Sight, Venue
from bot.storage.errors import CorruptMatchError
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
    """Log an act as done now, and have its players told. An edit needs no notice: its card shows it."""
    db, now = transaction.db, transaction.now
    act = await acts_sql.put(db, act._replace(is_done=True, at=now), players)
    acts_sql.keep_latest(db, act.server_id, KEPT_EACH)
    if act.kind is not ActKind.EDIT:
        transaction.schedule(Job(NOTICE_JOB, act.id, now, server_id=act.server_id))
    transaction.schedule(Job(EXPIRY_JOB, act.id, now + KEPT_FOR, version=1))
    return act


class RefereeLog:
    def __init__(
        self, transactions: Transactions, scheduler: Scheduler, privacy: Privacy, sight: Sight
    ) -> None:
        self._transactions = transactions
        self._sight = sight
        scheduler.register(EXPIRY_JOB, self._expire)
        privacy.register(acts_sql.MEMBER_TABLES)

    async def hold(self, transaction: Transaction, act: Act, players: Iterable[int]) -> Act:
        """Keep an act until its referee confirms it, and return it with its id."""
        servers_sql.remember(transaction.db, act.server_id)
        act = await acts_sql.put(transaction.db, act, players)
        transaction.schedule(Job(EXPIRY_JOB, act.id, transaction.now + UNCONFIRMED_KEPT_FOR))
        return act

    async def latest(self, reader: Actor, skip: int, most: int) -> list[Act | HiddenAct]:
        acts = await acts_sql.latest(self._transactions.reader, reader.server_id, skip, most)
        return [act if await self._sees(reader, act) else HiddenAct(act.referee_id, act.at) for act in acts]

    async def matches_of(self, acts: Iterable[Act | HiddenAct]) -> dict[int, Match]:
        """Return the matches that some acts are about, by id. A hidden act names none."""
        ids = {act.match_id for act in acts if isinstance(act, Act) and act.match_id}
        found = [await matches_sql.get(self._transactions.reader, each) for each in ids]
        return {match.id: match for match in found if match}

    async def notice_of(self, act_id: int) -> Notice | None:
        """Say whom to tell of an act, and where."""
        db = self._transactions.reader
        act = await acts_sql.get(db, act_id)
        if act is None:
            return None
        match = await matches_sql.get(db, act.match_id) if act.match_id else None
        channels = list(dict.fromkeys(filter(None, await self._channels_for(act, match))))
        return Notice(act, match, await acts_sql.players_of(db, act.id), channels)

    async def _channels_for(self, act: Act, match: Match | None) -> list[int | None]:
        """List the channels to try. The players may not see the referee's own, so it comes last."""
        if match:
            place = match.place
            # A correction goes where the old result was announced.
            own = [place.channel_id, place.home_id] if act.old_result else [place.home_id, place.channel_id]
            return (
                [*own, act.channel_id]
                if await self._sight.may_repeat(venue_of(match), act.channel_id)
                else own
            )
        if act.member_id and act.tournament_name is None and act.referee_id != DELETED:
            latest = await acts_sql.last_channel_of(self._transactions.reader, act.server_id, act.member_id)
            # The bot can't ask about the referee in a server that has only its commands.
            with suppress(RefusedError):
                if (
                    latest
                    and latest != act.channel_id
                    and await self._sight.can_view(act.server_id, act.referee_id, latest)
                ):
                    return [latest, act.channel_id]
        return [act.channel_id]

    async def _sees(self, reader: Actor, act: Act) -> bool:
        db = self._transactions.reader
        if act.match_id:
            with suppress(CorruptMatchError):
                if match := await matches_sql.get(db, act.match_id):
                    return await self._sight.sees(reader, venue_of(match))
            return False
        if act.tournament_name is not None:
            told = await acts_sql.players_of(db, act.id)
            return await self._sight.sees(reader, Venue(act.server_id, act.channel_id, told))
        return True

    async def _expire(self, job: Job) -> None:
        async with self._transactions.begin() as transaction:
            act = await acts_sql.get(transaction.db, job.subject_id)
            # The act may have been confirmed just as this job began.
            if act and (not act.is_done or act.at + KEPT_FOR <= transaction.now):
                acts_sql.delete(transaction.db, act.id)
