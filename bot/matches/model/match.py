"""One match: who plays what, how far it has come, and where it is shown."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.matches.clocks.model import Clock
from bot.matches.clocks.turn_clock import TurnClock
from bot.people.model import COMPUTER, DELETED, NO_SERVER, Actor, is_conversation
from bot.refusals import NotYoursError, OutdatedError
from bot.rules import Form, Side
from bot.text import msg


class Terms(NamedTuple):
    """What the players agreed on. Against the computer there is a `level` and no `clock`.

    `start` is the text of the first position, or None for the usual one.
    """

    form: Form
    clock: str | None
    rated: bool = False
    level: int | None = None
    start: str | None = None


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


class RatingChange(NamedTuple):
    before: int
    after: int
    provisional: bool


class Player(NamedTuple):
    """Whoever has a seat. `name` is the last-seen display name, for where a mention cannot be shown."""

    id: int
    name: str = ""
    rating: RatingChange | None = None

    @property
    def is_member(self) -> bool:
        return self.id not in (COMPUTER, DELETED)


class Result(NamedTuple):
    """How a match ended. A `void` match has no result, and is not a draw.

    `code` is stored, and `reason` is its clause for players, such as "Black resigned". `seat` is the one
    that resigned, aborted or was late. Only a game that gives its endings no codes leaves `code` None.
    """

    winner: Side | None
    code: str | None
    reason: str
    ended_at: datetime
    void: bool = False
    seat: int | None = None

    def score(self, side: Side) -> float:
        """Return 1 for a win, 0.5 for a draw and 0 for a loss."""
        if self.winner is None:
            return 0.5
        return 1.0 if self.winner is side else 0.0


class OfferKind(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"


class Offer(NamedTuple):
    """An offer of a draw or a takeback. `agreed` holds the seats that want it, the asker's first.

    A takeback `keeps` that many moves. `number` is the version of the match that made the offer.
    An offer that is no longer `open` is remembered for a while, to limit how often it is made.
    """

    kind: OfferKind
    number: int
    step: int
    agreed: tuple[int, ...]
    keeps: int = 0
    open: bool = True
    made_by: int | None = None  # the interaction

    @property
    def seat(self) -> int:
        return self.agreed[0]


class LastStep(NamedTuple):
    """What the latest step did: how many moves it added, or which it took back."""

    played: int = 0
    undone: tuple[str, ...] = ()
    # The computer replied as level 1, so as not to help in a match between people.
    held_back: bool = False


class Place(NamedTuple):
    """Where a match is shown. It changes without changing the match's version.

    The start card and the result go to `channel_id`. The boards go to `home_id`, which is None until the
    first one. If the bot can't post there, the home is `lost`, and is not tried until a player acts.
    """

    channel_id: int
    home_id: int | None = None
    # Whether the home is a thread that was made for this match.
    has_thread: bool = False
    lost: bool = False

    @property
    def shown_in(self) -> int:
        """The home, or the channel until there is one."""
        return self.home_id or self.channel_id


@dataclass(frozen=True, kw_only=True)
class Match:
    """A match. Its position follows from `moves`. `seat` says whose turn it is, so lists need no replay.

    `version` counts every change. `step` counts only changes to the board, takebacks included, so
    a control that carries it belongs to exactly one position.
    """

    id: int
    server_id: int
    terms: Terms
    origin: Origin
    policy: Policy
    players: tuple[Player, ...]
    place: Place
    started_at: datetime
    turn: TurnClock
    # The interactions that started the match and led to its present step. See `Actor.predates`.
    # If a job started it, its first message stands for the interaction.
    started_by: int | None = None
    stepped_by: int | None = None
    version: int = 0
    step: int = 0
    moves: tuple[str, ...] = ()
    # When the latest moves were made, in milliseconds after `started_at`. An old match may lack the first.
    move_times: tuple[int, ...] = ()
    seat: int = 0
    # A takeback does not shrink this, or it could reopen the way to an abort.
    seats_moved: frozenset[int] = frozenset()
    offers: tuple[Offer, ...] = ()
    last_step: LastStep = LastStep()  # noqa: RUF009 (immutable)
    result: Result | None = None
    rematch_id: int | None = None
    # For a conversation in a server's channel, that server's id.
    conversation_host_id: int = NO_SERVER
    # The name of the occasion that `origin` points to, if it has one, as a tournament does.
    origin_name: str | None = None

    @property
    def is_in_conversation(self) -> bool:
        return is_conversation(self.server_id)

    @property
    def host_id(self) -> int:
        """Discord's own id for the server where the match is played, or NO_SERVER in any kind of DM."""
        return self.conversation_host_id if self.is_in_conversation else self.server_id

    @property
    def form(self) -> Form:
        return self.terms.form

    @property
    def mover(self) -> Player:
        return self.players[self.seat]

    @property
    def clock(self) -> Clock | None:
        return self.turn.control

    @property
    def deadline(self) -> datetime | None:
        return self.turn.deadline

    def with_turn(self, turn: TurnClock) -> "Match":
        """Return the match with this clock, or the very same match if it has that one already."""
        return self if turn is self.turn else replace(self, turn=turn)

    @property
    def is_against_computer(self) -> bool:
        return self.terms.level is not None

    @property
    def is_computers_turn(self) -> bool:
        return self.result is None and self.mover.id == COMPUTER

    @property
    def has_everyone_moved(self) -> bool:
        return len(self.seats_moved) == self.form.seats

    @property
    def can_abort(self) -> bool:
        return self.policy.abort and not self.has_everyone_moved

    @property
    def has_result_between_members(self) -> bool:
        return self.result is not None and not self.result.void and not self.is_against_computer

    @property
    def is_lost_unplayed(self) -> bool:
        """Whether one of the losers never moved, as after a no-show or an early withdrawal."""
        winner = self.result.winner if self.result else None
        idle = set(range(self.form.seats)) - self.seats_moved
        return winner is not None and any(Side.of_seat(seat) is not winner for seat in idle)

    @property
    def counts_in_statistics(self) -> bool:
        # A set-up position can be won before it starts, so it would say nothing about a player or a side.
        return self.has_result_between_members and self.terms.start is None and not self.is_lost_unplayed

    @property
    def is_due_rating(self) -> bool:
        """Whether the result changes ratings, unless its players are past their daily limit."""
        return self.terms.rated and self.counts_in_statistics and self.has_everyone_moved

    def at(self, place: Place) -> "Match":
        return self if place == self.place else replace(self, place=place)

    def members_besides(self, user_id: int | None) -> list[int]:
        return [player.id for player in self.players if player.is_member and player.id != user_id]

    def yet_to_agree(self, offer: Offer) -> list[int]:
        return [player.id for seat, player in enumerate(self.players) if seat not in offer.agreed]

    def has_player(self, user_id: int) -> bool:
        return any(player.id == user_id for player in self.players)

    def waits_on(self, user_id: int) -> bool:
        return self.result is None and self.mover.id == user_id

    def is_remote_for(self, actor: Actor) -> bool:
        """Say whether this is a server's match, and the actor is in the bot's DM."""
        return actor.is_in_bot_dm and self.server_id != NO_SERVER

    def team(self, side: Side) -> tuple[Player, ...]:
        return tuple(player for seat, player in enumerate(self.players) if Side.of_seat(seat) is side)

    def side_of(self, user_id: int) -> Side | None:
        """Return a member's side, or None for a bystander."""
        return Side.of_seat(self.seat_of(user_id)) if self.has_player(user_id) else None

    def seat_of(self, user_id: int) -> int:
        """Return a member's seat. Raises NotYoursError for a bystander."""
        for seat, player in enumerate(self.players):
            if player.id == user_id:
                return seat
        raise NotYoursError(
            msg(
                "You aren't playing in match #{number}. Start your own with `/{game} challenge`.",
                number=self.id,
                game=self.form.kind.key,
            )
        )

    def active_seat_of(self, user_id: int) -> int:
        """Return a member's seat in a running match. Raises NotYoursError or OutdatedError."""
        seat = self.seat_of(user_id)
        if self.result:
            raise OutdatedError(
                msg("Match #{number} is over: {reason}.", number=self.id, reason=self.result.reason)
            )
        return seat

    def check_not_played_again(self) -> None:
        if self.rematch_id:
            raise OutdatedError(
                msg("The rematch has begun already: it is match #{number}.", number=self.rematch_id)
            )

    def open_offer(self, kind: OfferKind) -> Offer | None:
        return next((offer for offer in self.offers if offer.open and offer.kind is kind), None)
