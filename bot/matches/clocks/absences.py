"""Passing each change to a member's vacation on to their open matches, in every server."""

from bot.matches import matches_sql
from bot.matches.clocks.model import DEADLINE_MOVED_JOB
from bot.matches.jobs import job_for
from bot.matches.model.match import Match
from bot.matches.store import MatchStore, note_vacation
from bot.people.vacations.model import Vacation
from bot.people.vacations.service import Vacations
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions


class Absences:
    def __init__(self, transactions: Transactions, store: MatchStore, vacations: Vacations) -> None:
        self._transactions = transactions
        self._store = store
        vacations.listen(self._pass_on)

    async def of(self, user_id: int) -> tuple[list[Match], list[Match]]:
        """Return the matches that wait for a member's vacation, and those that don't, most urgent first."""
        waiting: list[Match] = []
        running: list[Match] = []
        found = await _timed_matches(self._transactions.reader, user_id)
        for match in sorted(found, key=lambda match: (not match.waits_on(user_id), match.deadline)):
            own = [each for each in match.turn.absences if each.seat == match.seat_of(user_id)]
            (waiting if own and match.turn.waits_for(own[-1]) else running).append(match)
        return waiting, running

    async def _pass_on(self, transaction: Transaction, vacation: Vacation) -> None:
        """Tell even the matches that will not wait, since a move in one of those ends the vacation too."""
        for match in await _timed_matches(transaction.db, vacation.user_id):
            noted = note_vacation(match, vacation, transaction.now)
            if noted is not match:
                saved = await self._store.save(transaction, match, noted)
                transaction.schedule(job_for(DEADLINE_MOVED_JOB, saved, transaction.now))


async def _timed_matches(db: Connection, user_id: int) -> list[Match]:
    return [match for match in await matches_sql.open_anywhere(db, user_id) if match.clock]
