"""Finding, scoring, exporting and ending seasons."""

from collections.abc import Collection, Iterator, Sequence
from datetime import tzinfo
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from bot.jobs import Job
from bot.limits import MemberLimits
from bot.people.model import Actor
from bot.records.exports import name_in_file
from bot.records.spreadsheet import as_text, write_csv
from bot.refusals import NotFoundError, OutdatedError, RefusedError
from bot.servers.referees import Referees
from bot.servers.sight import Sight, Venue
from bot.servers.time_zones import TimeZones
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg
from bot.tournaments import entrants_sql, jobs, tournaments_sql
from bot.tournaments.model import Tournament
from bot.tournaments.seasons import seasons_sql
from bot.tournaments.seasons.table import Competitor, Season, SeasonTable, add_up, champions, placings
from bot.tournaments.standings import Table
from bot.workers import Workers

NO_SUCH_SEASON = msg("There is no such season in this server.")
_FEW_ROWS = 100


class Crowning(NamedTuple):
    """An ended season's champions, the channels to try for that news, and the table as those may see it."""

    champions: Sequence[Competitor]
    channel_ids: Sequence[int]
    table: SeasonTable


class Seasons:
    """A season shows each reader only the tournaments that they see. If they see none, it does not exist."""

    def __init__(
        self,
        transactions: Transactions,
        sight: Sight,
        referees: Referees,
        time_zones: TimeZones,
        limits: MemberLimits,
        workers: Workers,
    ) -> None:
        self._transactions = transactions
        self._sight = sight
        self._referees = referees
        self._time_zones = time_zones
        self._limits = limits
        self._workers = workers

    async def newest(self, actor: Actor, *, here: bool = False) -> list[Season]:
        """List the seasons that the actor sees, or only those that are played in their channel."""
        return await self._newest(self._transactions.reader, actor, here=here)

    async def table(self, actor: Actor, season_id: int) -> SeasonTable:
        return await self._table(self._transactions.reader, actor, season_id)

    async def export(self, actor: Actor, season_id: int) -> bytes:
        """Write the table as CSV, with a column for each finished tournament."""
        with self._limits.long_task(actor, quick=True):
            table, zone = await self.table(actor, season_id), await self._time_zones.of(actor.server_id)
            write, is_small = partial(_write, table, zone), len(table.rows) <= _FEW_ROWS
            return await self._workers.compute(actor.server_id, write, is_small=is_small)

    async def end(self, actor: Actor, season_id: int, *, confirmed: bool) -> SeasonTable:
        """Give the title, or unless that is `confirmed`, only check that it can be given.

        Unfinished tournaments go on to a new season of the same name, so a series never blocks the end.
        """
        await self._referees.check(actor)
        async with self._transactions.begin(actor) as transaction:
            db, table = transaction.db, await self._table(transaction.db, actor, season_id)
            _check_may_end(table)
            if confirmed:
                seasons_sql.set_ended(db, season_id, transaction.now)
                await _renew_titles(transaction, table.season)
                await _carry_over(transaction, table)
        return table

    async def titles(self, actor: Actor, user_id: int, game: str | None) -> list[tuple[Season, bool]]:
        """List the seasons that a member has won, each with whether the actor's channel may hear of it."""
        db, won = self._transactions.reader, []
        for season in await seasons_sql.won_by(db, actor.server_id, user_id):
            tournaments = await tournaments_sql.of_season(db, season.id)
            if game is None or any(each.form.kind.key == game for each in tournaments):
                won.append((season, await self._public_in(actor.channel_id, tournaments) == tournaments))
        return won

    # The methods below are for the tournaments themselves, and for what is posted in their channels.

    async def join_or_begin(self, transaction: Transaction, actor: Actor, name: str) -> Season:
        """Return the season under way that the actor knows by this name, or else a new one."""
        known = await self._newest(transaction.db, actor)
        found = next((each for each in known if each.is_named(name) and not each.ended_at), None)
        return found or await seasons_sql.add(transaction.db, actor.server_id, name, transaction.now)

    async def table_in(self, channel_id: int, season_id: int) -> SeasonTable | None:
        """Return a season's table as it may be posted in a channel."""
        db = self._transactions.reader
        if (season := await seasons_sql.get(db, season_id)) is None:
            return None
        tournaments = await tournaments_sql.of_season(db, season_id)
        return await _table_of(db, season, tournaments, await self._public_in(channel_id, tournaments))

    async def crowning_due(self, season_id: int) -> Crowning | None:
        """Return an ended season's champions, unless these have been announced."""
        db = self._transactions.reader
        if (season := await seasons_sql.get(db, season_id)) is None:
            return None
        tournaments = await tournaments_sql.of_season(db, season_id)
        whole = await _table_of(db, season, tournaments, tournaments)
        titled = [row.competitor for row in whole.rows if row.competitor.has_title]
        if season.announced_champions == tuple(sorted(each.id for each in titled)):
            return None
        channel_ids = list(dict.fromkeys(each.channel_id for each in reversed(tournaments)))
        if see_all := [
            each for each in channel_ids if await self._public_in(each, tournaments) == tournaments
        ]:
            return Crowning(titled, see_all, whole)
        # No channel sees it all, so the news goes where a champion has played, which names no stranger.
        played = {each for row in whole.rows if row.competitor.has_title for each in row.placings}
        channel_id = next(
            (each.channel_id for each in reversed(tournaments) if each.id in played), channel_ids[0]
        )
        table = await _table_of(db, season, tournaments, await self._public_in(channel_id, tournaments))
        return Crowning(titled, [channel_id], table)

    async def is_being_corrected(self, season: Season, job: Job) -> bool:
        """Say whether the champion may be about to change again. The job's own cause is worked through."""
        cause = job.payload.get("tournament_id")
        return await seasons_sql.is_being_corrected(self._transactions.reader, season, cause)

    async def note_announced(self, crowning: Crowning) -> None:
        async with self._transactions.begin() as transaction:
            told = [each.id for each in crowning.champions]
            seasons_sql.set_announced(transaction.db, crowning.table.season.id, told)

    async def _newest(self, db: Connection, actor: Actor, *, here: bool = False) -> list[Season]:
        if here:
            return await seasons_sql.seen_by(db, actor.server_id, None, [actor.channel_id, actor.parent_id])
        seen = await self._sight.seen_among(actor, await tournaments_sql.channels_of(db, actor.server_id))
        return await seasons_sql.seen_by(db, actor.server_id, actor.id, seen)

    async def _table(self, db: Connection, actor: Actor, season_id: int) -> SeasonTable:
        season = await seasons_sql.get(db, season_id)
        if season is None or season.server_id != actor.server_id:
            raise NotFoundError(NO_SUCH_SEASON)
        tournaments = await tournaments_sql.of_season(db, season_id)
        channel_ids = await self._sight.seen_among(actor, {each.channel_id for each in tournaments})
        entered = await entrants_sql.tournaments_of(db, actor.id)
        if not (
            seen := [each for each in tournaments if each.channel_id in channel_ids or each.id in entered]
        ):
            raise NotFoundError(NO_SUCH_SEASON)
        first = min(tournaments, key=lambda each: each.id)
        if actor.predates(first.made_by or first.card_id):
            raise OutdatedError(msg("That season was lost when I was restored from a backup."))
        return await _table_of(db, season, tournaments, seen)

    async def _public_in(self, channel_id: int, tournaments: Sequence[Tournament]) -> list[Tournament]:
        venues = {Venue(each.server_id, each.channel_id) for each in tournaments}
        public = {each.channel_id for each in venues if await self._sight.may_repeat(each, channel_id)}
        return [each for each in tournaments if each.channel_id in public]


async def record_places(transaction: Transaction, table: Table) -> None:
    """Store a finished tournament's places in its season. If that has ended, its title follows them."""
    tournament = table.event.tournament
    if tournament.season_id and (season := await seasons_sql.get(transaction.db, tournament.season_id)):
        seasons_sql.set_places(transaction.db, tournament, placings(table))
        if season.ended_at:
            await _renew_titles(transaction, season, tournament.id)


async def _renew_titles(transaction: Transaction, season: Season, cause: int | None = None) -> None:
    titled = champions(add_up(await seasons_sql.scores(transaction.db, season)))
    seasons_sql.set_titles(transaction.db, season.id, [each.id for each in titled])
    job = Job(jobs.SEASON_JOB, season.id, transaction.now, server_id=season.server_id)
    await transaction.schedule_anew(job._replace(payload={"tournament_id": cause}))


async def _carry_over(transaction: Transaction, table: SeasonTable) -> None:
    if unfinished := [each for each in table.tournaments if each.is_current]:
        season = table.season
        successor = await seasons_sql.add(transaction.db, season.server_id, season.name, transaction.now)
        for tournament in unfinished:
            tournaments_sql.set_season(transaction.db, tournament.id, successor.id)
            await jobs.schedule(transaction, tournament, jobs.CARD_JOB)


def _check_may_end(table: SeasonTable) -> None:
    if table.season.ended_at:
        raise OutdatedError(msg("That season has ended already."))
    if not table.is_whole:
        raise RefusedError(msg("Only a referee who sees all of a season's tournaments can end it."))
    if not table.finished:
        raise RefusedError(msg("None of that season's tournaments has finished yet."))


async def _table_of(
    db: Connection, season: Season, tournaments: Collection[Tournament], shown: Sequence[Tournament]
) -> SeasonTable:
    ids = {each.id for each in shown}
    rows = add_up(each for each in await seasons_sql.scores(db, season) if each.tournament_id in ids)
    return SeasonTable(season, shown, rows, is_whole=len(shown) == len(tournaments))


def _write(table: SeasonTable, zone: tzinfo) -> bytes:
    return write_csv(_rows(table, zone))


def _rows(table: SeasonTable, zone: tzinfo) -> Iterator[Sequence[object]]:
    finished = table.finished
    headings = (as_text(f"{each.name} {each.date.astimezone(zone):%Y-%m-%d} #{each.id}") for each in finished)
    yield "place", "player", "points", "played", *headings
    for row in table.rows:
        own = (_number(row.placings[each.id].points) if each.id in row.placings else "" for each in finished)
        yield (
            row.place,
            as_text(name_in_file(row.competitor.player)),
            _number(row.points),
            len(row.placings),
            *own,
        )


def _number(points: Fraction) -> float:
    return points.numerator if points.denominator == 1 else round(float(points), 4)
