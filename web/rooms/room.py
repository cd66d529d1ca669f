"""What all rooms have in common."""

from abc import ABC, abstractmethod
from collections.abc import Coroutine, Sequence
from typing import Protocol

from bot.live.sign_ins import SignIn
from bot.matches.model.match import Match
from bot.matches.names import name_of
from bot.people.model import Preferences
from bot.refusals import OutdatedError, RefusedError
from bot.rules import Game
from bot.services import Services
from bot.text import msg
from bot.text.escaping import visible
from rendering.looks import look_of
from web.requests import Action, Answer, DropPlan, Here, Play, Show, Tap
from web.views import Button, Seat, View, encode

RoomRequest = Play | Show | Answer | DropPlan | Tap


class StaleError(OutdatedError):
    def __init__(self) -> None:
        super().__init__(msg("That board was out of date, so nothing changed."))


class Visitor(Protocol):
    """A member's page, as its room sees it."""

    sign_in: SignIn
    preferences: Preferences
    room: "Room | None"

    def send(self, news: str) -> None:
        """Send the page some JSON."""

    def enter(self, room: "Room") -> None:
        """Leave the present room for another, which shows itself."""

    async def open(self, address: str) -> None:
        """Go to an address, if the member may. Raises RefusedError."""

    def start(self, work: Coroutine[None, None, None]) -> None:
        """Do something beside the page's requests, and tell the page of any refusal."""


class Room(ABC):
    """One page's state. `step` counts its positions, so that a late or a second tap is recognised."""

    def __init__(self, services: Services, visitor: Visitor) -> None:
        self.services = services
        self.visitor = visitor
        self.step = 0

    @property
    def match(self) -> Match | None:
        """The match that the room is about, if there is one."""
        return None

    @abstractmethod
    def view(self) -> View: ...

    async def handle(self, request: RoomRequest) -> None:
        """Act on a request, and show what follows. Raises RefusedError or MoveError."""
        raise StaleError

    def enter(self) -> None:
        self.show()

    def leave(self) -> None:  # noqa: B027 (most rooms hold nothing)
        """Let go of whatever `enter` took."""

    def note_pulse(self, pulse: Here) -> None:  # noqa: B027 (only a match cares)
        """Note that the page is still there."""

    async def may_stay(self) -> bool:
        """Say whether the member still reaches the room's match."""
        try:
            if match := self.match:
                await self.services.reach.match(self.visitor.sign_in, match.id)
        except RefusedError:
            return False
        return True

    def show(self) -> None:
        # Slow work can end after the member has gone elsewhere.
        if self.visitor.room is self:
            self.visitor.send(encode(self.view(), self.visitor.preferences.language))

    def advance(self) -> None:
        """Show a new position."""
        self.step += 1
        self.show()

    def check_step(self, request: RoomRequest) -> None:
        if isinstance(request, Play | Tap) and request.step != self.step:
            raise StaleError

    def button(self, label: str, action: Action, *, is_main: bool = False) -> Button:
        return Button(label, Tap(type=action, step=self.step), is_main=is_main)


def names_in(match: Match) -> list[str]:
    return [name_of(player, visible) for player in match.players]


def seats_of(game: Game, names: Sequence[str], own_seat: int | None, *, is_over: bool = False) -> list[Seat]:
    """Describe each seat, without a clock. Pieces in hand take the place of the seat's name."""
    look = look_of(game)
    hands = {hand.holder: look.describe_hand(game.form, hand) for hand in look.hands(game.position)}
    mover = None if is_over or game.outcome else game.seat
    return [
        Seat(name, hands.get(seat) or game.form.seat_name(seat), seat == mover, is_own=seat == own_seat)
        for seat, name in enumerate(names)
    ]
