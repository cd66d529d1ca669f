"""The kinds of job that run a tournament. Each works from what is stored, so running twice is harmless."""

from bot.jobs import Job
from bot.storage.transactions import Transaction
from bot.tournaments import tournaments_sql
from bot.tournaments.model import Tournament

ORIGIN = "tournament"

# The subject of these two is a match. That of the others is the tournament.
RESULT_JOB = "tournament result"
# Tells the players who missed the match what follows for them. Its payload holds the `tournament_id`.
NO_SHOW_JOB = "tournament no-show"

START_JOB = "tournament start"
ADVANCE_JOB = "tournament advance"
# Looks whether the bot can post in the tournament's channel.
CHANNEL_JOB = "tournament channel"
CARD_JOB = "tournament card"
# Posts a new round, a correction or the end, and brings the standings message up to date.
NEWS_JOB = "tournament news"


async def schedule(transaction: Transaction, tournament: Tournament, *kinds: str) -> None:
    """Count a change to a tournament, and store the jobs that are now due.

    They carry its new version, so one of the same kind that is running can't finish them.
    """
    version = await tournaments_sql.next_version(transaction.db, tournament.id)
    for kind in kinds:
        transaction.schedule(
            Job(kind, tournament.id, transaction.now, version, server_id=tournament.server_id)
        )
