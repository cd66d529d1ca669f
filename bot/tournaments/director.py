"""Running a tournament from its first round to its titles."""

from dataclasses import replace
from functools import partial

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.model.match import Place, Terms
from bot.matches.model.policy import OnDeadline, Origin, Policy
from bot.matches.store import MatchStore
from bot.servers import suspensions_sql
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions
from bot.tournaments import entrants_sql, jobs, tournaments_sql
from bot.tournaments.model import Departure, Event, Format, Outcome, Pairing, Status
from bot.tournaments.standings import winners
from bot.tournaments.steps import Step, is_step_due, next_step
from bot.workers import Workers

_POLICY = Policy(takebacks=False, abort=False, on_deadline=OnDeadline.LOSE, more_time=False)

# By entrant's number: why they are now withdrawn, or None if they no longer are.
_Departures = dict[int, Departure | None]


class Director:
    def __init__(
        self, transactions: Transactions, scheduler: Scheduler, store: MatchStore, workers: Workers
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._workers = workers
        store.subscribe(jobs.RESULT_JOB, origin=jobs.ORIGIN)
        scheduler.register(jobs.RESULT_JOB, self._note_result)
        scheduler.register(jobs.ADVANCE_JOB, self._advance)

    async def _note_result(self, job: Job) -> None:
        """Pass a new or corrected result on to its tournament's one job, so that no two pair at once."""
        async with self._transactions.begin() as transaction:
            if tournament := await tournaments_sql.of_match(transaction.db, job.subject_id):
                await jobs.schedule(transaction, tournament, jobs.ADVANCE_JOB)

    async def _advance(self, job: Job) -> None:
        """Take every step that is due, each in a transaction of its own, and then have the news posted."""
        while event := await tournaments_sql.event(self._transactions.reader, job.subject_id):
            is_due = event.tournament.status is Status.RUNNING and is_step_due(event)
            if changes := _changes_by_no_shows(event) | (await self._suspended(event) if is_due else {}):
                await self._change_departures(event, changes)
            elif is_due:
                await self._take(event, await self._work_out(event))
            else:
                await self._conclude(event)
                return

    async def _suspended(self, event: Event) -> _Departures:
        db, server_id = self._transactions.reader, event.tournament.server_id
        return {
            number: Departure.SUSPENDED
            for number in event.active
            if await suspensions_sql.is_suspended(db, server_id, event.by_number[number].user_id)
        }

    async def _change_departures(self, event: Event, changes: _Departures) -> None:
        async with self._transactions.begin() as transaction:
            if await _is_unchanged(transaction, event):
                for number, departure in changes.items():
                    entrants_sql.set_departure(transaction.db, event.tournament.id, number, departure)
                    if departure is Departure.NO_SHOWS:
                        _schedule_no_show_notice(transaction, event, number)
                await jobs.schedule(transaction, event.tournament, jobs.CARD_JOB)

    async def _work_out(self, event: Event) -> Step:
        tournament = event.tournament
        if tournament.format is not Format.SWISS or tournament.round == tournament.rounds:
            return next_step(event)
        refusals = await entrants_sql.refusals(self._transactions.reader, event)
        return await self._workers.run(partial(next_step, event, refusals), tournament.server_id)

    async def _take(self, event: Event, step: Step) -> None:
        """Store a step with all of its matches, unless something has changed since it was worked out."""
        async with self._transactions.begin() as transaction:
            if not await _is_unchanged(transaction, event):
                return
            db, tournament = transaction.db, event.tournament
            for pairing in step.pairings:
                match_id = await self._start_match(transaction, event, pairing) if pairing.is_played else None
                tournaments_sql.add_pairing(db, tournament.id, pairing._replace(match_id=match_id))
            status = Status.FINISHED if step.ends else Status.RUNNING
            tournaments_sql.set_progress(db, replace(tournament, status=status, round=step.round))
            if step.ends:
                entrants_sql.set_titles(db, tournament.id, winners(event))
            # This also wakes the scheduler, which posts the new matches.
            await jobs.schedule(transaction, tournament, jobs.CARD_JOB)

    async def _start_match(self, transaction: Transaction, event: Event, pairing: Pairing) -> int:
        tournament = event.tournament
        match = await self._store.start(
            transaction,
            server_id=tournament.server_id,
            terms=Terms(tournament.form, tournament.clock, tournament.rated),
            user_ids=[event.by_number[number].user_id for number in pairing.players],
            place=Place(tournament.channel_id),
            origin=Origin(jobs.ORIGIN, tournament.id),
            policy=_POLICY._replace(vacations=tournament.vacations),
        )
        return match.id

    async def _conclude(self, event: Event) -> None:
        async with self._transactions.begin() as transaction:
            # A result can be corrected after the end, and the title then follows it.
            if event.tournament.status is Status.FINISHED:
                titled = [each for each in winners(event) if await _keeps_title(transaction.db, event, each)]
                entrants_sql.set_titles(transaction.db, event.tournament.id, titled)
            await jobs.schedule(transaction, event.tournament, jobs.NEWS_JOB)


async def _keeps_title(db: Connection, event: Event, number: int) -> bool:
    """Say whether a winner keeps the title. The higher seed in a void final does, unless suspended."""
    tournament = event.tournament
    final = [pairing for pairing in event.pairings_of[number] if pairing.round == tournament.rounds]
    if tournament.format is not Format.KNOCKOUT or any(leg.outcome is not Outcome.VOID for leg in final):
        return True
    return not await suspensions_sql.is_suspended(db, tournament.server_id, event.by_number[number].user_id)


def _schedule_no_show_notice(transaction: Transaction, event: Event, number: int) -> None:
    tournament, match_id = event.tournament, event.no_shows_of(number)[-1].match_id
    assert match_id, "only a match can be missed"
    job = Job(jobs.NO_SHOW_JOB, match_id, transaction.now, server_id=tournament.server_id)
    transaction.schedule(job._replace(payload={"tournament_id": tournament.id}))


def _changes_by_no_shows(event: Event) -> _Departures:
    """Withdraw those who have missed too many rounds, and take back any whose no-show has been corrected."""
    changes: _Departures = {}
    for entrant in event.entrants:
        has_missed = event.has_missed_too_many(entrant.number)
        if has_missed and entrant.departure is None:
            changes[entrant.number] = Departure.NO_SHOWS
        elif not has_missed and entrant.departure is Departure.NO_SHOWS:
            changes[entrant.number] = None
    return changes


async def _is_unchanged(transaction: Transaction, event: Event) -> bool:
    """Say whether all that a decision rests on still holds. Posting messages changes none of that."""

    def basis(of: Event) -> object:
        entrants = [(each.user_id, each.departure) for each in of.entrants]
        return of.tournament.status, of.tournament.round, entrants, of.pairings

    current = await tournaments_sql.event(transaction.db, event.tournament.id)
    return current is not None and basis(current) == basis(event)
