"""A referee's acts. Each commits together with its entry in the log and the job that tells the players."""

from datetime import timedelta
from typing import NamedTuple

from bot.jobs.scheduler import Scheduler
from bot.matches.clocks import deadlines
from bot.matches.model.endings import EndingCode, end
from bot.matches.model.match import Match
from bot.matches.play import Play
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.referee import acts_sql, voiding_sql
from bot.referee.corrections import Corrections, Rulings, only_reverses
from bot.referee.log import MOST_TOLD, RefereeLog, record_act
from bot.referee.model import LONGEST_REASON, Act, ActKind, Effect, LogPage, Verdict
from bot.refusals import NotYoursError, OutdatedError, RefusedError
from bot.servers import servers_sql, suspensions_sql
from bot.servers.referees import Referees
from bot.servers.sight import Sight
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg
from bot.text.markup import mention


class Call(NamedTuple):
    """Who gives a command, in which channel, and why."""

    actor: Actor
    channel_id: int
    reason: str


class Refereeing:
    """Only for referees. What can't be undone is proposed, and happens at `confirm`."""

    def __init__(
        self,
        transactions: Transactions,
        scheduler: Scheduler,
        store: MatchStore,
        privacy: Privacy,
        referees: Referees,
        play: Play,
        sight: Sight,
        tournaments: Rulings,
    ) -> None:
        self.log = RefereeLog(transactions, scheduler, privacy, sight)
        self.corrections = Corrections(transactions, scheduler, store, privacy, tournaments)
        self._transactions = transactions
        self._store = store
        self._referees = referees
        self._play = play
        self._tournaments = tournaments
        privacy.register(suspensions_sql.MEMBER_TABLES)

    async def propose_result(self, call: Call, match_id: int, verdict: Verdict) -> Act:
        await self._referees.check(call.actor)
        async with self._transactions.begin(call.actor) as transaction:
            match = await self._play.find(call.actor, match_id)
            if _verdict_of(match) is verdict:
                raise RefusedError(msg("Match #{number} has that result already.", number=match.id))
            act = _act_on_match(transaction, ActKind.RESULT, call, match)._replace(
                old_result=_verdict_of(match),
                new_result=verdict,
                only_reverses=await only_reverses(transaction.db, match),
                effect=await self._tournaments.foresee(transaction.db, match, verdict)
                if match.result
                else None,
            )
            return await self.log.hold(transaction, act, match.members_besides(None))

    async def give_time(self, call: Call, match_id: int, amount: timedelta | None) -> Match:
        """Add to the present turn. Without an amount, it gets its clock's usual extension."""
        await self._referees.check(call.actor)
        async with self._transactions.begin(call.actor) as transaction:
            match = await self._play.find(call.actor, match_id)
            if match.result:
                raise OutdatedError(
                    msg("Match #{number} is over: {reason}.", number=match.id, reason=match.result.reason)
                )
            if match.clock is None:
                raise RefusedError(msg("Match #{number} has no clock.", number=match.id))
            amount = amount or match.clock.extension
            act = _act_on_match(transaction, ActKind.TIME, call, match)
            act = act._replace(seconds_given=int(amount.total_seconds()))
            await record_act(transaction, act, match.members_besides(None))
            return await self._store.save(
                transaction, match, deadlines.grant_time(match, amount, transaction.now)
            )

    async def suspend(self, call: Call, member_id: int) -> Act:
        await self._referees.check(call.actor)
        async with self._transactions.begin(call.actor) as transaction:
            act = _act_on_member(transaction, ActKind.SUSPEND, call, member_id)
            if await suspensions_sql.is_suspended(transaction.db, act.server_id, member_id):
                raise RefusedError(msg("{member} is suspended already.", member=mention(member_id)))
            servers_sql.remember(transaction.db, act.server_id)
            await suspensions_sql.add(transaction.db, act.server_id, member_id)
            effect = await self._tournaments.follow_suspension(
                transaction, act.server_id, member_id, voids=False
            )
            return await record_act(transaction, act._replace(effect=effect), [member_id])

    async def propose_voiding(self, call: Call, member_id: int) -> Act:
        """Propose to suspend a member, perhaps again, and to void their rated and tournament matches."""
        await self._referees.check(call.actor)
        found = await voiding_sql.matches_of(self._transactions.reader, call.actor.server_id, member_id)
        async with self._transactions.begin(call.actor) as transaction:
            act = _act_on_member(transaction, ActKind.SUSPEND, call, member_id)
            return await self.log.hold(transaction, _voiding(act, found), [member_id])

    async def reinstate(self, call: Call, member_id: int) -> Act:
        await self._referees.check(call.actor)
        async with self._transactions.begin(call.actor) as transaction:
            act = _act_on_member(transaction, ActKind.REINSTATE, call, member_id)
            if not await suspensions_sql.is_suspended(transaction.db, act.server_id, member_id):
                raise RefusedError(msg("{member} isn't suspended.", member=mention(member_id)))
            await suspensions_sql.remove(transaction.db, act.server_id, member_id)
            return await record_act(transaction, act, [member_id])

    async def confirm(self, actor: Actor, act_id: int) -> Act:
        """Do what the actor has proposed, and return the act as it is logged."""
        await self._referees.check(actor)
        reader = self._transactions.reader
        member_id = (await _proposal(reader, actor, act_id)).member_id
        # A long history is read before the transaction, so that no move waits for it.
        found = await voiding_sql.matches_of(reader, actor.server_id, member_id) if member_id else {}
        players = await voiding_sql.members_in(reader, list(found), MOST_TOLD)
        async with self._transactions.begin(actor) as transaction:
            act = await _proposal(transaction.db, actor, act_id)
            if member_id is None:
                return await self._set_result(transaction, actor, act)
            await suspensions_sql.add(transaction.db, act.server_id, member_id)
            effect = await self._tournaments.follow_suspension(
                transaction, act.server_id, member_id, voids=True
            )
            await self.corrections.void_later(transaction, act.server_id, list(found))
            is_own = act.is_own or await voiding_sql.has_played_in(transaction.db, actor, list(found))
            act = _voiding(act._replace(is_own=is_own, effect=effect), found)
            return await record_act(transaction, act, [member_id, *players])

    async def page_of_log(self, actor: Actor, page: int, size: int) -> LogPage:
        await self._referees.check(actor)
        acts = await self.log.latest(actor, page * size, size + 1)
        is_recalculating = await self.corrections.is_under_way(actor.server_id)
        return LogPage(
            acts[:size], await self.log.matches_of(acts[:size]), len(acts) > size, is_recalculating
        )

    async def _set_result(self, transaction: Transaction, actor: Actor, act: Act) -> Act:
        assert act.new_result, "a proposal is about a member or a result"
        match, verdict = await self._play.find(actor, act.match_id or 0), act.new_result
        if _verdict_of(match) is not act.old_result:
            raise OutdatedError(
                msg(
                    "Match #{number} has had another result since you asked, so nothing changed. "
                    "Look at it again first.",
                    number=match.id,
                )
            )
        if match.result:
            act = act._replace(effect=await self.corrections.correct(transaction, match, verdict))
        else:
            is_void = verdict is Verdict.VOID
            ended = end(match, EndingCode.ADJUDICATED, transaction.now, winner=verdict.winner, void=is_void)
            await self._store.save(transaction, match, ended)
        return await record_act(transaction, act, match.members_besides(None))


async def _proposal(db: Connection, actor: Actor, act_id: int) -> Act:
    act = await acts_sql.get(db, act_id)
    if act is None or act.server_id != actor.server_id or actor.predates(act.interaction_id):
        raise OutdatedError(msg("That question has expired, so nothing changed. Give the command again."))
    if act.referee_id != actor.id:
        raise NotYoursError(msg("Only the referee who gave the command can confirm it."))
    if act.is_done:
        raise OutdatedError(msg("That is done already. `/referee log` shows it."))
    return act


def _new_act(transaction: Transaction, kind: ActKind, call: Call) -> Act:
    actor, reason = call.actor, " ".join(call.reason.split())
    if not 0 < len(reason) <= LONGEST_REASON:
        raise RefusedError(
            msg("Give a reason of up to {most} characters. The players will see it.", most=LONGEST_REASON)
        )
    act = Act(kind, actor.server_id, call.channel_id, actor.id, transaction.now, reason)
    return act._replace(interaction_id=actor.interaction_id)


def _act_on_match(transaction: Transaction, kind: ActKind, call: Call, match: Match) -> Act:
    return _new_act(transaction, kind, call)._replace(
        match_id=match.id, is_own=match.has_player(call.actor.id)
    )


def _act_on_member(transaction: Transaction, kind: ActKind, call: Call, member_id: int) -> Act:
    return _new_act(transaction, kind, call)._replace(member_id=member_id, is_own=member_id == call.actor.id)


def _voiding(act: Act, is_tournament: dict[int, bool]) -> Act:
    effect = Effect.DISQUALIFIES if any(is_tournament.values()) else act.effect
    return act._replace(matches_voided=len(is_tournament), effect=effect)


def _verdict_of(match: Match) -> Verdict | None:
    return Verdict.of(match.result) if match.result else None
