"""The clocks that a match can have."""

from datetime import timedelta
from typing import NamedTuple

from bot.text import Message, msg

_SECOND, _MINUTE, _HOUR, _DAY = (timedelta(**{unit: 1}) for unit in ("seconds", "minutes", "hours", "days"))


class Clock(NamedTuple):
    """A time control. `time` is for each turn, or with an `increment` it is each seat's bank for the match.

    `warning` is how long before the deadline the one reminder comes. `extension` is what a player gets who
    is given more time. A bank that `is_capped` never holds more than it began with. One that
    `needs_live_board` is too fast for chat.
    """

    title: Message
    time: timedelta
    warning: timedelta
    extension: timedelta
    increment: timedelta = timedelta()
    is_capped: bool = False
    needs_live_board: bool = False

    @property
    def is_bank(self) -> bool:
        return bool(self.increment)

    @property
    def is_slow(self) -> bool:
        """Whether it is counted in days, so that its players need not be there at the same time."""
        return self.time >= _DAY

    @property
    def description(self) -> Message:
        return self.title if self.is_bank else msg("{time} a turn", time=self.title)

    def capped(self, bank: timedelta) -> timedelta:
        return min(bank, self.time) if self.is_capped else bank

    def most_for(self, turns: int) -> timedelta:
        """Return the most time that one seat can take over this many turns."""
        return self.time + (turns - 1) * (self.increment or self.time)


def _per_turn(title: Message, time: timedelta, warning: timedelta) -> Clock:
    return Clock(title, time, warning, extension=time)


CLOCKS = {
    "2m": _per_turn(msg("2 minutes"), 2 * _MINUTE, warning=40 * _SECOND),
    "10m": _per_turn(msg("10 minutes"), 10 * _MINUTE, warning=2 * _MINUTE),
    "1h": _per_turn(msg("1 hour"), _HOUR, warning=15 * _MINUTE),
    "1d": _per_turn(msg("1 day"), _DAY, warning=6 * _HOUR),
    "3d": _per_turn(msg("3 days"), 3 * _DAY, warning=18 * _HOUR),
    "7d": _per_turn(msg("7 days"), 7 * _DAY, warning=_DAY),
    "3m+2s": Clock(
        msg("3 minutes each + 2 seconds a turn"),
        3 * _MINUTE,
        warning=30 * _SECOND,
        extension=_MINUTE,
        increment=2 * _SECOND,
        needs_live_board=True,
    ),
    "5m+3s": Clock(
        msg("5 minutes each + 3 seconds a turn"),
        5 * _MINUTE,
        warning=_MINUTE,
        extension=2 * _MINUTE,
        increment=3 * _SECOND,
        needs_live_board=True,
    ),
    "10m+10s": Clock(
        msg("10 minutes each + 10 seconds a turn"),
        10 * _MINUTE,
        warning=2 * _MINUTE,
        extension=5 * _MINUTE,
        increment=10 * _SECOND,
    ),
    "15m+10s": Clock(
        msg("15 minutes each + 10 seconds a turn"),
        15 * _MINUTE,
        warning=3 * _MINUTE,
        extension=5 * _MINUTE,
        increment=10 * _SECOND,
    ),
    "30m+30s": Clock(
        msg("30 minutes each + 30 seconds a turn"),
        30 * _MINUTE,
        warning=5 * _MINUTE,
        extension=10 * _MINUTE,
        increment=30 * _SECOND,
    ),
    "7d+1d": Clock(
        msg("7 days each + 1 day a turn, up to 7 days"),
        7 * _DAY,
        warning=_DAY,
        extension=_DAY,
        increment=_DAY,
        is_capped=True,
    ),
}
# Where the live board is off, the clock that takes the place of each one that needs it.
WITHOUT_LIVE_BOARD = {key: "10m+10s" for key, clock in CLOCKS.items() if clock.needs_live_board}
ABANDONED_AFTER = timedelta(days=30)
# A board that is posted within this time was only as slow as any message, and earns no time back.
USUAL_DELAY = timedelta(seconds=2)
# A deadline that has moved by less than this is not worth editing a board for.
WORTH_TELLING = timedelta(seconds=5)
# A reminder with less warning than this would come too late to help, and at every turn of a scramble.
SHORTEST_WARNING = timedelta(seconds=20)

CLOCK_JOB = "clock"
DEADLINE_MOVED_JOB = "deadline moved"
