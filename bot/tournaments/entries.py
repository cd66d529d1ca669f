"""Joining a tournament, and leaving it by choice, by a referee's decision or by erasure."""

from dataclasses import replace

from bot.matches.admission import admit
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.referee.model import ActKind
from bot.refusals import LimitError, NotFoundError, OutdatedError, RefusedError
from bot.servers.referees import Referees
from bot.servers.sight import Sight
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg, plural
from bot.text.markup import channel_links, mention
from bot.tournaments import entrants_sql, jobs, tournaments_sql
from bot.tournaments.changes import log_act, take_out
from bot.tournaments.event import Roster
from bot.tournaments.lookup import TournamentLookup
from bot.tournaments.model import MOST_ENTRANTS, Departure, Entrant, Status, Tournament
from bot.tournaments.steps import rounds_for

# The tournaments that one transaction of an erasure takes a member out of.
_ERASED_AT_ONCE = 25
_FOR_GOOD = (Departure.BY_REFEREE, Departure.NO_SHOWS, Departure.DISQUALIFIED)


class Entries:
    def __init__(
        self,
        transactions: Transactions,
        store: MatchStore,
        lookup: TournamentLookup,
        referees: Referees,
        sight: Sight,
        privacy: Privacy,
        most_open_matches: int,
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._lookup = lookup
        self._referees = referees
        self._sight = sight
        self._most_open_matches = most_open_matches
        privacy.register(entrants_sql.MEMBER_TABLES, self._erase)

    async def join(self, actor: Actor, tournament_id: int) -> Tournament:
        """Enter the actor, or take them back. In a running Swiss they play from the next round."""
        async with self._transactions.begin(actor) as transaction:
            db = transaction.db
            roster = await self._lookup.find(actor, tournament_id, transaction)
            tournament, earlier = roster.tournament, roster.entrant_for(actor.id)
            _check_may_join(roster, earlier)
            # A former entrant still sees the tournament, but a player has to see their boards too.
            if not await self._sight.can_enter(actor, tournament.channel_id):
                raise RefusedError(
                    msg(
                        "That tournament is played in {channel}, so it can only be joined there.",
                        channel=channel_links([tournament.channel_id]),
                    )
                )
            await admit(transaction, actor, self._most_open_matches)
            if earlier:
                entrants_sql.rejoin(db, tournament, earlier.number)
            else:
                entrants_sql.add(db, tournament_id, actor.id)
            if tournament.status is Status.RUNNING:
                # A Swiss that began with a small field gets the rounds that a larger one allows.
                field = len({*roster.active, earlier.number if earlier else 0})
                tournament = replace(tournament, rounds=max(tournament.rounds, rounds_for(tournament, field)))
                tournaments_sql.set_progress(db, tournament)
            await jobs.schedule(transaction, tournament, jobs.CARD_JOB, jobs.ADVANCE_JOB)
        return tournament

    async def check_may_withdraw(self, actor: Actor, user_id: int) -> None:
        """Raise NotYoursError unless the actor names themselves or is a referee."""
        if user_id != actor.id:
            await self._referees.check(actor)

    async def withdraw(self, actor: Actor, tournament_id: int, user_id: int, *, confirmed: bool) -> bool:
        """Take a member out, and return whether that was done.

        Once the tournament has started they lose their running matches, so it then needs `confirmed`.
        """
        await self.check_may_withdraw(actor, user_id)
        async with self._transactions.begin(actor) as transaction:
            roster = await self._lookup.find(actor, tournament_id, transaction)
            tournament, entrant = roster.tournament, _entrant_to_withdraw(roster, actor, user_id)
            if tournament.status is Status.RUNNING and not confirmed:
                return False
            departure = Departure.OWN_CHOICE if user_id == actor.id else Departure.BY_REFEREE
            if departure is Departure.BY_REFEREE:
                await log_act(transaction, ActKind.WITHDRAW, actor, roster, user_id)
            await take_out(transaction, self._store, tournament, entrant.number, departure)
        return True

    async def _erase(self, transaction: Transaction, user_id: int) -> bool:
        """Take an erased member's name off some tournaments, and return whether there may be more.

        Their results stay, since others' standings rest on them.
        """
        entries = await tournaments_sql.entered_by(transaction.db, user_id, _ERASED_AT_ONCE)
        for tournament, number in entries:
            await take_out(transaction, self._store, tournament, number, Departure.ERASED)
            entrants_sql.anonymise(transaction.db, tournament.id, number)
        return len(entries) == _ERASED_AT_ONCE


def _check_may_join(roster: Roster, earlier: Entrant | None) -> None:
    tournament = roster.tournament
    if not tournament.is_current:
        raise OutdatedError(msg("That tournament is over."))
    if earlier and earlier.departure is None and not earlier.is_absent:
        raise RefusedError(msg("You have joined already."))
    if not tournament.takes_entries:
        raise OutdatedError(msg("That tournament is under way, and it is too late to join."))
    if earlier and earlier.departure in _FOR_GOOD:
        raise RefusedError(msg("You were withdrawn from that tournament, so you can't join it again."))
    if not earlier and len(roster.entrants) >= MOST_ENTRANTS:
        raise LimitError(
            plural(
                "That tournament is full, with {count} player.",
                "That tournament is full, with {count} players.",
                MOST_ENTRANTS,
            )
        )


def _entrant_to_withdraw(roster: Roster, actor: Actor, user_id: int) -> Entrant:
    if not roster.tournament.is_current:
        raise OutdatedError(msg("That tournament is over."))
    entrant = roster.entrant_for(user_id)
    if entrant and entrant.departure is None:
        return entrant
    if user_id == actor.id:
        raise NotFoundError(msg("You aren't playing in that tournament."))
    raise NotFoundError(msg("{member} isn't playing in that tournament.", member=mention(user_id)))
