"""A referee's acts, and the values with which ratings are worked out again after one."""

from collections.abc import Mapping
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import NamedTuple, Self

from bot.matches.model.match import Match, RatingChange, Result
from bot.records.ratings.model import Rating
from bot.rules import Side

LONGEST_REASON = 200
# Shifts are added up, and must not take a rating's uncertainty down to nothing.
_LEAST_SIGMA = 0.1


class Verdict(StrEnum):
    """A result as a referee gives it. These are stored."""

    WHITE = "white"
    BLACK = "black"
    DRAW = "draw"
    VOID = "void"

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls("void" if result.void else result.winner or "draw")

    @property
    def winner(self) -> Side | None:
        return Side(self.value) if self in (Verdict.WHITE, Verdict.BLACK) else None


class ActKind(StrEnum):
    RESULT = "result"
    TIME = "time"
    SUSPEND = "suspend"
    REINSTATE = "reinstate"
    CANCEL = "cancel"
    WITHDRAW = "withdraw"
    EDIT = "edit"


class Effect(StrEnum):
    """What an act does to tournaments. These are stored."""

    # A correction changes who won a knockout's tie, and the next round follows that or is too far on to.
    PAIRS_AGAIN = "pairs again"
    STANDS = "stands"
    # A suspension takes its member out of current tournaments, and may void their tournament matches too.
    WITHDRAWS = "withdraws"
    DISQUALIFIES = "disqualifies"


class Act(NamedTuple):
    """One thing that a referee did, to a match, a member or a tournament.

    Until it `is_done`, it waits for Confirm. `reason` is empty for an act on a tournament, and None once a
    member whom it may name is erased. `is_own` marks an act on the referee's own match or tournament, or
    on themselves. `old_result` is None for a match that was running. A correction `only_reverses` the
    match's rating change if the figures to rate it again are missing.
    """

    kind: ActKind
    server_id: int
    channel_id: int
    referee_id: int
    at: datetime
    reason: str | None
    id: int = 0
    interaction_id: int | None = None
    is_done: bool = False
    is_own: bool = False
    match_id: int | None = None
    member_id: int | None = None
    old_result: Verdict | None = None
    new_result: Verdict | None = None
    only_reverses: bool = False
    seconds_given: int | None = None
    matches_voided: int | None = None
    tournament_name: str | None = None
    effect: Effect | None = None


class HiddenAct(NamedTuple):
    """What the log shows of an act on a match or a tournament that its reader can't see."""

    referee_id: int
    at: datetime


class LogPage(NamedTuple):
    """Some acts, the newest first. `is_recalculating` says that ratings or streaks are not yet final."""

    acts: list[Act | HiddenAct]
    # Those that the acts are about, by id.
    matches: Mapping[int, Match]
    has_more: bool
    is_recalculating: bool


class Cause(IntEnum):
    """Why a match waits to be rated again. These are stored, and of two causes the greater holds."""

    # An earlier match's change was reversed. This match keeps its own change, from a new starting point.
    REVERSAL = 0
    EARLIER_MATCH = 1
    OWN_RESULT = 2


class Shift(NamedTuple):
    """What to add to a stored rating to make it true, and the true number of games behind it."""

    mu: float
    sigma: float
    games: int

    @classmethod
    def between(cls, old: Rating, new: Rating) -> Self:
        return cls(new.mu - old.mu, new.sigma - old.sigma, new.games)

    def applied_to(self, rating: Rating) -> Rating:
        return Rating(rating.mu + self.mu, max(rating.sigma + self.sigma, _LEAST_SIGMA), self.games)


class RatedSeat(NamedTuple):
    """A member's seat in a match that waits to be rated again, and what comes after it.

    `change` is None if the match changed no rating, and `stored_before` is also None in format 1.
    `next_match_id` is the member's next match that changed this rating, and `held_after` is the rating
    that it starts from. If there is none, that is their present rating. It is None in format 1.
    """

    user_id: int
    change: RatingChange | None
    stored_before: Rating | None
    shift: Shift | None
    next_match_id: int | None
    held_after: Rating | None

    @property
    def before(self) -> Rating | None:
        """The true rating from before the match, if it is known."""
        if self.change is None:
            return self.held_after
        if self.stored_before and self.shift:
            return self.shift.applied_to(self.stored_before)
        return self.stored_before


class QueuedMatch(NamedTuple):
    id: int
    cause: Cause
    server_id: int
    game: str
    variant: str
    started_at: datetime
    ended_at: datetime
