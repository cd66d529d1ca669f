"""The jobs that a change to a match calls for. One that has become pointless does nothing when it runs."""

from datetime import datetime
from enum import StrEnum

from bot.jobs import Job
from bot.matches.clocks.model import CLOCK_JOB
from bot.matches.clocks.turn_clock import Lateness, Shown
from bot.matches.model.match import Match, OfferKind
from bot.matches.posts import Notice

COMPUTER_JOB = "computer"
# Takes the Rematch button off a match's messages.
PLAYED_AGAIN_JOB = "played again"
# Corrects the notices that no longer hold.
OUTDATED_NOTICES_JOB = "outdated notices"


class Announcement(StrEnum):
    """The kinds of job that post a message about a match, in the order in which they are posted."""

    BOARD = "board"
    RESULT = "result"
    DRAW_OFFER = "draw offer"
    TAKEBACK_OFFER = "takeback offer"
    REMINDER = "reminder"
    OVERDUE = "overdue"
    NO_BOARD = "no board"


OFFER_ANNOUNCEMENTS = {
    OfferKind.DRAW: Announcement.DRAW_OFFER,
    OfferKind.TAKEBACK: Announcement.TAKEBACK_OFFER,
}
LATENESS_ANNOUNCEMENTS = {Lateness.REMINDED: Announcement.REMINDER, Lateness.OVERDUE: Announcement.OVERDUE}
_PASSING_NOTICES = set(Announcement) - {Announcement.BOARD, Announcement.RESULT}


def job_for(kind: str, match: Match, due_at: datetime) -> Job:
    return Job(kind, match.id, due_at, match.version, server_id=match.server_id)


def announcement_payload(now: datetime) -> dict[str, object]:
    """Record when a message became due, which tells it from any earlier one of the same version."""
    return {"since": now.isoformat()}


def work_after(before: Match | None, match: Match, now: datetime) -> list[Job]:
    """Return the jobs that a change calls for besides new messages: the clock's, the computer's and so on."""
    jobs = []
    if before and notices_that_hold(before).items() - notices_that_hold(match).items():
        jobs.append(job_for(OUTDATED_NOTICES_JOB, match, now))
    if not match.result:
        jobs.append(job_for(CLOCK_JOB, match, match.turn.next_tick))
    if match.is_computers_turn and _board_has_changed(before, match):
        jobs.append(job_for(COMPUTER_JOB, match, now))
    return jobs


def notices_that_hold(match: Match) -> dict[str, int]:
    """Return the kinds of notice that are true of a match now, each with the number that it is about."""
    if match.result:
        return {}
    held: dict[str, int] = {OFFER_ANNOUNCEMENTS[each.kind]: each.number for each in match.offers if each.open}
    if match.turn.lateness is not Lateness.IN_TIME:
        held[Announcement.REMINDER] = match.step
    if match.turn.lateness is Lateness.OVERDUE:
        held[Announcement.OVERDUE] = match.step
    if match.turn.shown is Shown.NOWHERE:
        held[Announcement.NO_BOARD] = match.step
    return held


def is_outdated(notice: Notice, match: Match) -> bool:
    return notice.kind in _PASSING_NOTICES and notices_that_hold(match).get(notice.kind) != notice.number


def announcements_after(before: Match | None, match: Match) -> list[Announcement]:
    """Return what has to be posted about a change. `before` is None for a new match."""
    kinds = []
    # One board shows all of the computer's moves in a row.
    computer_goes_on = (
        before and before.is_computers_turn and match.is_computers_turn and match.last_step.played
    )
    if _board_has_changed(before, match) and not computer_goes_on:
        kinds.append(Announcement.BOARD)
    if match.result:
        kinds.append(Announcement.RESULT)
    elif before and match.turn.shown is Shown.NOWHERE and before.turn.shown is not Shown.NOWHERE:
        kinds.append(Announcement.NO_BOARD)
    elif before and match.turn.lateness is not before.turn.lateness and _is_lateness_told(match):
        kinds.append(LATENESS_ANNOUNCEMENTS[match.turn.lateness])
    return kinds + [
        OFFER_ANNOUNCEMENTS[offer.kind] for offer in match.offers if offer.number == match.version
    ]


def _is_lateness_told(match: Match) -> bool:
    # In a conversation, a reminder could only answer a tap, which it would have no use for.
    if match.is_in_conversation and match.turn.lateness is Lateness.REMINDED:
        return False
    return match.turn.lateness in LATENESS_ANNOUNCEMENTS


def _board_has_changed(before: Match | None, match: Match) -> bool:
    if before is None or match.result:
        return True
    # A turn that is given time has a new deadline, and so calls for a new board as well.
    turn, earlier = match.turn, before.turn
    return (match.step, turn.granted, turn.gifted) != (before.step, earlier.granted, earlier.gifted)
