"""A running match, for one of its players or for a watcher."""

from datetime import timedelta

from bot.analysis import wording as advice_wording
from bot.engine import Hint
from bot.live import addresses
from bot.matches.clocks import deadlines
from bot.matches.clocks.turn_clock import Shown
from bot.matches.model import endings
from bot.matches.model.match import Match, OfferKind
from bot.matches.plans.model import can_plan
from bot.people.model import Actor
from bot.records.archive import FoundGame
from bot.rules import Game
from bot.services import Services
from bot.text import Message, msg
from web.requests import Answer, Here, Open, Play, Show, Tap
from web.rooms import match_view
from web.rooms.room import Room, RoomRequest, StaleError, Visitor, names_in, seats_of
from web.rooms.studied_game import StudiedGame
from web.rooms.study import StudyRoom
from web.rooms.tables import SharedViews, Table, Tables
from web.views import Arrow, Board, Button, Seat, View, encode

_MILLISECOND = timedelta(milliseconds=1)


class MatchRoom(Room):
    """When the match ends, the page goes on to a StudyRoom at the same address."""

    _table: Table

    def __init__(
        self,
        services: Services,
        visitor: Visitor,
        tables: Tables,
        actor: Actor,
        match: Match,
        game: Game,
        shown: int | None,
    ) -> None:
        super().__init__(services, visitor)
        self._tables = tables
        self._actor = actor
        self._as_read = match, game
        self._seat = match.seat_of(actor.id) if match.has_player(actor.id) else None
        # An earlier position that the member is looking back at, and a hint for the present one.
        self._earlier = shown if shown is not None and shown < len(match.moves) else None
        self._hint: Hint | None = None
        # A note, by the step at which it is shown.
        self._news: dict[int, Message] = {}
        self._next_match: Button | None = None
        self._planned = 0
        self._step_seen: int | None = None
        self._is_in_view = True

    @property
    def match(self) -> Match:
        return self._table.match

    def enter(self) -> None:
        self._table = self._tables.join(self, *self._as_read)
        self.follow(self._table.match, {})
        self._look_ahead()

    def leave(self) -> None:
        self.services.attention.leave(self._table.match.id, self._actor.id, self)
        self._tables.leave(self, self._table)

    def follow(self, before: Match, shared: SharedViews) -> None:
        match, language = self._table.match, self.visitor.preferences.language
        if match.step != before.step:
            self._earlier = self._hint = None
            self._look_ahead()
        if declined := match_view.declined_offer(before, match, self._seat):
            self._news = {match.step: declined}
        if match.result:
            studied = StudiedGame(self.services, self._actor, FoundGame(self._table.game, match))
            self.visitor.enter(StudyRoom(self.services, self.visitor, studied))
        elif self._seat is None and self._earlier is None:
            if language not in shared:
                shared[language] = encode(self.view(), language)
            self.visitor.send(shared[language])
        else:
            self.show()

    def note_pulse(self, pulse: Here) -> None:
        match, user_id = self._table.match, self._actor.id
        if pulse.is_visible and not self._is_in_view:
            # A device that has slept has not counted the clocks down meanwhile.
            self.show()
        self._is_in_view = pulse.is_visible
        if self._seat is None or not pulse.is_visible:
            self.services.attention.leave(match.id, user_id, self)
            return
        # Otherwise a page could keep chat quiet, and its own clock standing, by never admitting to a board.
        if pulse.step != match.step:
            return
        self.services.attention.arrive(match.id, user_id, self)
        is_news = match.turn.shown is not Shown.OUTSIDE_DISCORD and self._step_seen != match.step
        if is_news and match.clock and match.waits_on(user_id):
            self._step_seen = match.step
            self.visitor.start(self._note_seen(match))

    async def handle(self, request: RoomRequest) -> None:
        match, actor, play = self._table.match, self._actor, self.services.play
        if isinstance(request, Show):
            self._earlier = request.moves if request.moves < len(match.moves) else None
            self.show()
            return
        match.seat_of(actor.id)
        # On a fast clock this would cost the player time, so there it is left to `may_stay`.
        if not match.clock or match.clock.is_slow:
            await self.services.reach.check_still_member(actor.id, match)
        match request:
            case Play():
                await self._move(match, request)
            case Answer():
                await play.answer(match, actor, request.offer, accept=request.accept)
            case Tap(type="draw" | "takeback"):
                await play.offer(match, actor, OfferKind(request.type), request.step)
            case Tap(type="resign"):
                await play.act(match, actor, endings.resign)
            case Tap(type="abort"):
                await play.act(match, actor, endings.abort)
            case Tap(type="claim"):
                await play.act_on_deadline(match, actor, deadlines.claim_win, request.step)
            case Tap(type="give-time"):
                await play.act_on_deadline(match, actor, deadlines.give_more_time, request.step)
            case Tap(type="hint"):
                await self._give_hint(match, request.step)
            case _:
                raise StaleError

    def view(self) -> View:
        match, game, seat = self._table.match, self._table.game, self._seat
        is_your_turn = seat == match.seat
        side = None if seat is None else match.side_of(self._actor.id)
        notes = [self._news.get(match.step), *match_view.notes(match, game, seat)]
        notes.append(match_view.about_plans(match, self._actor.id, self._planned))
        if self._earlier is not None:
            board = Board(game.rewind(self._earlier), side)
            notes.insert(0, msg("This is an earlier position. Tap » to go back to the match."))
        else:
            can_premove = not is_your_turn and match.clock and not match.clock.is_slow
            arrows = [Arrow(self._hint.move.path)] if self._hint else []
            board = Board(game, side, is_your_turn, seat if can_premove else None, arrows)
        if self._hint:
            notes += [
                advice_wording.describe_hint(self._hint),
                advice_wording.hint_footnote(game, self._hint),
            ]
        return View(
            address=addresses.of_match(match.id),
            step=match.step,
            title=match_view.title(match),
            status=match_view.status(match, game, seat),
            spoken=match_view.last_move(game),
            board=board,
            seats=self._seats(),
            notes=notes,
            buttons=[*match_view.buttons(match, game, seat), None if is_your_turn else self._next_match],
            moves=match.moves,
            is_your_turn=is_your_turn,
            is_playing=seat is not None,
            confirms=True,
        )

    def _seats(self) -> list[Seat]:
        match, turn, now = self._table.match, self._table.match.turn, self.services.transactions.now()
        seats = seats_of(self._table.game, names_in(match), self._seat)
        if match.clock is None:
            return seats
        is_running = self._table.is_clock_running()
        times = list(turn.banks.left) if turn.banks else [match.clock.time] * len(seats)
        times[match.seat] = (
            turn.deadline - now if is_running and turn.deadline else turn.allowed - turn.used(now)
        )
        return [
            seat._replace(
                milliseconds=max(time // _MILLISECOND, 0), is_running=is_running and seat.is_to_move
            )
            for seat, time in zip(seats, times, strict=True)
        ]

    async def _move(self, match: Match, request: Play) -> None:
        # The service would refuse this too, but in words that are about chat.
        if request.step != match.step:
            raise StaleError
        was_away = match.turn.is_mover_away(self.services.transactions.now())
        after = await self.services.play.move(match, self._actor, request.move, request.step)
        if was_away:
            self._news = {after.step: msg("Your vacation has ended, and your clocks run again.")}
            self.show()

    async def _note_seen(self, match: Match) -> None:
        await self.services.clocks.board_seen(match.id, match.step, known=match)

    async def _give_hint(self, match: Match, step: int) -> None:
        async def say_thinking() -> None:
            self._news = {step: msg("Thinking…")}
            self.show()

        try:
            hint = await self.services.hints.suggest(match, self._actor, step, say_thinking)
            self._hint = hint if self._table.match.step == step else None
        finally:
            self._news.pop(step, None)
            self.show()

    def _look_ahead(self) -> None:
        """Look up the member's plans and their next match, unless the clock leaves no time for either."""
        if can_plan(self._table.match, self._actor.id):
            self.visitor.start(self._find_what_is_next())

    async def _find_what_is_next(self) -> None:
        match = self._table.match
        planned = len(await self.services.plans.of(self._actor, match))
        button = None
        if waiting := await self.services.play.next_anywhere(self._actor.id, besides=match.id):
            button = Button(msg("Next match"), Open(address=addresses.of_match(waiting.id)), is_main=True)
        if (button, planned) != (self._next_match, self._planned):
            self._next_match, self._planned = button, planned
            self.show()
