"""The part of a running match's analysis board that plans replies, lists them and drops them."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from bot.analysis.model import Line, is_left_behind
from bot.live import addresses
from bot.matches.model.match import Match
from bot.matches.plans import wording
from bot.matches.plans.model import can_plan
from bot.matches.plans.service import Listed
from bot.people.model import Actor
from bot.rules import Game
from bot.services import Services
from bot.text import Message, msg
from web.requests import DropPlan, Tap
from web.rooms.room import RoomRequest, StaleError
from web.views import Button

if TYPE_CHECKING:
    from web.visitor import Visitor

_OWN_BOARD = msg("This is your own board for trying moves. Moving here does not move in the match.")


class Planning:
    """Its methods take the room's `step`, so that a word about one position is not shown at another."""

    _stop_watching: Callable[[], None]

    def __init__(
        self, services: Services, visitor: "Visitor", actor: Actor, match: Match, show: Callable[[], None]
    ) -> None:
        self._services = services
        self._visitor = visitor
        self._actor = actor
        self._match = match
        self._show = show
        self._plans: list[Listed] = []
        self._news: dict[int, Message] = {}

    def begin(self) -> None:
        self._stop_watching = self._services.watchers.watch(
            lambda event: self._visitor.start(self._catch_up()), self._match.id
        )
        self._visitor.start(self._catch_up())

    def end(self) -> None:
        self._stop_watching()

    async def handle(self, request: RoomRequest, game: Game, line: Line | None, step: int) -> None:
        """Act on one of this part's buttons, with `game` on the board. Raises RefusedError."""
        plans, match = self._services.plans, self._match
        match request:
            case Tap(type="plan"):
                planned = await plans.add(self._actor, match.id, game)
                await self._catch_up({step: wording.after_planning(planned)})
            case DropPlan():
                was_there = await plans.drop(self._actor, match.id, request.plan)
                await self._catch_up({step: wording.after_drop(was_there)})
            case Tap(type="present"):
                if line:
                    await self._services.lines.restore(self._actor, line.id)
                await self._visitor.open(addresses.of_exploration(match.id, len(match.moves)))
            case _:
                raise StaleError

    def notes(self, whole: Game, step: int) -> Iterator[Message | None]:
        news = self._news.get(step)
        # A phone has room for few lines above the buttons.
        yield news or (None if self._plans or self._match.result else _OWN_BOARD)
        if self._is_left_behind(whole):
            yield wording.LEFT_BEHIND
        elif can_plan(self._match, self._actor.id) and not self._plans:
            yield wording.HOW_TO_PLAN
        for number, plan in enumerate(self._plans, 1):
            yield wording.numbered(number, plan.replies)
        if self._plans:
            yield wording.WHAT_PLANS_DO

    def buttons(self, whole: Game, step: int) -> Iterator[Button]:
        if self._is_left_behind(whole):
            yield Button(wording.TO_PRESENT, Tap(type="present", step=step))
        elif can_plan(self._match, self._actor.id):
            yield Button(wording.PLAN_THIS, Tap(type="plan", step=step))
        for number, plan in enumerate(self._plans, 1):
            yield Button(wording.drop_label(number), DropPlan(plan=plan.id))

    def _is_left_behind(self, whole: Game) -> bool:
        return is_left_behind(tuple(map(str, whole.moves)), self._match)

    async def _catch_up(self, news: dict[int, Message] | None = None) -> None:
        match = await self._services.matches.get(self._match.id) or self._match
        plans = await self._services.plans.of(self._actor, match)
        if match.version < self._match.version:
            return
        has_moved = match.step != self._match.step or match.result != self._match.result
        if news or has_moved or plans != self._plans:
            self._match, self._plans, self._news = match, plans, news or {}
            self._show()
