"""Where a match came from, and what it allows. Whoever starts a match chooses both."""

from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.matches.clocks.model import Clock


class Origin(NamedTuple):
    """The feature that started a match, such as "challenge", and that feature's own id for the occasion."""

    kind: str
    id: int | None = None


class OnDeadline(StrEnum):
    # The opponent may claim the win, or give more time.
    CLAIM = "claim"
    # The late player loses at once.
    LOSE = "lose"


class Policy(NamedTuple):
    """Where `abort` is allowed, a player who misses their first deadline aborts instead of losing.

    With `more_time`, a player can give their opponent some. With `vacations`, one stops a slow clock.
    Each player's first move is due within `first_move`, unless the clock itself allows less.
    """

    takebacks: bool
    abort: bool
    on_deadline: OnDeadline
    more_time: bool = True
    vacations: bool = True
    first_move: timedelta | None = None

    def first_move_limit(self, clock: Clock | None) -> timedelta | None:
        return self.first_move if self.first_move and clock and self.first_move < clock.time else None

    def waits_for_vacations(self, clock: Clock | None) -> bool:
        return self.vacations and clock is not None and clock.is_slow


CASUAL = Policy(takebacks=True, abort=True, on_deadline=OnDeadline.CLAIM)
COMPETITIVE = Policy(takebacks=False, abort=True, on_deadline=OnDeadline.LOSE)
