"""Solving one puzzle after another."""

from collections.abc import Iterator

from bot.live import addresses
from bot.puzzles import wording
from bot.puzzles.model import Attempt, Record, State
from bot.puzzles.service import MovedOnError
from bot.rules import Game, Move
from bot.services import Services
from bot.text import Message, msg
from web.requests import Play, Show, Tap
from web.rooms.match_view import last_move
from web.rooms.room import Room, RoomRequest, StaleError, Visitor
from web.views import Arrow, Board, Button, View


class PuzzleRoom(Room):
    def __init__(self, services: Services, visitor: Visitor, attempt: Attempt, record: Record) -> None:
        super().__init__(services, visitor)
        self._attempt = attempt
        self._record = record
        self._note: Message | None = None
        self._arrows: list[Arrow] = []
        # What is shown in place of the present position: a miss and its refutation, or part of the solution.
        self._aside: Game | None = None

    async def handle(self, request: RoomRequest) -> None:
        self.check_step(request)
        puzzles, actor, attempt = self.services.puzzles, self.visitor.sign_in.actor, self._attempt
        is_open = attempt.state is State.OPEN
        try:
            match request:
                case Play() if is_open and self._aside is None:
                    await self._try(attempt.game.play(request.move).moves[-1])
                case Show() if not is_open:
                    self._put(attempt, aside=attempt.game.rewind(min(request.moves, attempt.step)))
                case Tap(type="retry"):
                    self._put(attempt)
                case Tap(type="hint") if is_open:
                    found = await puzzles.hint(actor, attempt)
                    arrow = Arrow(found.path, "wrong") if isinstance(found, Move) else Arrow([found])
                    if self._attempt is attempt:
                        self._put(attempt, wording.hint(found), arrows=[arrow])
                case Tap(type="reveal") if is_open:
                    self._put(await puzzles.reveal(actor, attempt), aside=attempt.game)
                case Tap(type="next"):
                    await self._go_on()
                case _:
                    raise StaleError
        except MovedOnError as error:
            # The member has played this puzzle in chat or in another tab meanwhile.
            self._put(error.attempt)
            raise

    def view(self) -> View:
        attempt = self._attempt
        game, is_open = self._aside or attempt.game, attempt.state is State.OPEN
        arrows, notes = self._arrows, [self._note]
        if attempt.state is State.REVEALED:
            status = wording.solution(attempt.puzzle, attempt.game, len(game.moves))
            arrows = [Arrow(move.path) for move in attempt.game.moves[len(game.moves) :][:1]]
        elif attempt.state is State.SOLVED:
            status, notes = wording.solved(attempt.puzzle, attempt.game), [wording.results(self._record)]
        elif self._aside and self._note:
            status, notes = self._note, []
        else:
            status = wording.task(attempt.puzzle, game)
        return View(
            address=addresses.of_puzzle(attempt.id),
            step=self.step,
            title=wording.heading(attempt.puzzle, attempt.day),
            status=status,
            spoken=last_move(game),
            board=Board(game, attempt.puzzle.game.side, is_open and not self._aside, arrows=arrows),
            notes=notes,
            buttons=list(self._buttons()),
            moves=() if is_open else attempt.moves,
            confirms=True,
        )

    def _buttons(self) -> Iterator[Button]:
        if self._attempt.state is not State.OPEN:
            yield self.button(msg("Next puzzle"), "next", is_main=True)
            return
        yield (
            self.button(msg("Try again"), "retry", is_main=True)
            if self._aside
            else self.button(msg("Hint"), "hint")
        )
        yield self.button(msg("Solution"), "reveal")
        if self._attempt.day is None:
            yield self.button(msg("Skip"), "next")

    def _put(
        self,
        attempt: Attempt,
        note: Message | None = None,
        aside: Game | None = None,
        arrows: list[Arrow] | None = None,
    ) -> None:
        self._attempt, self._note, self._aside, self._arrows = attempt, note, aside, arrows or []
        self.advance()

    async def _try(self, move: Move) -> None:
        puzzles, actor, before = self.services.puzzles, self.visitor.sign_in.actor, self._attempt.game
        attempt, ruling = await puzzles.play(actor, self._attempt, move)
        self._record = await puzzles.record(actor.id, attempt.puzzle.game_key)
        verdict = wording.verdict(attempt.puzzle, before, move, ruling)
        if ruling.is_miss:
            self._put(attempt, verdict, ruling.shown(before, move), [Arrow(move.path, "wrong")])
        else:
            self._put(attempt, verdict)

    async def _go_on(self) -> None:
        puzzles, actor, attempt = self.services.puzzles, self.visitor.sign_in.actor, self._attempt
        if attempt.state is State.OPEN and attempt.day is None:
            attempt = await puzzles.skip(actor, attempt)
        else:
            attempt = await puzzles.start(actor, attempt.puzzle.game_key, attempt.chosen_difficulty)
        await self.visitor.open(addresses.of_puzzle(attempt.id))
