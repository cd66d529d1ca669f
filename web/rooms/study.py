"""Stepping through a game, with its review, and trying other moves in it."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from bot.analysis import review_wording, wording
from bot.analysis.evaluation import Evaluation
from bot.analysis.model import Board as LineBoard
from bot.analysis.model import Line, allows_help
from bot.engine import Review
from bot.engine.analysis import TurningPoint
from bot.live import addresses
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.records.archive import FoundGame
from bot.records.model import ImportedGame
from bot.refusals import LimitError
from bot.rules import Game, Move
from bot.services import Services
from bot.text import Message, facts, msg, verbatim
from bot.text.escaping import visible
from rendering.boards.status import status_line
from web.requests import Open, Play, Show, Tap
from web.rooms import match_view
from web.rooms.aftermath import Aftermath
from web.rooms.planning import Planning
from web.rooms.room import Room, RoomRequest, StaleError, names_in, seats_of
from web.views import Arrow, Board, Button, View

if TYPE_CHECKING:
    from web.visitor import Visitor


class StudyRoom(Room):
    """The game is a match's or an import's `source`, an analysis `line`, or a line that has left its source.

    A line is stored only once the member moves or asks for the computer's view.
    """

    def __init__(
        self,
        services: Services,
        visitor: "Visitor",
        actor: Actor,
        source: FoundGame | None,
        shown: int | None = None,
        line: LineBoard | None = None,
        review: Review | None = None,
    ) -> None:
        super().__init__(services, visitor)
        whole = line or source
        assert whole
        self._actor = actor
        self._source = source
        self._line: Line | None = line.line if line else None
        self._whole: Game = whole.game
        self._shown = len(whole.game.moves) if shown is None else min(shown, len(whole.game.moves))
        self._review = review
        # A review is summed up at both ends of the game, and wherever it was asked for.
        self._asked_at: int | None = None
        self._evaluation: Evaluation | None = None
        self._progress: Message | None = None
        match = source.match if source else None
        self._aftermath = Aftermath(services, visitor, match, self.show) if match else None
        self._planning = (
            Planning(services, visitor, actor, match, self.show) if match and not match.result else None
        )
        # A move that was meant for the match must not be taken for the start of a variation.
        self.step = match.step + 1 if match else 0

    def enter(self) -> None:
        self.show()
        if self._aftermath:
            self._aftermath.begin()
        if self._planning:
            self._planning.begin()

    def leave(self) -> None:
        if self._aftermath:
            self._aftermath.end()
        if self._planning:
            self._planning.end()

    async def handle(self, request: RoomRequest) -> None:
        if isinstance(request, Tap) and request.type == "rematch" and self._aftermath:
            await self._aftermath.ask_for_rematch()
            return
        self.check_step(request)
        point = self._turning_point()
        match request:
            case Show():
                self._go_to(request.moves)
            case Play():
                await self._branch(self._shown, self._game.play(request.move).moves[self._shown :])
            case Tap(type="better") if point:
                await self._branch(point.number - 1, [point.better])
            case Tap(type="punishment") if point and self._review:
                await self._branch(point.number, self._review.punishments[point.number], show=1)
            case Tap(type="restore") if self._line:
                restored = await self.services.lines.restore(self._actor, self._line.id)
                await self._take(restored.line)
                self._go_to(len(restored.game.moves))
            case Tap(type="evaluate"):
                await self._work(self._evaluate)
            case Tap(type="review"):
                await self._work(self._make_review)
            case Tap(type="play-from"):
                await self._play_from(self._shown)
            case Tap(type="retry") if mistake := point or self._main_point():
                await self._play_from(mistake.number - 1)
            case _ if self._planning:
                await self._planning.handle(request, self._game, self._line, self.step)
            case _:
                raise StaleError

    def view(self) -> View:
        game, match, point = self._game, self._match, self._turning_point()
        branch = self._branch_point
        arrows = [Arrow(point.played.path, "wrong"), Arrow(point.better.path)] if point else []
        review = self._review
        mistakes = review.mistakes if review else []
        side = match.side_of(self._actor.id) if match else self._line.own_side if self._line else None
        return View(
            address=self._address(),
            bookmark=self._bookmark(),
            step=self.step,
            title=match_view.title(match) if match else facts(game.form.full_title, self._kind_of_game()),
            status=self._status(),
            spoken=match_view.last_move(game),
            board=Board(
                game, side, True, arrows=[Arrow(self._evaluation.move.path)] if self._evaluation else arrows
            ),
            seats=seats_of(game, self._names(), is_over=self._is_at_result),
            notes=list(self._notes(point)),
            buttons=list(self._buttons(point)),
            moves=[str(move) for move in self._whole.moves],
            marks={each.number: "?" for each in mistakes if branch is None or each.number <= branch},
            branch=branch,
            chart=[round(each.advantage, 2) for each in review.judgements]
            if review and branch is None
            else [],
        )

    @property
    def _game(self) -> Game:
        return self._whole.rewind(self._shown)

    @property
    def _match(self) -> Match | None:
        return self._aftermath.match if self._aftermath else None

    @property
    def _branch_point(self) -> int | None:
        return self._line.branch_point if self._line else None

    @property
    def _is_at_result(self) -> bool:
        is_at_end = self._source is not None and self._game.moves == self._source.game.moves
        return is_at_end and self._match is not None and self._match.result is not None

    def _go_to(self, shown: int) -> None:
        self._shown, self._evaluation, self._asked_at = min(shown, len(self._whole.moves)), None, None
        self.advance()

    async def _stored_line(self) -> Line:
        if self._line is None:
            self._line = (await self.services.lines.open(self._actor, self._whole, self._match)).line
        return self._line

    async def _take(self, line: Line) -> None:
        self._whole = await self.services.games.replay(line.form, line.moves, line.start, self._actor.id)
        self._line = line

    async def _branch(self, start: int, moves: Sequence[Move], show: int | None = None) -> None:
        """Play some moves after the first `start`, and show the position after `show` of them, or all."""
        board = LineBoard(await self._stored_line(), self._whole.rewind(start), self._match)
        for move in moves:
            board = await self.services.lines.play(self._actor, board, move)
        if len(board.line.moves) == len(board.game.moves):
            self._line, self._whole = board.line, board.game
        else:
            await self._take(board.line)
        self._go_to(start + (show or len(moves)))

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
        step, shown, line = self.step, self._shown, await self._stored_line()
        _, evaluation = await self.services.advice.evaluate(self._actor, line.id, shown, line.checksum)
        if self.step == step:
            self._evaluation = evaluation

    async def _make_review(self) -> None:
        async def report(done: float) -> None:
            self._progress = msg("I am reviewing the game: {done:.0%} done.", done=done)
            self.show()

        if self._source is None:
            raise StaleError
        found = FoundGame(self._source.game, self._match or self._source.record)
        self._review = await self.services.reviews.of(self._actor, found, report)
        self._asked_at = self._shown

    async def _play_from(self, shown: int) -> None:
        reach, sign_in, server_id = self.services.reach, self.visitor.sign_in, self._actor.server_id
        starter, line = await reach.starter(sign_in, server_id), await self._stored_line()
        find_channel = partial(reach.channel, sign_in, server_id)
        match = await self.services.practice.play_from(starter, find_channel, line.id, shown, line.checksum)
        await self.visitor.open(addresses.of_match(match.id))

    def _turning_point(self) -> TurningPoint | None:
        """Return the mistake that has just been played, if the review found one here."""
        branch = self._branch_point
        if self._review is None or (branch is not None and self._shown > branch):
            return None
        return self._review.mistake_at(self._shown)

    @property
    def _own_seat(self) -> int | None:
        match = self._match
        return match.seat_of(self._actor.id) if match and match.has_player(self._actor.id) else None

    @property
    def _shows_summary(self) -> bool:
        return self._branch_point is None and self._shown in (0, self._asked_at, len(self._whole.moves))

    def _main_point(self) -> TurningPoint | None:
        """Return the mistake that the review's summary names, if that is on show."""
        if self._review is None or not self._shows_summary:
            return None
        return review_wording.main_point(self._whole, self._review, self._own_seat)

    def _address(self) -> str:
        if self._match:
            return addresses.of_match(self._match.id) if self._match.result else f"explore/{self._match.id}"
        if self._source:
            return addresses.of_import(self._actor.server_id, self._source.record.id)
        assert self._line
        return addresses.of_line(self._actor.server_id, self._line.id, 0)

    def _bookmark(self) -> str:
        """Return the address that opens this very position again."""
        server_id, imported = self._actor.server_id, self._imported
        if imported:
            place = addresses.of_import(server_id, imported.id, self._shown)
            return f"{place}/{self._line.id}" if self._line else place
        if self._line:
            return addresses.of_line(server_id, self._line.id, self._shown)
        return f"{self._address()}/{self._shown}"

    @property
    def _imported(self) -> ImportedGame | None:
        return self._source.record if self._source and isinstance(self._source.record, ImportedGame) else None

    def _kind_of_game(self) -> Message:
        return msg("imported") if self._imported else msg("Analysis board")

    def _names(self) -> Sequence[str]:
        if self._match:
            return names_in(self._match)
        form = self._whole.form
        named = self._imported.details.players if self._imported else ()
        return [
            (visible(named[seat]) if seat < len(named) else "") or form.seat_name(seat)
            for seat in range(form.seats)
        ]

    def _status(self) -> Message:
        game, branch = self._game, self._branch_point
        if self._is_at_result and self._aftermath:
            return self._aftermath.result()
        if game.outcome:
            return msg("{result}: {reason}.", result=status_line(game), reason=game.outcome.reason)
        if branch is not None and self._shown > branch:
            return msg("{status}, in your variation.", status=status_line(game))
        return msg("{status}.", status=status_line(game))

    def _notes(self, point: TurningPoint | None) -> Iterator[Message | None]:
        game, review, match = self._game, self._review, self._match
        yield self._progress
        if self._evaluation:
            yield wording.describe_evaluation(game, self._evaluation)
        elif review:
            players = [verbatim(name) for name in self._names()]
            if self._shows_summary:
                ending = match.result.code if match and match.result else None
                yield review_wording.summary(self._whole, review, players, self._own_seat, ending)
            if point:
                is_named = point == self._main_point()
                yield None if is_named else review_wording.describe_mistake(game, point, players)
                yield review_wording.describe_cost(game.form.kind, review, point)
            elif self._branch_point is None:
                yield review_wording.describe_mark(game, review, self._shown)
        if self._planning:
            yield from self._planning.notes(self._whole, self.step)
        if self._aftermath:
            yield from self._aftermath.notes(is_at_result=self._is_at_result)

    def _buttons(self, point: TurningPoint | None) -> Iterator[Button | None]:
        match = self._match
        if match and not match.result:
            yield Button(msg("Back to the match"), Open(address=addresses.of_match(match.id)), is_main=True)
        if self._planning:
            yield from self._planning.buttons(self._whole, self.step)
        if self._aftermath and self._is_at_result:
            yield from self._aftermath.buttons()
        yield from self._review_buttons(point)
        if self._branch_point is not None:
            # Beside "Back to the match", "Back to the game" would be a riddle.
            label = msg("Clear the variation") if match and not match.result else msg("Back to the game")
            yield self.button(label, "restore")
        if self._source and self._source.game.moves and not self._review and (match is None or match.result):
            yield self.button(msg("Review"), "review")
        if allows_help(match) and not self._game.outcome:
            yield self.button(msg("Computer's view"), "evaluate")
            if not self._is_at_result:
                yield self.button(msg("Play from here"), "play-from")

    def _review_buttons(self, point: TurningPoint | None) -> Iterator[Button]:
        review = self._review
        if review is None:
            return
        if point or self._main_point():
            yield self.button(msg("Try again"), "retry")
        if point:
            yield self.button(msg("Better move"), "better")
            if review.punishments[point.number]:
                yield self.button(msg("Punishment"), "punishment")
        if self._branch_point is None:
            earlier, later = review_wording.mistakes_around(review, self._shown)
            if earlier:
                yield Button(msg("Previous mistake"), Show(moves=earlier.number))
            if later:
                yield Button(msg("Next mistake"), Show(moves=later.number))
