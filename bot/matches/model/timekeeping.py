"""What turns, takebacks, outages and vacations do to the players' time."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.matches.clocks.model import Banks
from bot.matches.model import stops
from bot.matches.model.match import Absence, Lateness, Match
from bot.people.vacations.model import Vacation
from bot.rules import Game

_MILLISECOND = timedelta(milliseconds=1)


def restart_clock(match: Match, now: datetime) -> Match:
    """Start the clock of a new turn."""
    return replace(
        match,
        turn_started_at=now,
        given_back=timedelta(),
        stops=(),
        extra_time=timedelta(),
        granted_time=timedelta(),
        gifted_time=timedelta(),
        absences=tuple(each for each in match.absences if each.is_current(now)),
        lateness=Lateness.IN_TIME,
    )


def banks_after_move(match: Match, added: int, now: datetime, *, ends_turn: bool, ends_game: bool) -> Banks:
    """Return the banks after a move that, with the passes that it forces, adds this many to the list.

    A turn of two moves is charged once, and earns one increment. A forced pass costs and earns nothing.
    """
    assert match.banks
    assert match.clock
    left, change = match.banks.left, 0
    if ends_turn or ends_game:
        increment = timedelta() if ends_game else match.clock.increment
        bank = match.clock.capped(_bank_at(match, now) + increment)
        left, change = _with_movers(match, bank), (bank - match.time_for_turn) // _MILLISECOND
    return Banks(left, (*match.banks.changes, change, *[0] * (added - 1)))


def banks_after_takeback(match: Match, game: Game, keeps: int) -> Banks | None:
    """Return the banks as they were after `keeps` moves, with any time that was given since."""
    if match.banks is None or match.clock is None:
        return None
    left = list(_with_movers(match, match.time_for_turn))
    for index in range(keeps, len(match.moves)):
        left[game.positions[index].seat] -= match.banks.changes[index] * _MILLISECOND
    return Banks(tuple(map(match.clock.capped, left)), match.banks.changes[:keeps])


def banks_at_end(match: Match, now: datetime) -> Banks | None:
    """Return the banks of a match that ends during a turn. A corrected result leaves them alone."""
    if match.banks is None or match.clock is None or match.result:
        return match.banks
    return match.banks._replace(left=_with_movers(match, match.clock.capped(_bank_at(match, now))))


def give_back(match: Match, since: datetime, until: datetime) -> Match:
    """Give back as much of an outage as fell within the turn, and has not been given back yet.

    `bot.matches.clocks.clocks_sql.give_back` does the same to many matches at once.
    """
    period = match.in_turn(since, until)
    if period.end <= period.start:
        return match
    lost = stops.uncovered(match.stops, period)
    return replace(
        match,
        turn_started_at=match.turn_started_at + lost,
        given_back=match.given_back + lost,
        stops=stops.merged(match.stops, period),
    )


def forgive_lateness(match: Match, now: datetime) -> Match:
    """Put the mover back in time. If their deadline has passed it moves to now, ready to be extended."""
    if match.time_used(now) < match.time_allowed:
        return replace(match, lateness=Lateness.IN_TIME)
    started_at = now - (match.time_allowed - match.extra_time)
    return replace(
        match,
        turn_started_at=started_at,
        given_back=started_at - match.turn_began_at,
        # The whole turn so far is accounted for, so no outage or vacation in it can count any more.
        stops=(match.in_turn(match.turn_began_at, now),),
        extra_time=timedelta(),
        lateness=Lateness.IN_TIME,
    )


def note_vacation(match: Match, vacation: Vacation, now: datetime) -> Match:
    """Record that a player's vacation has begun, has a new length, or is over."""
    seat = match.seat_of(vacation.user_id)
    absence = Absence(seat, vacation.starts_at, vacation.ends_at, is_over=vacation.ends_at <= now)
    others = tuple(
        each for each in match.absences if each.is_over or (each.seat, each.since) != (seat, absence.since)
    )
    is_known = others == match.absences if absence.is_over else absence in match.absences
    if is_known:
        return match
    noted = replace(match, absences=(*others, absence))
    # A reminder that has gone out named a deadline that no longer holds.
    if match.lateness is Lateness.REMINDED and noted.deadline != match.deadline:
        return replace(noted, lateness=Lateness.IN_TIME)
    return noted


def absences_after_move(match: Match, now: datetime) -> tuple[Absence, ...]:
    """End the mover's vacation, as far as this match goes."""
    return tuple(
        each._replace(until=now, is_over=True) if each.seat == match.seat and each.is_current(now) else each
        for each in match.absences
    )


def _bank_at(match: Match, now: datetime) -> timedelta:
    """Return what is in the mover's bank. An extra turn for a shut home is never part of it."""
    used = match.time_used(now) // _MILLISECOND * _MILLISECOND
    return max(match.time_for_turn - used, timedelta())


def _with_movers(match: Match, bank: timedelta) -> tuple[timedelta, ...]:
    assert match.banks
    return tuple(bank if seat == match.seat else left for seat, left in enumerate(match.banks.left))
