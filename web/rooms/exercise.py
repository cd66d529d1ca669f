"""Working through a game's exercises."""

from collections.abc import Iterator

from bot.learning import wording
from bot.learning.attempt import Attempt
from bot.learning.exercise import Course
from bot.learning.goals import Miss
from bot.live import addresses
from bot.matches.model.match import Terms
from bot.puzzles.collection import puzzles_of
from bot.rules import Move, Side, find_form
from bot.services import Services
from bot.text import msg
from web.requests import Open, Play, Tap
from web.rooms.match_view import last_move
from web.rooms.room import Room, RoomRequest, StaleError, Visitor
from web.views import Arrow, Board, Button, View


class ExerciseRoom(Room):
    def __init__(self, services: Services, visitor: Visitor, course: Course, attempt: Attempt) -> None:
        super().__init__(services, visitor)
        self._course = course
        self._attempt = attempt
        self._wrong: tuple[Move, Miss] | None = None
        self._hint: Move | None = None

    async def handle(self, request: RoomRequest) -> None:
        self.check_step(request)
        learning, actor, attempt = self.services.learning, self.visitor.sign_in.actor, self._attempt
        wrong = hint = None
        match request:
            case Play() if not attempt.is_solved and not self._wrong:
                # Judging takes a moment in a thread that boards are drawn in too.
                self.services.limits.admit(actor)
                move = attempt.game.play(request.move).moves[len(attempt.game.moves)]
                result = await learning.play(actor, attempt, move)
                if isinstance(result, Miss):
                    wrong = move, result
                else:
                    self._attempt, self._course = (
                        result,
                        await learning.course(actor.id, self._course.kind.key),
                    )
            case Tap(type="hint") if not attempt.is_solved:
                self.services.limits.admit(actor)
                hint = await learning.hint(attempt)
                if self._attempt is not attempt:
                    # The member has moved meanwhile, and the hint is about the position before.
                    return
            case Tap(type="play-from"):
                await self._play_level_1()
            case Tap(type="retry"):
                pass
            case _:
                raise StaleError
        self._wrong, self._hint = wrong, hint
        self.advance()

    def view(self) -> View:
        attempt, key = self._attempt, self._course.kind.key
        exercise, board = attempt.exercise, Board(attempt.game, attempt.side, not attempt.is_solved)
        if attempt.is_solved:
            is_last = self._course.after(exercise) is None
            status, note = wording.success(attempt), wording.finished(self._course) if is_last else None
        elif self._wrong:
            move, miss = self._wrong
            status, note = (
                wording.wrong_try(exercise, move, miss),
                msg("Your task: {task}", task=exercise.task),
            )
            board = Board(miss.game, attempt.side, arrows=[Arrow(move.path, "wrong")])
        elif self._hint:
            status, note = wording.task(attempt), wording.hint(self._hint)
            board = board._replace(arrows=[Arrow(self._hint.path)])
        else:
            status, note = wording.task(attempt), wording.note(attempt)
        return View(
            address=addresses.of_exercise(key, exercise.key),
            bookmark=addresses.of_exercise(key, exercise.key, () if attempt.is_solved else attempt.own_moves),
            step=self.step,
            title=wording.heading(self._course, exercise),
            status=status,
            spoken=last_move(board.game),
            board=board,
            notes=[note],
            buttons=list(self._buttons()),
        )

    def _buttons(self) -> Iterator[Button]:
        key = self._course.kind.key
        if self._wrong:
            yield self.button(msg("Try again"), "retry", is_main=True)
        if not self._attempt.is_solved:
            yield self.button(msg("Show me"), "hint")
        elif following := self._course.after(self._attempt.exercise):
            yield Button(msg("Next"), Open(address=addresses.of_exercise(key, following.key)), is_main=True)
        else:
            yield self.button(msg("Play level 1"), "play-from", is_main=True)
            if puzzles_of(key):
                yield Button(msg("Solve a puzzle"), Open(address=f"puzzles/{key}"))

    async def _play_level_1(self) -> None:
        reach, sign_in = self.services.reach, self.visitor.sign_in
        server_id, terms = sign_in.actor.server_id, Terms(find_form(self._course.kind.key), None, level=1)
        starter, channel = await reach.starter(sign_in, sign_in.actor), reach.channel(sign_in, server_id, 0)
        match = await self.services.computer.start_match(starter, channel, terms, Side.WHITE, once=True)
        await self.visitor.open(addresses.of_match(match.id))
