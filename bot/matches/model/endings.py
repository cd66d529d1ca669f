"""The ways in which a match ends away from the board, with their codes and their words."""

from dataclasses import replace
from datetime import datetime
from enum import StrEnum

from bot.matches.clocks.model import ABANDONED_AFTER
from bot.matches.model.match import LastStep, Match, Result
from bot.refusals import RefusedError
from bot.rules import Form, Side
from bot.rules.endings import find_outcome
from bot.text import msg, plural


class EndingCode(StrEnum):
    """These are stored, so a released one never changes. The rules have codes for endings on the board."""

    RESIGNED = "resigned"
    OUT_OF_TIME = "out-of-time"
    AGREED = "agreed"
    ABORTED = "aborted"
    ABORTED_BY_ALL = "aborted-by-all"
    LEFT = "left"
    NEVER_MOVED = "never-moved"
    ABANDONED = "abandoned"
    DAMAGED = "damaged"
    # A referee ended the running match, or changed the result of the finished one.
    ADJUDICATED = "adjudicated"
    CORRECTED = "corrected"
    # A player left the match's tournament, or the tournament was cancelled.
    WITHDRAWN = "withdrawn"
    CANCELLED = "cancelled"
    # A corrected result in the round before has paired its players differently.
    PAIRED_AGAIN = "paired-again"


def reason_for(form: Form, code: str, winner: Side | None, seat: int | None) -> str | None:
    """Return the clause that explains an ending to players, or None if its code is unknown."""
    name = form.seat_name(seat or 0)
    match code:
        case EndingCode.RESIGNED:
            return msg("{seat} resigned", seat=name)
        case EndingCode.OUT_OF_TIME:
            return msg("{seat} ran out of time", seat=name)
        case EndingCode.AGREED:
            return msg("the players agreed")
        case EndingCode.ABORTED:
            return msg("{seat} aborted the match", seat=name)
        case EndingCode.ABORTED_BY_ALL:
            return msg("the players agreed to stop before everyone had moved")
        case EndingCode.LEFT:
            return msg("{seat} left before everyone had moved", seat=name)
        case EndingCode.NEVER_MOVED:
            return msg("{seat} never moved, so the match was aborted", seat=name)
        case EndingCode.DAMAGED:
            return msg("its record was damaged")
        case EndingCode.ADJUDICATED:
            return msg("a referee ended the match")
        case EndingCode.CORRECTED:
            return msg("a referee changed the result")
        case EndingCode.WITHDRAWN:
            return msg("{seat} left the tournament", seat=name)
        case EndingCode.CANCELLED:
            return msg("the tournament was cancelled")
        case EndingCode.PAIRED_AGAIN:
            return msg("a corrected result changed the pairing")
        case EndingCode.ABANDONED:
            return plural(
                "nobody played for {count} day", "nobody played for {count} days", ABANDONED_AFTER.days
            )
    outcome = find_outcome(form.kind, code, winner)
    return outcome.reason if outcome else None


def end(
    match: Match,
    code: EndingCode,
    now: datetime,
    *,
    winner: Side | None = None,
    seat: int | None = None,
    void: bool = False,
) -> Match:
    result = Result(winner, code, reason_for(match.form, code, winner, seat) or "", now, void, seat)
    # A corrected result leaves the banks alone.
    turn = match.turn if match.result else match.turn.at_end(now)
    return replace(match, result=result, turn=turn, offers=(), last_step=LastStep())


def lose(match: Match, code: EndingCode, seat: int, now: datetime) -> Match:
    """End the match as a loss for this seat's whole team."""
    return end(match, code, now, winner=Side.of_seat(seat).other, seat=seat)


def resigning_aborts(match: Match) -> bool:
    """Say whether resigning or agreeing a draw would now abort the match, so that it has no result.

    Otherwise two people could collect results without playing. Results against the computer count nowhere.
    """
    return match.can_abort and not match.is_against_computer


def resign(match: Match, user_id: int, now: datetime) -> Match:
    if resigning_aborts(match):
        return abort(match, user_id, now)
    return lose(match, EndingCode.RESIGNED, match.active_seat_of(user_id), now)


def agree_draw(match: Match, now: datetime) -> Match:
    if resigning_aborts(match):
        return end(match, EndingCode.ABORTED_BY_ALL, now, void=True)
    return end(match, EndingCode.AGREED, now)


def check_abort(match: Match, user_id: int) -> None:
    match.active_seat_of(user_id)
    if not match.policy.abort:
        raise RefusedError(msg("This match can't be aborted. You can offer a draw or resign."))
    if not match.can_abort:
        raise RefusedError(
            msg("Everyone has moved, so it is too late to abort. You can offer a draw or resign.")
        )


def abort(match: Match, user_id: int, now: datetime) -> Match:
    check_abort(match, user_id)
    return end(match, EndingCode.ABORTED, now, seat=match.seat_of(user_id), void=True)


def leave(match: Match, user_id: int, now: datetime) -> Match:
    """End the match of a member who is erased: with no result if it can be aborted, or else as a loss.

    This has a code of its own, because no limit on aborts may stand in the way of an erasure.
    """
    if match.can_abort:
        return end(match, EndingCode.LEFT, now, seat=match.active_seat_of(user_id), void=True)
    return resign(match, user_id, now)
