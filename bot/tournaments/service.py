"""Creating, starting, repeating and cancelling tournaments, and looking them up."""

import random
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from operator import attrgetter
from typing import NamedTuple

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.clocks.model import CLOCKS
from bot.matches.model.endings import EndingCode, end
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.records.ratings import ratings_sql
from bot.refusals import LimitError, OutdatedError, RefusedError
from bot.rules import Form
from bot.servers import servers_sql, suspensions_sql
from bot.servers.model import Channel
from bot.servers.presence import Presence
from bot.servers.service import Servers
from bot.servers.time_zones import TimeZones
from bot.storage import jobs as stored_jobs
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg, plural
from bot.tournaments import acts, entrants_sql, jobs, pace, times, tournaments_sql
from bot.tournaments.finding import find_event
from bot.tournaments.model import CURRENT, FEWEST_ENTRANTS, Event, Format, Repeat, Status, Tournament
from bot.tournaments.steps import rounds_for

MOST_CURRENT = 10
# The command that creates a tournament answers with its card. After this long, a job posts it instead.
CARD_PATIENCE = timedelta(minutes=1)
# A start that waits for its server looks again after a tenth of its delay so far, within these limits.
_SHORTEST_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)


class Proposal(NamedTuple):
    """What a referee asks for. Without a `clock` it gets a time bank. `starts` is as typed."""

    name: str
    format: Format
    form: Form
    clock: str | None = None
    rated: bool = False
    rounds: int | None = None
    starts: str | None = None
    repeat: Repeat | None = None
    vacations: bool = False


class Tournaments:
    """The caller checks that whoever creates, starts or cancels a tournament is a referee."""

    def __init__(
        self,
        transactions: Transactions,
        scheduler: Scheduler,
        store: MatchStore,
        servers: Servers,
        time_zones: TimeZones,
        presence: Presence,
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._servers = servers
        self._time_zones = time_zones
        self._presence = presence
        scheduler.register(jobs.START_JOB, self._start_on_time)

    async def get(self, tournament_id: int) -> Event | None:
        return await tournaments_sql.event(self._transactions.reader, tournament_id)

    async def find(self, actor: Actor, tournament_id: int) -> Event:
        return await find_event(self._transactions.reader, actor, tournament_id)

    async def current(self, server_id: int) -> list[Tournament]:
        """List a server's tournaments that are still to start or are running, the soonest to start first."""
        found = await self.newest(server_id, CURRENT)
        timed = sorted((each for each in found if each.starts_at), key=attrgetter("starts_at"))
        return [*timed, *(each for each in found if not each.starts_at)]

    async def newest(
        self, server_id: int, statuses: Collection[Status], *, named: str = "", entrant: int | None = None
    ) -> list[Tournament]:
        """List as many as fit in a menu. `named` is a part of the name, and `entrant` a member who plays."""
        return await tournaments_sql.newest(self._transactions.reader, server_id, statuses, named, entrant)

    async def titles(self, server_id: int, user_id: int, game: str | None) -> list[str]:
        """Return the names of the tournaments that a member has won, the latest first."""
        return await entrants_sql.titles(self._transactions.reader, server_id, user_id, game)

    async def create(self, actor: Actor, channel: Channel, proposal: Proposal) -> Tournament:
        _check_proposal(proposal)
        await self._servers.check_match_may_start(actor.server_id, channel)
        now, zone = self._transactions.now(), await self._time_zones.of(actor.server_id)
        clock = proposal.clock or pace.default_clock((await self._servers.settings(actor.server_id)).clock)
        if proposal.vacations and not CLOCKS[clock].is_slow:
            raise RefusedError(
                msg(
                    "Vacations stop only clocks of a day or more. Choose a slower `clock`, or no `vacations`."
                )
            )
        tournament = Tournament(
            server_id=actor.server_id,
            channel_id=channel.id,
            name=" ".join(proposal.name.split()),
            format=proposal.format,
            form=proposal.form,
            clock=clock,
            vacations=proposal.vacations,
            rated=proposal.rated,
            rounds_asked=proposal.rounds,
            starts_at=times.read_start(proposal.starts, now, zone) if proposal.starts else None,
            repeat=proposal.repeat,
            created_at=now,
            made_by=actor.interaction_id,
        )
        async with self._transactions.begin(actor) as transaction:
            if len(await tournaments_sql.newest(transaction.db, actor.server_id, CURRENT)) >= MOST_CURRENT:
                raise LimitError(
                    plural(
                        "This server has {count} tournament open or running, which is the most.",
                        "This server has {count} tournaments open or running, which is the most.",
                        MOST_CURRENT,
                    )
                )
            servers_sql.remember(transaction.db, actor.server_id)
            return await _add(transaction, tournament, card_wait=CARD_PATIENCE)

    async def start(self, actor: Actor, tournament_id: int) -> Tournament:
        async with self._transactions.begin(actor) as transaction:
            event = await find_event(transaction.db, actor, tournament_id)
            if event.tournament.status is not Status.OPEN:
                raise OutdatedError(msg("That tournament has started already, or is over."))
            seeds = await _seed(transaction, event)
            if len(seeds) < FEWEST_ENTRANTS:
                raise RefusedError(
                    plural(
                        "A tournament needs at least {fewest} players, and this one has {count} player.",
                        "A tournament needs at least {fewest} players, and this one has {count} players.",
                        len(seeds),
                        fewest=FEWEST_ENTRANTS,
                    )
                )
            return await self._close_entries(transaction, event.tournament, seeds)

    async def cancel(self, actor: Actor, tournament_id: int) -> Tournament:
        """End a tournament with no winner, and its running matches with no result."""
        async with self._transactions.begin(actor) as transaction:
            event = await find_event(transaction.db, actor, tournament_id)
            tournament = event.tournament
            if not tournament.is_current:
                raise OutdatedError(msg("That tournament is over."))
            await acts.log_cancellation(transaction, actor, event)
            tournaments_sql.set_progress(transaction.db, replace(tournament, status=Status.CANCELLED))
            transaction.cancel(jobs.START_JOB, tournament_id)
            for match in await tournaments_sql.running_matches(transaction.db, tournament_id):
                ended = end(match, EndingCode.CANCELLED, transaction.now, void=True)
                await self._store.save(transaction, match, ended)
            for match_id in await tournaments_sql.unreadable_matches(transaction.db, tournament_id):
                await self._store.close_damaged(transaction, match_id)
            await jobs.schedule(transaction, tournament, jobs.CARD_JOB, jobs.NEWS_JOB)
        return tournament

    async def discard(self, tournament_id: int) -> None:
        """Remove a new tournament whose card could not be posted."""
        async with self._transactions.begin() as transaction:
            tournaments_sql.remove(transaction.db, tournament_id)

    async def note_card(self, tournament_id: int, message_id: int) -> None:
        async with self._transactions.begin() as transaction:
            tournaments_sql.set_card(transaction.db, tournament_id, message_id)
            # Only the job that was stored in case the card was never posted has version 0.
            stored_jobs.finish(transaction.db, Job(jobs.CARD_JOB, tournament_id, transaction.now))

    async def note_news(self, tournament: Tournament) -> None:
        """Record a tournament's standings message, and what has been announced."""
        async with self._transactions.begin() as transaction:
            tournaments_sql.set_news(transaction.db, tournament)

    async def _start_on_time(self, job: Job) -> datetime | None:
        """Start a tournament once its server is up and has the bot, or nobody would hear of the start."""
        async with self._transactions.begin() as transaction:
            event = await tournaments_sql.event(transaction.db, job.subject_id)
            if event is None or event.tournament.status is not Status.OPEN:
                return None
            if not self._presence.is_reachable(event.tournament.server_id):
                delay = transaction.now - (event.tournament.starts_at or transaction.now)
                return transaction.now + min(max(delay / 10, _SHORTEST_WAIT), _LONGEST_WAIT)
            await self._close_entries(transaction, event.tournament, await _seed(transaction, event))
        return None

    async def _close_entries(
        self, transaction: Transaction, tournament: Tournament, seeds: list[int]
    ) -> Tournament:
        """Start a tournament, or call it off if too few have joined. Either way its next repeat opens."""
        if len(seeds) < FEWEST_ENTRANTS:
            closed = replace(tournament, status=Status.CALLED_OFF)
        else:
            closed = replace(tournament, status=Status.RUNNING, rounds=rounds_for(tournament, len(seeds)))
        entrants_sql.replace_all(transaction.db, tournament.id, seeds)
        tournaments_sql.set_progress(transaction.db, closed)
        transaction.cancel(jobs.START_JOB, tournament.id)
        await jobs.schedule(transaction, tournament, jobs.CARD_JOB, jobs.ADVANCE_JOB)
        if tournament.repeat and seeds:
            await _add(transaction, await self._next_in_series(transaction, tournament, tournament.repeat))
        return closed

    async def _next_in_series(self, transaction: Transaction, last: Tournament, repeat: Repeat) -> Tournament:
        now, zone = transaction.now, await self._time_zones.of(last.server_id)
        first = last.series_starts_at or last.starts_at or now
        starts_at = times.next_start(first, repeat, max(now, last.starts_at or now), zone)
        return replace(last, starts_at=starts_at, series_starts_at=first, created_at=now, made_by=None)


def _check_proposal(proposal: Proposal) -> None:
    if not proposal.name.strip():
        raise RefusedError(msg("A tournament needs a name."))
    if proposal.form.seats != 2:
        raise RefusedError(msg("Tournaments are for the variants with two players."))
    if proposal.rounds and proposal.format is not Format.SWISS:
        raise RefusedError(
            msg("Only a Swiss takes `rounds`. In the other formats, the number of players decides it.")
        )


async def _add(transaction: Transaction, new: Tournament, card_wait: timedelta = timedelta()) -> Tournament:
    new = await tournaments_sql.add(transaction.db, new)
    transaction.schedule(Job(jobs.CARD_JOB, new.id, transaction.now + card_wait, server_id=new.server_id))
    if new.starts_at:
        transaction.schedule(Job(jobs.START_JOB, new.id, new.starts_at, server_id=new.server_id))
    return new


async def _seed(transaction: Transaction, event: Event) -> list[int]:
    """Return the members who can play, the highest rated first. Equal ratings are drawn by lot."""
    db, tournament, rated = transaction.db, event.tournament, {}
    for entrant in random.sample(event.entrants, len(event.entrants)):
        if not await suspensions_sql.is_suspended(db, tournament.server_id, entrant.user_id):
            rating = await ratings_sql.get(db, tournament.server_id, tournament.form, entrant.user_id)
            rated[entrant.user_id] = rating.shown
    return sorted(rated, key=rated.__getitem__, reverse=True)
