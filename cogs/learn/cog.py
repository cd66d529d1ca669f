"""`/GAME learn`, and the taps that play an exercise."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot.learning.attempt import Attempt
from bot.learning.exercise import Exercise
from bot.learning.goals import Miss
from bot.learning.progress import Progress, to_resume
from bot.matches.model.match import Terms
from bot.refusals import OutdatedError
from bot.rules import GAMES, Move, Side, find_form
from bot.text import msg
from cogs.base import ParlourCog, Parts, handles
from cogs.challenges.starting import play_computer_aside
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.request import Request
from cogs.games import find_game_cog
from cogs.games.rules_pages import rules_page
from cogs.learn import messages
from cogs.learn.controls import EXERCISE, FIRST_MATCH, HINT, LINE_SEPARATOR, PICK, START_AGAIN, WHY_NOT
from cogs.learn.messages import Course
from cogs.lessons.exercises import EXERCISES
from cogs.shared import choices
from cogs.shared.controls import LEARN

_CHANGED = msg("That exercise has changed since this message was sent. `/help` leads to the present ones.")


class LearnCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.progress = Progress(parts.services.transactions, parts.services.privacy)

    def game_commands(self, game_key: str) -> list[app_commands.Command[Any, ..., None]]:
        @app_commands.command(description=msg("Learn the game by playing, in private"))
        async def learn(interaction: discord.Interaction) -> None:
            await self.parts.router.serve(interaction, lambda request: self.resume(request, game_key))

        return [learn]

    @handles(LEARN)
    async def resume(self, request: Request, game_key: str) -> None:
        """Go on where the member left off. A game without exercises is taught by its rules pages."""
        if game_key not in EXERCISES:
            cog = find_game_cog(game_key)
            await request.show_private(await rules_page(cog.kind, cog.pages, 0, request.language))
            return
        course = await self._course(request, game_key)
        if exercise := to_resume(course.exercises, course.solved):
            await request.show_private(await messages.to_move(course, Attempt.begin(game_key, exercise)))
        else:
            await request.show_private(messages.finished(course))

    @handles(EXERCISE)
    async def open_exercise(self, request: Request, game_key: str, key: str) -> None:
        attempt = Attempt.begin(game_key, _find_exercise(game_key, key))
        await request.show_private(await messages.to_move(await self._course(request, game_key), attempt))

    @handles(PICK)
    async def pick(self, request: Request, game_key: str, key: str, line: str, choice: str) -> None:
        attempt = await asyncio.to_thread(_replay, game_key, key, line)
        if move := choices.whole_move(attempt.game, choice):
            await self._play(request, game_key, attempt, move)
            return
        course = await self._course(request, game_key)
        if chosen := choices.decode(choice):
            await request.show_private(await messages.next_tap(course, attempt, chosen))
        else:
            await request.show_private(await messages.to_move(course, attempt))

    @handles(HINT)
    async def hint(self, request: Request, game_key: str, key: str, line: str) -> None:
        attempt = await asyncio.to_thread(_replay, game_key, key, line)
        move = await asyncio.to_thread(attempt.hint)
        await request.show_private(await messages.hint(await self._course(request, game_key), attempt, move))

    @handles(WHY_NOT)
    async def why_not(self, request: Request, game_key: str, key: str, move: str) -> None:
        exercise = _find_exercise(game_key, key)
        forbidden = next((each for each in exercise.forbidden if each.move == move), None)
        if forbidden is None:
            raise OutdatedError(_CHANGED)
        course = await self._course(request, game_key)
        await request.show_private(
            await messages.why_not(course, Attempt.begin(game_key, exercise), forbidden)
        )

    @handles(FIRST_MATCH)
    async def play_level_1(self, request: Request, game_key: str) -> None:
        """Start the match, and keep the last page, which also leads to the puzzles."""
        await play_computer_aside(self.parts, request, Terms(find_form(game_key), None, level=1), Side.WHITE)

    @handles(START_AGAIN)
    async def start_again(self, request: Request, game_key: str, confirmed: bool) -> None:
        if game_key not in EXERCISES:
            raise UnknownControlError
        if confirmed:
            await self.progress.start_again(request.actor, game_key)
            await self.resume(request, game_key)
        else:
            # A message of its own, so that Cancel leaves the exercise where it was.
            await request.send_private(messages.confirm_starting_again(GAMES[game_key]))

    async def _play(self, request: Request, game_key: str, attempt: Attempt, move: Move) -> None:
        result = await asyncio.to_thread(attempt.play, move)
        if isinstance(result, Miss):
            post = await messages.wrong_try(await self._course(request, game_key), attempt, move, result)
        elif result.is_solved:
            await self.progress.note_solved(request.actor, game_key, attempt.exercise)
            post = await messages.success(await self._course(request, game_key), result)
        else:
            post = await messages.to_move(await self._course(request, game_key), result)
        await request.show_private(post)

    async def _course(self, request: Request, game_key: str) -> Course:
        solved = await self.progress.solved(request.actor.id, game_key)
        return Course(GAMES[game_key], solved, await self.services.people.preferences(request.actor.id))


def _find_exercise(game_key: str, key: str) -> Exercise:
    exercise = next((each for each in EXERCISES.get(game_key, ()) if each.key == key), None)
    if exercise is None:
        raise OutdatedError(_CHANGED)
    return exercise


def _replay(game_key: str, key: str, line: str) -> Attempt:
    """Rebuild the unfinished attempt that a control names. It blocks, and raises OutdatedError."""
    attempt = Attempt.begin(game_key, _find_exercise(game_key, key))
    for choice in filter(None, line.split(LINE_SEPARATOR)):
        move = choices.whole_move(attempt.game, choice)
        result = attempt.play(move) if move else None
        if not isinstance(result, Attempt) or result.is_solved:
            raise OutdatedError(_CHANGED)
        attempt = result
    return attempt
