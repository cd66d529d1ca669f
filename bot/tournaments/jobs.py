"""The kinds of job that run a tournament. Each works from what is stored, so running twice is harmless."""

from datetime import timedelta

from bot.jobs import Job
from bot.storage.transactions import Transaction
from bot.tournaments import tournaments_sql
from bot.tournaments.model import Tournament

ORIGIN = "tournament"

# The subject of these two is a match.
RESULT_JOB = "tournament result"
# Tells the players who missed the match what follows for them. Its payload holds the `tournament_id`.
NO_SHOW_JOB = "tournament no-show"

# Announces the champion of the season that is its subject.
SEASON_JOB = "season end"
# Takes down the message that is its subject, or points it to the channel that its tournament has `moved_to`.
REMOVAL_JOB = "tournament removal"

# The subject of the rest is the tournament.
REMINDER_JOB = "tournament reminder"
# Places in its season a tournament that finished before there were seasons.
PLACES_JOB = "tournament places"
START_JOB = "tournament start"
ADVANCE_JOB = "tournament advance"
# Looks whether the bot can post in the tournament's channel.
CHANNEL_JOB = "tournament channel"
CARD_JOB = "tournament card"
# Posts a new round, a correction or the end, and brings the standings message up to date.
NEWS_JOB = "tournament news"

_WARNING = timedelta(minutes=15)


async def schedule(transaction: Transaction, tournament: Tournament, *kinds: str) -> None:
    """Count a change to a tournament, and store the jobs that are now due.

    They carry its new version, so one of the same kind that is running can't finish them.
    """
    version = await tournaments_sql.next_version(transaction.db, tournament.id)
    for kind in kinds:
        transaction.schedule(
            Job(kind, tournament.id, transaction.now, version, server_id=tournament.server_id)
        )


async def schedule_start(transaction: Transaction, tournament: Tournament) -> None:
    """Store a scheduled start and the ping before it, which at short notice comes halfway there."""
    if starts_at := tournament.starts_at:
        warning = min(_WARNING, (starts_at - transaction.now) / 2)
        for kind, due_at in ((REMINDER_JOB, starts_at - warning), (START_JOB, starts_at)):
            await transaction.schedule_anew(Job(kind, tournament.id, due_at, server_id=tournament.server_id))


def cancel_start(transaction: Transaction, tournament: Tournament) -> None:
    for kind in (REMINDER_JOB, START_JOB):
        transaction.cancel(kind, tournament.id)
