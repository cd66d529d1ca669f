"""Running a tournament from its first round to its titles."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.model.match import OnDeadline, Origin, Place, Policy, Terms
from bot.matches.store import MatchStore
from bot.servers import suspensions_sql
from bot.servers.time_zones import TimeZones
from bot.storage.transactions import Transaction, Transactions
from bot.tournaments import entrants_sql, jobs, pace, pairings_sql, times, tournaments_sql
from bot.tournaments.changes import take_out
from bot.tournaments.channels import TournamentChannels
from bot.tournaments.event import Event
from bot.tournaments.leavers import Leavers
from bot.tournaments.model import MOST_NO_SHOWS, Departure, Entrant, Format, Pairing, Status, Tournament
from bot.tournaments.seasons.service import record_places
from bot.tournaments.standings import Table, table_of, winners
from bot.tournaments.steps import Step, is_step_due, next_step
from bot.workers import Workers

_POLICY = Policy(takebacks=False, abort=False, on_deadline=OnDeadline.LOSE, more_time=False)
# Each voided match stores the job anew, so this wait matters only if the last could not be read.
_WAIT_FOR_VOIDING = timedelta(minutes=1)


class Director:
    """It works each step out from what is stored, and stores it only if nothing has changed meanwhile."""

    def __init__(
        self,
        transactions: Transactions,
        scheduler: Scheduler,
        store: MatchStore,
        channels: TournamentChannels,
        leavers: Leavers,
        time_zones: TimeZones,
        workers: Workers,
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._channels = channels
        self._leavers = leavers
        self._time_zones = time_zones
        self._workers = workers
        store.subscribe(jobs.RESULT_JOB, origin=jobs.ORIGIN)
        scheduler.register(jobs.RESULT_JOB, self._note_result)
        scheduler.register(jobs.ADVANCE_JOB, self._advance)
        scheduler.register(jobs.PLACES_JOB, self._place_in_season)

    async def _note_result(self, job: Job) -> None:
        """Pass a result on to its tournament's one job, so that no two pair at once."""
        for server_id, user_id in await pairings_sql.late_in(self._transactions.reader, job.subject_id):
            await self._leavers.withdraw_among(server_id, [user_id])
        async with self._transactions.begin() as transaction:
            if tournament := await tournaments_sql.of_match(transaction.db, job.subject_id):
                await jobs.schedule(transaction, tournament, jobs.ADVANCE_JOB)

    async def _advance(self, job: Job) -> datetime | None:
        """Take every step that is due, each in a transaction of its own, and then have the news posted."""
        reader = self._transactions.reader
        asked_about: set[int] = set()
        while event := await tournaments_sql.event(reader, job.subject_id):
            tournament, now = event.tournament, self._transactions.now()
            # Half of a suspension's voiding would pair the wrong players, or crown them.
            if await pairings_sql.is_being_voided(reader, job.subject_id):
                return now + _WAIT_FOR_VOIDING
            if changed := _changed_by_no_shows(event):
                if not await self._finds_leavers(event, {each.number for each in changed}, asked_about):
                    await self._apply_no_shows(event, changed)
            elif step := await self._step_due(event, now):
                paired = {number for pairing in step.pairings for number in pairing.players}
                if not await self._finds_leavers(event, paired, asked_about):
                    await self._take(event, step)
            else:
                await self._conclude(event)
                next_round = tournament.next_round_at if tournament.is_current else None
                return next_round if next_round and next_round > now else None
        return None

    async def _finds_leavers(self, event: Event, numbers: set[int], asked_about: set[int]) -> bool:
        """Withdraw those of these entrants who have left the server. One job asks about each only once."""
        new = sorted(numbers.intersection(event.active) - asked_about)
        asked_about.update(new)
        user_ids = [event.by_number[number].user_id for number in new]
        return await self._leavers.withdraw_among(event.tournament.server_id, user_ids)

    async def _apply_no_shows(self, event: Event, changed: list[Entrant]) -> None:
        tournament = event.tournament
        async with self._transactions.begin() as transaction:
            if not await _is_unchanged(transaction, event):
                return
            for entrant in changed:
                number, before = entrant.number, event.by_number[entrant.number]
                entrants_sql.set_absent(transaction.db, tournament.id, number, entrant.is_absent)
                if entrant.departure and not before.departure:
                    await take_out(transaction, self._store, tournament, number, entrant.departure)
                is_barred = before.departure and await _is_barred(transaction, tournament, entrant)
                departure = Departure.SUSPENDED if is_barred else entrant.departure
                entrants_sql.set_departure(transaction.db, tournament.id, number, departure)
                if entrant.departure or entrant.is_absent:
                    _schedule_no_show_notice(transaction, event, number)
            await jobs.schedule(transaction, tournament, jobs.CARD_JOB)

    async def _step_due(self, event: Event, now: datetime) -> Step | None:
        """Work out the next step, unless it would start matches that nobody could see."""
        if not is_step_due(event, now):
            return None
        tournament = event.tournament
        if tournament.format is Format.SWISS and tournament.round < tournament.rounds:
            refusals = await entrants_sql.refusals(self._transactions.reader, event)
            step = await self._workers.run(partial(next_step, event, refusals), tournament.server_id)
        else:
            step = next_step(event)
        return None if step.pairings and await self._channels.must_wait(tournament) else step

    async def _take(self, event: Event, step: Step) -> None:
        """Store a step with all of its matches."""
        tournament = event.tournament
        final = await self._table(event) if step.ends else None
        next_round_at = await self._round_after(tournament, step)
        async with self._transactions.begin() as transaction:
            if not await _is_unchanged(transaction, event):
                return
            db = transaction.db
            pairings_sql.add_decisions(db, tournament.id, step.decisions)
            for pairing in step.pairings:
                match_id = await self._start_match(transaction, event, pairing) if pairing.is_played else None
                pairings_sql.add_pairing(db, tournament.id, pairing._replace(match_id=match_id))
            status = Status.FINISHED if step.ends else Status.RUNNING
            tournaments_sql.set_progress(
                db, replace(tournament, status=status, round=step.round, next_round_at=next_round_at)
            )
            if final:
                await _honour(transaction, final)
            await jobs.schedule(transaction, tournament, *(() if step.decisions else (jobs.CARD_JOB,)))

    async def _round_after(self, tournament: Tournament, step: Step) -> datetime | None:
        """Return when a league's next round opens. Weeks that the bot has missed are not made up at once."""
        if not (tournament.pace and tournament.next_round_at and step.round < tournament.rounds):
            return None
        zone = await self._time_zones.of(tournament.server_id)
        return times.next_start(tournament.next_round_at, tournament.pace, self._transactions.now(), zone)

    async def _start_match(self, transaction: Transaction, event: Event, pairing: Pairing) -> int:
        tournament = event.tournament
        match = await self._store.start(
            transaction,
            server_id=tournament.server_id,
            terms=Terms(tournament.form, tournament.clock, tournament.rated),
            user_ids=[event.by_number[number].user_id for number in pairing.players],
            place=Place(tournament.channel_id),
            origin=Origin(jobs.ORIGIN, tournament.id),
            policy=_POLICY._replace(
                vacations=tournament.vacations, first_move=pace.first_move_limit(tournament)
            ),
        )
        return match.id

    async def _conclude(self, event: Event) -> None:
        """Have the news posted. A result can be corrected after the end, so the titles are renewed first."""
        final = await self._table(event) if event.tournament.status is Status.FINISHED else None
        async with self._transactions.begin() as transaction:
            if final:
                await _honour(transaction, final)
            await jobs.schedule(transaction, event.tournament, jobs.NEWS_JOB)

    async def _place_in_season(self, job: Job) -> None:
        if event := await tournaments_sql.event(self._transactions.reader, job.subject_id):
            table = await self._table(event)
            async with self._transactions.begin() as transaction:
                await record_places(transaction, table)

    async def _table(self, event: Event) -> Table:
        return await table_of(event, self._workers, event.tournament.server_id)


async def _honour(transaction: Transaction, final: Table) -> None:
    """Store the titles and the season's places that a finished tournament's results now give."""
    entrants_sql.set_titles(transaction.db, final.event.tournament.id, winners(final))
    await record_places(transaction, final)


def _changed_by_no_shows(event: Event) -> list[Entrant]:
    """Return the entrants whom a no-show now withdraws or makes absent, or a correction brings back."""
    tournament, changed = event.tournament, []
    for entrant in event.entrants:
        if entrant.departure not in (None, Departure.NO_SHOWS):
            continue
        # Missing both matches of a round is one no-show.
        missed = {pairing.round for pairing in event.no_shows[entrant.number]}
        is_out = len(missed) >= MOST_NO_SHOWS
        is_absent = pace.skips_absentees(tournament) and any(
            entrant.rejoined_in < each < tournament.rounds for each in missed
        )
        after = entrant._replace(departure=Departure.NO_SHOWS if is_out else None, is_absent=is_absent)
        if after != entrant:
            changed.append(after)
    return changed


async def _is_barred(transaction: Transaction, tournament: Tournament, entrant: Entrant) -> bool:
    """Say whether someone whom a correction would bring back into play has been suspended meanwhile."""
    return tournament.is_current and await suspensions_sql.is_suspended(
        transaction.db, tournament.server_id, entrant.user_id
    )


def _schedule_no_show_notice(transaction: Transaction, event: Event, number: int) -> None:
    tournament, match_id = event.tournament, event.no_shows[number][-1].match_id
    assert match_id, "only a match can be missed"
    job = Job(jobs.NO_SHOW_JOB, match_id, transaction.now, server_id=tournament.server_id)
    transaction.schedule(job._replace(payload={"tournament_id": tournament.id}))


async def _is_unchanged(transaction: Transaction, event: Event) -> bool:
    current = await tournaments_sql.get(transaction.db, event.tournament.id)
    return current is not None and current.version == event.tournament.version
