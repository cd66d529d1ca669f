"""A tournament, its entrants, its pairings and how each was decided."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.matches.model.endings import EndingCode
from bot.rules import Form

FEWEST_ENTRANTS = 3
MOST_ENTRANTS = 128
MOST_SWISS_ROUNDS = 15
MOST_NO_SHOWS = 2
LONGEST_NAME = 60
# One side wins these games by force, so each pairing is two matches with the sides swapped.
_ONE_SIDED_GAMES = {"foxhounds"}


class Format(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    DOUBLE_ROUND_ROBIN = "double-round-robin"
    KNOCKOUT = "knockout"

    @property
    def cycles(self) -> int:
        """How often everyone meets everyone in a round-robin, and 0 in the other formats."""
        return {Format.ROUND_ROBIN: 1, Format.DOUBLE_ROUND_ROBIN: 2}.get(self, 0)

    @property
    def is_round_robin(self) -> bool:
        return self.cycles > 0


class Pace(StrEnum):
    """How often a league opens a round."""

    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"


class Repeat(StrEnum):
    WEEKLY = "weekly"
    MONTHLY = "monthly"


class Status(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    # Its time came, and too few had joined.
    CALLED_OFF = "called off"
    # It was called off after a week in which the bot could not post in its channel.
    STRANDED = "stranded"


CURRENT = (Status.OPEN, Status.RUNNING)


class Departure(StrEnum):
    """Why an entrant is withdrawn."""

    OWN_CHOICE = "own choice"
    BY_REFEREE = "by referee"
    NO_SHOWS = "no-shows"
    LEFT_SERVER = "left the server"
    SUSPENDED = "suspended"
    # They were suspended and their matches voided. This also marks tournaments that were over by then.
    DISQUALIFIED = "disqualified"
    ERASED = "erased"


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """`rounds` is how many are planned, once it has started, and `round` is the latest that is paired."""

    id: int = 0
    server_id: int
    channel_id: int
    name: str
    format: Format
    form: Form
    clock: str
    rated: bool = False
    # Whether its matches wait for a player who is on vacation.
    vacations: bool = False
    rounds_asked: int | None = None
    starts_at: datetime | None = None
    repeat: Repeat | None = None
    series_starts_at: datetime | None = None
    pace: Pace | None = None
    season_id: int | None = None
    season_name: str | None = None
    created_at: datetime
    started_at: datetime | None = None
    # With a pace, no further round opens before this.
    next_round_at: datetime | None = None
    # The interaction that created it. A later one of a series has none, or its first card if that is retired.
    made_by: int | None = None
    status: Status = Status.OPEN
    rounds: int = 0
    round: int = 0
    # How many entrants it has that are not withdrawn.
    entrants: int = 0
    # It rises with every change, so a decision that was worked out before one can be recognised.
    version: int = 0
    # Since when the bot has been unable to post in its channel.
    waiting_since: datetime | None = None
    # How many of its results a referee has changed.
    corrections: int = 0
    # It ended in database format 16, and keeps that format's rules for byes, leavers and titles.
    has_old_scoring: bool = False
    card_id: int | None = None
    # How many cards it has had before this one.
    cards_retired: int = 0
    standings_id: int | None = None
    announced_round: int = 0
    announced_corrections: int = 0
    # The numbers of the entrants who are known to have left the server.
    announced_leavers: tuple[int, ...] = ()
    announced_winners: tuple[int, ...] | None = None

    @property
    def legs(self) -> int:
        """The number of matches in a pairing, before any replay."""
        return 2 if self.form.kind.key in _ONE_SIDED_GAMES else 1

    @property
    def date(self) -> datetime:
        """When it started, or was to."""
        return self.started_at or self.starts_at or self.created_at

    @property
    def is_current(self) -> bool:
        return self.status in CURRENT

    @property
    def takes_entries(self) -> bool:
        """Whether it is still to start, or is a Swiss with a round still to pair."""
        if self.status is Status.RUNNING:
            return self.format is Format.SWISS and self.round < self.rounds
        return self.status is Status.OPEN

    @property
    def can_be_joined(self) -> bool:
        return self.takes_entries and self.entrants < MOST_ENTRANTS


class Entrant(NamedTuple):
    """From the start, `number` is the seed: 1 has the highest rating, and late entrants come last."""

    number: int
    user_id: int
    name: str = ""
    departure: Departure | None = None
    has_title: bool = False
    # After a no-show in a quick Swiss they keep their place, but are not paired until they join again.
    is_absent: bool = False
    # The round during which they last joined again. No-shows up to then no longer make them absent.
    rejoined_in: int = 0


class Outcome(StrEnum):
    WHITE = "white"
    BLACK = "black"
    DRAW = "draw"
    VOID = "void"


class Result(Enum):
    """What a pairing is to one of its players, in the order in which a table lists them."""

    WON = auto()
    DREW = auto()
    LOST = auto()
    WALKOVER_WON = auto()
    WALKOVER_LOST = auto()
    VOID = auto()
    # The opponent left a round-robin too early to count.
    UNCOUNTED = auto()
    PLAYING = auto()
    BYE = auto()


class Pairing(NamedTuple):
    """One match between two entrants, by their numbers. `leg` counts the matches on one board of a round.

    If it `is_played`, it has a match. Otherwise `white` has a bye, or a walkover against `black`.
    """

    round: int
    board: int
    white: int
    black: int | None = None
    leg: int = 0
    is_played: bool = True
    match_id: int | None = None
    outcome: Outcome | None = None
    # The match's ending code, which says why it has that outcome.
    ending: str | None = None
    moves: int = 0
    # The entrant who lost on time without ever moving.
    no_show: int | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)

    @property
    def is_running(self) -> bool:
        return self.is_played and self.outcome is None

    @property
    def slot(self) -> "Slot":
        return Slot(self.round, self.board)

    def opponent_of(self, number: int) -> int | None:
        return self.black if number == self.white else self.white

    def score_of(self, number: int) -> float:
        """Return an entrant's score in the match. A void one scores nothing for either player."""
        if self.outcome is Outcome.DRAW:
            return 0.5
        own_win = Outcome.WHITE if number == self.white else Outcome.BLACK
        return 1.0 if self.outcome is own_win else 0.0

    def is_completed_by(self, number: int) -> bool:
        """Say whether the match has a result, and this entrant did not forfeit it."""
        if self.outcome in (None, Outcome.VOID) or self.no_show == number:
            return False
        return self.ending != EndingCode.WITHDRAWN or self.score_of(number) == 1

    def replayed(self) -> "Pairing":
        """Return the next leg, which has the sides swapped."""
        assert self.black is not None
        return Pairing(self.round, self.board, self.black, self.white, self.leg + 1)


def unplayed(round_number: int, board: int, present: int, absent: int | None = None) -> Pairing:
    """Make a bye, or a walkover against an entrant who is withdrawn."""
    return Pairing(round_number, board, present, absent, is_played=False)


class Slot(NamedTuple):
    """A place in a knockout's bracket."""

    round: int
    board: int


# All that two entrants play in one slot.
Tie = Sequence[Pairing]


class Reason(StrEnum):
    """Why a knockout's tie ended as it did. These are stored."""

    BYE = "bye"
    SCORE = "score"
    NO_SHOW = "no-show"
    WITHDRAWAL = "withdrawal"
    DISQUALIFICATION = "disqualification"
    FEWER_MOVES = "fewer moves"
    HIGHER_SEED = "higher seed"
    VOID = "void"
    CANCELLED = "cancelled"
    # A correction would have changed who went through, but it came too late.
    STANDS = "stands"


class Decision(NamedTuple):
    """Who went through from a tie, if anyone, and why. Only a correction of that tie changes it."""

    winner: int | None
    reason: Reason
