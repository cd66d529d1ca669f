"""The changes to a tournament that several causes share. Each is a part of its caller's transaction."""

from dataclasses import replace

from bot.jobs import Job
from bot.matches.model.endings import EndingCode, end, lose
from bot.matches.store import MatchStore
from bot.people.model import DELETED, Actor
from bot.referee.log import MOST_TOLD, record_act
from bot.referee.model import Act, ActKind
from bot.storage.transactions import Transaction
from bot.tournaments import entrants_sql, jobs, knockout, pairings_sql, tournaments_sql
from bot.tournaments.event import Roster
from bot.tournaments.model import Departure, Format, Status, Tournament


async def take_out(
    transaction: Transaction, store: MatchStore, tournament: Tournament, number: int, why: Departure
) -> None:
    """Withdraw an entrant, whatever the cause. They lose the matches that they are playing in it."""
    db = transaction.db
    if tournament.rounds == 0:
        entrants_sql.remove(db, tournament.id, number)
    elif tournament.status is Status.RUNNING:
        # A tie that was played out before the withdrawal must not be decided by it.
        await _decide_ties(transaction, tournament)
        entrants_sql.set_departure(db, tournament.id, number, why)
        user_id = await entrants_sql.member_at(db, tournament.id, number)
        for match in await pairings_sql.running_matches(db, tournament.id, number):
            lost = lose(match, EndingCode.WITHDRAWN, match.seat_of(user_id), transaction.now)
            await store.save(transaction, match, lost)
        for match_id in await pairings_sql.unreadable_matches(db, tournament.id, number):
            await store.close_damaged(transaction, match_id)
    await jobs.schedule(transaction, tournament, jobs.CARD_JOB, jobs.ADVANCE_JOB)


async def stop(transaction: Transaction, store: MatchStore, tournament: Tournament, status: Status) -> None:
    """End a tournament with no winner, and its running matches with no result."""
    db = transaction.db
    tournaments_sql.set_progress(db, replace(tournament, status=status))
    jobs.cancel_start(transaction, tournament)
    for match in await pairings_sql.running_matches(db, tournament.id):
        await store.save(transaction, match, end(match, EndingCode.CANCELLED, transaction.now, void=True))
    for match_id in await pairings_sql.unreadable_matches(db, tournament.id):
        await store.close_damaged(transaction, match_id)
    await _decide_ties(transaction, tournament)
    await jobs.schedule(transaction, tournament, jobs.CARD_JOB, jobs.NEWS_JOB)


def retire_card(transaction: Transaction, tournament: Tournament, moved_to: int | None = None) -> None:
    """Take down a tournament's card, so that its next card job posts a new one."""
    tournaments_sql.forget_card(transaction.db, tournament.id)
    if tournament.card_id:
        remove_message(transaction, tournament, tournament.card_id, moved_to)


def remove_message(
    transaction: Transaction, tournament: Tournament, message_id: int, moved_to: int | None = None
) -> None:
    job = Job(jobs.REMOVAL_JOB, message_id, transaction.now, server_id=tournament.server_id)
    payload = {"channel_id": tournament.channel_id, "name": tournament.name, "moved_to": moved_to}
    transaction.schedule(job._replace(payload=payload))


async def log_act(
    transaction: Transaction, kind: ActKind, referee: Actor, roster: Roster, member_id: int | None = None
) -> None:
    """Put an act in the referees' log. It concerns its member, or if it has none, all the players."""
    tournament = roster.tournament
    act = Act(
        kind,
        tournament.server_id,
        tournament.channel_id,
        referee.id,
        transaction.now,
        reason="",
        is_own=roster.entrant_for(referee.id) is not None,
        member_id=member_id,
        tournament_name=tournament.name,
    )
    players = [member_id] if member_id else [roster.by_number[number].user_id for number in roster.active]
    await record_act(transaction, act, [each for each in players if each != DELETED][:MOST_TOLD])


async def _decide_ties(transaction: Transaction, tournament: Tournament) -> None:
    db = transaction.db
    if tournament.format is Format.KNOCKOUT and (event := await tournaments_sql.event(db, tournament.id)):
        pairings_sql.add_decisions(db, tournament.id, knockout.decisions_due(event).items())
