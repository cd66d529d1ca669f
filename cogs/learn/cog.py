"""`/GAME learn`, and the taps that play an exercise."""

from typing import Any

import discord
from discord import app_commands

from bot.learning.attempt import Attempt
from bot.learning.goals import Miss
from bot.matches.model.match import Terms
from bot.rules import GAMES, Move, Side, find_form
from bot.text import msg
from cogs.base import ParlourCog, handles
from cogs.challenges.starting import play_computer_aside
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.request import Request
from cogs.games import find_game_cog
from cogs.games.rules_pages import rules_page
from cogs.learn import messages
from cogs.learn.controls import EXERCISE, FIRST_MATCH, HINT, PICK, START_AGAIN, WHY_NOT
from cogs.learn.messages import Learner
from cogs.shared import move_controls
from cogs.shared.controls import LEARN
from cogs.shared.live_buttons import MOVE_SEPARATOR


class LearnCog(ParlourCog):
    def game_commands(self, game_key: str) -> list[app_commands.Command[Any, ..., None]]:
        @app_commands.command(description=msg("Learn the game by playing, in private"))
        async def learn(interaction: discord.Interaction) -> None:
            await self.parts.router.serve(interaction, lambda request: self.resume(request, game_key))

        return [learn]

    @handles(LEARN)
    async def resume(self, request: Request, game_key: str) -> None:
        """Go on where the member left off. A game without exercises is taught by its rules pages."""
        if not self.services.learning.teaches(game_key):
            cog = find_game_cog(game_key)
            await request.show_private(await rules_page(cog.kind, cog.pages, 0, request.language))
            return
        learner = await self._learner(request, game_key)
        if exercise := learner.course.to_resume():
            await request.show_private(await messages.to_move(learner, Attempt.begin(game_key, exercise)))
        else:
            await request.show_private(messages.finished(learner.course))

    @handles(EXERCISE)
    async def open_exercise(self, request: Request, game_key: str, key: str) -> None:
        await self.pick(request, game_key, key, "", "")

    @handles(PICK)
    async def pick(self, request: Request, game_key: str, key: str, line: str, choice: str) -> None:
        attempt = await self._attempt(game_key, key, line)
        if move := move_controls.whole_move(attempt.game, choice):
            await self._play(request, game_key, attempt, move)
            return
        learner = await self._learner(request, game_key)
        if chosen := move_controls.decode(choice):
            await request.show_private(await messages.next_tap(learner, attempt, chosen))
        else:
            await request.show_private(await messages.to_move(learner, attempt))

    @handles(HINT)
    async def hint(self, request: Request, game_key: str, key: str, line: str) -> None:
        attempt = await self._attempt(game_key, key, line)
        move = await self.services.learning.hint(attempt)
        await request.show_private(await messages.hint(await self._learner(request, game_key), attempt, move))

    @handles(WHY_NOT)
    async def why_not(self, request: Request, game_key: str, key: str, move: str) -> None:
        attempt = await self.services.learning.attempt(game_key, key)
        forbidden = self.services.learning.why_not(attempt, move)
        learner = await self._learner(request, game_key)
        await request.show_private(await messages.why_not(learner, attempt, forbidden))

    @handles(FIRST_MATCH)
    async def play_level_1(self, request: Request, game_key: str) -> None:
        """Start the match, and keep the last page, which also leads to the puzzles."""
        await play_computer_aside(self.parts, request, Terms(find_form(game_key), None, level=1), Side.WHITE)

    @handles(START_AGAIN)
    async def start_again(self, request: Request, game_key: str, confirmed: bool) -> None:
        if not self.services.learning.teaches(game_key):
            raise UnknownControlError
        if confirmed:
            await self.services.learning.start_again(request.actor, game_key)
            await self.resume(request, game_key)
        else:
            # A message of its own, so that Cancel leaves the exercise where it was.
            await request.send_private(messages.confirm_starting_again(GAMES[game_key]))

    async def _play(self, request: Request, game_key: str, attempt: Attempt, move: Move) -> None:
        result = await self.services.learning.play(request.actor, attempt, move)
        learner = await self._learner(request, game_key)
        if isinstance(result, Miss):
            post = await messages.wrong_try(learner, attempt, move, result)
        elif result.is_solved:
            post = await messages.success(learner, result)
        else:
            post = await messages.to_move(learner, result)
        await request.show_private(post)

    async def _attempt(self, game_key: str, key: str, line: str) -> Attempt:
        return await self.services.learning.attempt(game_key, key, filter(None, line.split(MOVE_SEPARATOR)))

    async def _learner(self, request: Request, game_key: str) -> Learner:
        course = await self.services.learning.course(request.actor.id, game_key)
        return Learner(course, await self.services.people.preferences(request.actor.id))
