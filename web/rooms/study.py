"""Stepping through a game, with its review, and trying other moves in it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from bot.analysis import wording
from bot.analysis.evaluation import Evaluation
from bot.analysis.model import allows_help
from bot.engine import Review
from bot.live import addresses
from bot.matches.model.match import Match
from bot.refusals import LimitError
from bot.rules import Game
from bot.services import Services
from bot.text import Message, facts, msg
from rendering.boards.status import status_line
from web.requests import Open, Play, Show, Tap
from web.rooms import match_view
from web.rooms.aftermath import Aftermath
from web.rooms.planning import Planning
from web.rooms.review_panel import ReviewPanel
from web.rooms.room import Room, RoomRequest, StaleError, Visitor, seats_of
from web.rooms.studied_game import StudiedGame
from web.views import Arrow, Board, Button, View


class StudyRoom(Room):
    def __init__(
        self, services: Services, visitor: Visitor, studied: StudiedGame, review: Review | None = None
    ) -> None:
        super().__init__(services, visitor)
        match, actor = studied.match, studied.actor
        self._studied = studied
        self._review = ReviewPanel(studied, review) if review else None
        self._evaluation: Evaluation | None = None
        self._progress: Message | None = None
        # The match as it stands now, which may have gone on since it was opened.
        self._match = match
        self._aftermath = Aftermath(services, visitor, match) if match else None
        self._planning = Planning(services, visitor, actor, match) if match and not match.result else None
        self._stop_watching: Callable[[], None] = lambda: None
        self._is_behind = False
        self._catching_up = asyncio.Lock()
        # A move that was meant for the match must not be taken for the start of a variation.
        self.step = match.step + 1 if match else 0

    @property
    def match(self) -> Match | None:
        return self._match

    def enter(self) -> None:
        self.show()
        if self._match:
            self._stop_watching = self.services.watchers.watch(lambda _: self._note_change(), self._match.id)
            self._note_change()

    def leave(self) -> None:
        self._stop_watching()

    async def handle(self, request: RoomRequest) -> None:
        if isinstance(request, Tap) and request.type == "rematch" and self._aftermath:
            await self._aftermath.ask_for_rematch(self._studied.actor)
            return
        self.check_step(request)
        studied, panel = self._studied, self._review
        point = panel.mistake if panel else None
        match request:
            case Show():
                self._go_to(request.moves)
            case Play():
                game = studied.game.play(request.move)
                await studied.branch(studied.shown, game.moves[studied.shown :])
                self._go_to(len(game.moves))
            case Tap(type="better") if point:
                await studied.branch(point.number - 1, [point.better])
                self._go_to(point.number)
            case Tap(type="punishment") if panel and point:
                await studied.branch(point.number, panel.review.punishments[point.number])
                self._go_to(point.number + 1)
            case Tap(type="restore") if studied.line:
                self._go_to(await studied.restore())
            case Tap(type="evaluate"):
                await self._work(self._evaluate)
            case Tap(type="review"):
                await self._work(self._make_review)
            case Tap(type="play-from"):
                await self._play_from(studied.shown)
            case Tap(type="retry") if panel and (mistake := point or panel.main_mistake):
                await self._play_from(mistake.number - 1)
            case _ if self._planning:
                await self._planning.handle(request, studied.game, studied.line, self.step)
                self.show()
            case _:
                raise StaleError

    def view(self) -> View:
        studied, panel, game = self._studied, self._review, self._studied.game
        arrows = [Arrow(self._evaluation.move.path)] if self._evaluation else panel.arrows() if panel else []
        kind = msg("imported") if studied.imported else msg("Analysis board")
        return View(
            address=studied.address,
            bookmark=studied.bookmark,
            step=self.step,
            title=match_view.title(self._match) if self._match else facts(game.form.full_title, kind),
            status=self._status(game),
            spoken=match_view.last_move(game),
            board=Board(game, studied.own_side, can_move=True, arrows=arrows, is_over=self._is_at_result),
            seats=seats_of(game, studied.names, studied.own_seat, is_over=self._is_at_result),
            notes=list(self._notes(game)),
            buttons=list(self._buttons(game)),
            moves=[str(move) for move in studied.whole.moves],
            marks=panel.marks() if panel else {},
            branch=studied.branch_point,
            chart=panel.chart() if panel else [],
        )

    @property
    def _is_at_result(self) -> bool:
        match, studied = self._match, self._studied
        # A match that was running when it was opened may have had more moves before it ended.
        return bool(
            match and match.result and len(match.moves) == studied.shown and studied.is_at_end_of_source
        )

    def _note_change(self) -> None:
        """Have the match read again, once for all the changes that come before that begins."""
        if not self._is_behind:
            self._is_behind = True
            self.visitor.start(self._catch_up())

    async def _catch_up(self) -> None:
        async with self._catching_up:
            self._is_behind, before = False, self._match
            assert before
            match = await self.services.matches.get(before.id) or before
            changes = [await part.catch_up(match) for part in (self._planning, self._aftermath) if part]
            self._match = match
        is_player = match.has_player(self._studied.actor.id)
        if match.rematch_id and not before.rematch_id and is_player and self.visitor.room is self:
            await self.visitor.open(addresses.of_match(match.rematch_id))
        elif any(changes):
            self.show()

    def _go_to(self, shown: int) -> None:
        self._studied.shown, self._evaluation = min(shown, len(self._studied.whole.moves)), None
        if self._review:
            self._review.note_step()
        self.advance()

    async def _work(self, work: Callable[[], Awaitable[None]]) -> None:
        """Do something slow, and say so meanwhile."""
        if self._progress:
            raise LimitError(msg("I'm still working on your last request. Try again when it is done."))
        self._progress = msg("Thinking…")
        self.show()
        try:
            await work()
        finally:
            self._progress = None
            self.show()

    async def _evaluate(self) -> None:
        studied = self._studied
        step, shown, line = self.step, studied.shown, await studied.stored_line()
        _, evaluation = await self.services.advice.evaluate(studied.actor, line.id, shown, line.checksum)
        if self.step == step:
            self._evaluation = evaluation

    async def _make_review(self) -> None:
        async def report(done: float) -> None:
            self._progress = msg("I am reviewing the game: {done:.0%} done.", done=done)
            self.show()

        studied = self._studied
        if studied.source is None:
            raise StaleError
        review = await self.services.reviews.of(studied.actor, studied.source, report)
        self._review = ReviewPanel(studied, review, asked_at=studied.shown)

    async def _play_from(self, shown: int) -> None:
        reach, sign_in, server_id = self.services.reach, self.visitor.sign_in, self._studied.actor.server_id
        starter, line = await reach.starter(sign_in, self._studied.actor), await self._studied.stored_line()
        find_channel = partial(reach.channel, sign_in, server_id)
        match = await self.services.practice.play_from(starter, find_channel, line.id, shown, line.checksum)
        await self.visitor.open(addresses.of_match(match.id))

    def _status(self, game: Game) -> Message:
        if self._is_at_result and self._aftermath:
            return self._aftermath.result()
        if game.outcome:
            return msg("{result}: {reason}.", result=status_line(game), reason=game.outcome.reason)
        if self._studied.is_in_variation:
            return msg("{status}, in your variation.", status=status_line(game))
        return msg("{status}.", status=status_line(game))

    def _notes(self, game: Game) -> Iterator[Message | None]:
        yield self._progress
        if self._evaluation:
            yield wording.describe_evaluation(game, self._evaluation)
        elif self._review:
            yield from self._review.notes(self._match)
        if self._planning:
            yield from self._planning.notes(self._studied.whole, self.step)
        if self._aftermath:
            yield from self._aftermath.notes(is_at_result=self._is_at_result)

    def _buttons(self, game: Game) -> Iterator[Button | None]:
        studied = self._studied
        running = studied.match if studied.match and not studied.match.result else None
        if running:
            yield Button(msg("Back to the match"), Open(address=addresses.of_match(running.id)), is_main=True)
        if self._planning:
            yield from self._planning.buttons(studied.whole, self.step)
        if self._aftermath and self._is_at_result:
            yield from self._aftermath.buttons()
        if self._review:
            yield from self._review.buttons(self.step)
        elif studied.source and studied.source.game.moves and not running:
            yield self.button(msg("Review"), "review")
        if studied.branch_point is not None:
            # Beside "Back to the match", "Back to the game" would be a riddle.
            yield self.button(msg("Clear the variation") if running else msg("Back to the game"), "restore")
        if allows_help(self._match) and not game.outcome:
            yield self.button(msg("Computer's view"), "evaluate")
            if not self._is_at_result:
                yield self.button(msg("Play from here"), "play-from")
