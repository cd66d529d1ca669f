"""Creating, starting, repeating and cancelling tournaments."""

import random
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.clocks.model import CLOCKS
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.records.ratings import ratings_sql
from bot.referee.model import ActKind
from bot.refusals import LimitError, OutdatedError, RefusedError
from bot.rules import Form
from bot.servers import servers_sql
from bot.servers.model import Channel
from bot.servers.referees import Referees
from bot.servers.service import Servers
from bot.servers.sight import Sight
from bot.servers.time_zones import TimeZones
from bot.storage import jobs as stored_jobs
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg, plural
from bot.tournaments import entrants_sql, jobs, pace, times, tournaments_sql
from bot.tournaments.changes import log_act, retire_card, stop
from bot.tournaments.channels import USUAL_WAIT, TournamentChannels
from bot.tournaments.event import Roster
from bot.tournaments.lookup import TournamentLookup
from bot.tournaments.model import FEWEST_ENTRANTS, Format, Pace, Repeat, Status, Tournament
from bot.tournaments.seasons import seasons_sql
from bot.tournaments.seasons.service import Seasons
from bot.tournaments.steps import rounds_for

MOST_CURRENT = 10
# The command that creates a tournament answers with its card. After this long, a job posts it instead.
CARD_PATIENCE = timedelta(minutes=1)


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
    season: str | None = None
    pace: Pace | None = None


class Tournaments:
    """Only a referee creates, starts or cancels a tournament."""

    def __init__(
        self,
        transactions: Transactions,
        scheduler: Scheduler,
        store: MatchStore,
        lookup: TournamentLookup,
        channels: TournamentChannels,
        referees: Referees,
        servers: Servers,
        sight: Sight,
        time_zones: TimeZones,
        seasons: Seasons,
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._lookup = lookup
        self._channels = channels
        self._referees = referees
        self._servers = servers
        self._sight = sight
        self._time_zones = time_zones
        self._seasons = seasons
        scheduler.register(jobs.START_JOB, self._start_on_time)

    async def create(self, actor: Actor, channel: Channel, proposal: Proposal) -> Tournament:
        await self._referees.check(actor)
        if not await self._sight.can_enter(actor, channel.id):
            raise RefusedError(msg("You can create a tournament only in a channel that you can see."))
        await self._servers.check_match_may_start(actor.server_id, channel)
        self._servers.check_clock(proposal.clock)
        now, zone = self._transactions.now(), await self._time_zones.of(actor.server_id)
        usual_clock = (await self._servers.settings(actor.server_id)).clock
        tournament = Tournament(
            server_id=actor.server_id,
            channel_id=channel.id,
            name=" ".join(proposal.name.split()),
            format=proposal.format,
            form=proposal.form,
            clock=proposal.clock or pace.default_clock(usual_clock, proposal.pace),
            vacations=proposal.vacations,
            rated=proposal.rated,
            rounds_asked=proposal.rounds,
            starts_at=times.read_start(proposal.starts, now, zone) if proposal.starts else None,
            repeat=proposal.repeat,
            pace=proposal.pace,
            created_at=now,
            made_by=actor.interaction_id,
        )
        check_terms(tournament)
        async with self._transactions.begin(actor) as transaction:
            if await tournaments_sql.count_current(transaction.db, actor.server_id) >= MOST_CURRENT:
                raise LimitError(
                    plural(
                        "This server has {count} tournament open or running, which is the most.",
                        "This server has {count} tournaments open or running, which is the most.",
                        MOST_CURRENT,
                    )
                )
            servers_sql.remember(transaction.db, actor.server_id)
            season_id = await self._season_for(transaction, actor, tournament, proposal.season)
            return await _add(transaction, replace(tournament, season_id=season_id), card_wait=CARD_PATIENCE)

    async def start(self, actor: Actor, tournament_id: int) -> Tournament:
        """Close the entries. If the bot can't post in the channel, the first round waits until it can."""
        await self._referees.check(actor)
        await self._channels.must_wait((await self._lookup.find(actor, tournament_id)).tournament)
        async with self._transactions.begin(actor) as transaction:
            roster = await self._lookup.find(actor, tournament_id, transaction)
            if roster.tournament.status is not Status.OPEN:
                raise OutdatedError(msg("That tournament has started already, or is over."))
            seeds = await _seed(transaction, roster)
            if len(seeds) < FEWEST_ENTRANTS:
                raise RefusedError(
                    plural(
                        "A tournament needs at least {fewest} players, and this one has {count} player.",
                        "A tournament needs at least {fewest} players, and this one has {count} players.",
                        len(seeds),
                        fewest=FEWEST_ENTRANTS,
                    )
                )
            return await self._close_entries(transaction, roster.tournament, seeds)

    async def cancel(self, actor: Actor, tournament_id: int, *, confirmed: bool) -> Tournament:
        """End a tournament with no winner. Unless that is `confirmed`, only check that it can be done."""
        await self._referees.check(actor)
        async with self._transactions.begin(actor) as transaction:
            roster = await self._lookup.find(actor, tournament_id, transaction)
            if not roster.tournament.is_current:
                raise OutdatedError(msg("That tournament is over."))
            if confirmed:
                await log_act(transaction, ActKind.CANCEL, actor, roster)
                await stop(transaction, self._store, roster.tournament, Status.CANCELLED)
        return roster.tournament

    async def discard(self, tournament_id: int) -> None:
        """Remove a new tournament whose card could not be posted."""
        async with self._transactions.begin() as transaction:
            tournaments_sql.remove(transaction.db, tournament_id)

    async def note_card(self, tournament: Tournament, message_id: int) -> None:
        async with self._transactions.begin() as transaction:
            tournaments_sql.set_card(transaction.db, tournament, message_id)
            # Only the job that was stored in case the card was never posted has version 0.
            stored_jobs.finish(transaction.db, Job(jobs.CARD_JOB, tournament.id, transaction.now))

    async def note_news(self, tournament: Tournament) -> None:
        """Record a tournament's standings message, and what has been announced."""
        async with self._transactions.begin() as transaction:
            tournaments_sql.set_news(transaction.db, tournament)

    async def note_result(self, tournament: Tournament) -> None:
        """Like `note_news`, for its first result. The series' next card, now buried, is posted anew."""
        async with self._transactions.begin() as transaction:
            tournaments_sql.set_news(transaction.db, tournament)
            if tournament.repeat and tournament.season_id:
                for each in await tournaments_sql.of_season(transaction.db, tournament.season_id):
                    if (
                        each.status is Status.OPEN
                        and each.card_id
                        and each.repeat
                        and each.channel_id == tournament.channel_id
                    ):
                        retire_card(transaction, each)
                        await jobs.schedule(transaction, each, jobs.CARD_JOB)

    async def _season_for(
        self, transaction: Transaction, actor: Actor, new: Tournament, typed: str | None
    ) -> int | None:
        """Return the season that is named. A series that names none is a season of its own."""
        if typed is not None:
            if not (name := " ".join(typed.split())):
                raise RefusedError(msg("A season needs a name."))
            return (await self._seasons.join_or_begin(transaction, actor, name)).id
        if new.repeat:
            return (await seasons_sql.add(transaction.db, new.server_id, new.name, transaction.now)).id
        return None

    async def _start_on_time(self, job: Job) -> None:
        """Start a tournament, unless nobody would hear of that. Then this job is stored again later."""
        due = await tournaments_sql.get(self._transactions.reader, job.subject_id)
        if due is None or await self._channels.must_wait(due):
            return
        async with self._transactions.begin() as transaction:
            roster = await tournaments_sql.roster(transaction.db, job.subject_id)
            # An edit can have put the start off meanwhile.
            if (
                roster
                and roster.tournament.status is Status.OPEN
                and roster.tournament.date <= transaction.now
            ):
                await self._close_entries(transaction, roster.tournament, await _seed(transaction, roster))

    async def _close_entries(
        self, transaction: Transaction, tournament: Tournament, seeds: list[int]
    ) -> Tournament:
        """Start a tournament, or call it off if too few have joined. Either way its next repeat opens."""
        if len(seeds) < FEWEST_ENTRANTS:
            closed = replace(tournament, status=Status.CALLED_OFF)
        else:
            rounds = rounds_for(tournament, len(seeds))
            closed = replace(tournament, status=Status.RUNNING, rounds=rounds, started_at=transaction.now)
            if tournament.pace:
                # A start that comes late leaves the later rounds at their planned time of day.
                closed = replace(
                    closed, next_round_at=min(tournament.starts_at or transaction.now, transaction.now)
                )
        entrants_sql.replace_all(transaction.db, tournament.id, seeds)
        tournaments_sql.set_progress(transaction.db, closed)
        jobs.cancel_start(transaction, tournament)
        await jobs.schedule(transaction, tournament, jobs.CARD_JOB, jobs.ADVANCE_JOB)
        if tournament.repeat and seeds:
            await _add(transaction, await self._next_in_series(transaction, tournament, tournament.repeat))
        return closed

    async def _next_in_series(self, transaction: Transaction, last: Tournament, repeat: Repeat) -> Tournament:
        now, zone = transaction.now, await self._time_zones.of(last.server_id)
        first = last.series_starts_at or last.starts_at or now
        starts_at = times.next_start(first, repeat, max(now, last.starts_at or now), zone)
        return replace(last, starts_at=starts_at, series_starts_at=first, created_at=now, made_by=None)


def check_terms(tournament: Tournament) -> None:
    """Refuse the terms of a new or edited tournament if they don't go together."""
    if not tournament.name:
        raise RefusedError(msg("A tournament needs a name."))
    if tournament.form.seats != 2:
        raise RefusedError(msg("Tournaments are for the variants with two players."))
    if tournament.rounds_asked and tournament.format is not Format.SWISS:
        raise RefusedError(
            msg("Only a Swiss takes `rounds`. In the other formats, the number of players decides it.")
        )
    if tournament.pace and not tournament.format.is_round_robin:
        raise RefusedError(
            msg(
                "Only round-robins take a `pace`. In the other formats, a round needs the results of the "
                "last."
            )
        )
    if tournament.vacations and not CLOCKS[tournament.clock].is_slow:
        raise RefusedError(
            msg("Vacations stop only clocks of a day or more. Choose a slower `clock`, or no `vacations`.")
        )


async def _add(transaction: Transaction, new: Tournament, card_wait: timedelta = timedelta()) -> Tournament:
    new = await tournaments_sql.add(transaction.db, new)
    for kind, wait in ((jobs.CARD_JOB, card_wait), (jobs.CHANNEL_JOB, USUAL_WAIT)):
        transaction.schedule(Job(kind, new.id, transaction.now + wait, server_id=new.server_id))
    await jobs.schedule_start(transaction, new)
    return new


async def _seed(transaction: Transaction, roster: Roster) -> list[int]:
    """Return the members who have joined, the highest rated first. Equal ratings are drawn by lot."""
    tournament, rated = roster.tournament, {}
    for entrant in random.sample(roster.entrants, len(roster.entrants)):
        rating = await ratings_sql.get(transaction.db, tournament.server_id, tournament.form, entrant.user_id)
        rated[entrant.user_id] = rating.shown
    return sorted(rated, key=rated.__getitem__, reverse=True)
