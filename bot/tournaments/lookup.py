"""Finding and listing the tournaments that a member sees, with their standings and titles."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from cachetools import TTLCache

from bot.limits import MemberLimits
from bot.matches.model.match import Match
from bot.matches.play import only_seen
from bot.people.model import Actor
from bot.refusals import NotFoundError, OutdatedError
from bot.servers.sight import Sight, Venue
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg
from bot.tournaments import tournaments_sql
from bot.tournaments.event import Event, Roster
from bot.tournaments.model import CURRENT, Status, Tournament
from bot.tournaments.standings import FEW_PAIRINGS, Table, table_of
from bot.workers import Workers

_NO_SUCH = msg("There is no such tournament in this server.")


class TournamentLookup:
    """A tournament is seen by its entrants and by those who see its channel. To others it does not exist."""

    def __init__(
        self, transactions: Transactions, sight: Sight, limits: MemberLimits, workers: Workers
    ) -> None:
        self._transactions = transactions
        self._sight = sight
        self._limits = limits
        self._workers = workers
        # Paging through a large table reads it once. Every change gives its tournament a new version.
        self._large_tables: TTLCache[int, Table] = TTLCache(maxsize=4, ttl=60)

    async def find(self, actor: Actor, tournament_id: int, transaction: Transaction | None = None) -> Roster:
        """Return a tournament of the actor's server. Raises NotFoundError or OutdatedError."""
        db = transaction.db if transaction else self._transactions.reader
        roster = await tournaments_sql.roster(db, tournament_id)
        if roster is None or roster.tournament.server_id != actor.server_id:
            raise NotFoundError(_NO_SUCH)
        tournament, players = roster.tournament, [entrant.user_id for entrant in roster.entrants]
        if not await self._sight.sees(actor, Venue(tournament.server_id, tournament.channel_id, players)):
            raise NotFoundError(_NO_SUCH)
        # A repeat is made by no interaction, but no control for it is older than its card.
        if actor.predates(tournament.made_by or tournament.card_id):
            raise OutdatedError(msg("That tournament was lost when I was restored from a backup."))
        return roster

    async def event(self, actor: Actor, tournament_id: int) -> Event:
        """Like `find`, with all the pairings. There can be thousands, so a member reads one at a time."""
        await self.find(actor, tournament_id)
        with self._limits.long_task(actor, quick=True):
            if (event := await self.get(tournament_id)) is None:
                raise NotFoundError(_NO_SUCH)
            return event

    async def table(self, actor: Actor, tournament_id: int) -> Table:
        roster = await self.find(actor, tournament_id)
        kept = self._large_tables.get(tournament_id)
        if kept and (kept.event.tournament, kept.event.entrants) == (roster.tournament, roster.entrants):
            return kept
        with self._limits.long_task(actor, quick=True):
            table = await table_of(await self.event(actor, tournament_id), self._workers, actor.id)
        if len(table.event.pairings) > FEW_PAIRINGS:
            self._large_tables[tournament_id] = table
        return table

    async def newest(
        self,
        actor: Actor,
        statuses: Collection[Status],
        *,
        named: str = "",
        entrant: int | None = None,
        here: bool = False,
    ) -> list[Tournament]:
        """List as many as fit in a menu. `named` is a part of the name, and `entrant` a member who plays.

        With `here`, list only those of the actor's channel, or of the channel that holds their thread.
        """
        db = self._transactions.reader
        channel_ids = await tournaments_sql.channels_of(db, actor.server_id)
        if here:
            channel_ids = [each for each in channel_ids if each in (actor.channel_id, actor.parent_id)]
        seen = await self._sight.seen_among(actor, channel_ids)
        return await tournaments_sql.newest(db, actor, seen, statuses, named, entrant, or_entered=not here)

    async def seen_matches(self, actor: Actor, matches: Iterable[Match]) -> list[Match]:
        """Keep the matches that the actor sees. Seeing their tournament is not enough: it may have moved."""
        return await only_seen(self._sight, actor, matches)

    async def current(self, actor: Actor) -> list[Tournament]:
        """List those that are still to start or are running, the soonest to start first."""
        found = await self.newest(actor, CURRENT)
        timed = sorted((each for each in found if each.starts_at), key=attrgetter("starts_at"))
        return [*timed, *(each for each in found if not each.starts_at)]

    async def titles(
        self, actor: Actor, user_id: int, game: str | None, most: int
    ) -> tuple[int, list[Tournament]]:
        """Count a member's titles, and list the latest of those that may be named in the actor's channel."""
        won = await tournaments_sql.won_by(self._transactions.reader, actor.server_id, user_id, game)
        is_public = {
            each: await self._sight.may_repeat(Venue(actor.server_id, each), actor.channel_id)
            for each in {tournament.channel_id for tournament in won}
        }
        return len(won), [tournament for tournament in won if is_public[tournament.channel_id]][:most]

    # The methods below check nobody's sight. They are for what is posted in a tournament's own channel.

    async def get(self, tournament_id: int) -> Event | None:
        return await tournaments_sql.event(self._transactions.reader, tournament_id)

    async def get_roster(self, tournament_id: int) -> Roster | None:
        return await tournaments_sql.roster(self._transactions.reader, tournament_id)

    async def get_table(self, tournament_id: int) -> Table | None:
        event = await self.get(tournament_id)
        return await table_of(event, self._workers, event.tournament.server_id) if event else None
