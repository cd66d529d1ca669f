"""Joining a tournament, and leaving it by choice, by a referee's decision or by erasure."""

from bot.config import Settings
from bot.matches.admission import admit
from bot.matches.model.endings import EndingCode, lose
from bot.matches.store import MatchStore
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.refusals import LimitError, NotFoundError, OutdatedError, RefusedError
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg, plural
from bot.text.markup import mention
from bot.tournaments import acts, entrants_sql, jobs, tournaments_sql
from bot.tournaments.finding import find_event
from bot.tournaments.model import MOST_ENTRANTS, Departure, Entrant, Event, Status, Tournament

# The tournaments that one transaction of an erasure takes a member out of.
_ERASED_AT_ONCE = 25


class Entries:
    def __init__(
        self, transactions: Transactions, store: MatchStore, privacy: Privacy, settings: Settings
    ) -> None:
        self._transactions = transactions
        self._store = store
        self._settings = settings
        privacy.register(entrants_sql.MEMBER_TABLES, _erase)

    async def join(self, actor: Actor, tournament_id: int) -> Tournament:
        """Enter the actor. In a running Swiss they play from the next round."""
        async with self._transactions.begin(actor) as transaction:
            db = transaction.db
            event = await find_event(db, actor, tournament_id)
            earlier = event.entrant_for(actor.id)
            _check_may_join(event, earlier)
            await admit(transaction, actor, self._settings.max_open_matches)
            if earlier:
                entrants_sql.set_departure(db, tournament_id, earlier.number, None)
            else:
                entrants_sql.add(db, tournament_id, actor.id)
            await jobs.schedule(transaction, event.tournament, jobs.CARD_JOB, jobs.ADVANCE_JOB)
        return event.tournament

    async def withdraw(self, actor: Actor, tournament_id: int, user_id: int, *, confirmed: bool) -> bool:
        """Take a member out. Once it has started they lose their running matches, so that needs `confirmed`.

        Returns whether it was done. The caller checks that an actor who names someone else is a referee.
        """
        async with self._transactions.begin(actor) as transaction:
            event = await find_event(transaction.db, actor, tournament_id)
            tournament, entrant = event.tournament, _entrant_to_withdraw(event, actor, user_id)
            if tournament.status is Status.RUNNING and not confirmed:
                return False
            departure = Departure.OWN_CHOICE if user_id == actor.id else Departure.BY_REFEREE
            await _take_out(transaction, tournament, entrant.number, departure)
            if departure is Departure.BY_REFEREE:
                await acts.log_withdrawal(transaction, actor, event, user_id)
            for match in await tournaments_sql.running_matches(transaction.db, tournament_id, entrant.number):
                lost = lose(match, EndingCode.WITHDRAWN, match.seat_of(user_id), transaction.now)
                await self._store.save(transaction, match, lost)
            for match_id in await tournaments_sql.unreadable_matches(
                transaction.db, tournament_id, entrant.number
            ):
                await self._store.close_damaged(transaction, match_id)
        return True


def _check_may_join(event: Event, earlier: Entrant | None) -> None:
    tournament = event.tournament
    if not tournament.is_current:
        raise OutdatedError(msg("That tournament is over."))
    if earlier and earlier.departure is None:
        raise RefusedError(msg("You have joined already."))
    if not tournament.takes_entries:
        raise OutdatedError(msg("That tournament is under way, and it is too late to join."))
    if earlier and (earlier.departure is Departure.BY_REFEREE or event.has_missed_too_many(earlier.number)):
        raise RefusedError(msg("You were withdrawn from that tournament, so you can't join it again."))
    if not earlier and len(event.entrants) >= MOST_ENTRANTS:
        raise LimitError(
            plural(
                "That tournament is full, with {count} player.",
                "That tournament is full, with {count} players.",
                MOST_ENTRANTS,
            )
        )


def _entrant_to_withdraw(event: Event, actor: Actor, user_id: int) -> Entrant:
    if not event.tournament.is_current:
        raise OutdatedError(msg("That tournament is over."))
    entrant = event.entrant_for(user_id)
    if entrant and entrant.departure is None:
        return entrant
    if user_id == actor.id:
        raise NotFoundError(msg("You aren't playing in that tournament."))
    raise NotFoundError(msg("{member} isn't playing in that tournament.", member=mention(user_id)))


async def _take_out(transaction: Transaction, tournament: Tournament, number: int, why: Departure) -> None:
    if tournament.rounds == 0:
        entrants_sql.remove(transaction.db, tournament.id, number)
    elif tournament.status is Status.RUNNING:
        entrants_sql.set_departure(transaction.db, tournament.id, number, why)
    await jobs.schedule(transaction, tournament, jobs.CARD_JOB, jobs.ADVANCE_JOB)


async def _erase(transaction: Transaction, user_id: int) -> bool:
    """Take an erased member's name off some tournaments, and return whether there may be more.

    Their results stay, since others' standings rest on them. Their matches are given up like any others.
    """
    entries = await tournaments_sql.entered_by(transaction.db, user_id, _ERASED_AT_ONCE)
    for tournament, number in entries:
        await _take_out(transaction, tournament, number, Departure.ERASED)
        entrants_sql.anonymise(transaction.db, tournament.id, number)
    return len(entries) == _ERASED_AT_ONCE
