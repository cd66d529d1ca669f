"""The clock of a match's present turn, as one immutable value."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.matches.clocks.model import ABANDONED_AFTER, SHORTEST_WARNING, USUAL_DELAY, Clock

# A link that drops every minute must not make a row grow for ever. The shortest stops are forgotten first.
MOST_STOPS = 32

_ZERO, _MILLISECOND = timedelta(), timedelta(milliseconds=1)


class Lateness(StrEnum):
    IN_TIME = "in time"
    REMINDED = "reminded"
    OVERDUE = "overdue"


class Shown(StrEnum):
    """Where the mover has had the board. The first two mean that they have not, so their clock stands."""

    NOT_YET = "not yet"
    # The match's home takes no board, or has gone together with the board.
    NOWHERE = "nowhere"
    AT_HOME = "at home"
    # Privately, or once more after the home was lost. Losing the home can no longer stop this turn's clock.
    ELSEWHERE = "elsewhere"
    # An outage of Discord alone can't stop it either.
    OUTSIDE_DISCORD = "outside Discord"


class Stop(NamedTuple):
    """A period that has been given back, counted from the start of the turn."""

    start: timedelta
    end: timedelta


class Absence(NamedTuple):
    """The vacation of the player in a seat. A match keeps its own copy, so a move needs no other query."""

    seat: int
    since: datetime
    until: datetime
    is_over: bool = False

    def is_current(self, now: datetime) -> bool:
        return not self.is_over and now < self.until


class Banks(NamedTuple):
    """What each seat's bank held when the present turn began, or when the match ended.

    `changes` has an entry for each move: the milliseconds by which it changed its mover's bank, apart from
    any time that they were given. A takeback reverses these.
    """

    left: tuple[timedelta, ...]
    changes: tuple[int, ...] = ()


class TurnClock(NamedTuple):
    """The time of the player in `seat`. Without a `control` it only measures how long a match lies idle."""

    control: Clock | None
    seat: int
    began_at: datetime
    banks: Banks | None = None
    # A limit on this turn that is shorter than the control's own, because it is the player's first.
    first_move_limit: timedelta | None = None
    waits_for_vacations: bool = False
    # All players' vacations that reach into this turn.
    absences: tuple[Absence, ...] = ()
    # What a referee, and what an opponent, has added.
    granted: timedelta = _ZERO
    gifted: timedelta = _ZERO
    # Time that the mover could not use. Its periods never overlap, and are kept so that none counts twice.
    given_back: timedelta = _ZERO
    stops: tuple[Stop, ...] = ()
    shown: Shown = Shown.AT_HOME
    # How far into the turn the clock stopped, if it is standing.
    stands_from: timedelta | None = None
    lateness: Lateness = Lateness.IN_TIME

    @property
    def is_standing(self) -> bool:
        return self.stands_from is not None

    @property
    def held(self) -> timedelta:
        """The mover's bank as their turn began, or the control's time for a turn, and all they were given."""
        if self.control is None:
            return _ZERO
        return (self.banks.left[self.seat] if self.banks else self.control.time) + self.granted + self.gifted

    @property
    def allowed(self) -> timedelta:
        """How long the clock can run in this turn."""
        return self.first_move_limit + self.granted + self.gifted if self.first_move_limit else self.held

    @property
    def deadline(self) -> datetime | None:
        """When the time is up. For a standing clock, that moves on when the clock starts."""
        if self.control is None:
            return None
        paused = (self._not_given_back(self._period(each.since, each.until)) for each in self.pauses)
        return self.began_at + sum(paused, self.given_back + self.allowed)

    @property
    def next_tick(self) -> datetime:
        """When the next reminder or deadline is due, or else when the match counts as abandoned."""
        deadline = self.deadline
        if deadline is None or self.control is None:
            return self.began_at + self.given_back + ABANDONED_AFTER
        if self.is_standing or self.lateness is Lateness.OVERDUE:
            return deadline + ABANDONED_AFTER
        if self.lateness is Lateness.IN_TIME and self.warning >= SHORTEST_WARNING:
            return max([deadline - self.warning, *(pause.until for pause in self.pauses)])
        return deadline

    @property
    def warning(self) -> timedelta:
        """How long before the deadline the reminder comes. A low bank must not get one with every board."""
        return min(self.control.warning, self.allowed / 3) if self.control else _ZERO

    @property
    def pauses(self) -> list[Absence]:
        """The vacations that stop this clock. One that began after the deadline came too late."""
        return [each for each in self._movers_absences() if self.used(each.since) < self.allowed]

    def used(self, moment: datetime) -> timedelta:
        """Return how long the clock had run by a moment."""
        if self.stands_from is not None:
            moment = min(moment, self.began_at + self.stands_from)
        elapsed = moment - self.began_at
        # `given_back` includes any stops after that moment, which must not count yet.
        used = elapsed - self.given_back + self._covered(Stop(elapsed, timedelta.max))
        for each in self._movers_absences():
            used -= self._not_given_back(self._period(each.since, min(each.until, moment)))
        return max(used, _ZERO)

    def bank_at(self, now: datetime) -> timedelta:
        return max(self.held - self.used(now) // _MILLISECOND * _MILLISECOND, _ZERO)

    def is_mover_away(self, now: datetime) -> bool:
        return any(each.seat == self.seat and each.is_current(now) for each in self.absences)

    def waits_for(self, absence: Absence) -> bool:
        """Say whether a vacation stops its player's clock in this match, now or when their turn comes."""
        return absence in self.pauses if absence.seat == self.seat else self.waits_for_vacations

    def give_back(self, since: datetime, until: datetime) -> "TurnClock":
        """Give back as much of a period as falls within the turn, and has not been given back yet."""
        period = self._period(since, until)
        if period.end <= period.start:
            return self
        apart = [stop for stop in self.stops if stop.end < period.start or stop.start > period.end]
        touching = [period, *(stop for stop in self.stops if stop not in apart)]
        joined = Stop(min(stop.start for stop in touching), max(stop.end for stop in touching))
        # Even if a stop has been forgotten, a turn never gets back more time than it has lasted.
        most = max(stop.end for stop in (joined, *apart))
        total = min(self.given_back + self._not_given_back(period), max(most, self.given_back))
        apart.sort(key=lambda stop: stop.start - stop.end)
        return self._replace(given_back=total, stops=(joined, *apart[: MOST_STOPS - 1]))

    def stand(self, why: Shown, since: datetime) -> "TurnClock":
        """Stop the clock until the mover has had the board."""
        if self.control is None:
            return self
        stands_from = max(since - self.began_at, _ZERO) if self.stands_from is None else self.stands_from
        return self._replace(shown=why, stands_from=stands_from)

    def seen(self, where: Shown, now: datetime) -> "TurnClock":
        """Note that the mover has had the board. A standing clock starts, and gets back the time it stood."""
        if self.stands_from is None:
            is_news = self.control and where is Shown.OUTSIDE_DISCORD and self.shown is not where
            return self._replace(shown=where) if is_news else self
        # A lost home stops a clock once a turn. Otherwise a player could shut each new home in turn.
        if self.shown is Shown.NOWHERE and where is Shown.AT_HOME:
            where = Shown.ELSEWHERE
        return self._caught_up(now)._replace(shown=where, stands_from=None)

    def forgive(self, now: datetime) -> "TurnClock":
        """Put the mover back in time. If their deadline has passed it moves to now, ready to be extended."""
        clock = self._caught_up(now)._replace(lateness=Lateness.IN_TIME)
        if clock.used(now) < clock.allowed:
            return clock
        # The whole turn so far is accounted for, so no outage or vacation in it can count any more.
        whole = self._period(self.began_at, now)
        return clock._replace(given_back=whole.end - self.allowed, stops=(whole,))

    def with_absence(self, absence: Absence) -> "TurnClock":
        """Record that a player's vacation has begun, has a new length, or is over."""
        others = tuple(
            each
            for each in self.absences
            if each.is_over or (each.seat, each.since) != (absence.seat, absence.since)
        )
        is_known = others == self.absences if absence.is_over else absence in self.absences
        if is_known:
            return self
        noted = self._replace(absences=(*others, absence))
        # A reminder that has gone out named a deadline that no longer holds.
        if self.lateness is Lateness.REMINDED and noted.deadline != self.deadline:
            return noted._replace(lateness=Lateness.IN_TIME)
        return noted

    def after_move(self, added: int, now: datetime, *, ends_turn: bool, ends_game: bool) -> "TurnClock":
        """Charge a move that, with the passes that it forces, adds this many to the list.

        A turn of two moves is charged once, and earns one increment. A forced pass costs and earns nothing.
        The move ends its player's vacation, and any limit on their first move.
        """
        banks = self.banks
        if banks and self.control:
            left, change = banks.left, 0
            if ends_turn or ends_game:
                bank = self.control.capped(
                    self.bank_at(now) + (_ZERO if ends_game else self.control.increment)
                )
                left, change = self.banks_with(bank), (bank - self.held) // _MILLISECOND
            banks = Banks(left, (*banks.changes, change, *[0] * (added - 1)))
        absences = tuple(
            each._replace(until=now, is_over=True)
            if each.seat == self.seat and each.is_current(now)
            else each
            for each in self.absences
        )
        lateness = Lateness.IN_TIME if self.first_move_limit else self.lateness
        return self._replace(banks=banks, absences=absences, first_move_limit=None, lateness=lateness)

    def after_takeback(self, movers: list[int]) -> "TurnClock":
        """Undo what the last moves, made by these seats, did to the banks. Time that was given stays."""
        if self.banks is None or self.control is None:
            return self
        left, keeps = list(self.banks_with(self.held)), len(self.banks.changes) - len(movers)
        for seat, change in zip(movers, self.banks.changes[keeps:], strict=False):
            left[seat] -= change * _MILLISECOND
        return self._replace(banks=Banks(tuple(map(self.control.capped, left)), self.banks.changes[:keeps]))

    def at_end(self, now: datetime) -> "TurnClock":
        """Charge the mover's bank for a turn in which the match ends."""
        if self.banks is None or self.control is None:
            return self
        left = self.banks_with(self.control.capped(self.bank_at(now)))
        return self._replace(banks=self.banks._replace(left=left))

    def next_turn(self, seat: int, now: datetime, first_move_limit: timedelta | None) -> "TurnClock":
        """Return the clock of a new turn, which stands until its player has had the board."""
        absences = tuple(each for each in self.absences if each.is_current(now))
        clock = TurnClock(
            self.control, seat, now, self.banks, first_move_limit, self.waits_for_vacations, absences
        )
        return clock.stand(Shown.NOT_YET, now)

    def afresh(self, now: datetime) -> "TurnClock":
        """Start this turn again. Time that was given stays."""
        clock = self.next_turn(self.seat, now, self.first_move_limit)
        return clock._replace(granted=self.granted, gifted=self.gifted)

    def banks_with(self, movers: timedelta) -> tuple[timedelta, ...]:
        """Return every seat's bank, with this much in the mover's."""
        left = self.banks.left if self.banks else ()
        return tuple(movers if seat == self.seat else bank for seat, bank in enumerate(left))

    def _caught_up(self, now: datetime) -> "TurnClock":
        """Give back the time for which the clock has stood so far."""
        if self.stands_from is None or now - self.began_at - self.stands_from <= USUAL_DELAY:
            return self
        return self.give_back(self.began_at + self.stands_from, now)

    def _movers_absences(self) -> list[Absence]:
        return [each for each in self.absences if each.seat == self.seat and self.waits_for_vacations]

    def _period(self, since: datetime, until: datetime) -> Stop:
        return Stop(max(since - self.began_at, _ZERO), until - self.began_at)

    def _covered(self, period: Stop) -> timedelta:
        overlaps = (min(stop.end, period.end) - max(stop.start, period.start) for stop in self.stops)
        return sum((max(overlap, _ZERO) for overlap in overlaps), _ZERO)

    def _not_given_back(self, period: Stop) -> timedelta:
        return max(period.end - period.start, _ZERO) - self._covered(period)
