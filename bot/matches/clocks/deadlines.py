"""What the passing of time does to a match: its reminder, its deadline and its abandonment."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.matches.clocks.model import WORTH_TELLING, Clock
from bot.matches.clocks.turn_clock import Lateness, Shown
from bot.matches.model.endings import EndingCode, end, lose
from bot.matches.model.match import LastStep, Match, OnDeadline
from bot.refusals import LimitError, NotYoursError, OutdatedError, RefusedError
from bot.rules import Side
from bot.text import msg


def see_board(match: Match, step: int, where: Shown, now: datetime) -> Match:
    """Start the clock of a mover who has had the board at `step`, if that is still the match's board."""
    if match.result or step != match.step:
        return match
    return match.with_turn(match.turn.seen(where, now))


def tick(match: Match, now: datetime) -> Match:
    """Apply the match's reminder, deadline or abandonment, if one is due."""
    if match.result or now < match.turn.next_tick:
        return match
    if match.deadline is None or not is_running(match):
        return end(match, EndingCode.ABANDONED, now, void=True)
    if now < match.deadline:
        return match.with_turn(match.turn._replace(lateness=Lateness.REMINDED))
    if loses_at_deadline(match):
        return lose(match, EndingCode.OUT_OF_TIME, match.seat, now)
    if match.can_abort:
        # A player can have made half of their first turn, such as placing the Fox.
        code = EndingCode.LEFT if match.seat in match.seats_moved else EndingCode.NEVER_MOVED
        return end(match, code, now, seat=match.seat, void=True)
    return match.with_turn(match.turn._replace(lateness=Lateness.OVERDUE))


def loses_at_deadline(match: Match) -> bool:
    return match.policy.on_deadline is OnDeadline.LOSE and not match.can_abort


def is_running(match: Match) -> bool:
    """Say whether the mover's clock is running towards a deadline that has not acted yet."""
    turn = match.turn
    return not (match.result or turn.control is None or turn.is_standing or turn.lateness is Lateness.OVERDUE)


def grant_time(match: Match, amount: timedelta, now: datetime) -> Match:
    """Move this turn's deadline on, for a referee. If it has passed, the amount counts from now."""
    return match.with_turn(match.turn.forgive(now)._replace(granted=match.turn.granted + amount))


def has_moved_by_outage(match: Match) -> bool:
    """Say whether stops have moved the deadline by a minute, or on a short clock by a few seconds."""
    if not is_running(match) or match.clock is None:
        return False
    is_short = match.clock.extension <= timedelta(minutes=10)
    return match.turn.given_back >= (WORTH_TELLING if is_short else timedelta(minutes=1))


def is_board_outdated(match: Match) -> bool:
    """Say whether the board is worth editing, after an outage or a change to a vacation."""
    return has_moved_by_outage(match) or (match.result is None and bool(match.turn.absences))


def claim_win(match: Match, user_id: int, now: datetime) -> Match:
    _check_kept_waiting(match, user_id, Lateness.OVERDUE)
    return lose(match, EndingCode.OUT_OF_TIME, match.seat, now)


def give_more_time(match: Match, user_id: int, now: datetime) -> Match:
    """Give more time in answer to a reminder or an overdue notice, so that a second tap gives no more."""
    _check_kept_waiting(match, user_id, Lateness.REMINDED, Lateness.OVERDUE)
    return give_time(match, user_id, now)


def give_time(match: Match, user_id: int, now: datetime) -> Match:
    """Add to the time of the opponent who is to move. If their deadline has passed, it counts from now."""
    seat = match.active_seat_of(user_id)
    if match.clock is None:
        raise RefusedError(msg("Match #{number} has no clock.", number=match.id))
    if not match.policy.more_time:
        raise RefusedError(msg("In this match, only a referee can give more time."))
    if Side.of_seat(seat) is Side.of_seat(match.seat):
        raise NotYoursError(msg("You can give more time only to an opponent, during their turn."))
    turn = match.turn.forgive(now)
    gift = _gift(match.clock, turn.allowed - turn.used(now))
    last_step = LastStep() if match.turn.lateness is Lateness.OVERDUE else match.last_step
    return replace(match, turn=turn._replace(gifted=turn.gifted + gift), last_step=last_step)


def _gift(clock: Clock, left: timedelta) -> timedelta:
    """Return how much a player with this much time left can be given.

    Each gift posts a board and pings them, so there is a limit: twice the clock's time, or a bank's cap.
    """
    room = clock.capped(2 * clock.time) - left
    if room < clock.extension / 10:
        raise LimitError(msg("Your opponent has as much time as this clock can hold."))
    return min(clock.extension, timedelta(seconds=room // timedelta(seconds=1)))


def _check_kept_waiting(match: Match, user_id: int, *states: Lateness) -> None:
    seat = match.active_seat_of(user_id)
    if match.turn.lateness not in states:
        raise OutdatedError(msg("Nobody is out of time now, so the match goes on."))
    if match.turn.lateness is Lateness.OVERDUE and Side.of_seat(seat) is Side.of_seat(match.seat):
        raise NotYoursError(
            msg("That choice is your opponent's. Until they make it, your side can still move.")
        )
