"""The part of a running match's analysis board that plans replies, lists them and drops them."""

from collections.abc import Iterator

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
from web.rooms.room import RoomRequest, StaleError, Visitor
from web.views import Button

_OWN_BOARD = msg("This is your own board for trying moves. Moving here does not move in the match.")


class Planning:
    """Its methods take the room's `step`, so that a word about one position is not shown at another."""

    def __init__(self, services: Services, visitor: Visitor, actor: Actor, match: Match) -> None:
        self._services = services
        self._visitor = visitor
        self._actor = actor
        self._match = match
        self._plans: list[Listed] = []
        self._news: dict[int, Message] = {}

    async def catch_up(self, match: Match) -> bool:
        """Take the match as it stands now, and say whether that changes anything on the page."""
        plans = await self._services.plans.of(self._actor, match)
        if match.version < self._match.version:
            return False
        has_changed = (match.step, match.result, plans) != (self._match.step, self._match.result, self._plans)
        self._match, self._plans = match, plans
        if has_changed:
            self._news = {}
        return has_changed

    async def handle(self, request: RoomRequest, game: Game, line: Line | None, step: int) -> None:
        """Act on one of this part's buttons, with `game` on the board. Raises RefusedError."""
        plans, match = self._services.plans, self._match
        match request:
            case Tap(type="plan"):
                planned = await plans.add(self._actor, match.id, game)
                await self._report(step, wording.after_planning(planned))
            case DropPlan():
                was_there = await plans.drop(self._actor, match.id, request.plan)
                await self._report(step, wording.after_drop(was_there))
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

    async def _report(self, step: int, news: Message) -> None:
        await self.catch_up(await self._services.matches.get(self._match.id) or self._match)
        self._news = {step: news}
