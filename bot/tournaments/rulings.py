"""What a referee's corrections and suspensions do to tournaments."""

from dataclasses import replace

from bot.matches import matches_sql
from bot.matches.model.endings import EndingCode, end
from bot.matches.model.match import Match
from bot.matches.store import MatchStore
from bot.referee.model import Effect, Verdict
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction
from bot.tournaments import entrants_sql, jobs, knockout, pairings_sql, tournaments_sql
from bot.tournaments.changes import take_out
from bot.tournaments.model import Departure, Format, Outcome, Pairing, Slot, Tournament


class TournamentRulings:
    """The referees' service calls these inside its own transactions."""

    def __init__(self, store: MatchStore) -> None:
        self._store = store

    async def foresee(self, db: Connection, match: Match, verdict: Verdict) -> Effect | None:
        """Say what giving a finished match this result would do to its bracket, if it has one."""
        tournament = await tournaments_sql.of_match(db, match.id)
        found = await _revise(db, tournament, match, verdict) if tournament else None
        return found[1].effect if found else None

    async def follow_correction(
        self, transaction: Transaction, match: Match, verdict: Verdict
    ) -> Effect | None:
        """Decide a corrected tie again, and have the titles renewed and the new table shown."""
        db = transaction.db
        if (tournament := await tournaments_sql.of_match(db, match.id)) is None:
            return None
        if not await _is_old_news(db, tournament, match, verdict):
            tournaments_sql.count_correction(db, tournament.id)
        await jobs.schedule(transaction, tournament, jobs.ADVANCE_JOB)
        if (found := await _revise(db, tournament, match, verdict)) is None:
            return None
        slot, revision = found
        for pairing in revision.dropped:
            await self._drop(transaction, tournament, pairing)
        pairings_sql.remove_decision(db, tournament.id, slot)
        if revision.decision:
            pairings_sql.add_decisions(db, tournament.id, [(slot, revision.decision)])
        return revision.effect

    async def follow_suspension(
        self, transaction: Transaction, server_id: int, user_id: int, *, voids: bool
    ) -> Effect | None:
        """Withdraw a suspended member. If the suspension `voids`, they also lose their titles for good."""
        at_stake = await tournaments_sql.at_stake_for(transaction.db, server_id, user_id)
        for tournament, number in at_stake:
            if tournament.is_current or voids:
                await take_out(transaction, self._store, tournament, number, Departure.SUSPENDED)
        if voids:
            entrants_sql.disqualify(transaction.db, server_id, user_id)
        return Effect.WITHDRAWS if any(tournament.is_current for tournament, _ in at_stake) else None

    async def _drop(self, transaction: Transaction, tournament: Tournament, pairing: Pairing) -> None:
        db = transaction.db
        if pairing.is_running:
            assert pairing.match_id, "a running pairing has a match"
            if pairing.match_id in await pairings_sql.unreadable_matches(db, tournament.id, pairing.white):
                await self._store.close_damaged(transaction, pairing.match_id)
            elif match := await matches_sql.get(db, pairing.match_id):
                ended = end(match, EndingCode.PAIRED_AGAIN, transaction.now, void=True)
                await self._store.save(transaction, match, ended)
        pairings_sql.remove_pairing(db, tournament.id, pairing)
        pairings_sql.remove_decision(db, tournament.id, pairing.slot)


async def _is_old_news(db: Connection, tournament: Tournament, match: Match, verdict: Verdict) -> bool:
    """Say whether a suspension voids this match in a tournament that is over.

    There can be a year of those, so only their standings are edited, unless the winner changes.
    """
    if tournament.is_current or verdict is not Verdict.VOID:
        return False
    entrants = await entrants_sql.of(db, tournament)
    return any(
        each.departure is Departure.DISQUALIFIED and match.has_player(each.user_id) for each in entrants
    )


async def _revise(
    db: Connection, tournament: Tournament, match: Match, verdict: Verdict
) -> tuple[Slot, knockout.Revision] | None:
    """Return a knockout match's slot, and what follows there from this result."""
    event = await tournaments_sql.event(db, tournament.id) if tournament.format is Format.KNOCKOUT else None
    if event is None:
        return None
    old = next(each for each in event.pairings if each.match_id == match.id)
    new = old._replace(outcome=Outcome(verdict), ending=EndingCode.CORRECTED, no_show=None)
    corrected = replace(event, pairings=tuple(new if each is old else each for each in event.pairings))
    return old.slot, knockout.revise(corrected, old.slot)
