"""`/GAME puzzle` and `/puzzle`, the taps that solve one, and the puzzles' lines in `/stats`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.people.model import Actor, Preferences
from bot.puzzles import wording
from bot.puzzles.collection import puzzles_of
from bot.puzzles.judging import Finding
from bot.puzzles.model import Attempt, Difficulty, State
from bot.puzzles.service import MovedOnError
from bot.rules import GAMES, Move
from bot.text import Message, bold, bullet, lines, msg, small
from cogs.base import ParlourCog, handles, takes_request
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.puzzles import messages
from cogs.puzzles.controls import DAILY, HINT, LINE, PICK, PLAY, REVEAL, SHARED, SKIP, TODAY
from cogs.shared import move_controls
from cogs.shared.controls import PUZZLE, SUITED

_DIFFICULTY_CHOICES = [Choice(name=name, value=each.value) for each, name in wording.DIFFICULTY_NAMES.items()]


class PuzzlesCog(ParlourCog):
    def game_commands(self, game_key: str) -> list[app_commands.Command[Any, ..., None]]:
        @app_commands.command(description=msg("Solve a puzzle, in private"))
        @app_commands.describe(difficulty=msg("It follows your results unless you choose"))
        @app_commands.choices(difficulty=_DIFFICULTY_CHOICES)
        async def puzzle(interaction: discord.Interaction, difficulty: int = SUITED) -> None:
            await self.parts.router.serve(
                interaction, lambda request: self.start(request, game_key, difficulty)
            )

        return [puzzle] if puzzles_of(game_key) else []

    @app_commands.command(name="puzzle", description=msg("Solve today's puzzle, in private"))
    @takes_request
    async def todays_puzzle(self, request: Request) -> None:
        await self.start_todays(request)

    @handles(TODAY)
    async def start_todays(self, request: Request) -> None:
        await request.show_private(
            await self._as_it_stands(request, await self.services.puzzles.start_daily(request.actor))
        )

    @handles(DAILY)
    async def start_daily(self, request: Request, ordinal: int) -> None:
        if not 1 <= ordinal <= date.max.toordinal():
            raise UnknownControlError
        attempt = await self.services.puzzles.start_daily(request.actor, date.fromordinal(ordinal))
        await request.show_private(await self._as_it_stands(request, attempt))

    @handles(SHARED)
    async def start_shared(self, request: Request, game_key: str, position: str) -> None:
        attempt = await self.services.puzzles.start_shared(request.actor, game_key, position)
        await request.show_private(await self._as_it_stands(request, attempt))

    @handles(PUZZLE)
    async def start(self, request: Request, game_key: str, difficulty: int) -> None:
        if difficulty > max(Difficulty):
            raise UnknownControlError
        chosen = None if difficulty == SUITED else Difficulty(difficulty)
        attempt = await self.services.puzzles.start(request.actor, game_key, chosen)
        await request.show_private(await self._as_it_stands(request, attempt))

    @handles(PICK)
    async def pick(self, request: Request, attempt_id: int, step: int, choice: str) -> None:
        async with self._recovering_from_old_boards(request):
            attempt = await self.services.puzzles.find_open(request.actor, attempt_id, step)
            preferences = await self._preferences(request)
            move = move_controls.whole_move(attempt.game, choice)
            if move is None:
                await request.show_private(
                    await messages.to_move(attempt, preferences, move_controls.decode(choice))
                )
            elif preferences.confirm_moves:
                await request.show_private(await messages.to_confirm(attempt, preferences, move))
            else:
                await self._play(request, attempt, move)

    @handles(PLAY)
    async def confirm(self, request: Request, attempt_id: int, step: int, move: str) -> None:
        async with self._recovering_from_old_boards(request):
            attempt = await self.services.puzzles.find_open(request.actor, attempt_id, step)
            await self._play(request, attempt, attempt.game.play(move).moves[-1])

    @handles(HINT)
    async def hint(self, request: Request, attempt_id: int, step: int) -> None:
        async with self._recovering_from_old_boards(request):
            attempt = await self.services.puzzles.find_open(request.actor, attempt_id, step)
            hint = await self.services.puzzles.hint(request.actor, attempt)
            preferences = await self._preferences(request)
            chosen = () if isinstance(hint, Move) else (hint,)
            await request.show_private(
                await messages.to_move(attempt, preferences, chosen, wording.hint(hint))
            )

    @handles(REVEAL)
    async def reveal(self, request: Request, attempt_id: int, step: int) -> None:
        async with self._recovering_from_old_boards(request):
            attempt = await self.services.puzzles.find_open(request.actor, attempt_id, step)
            attempt = await self.services.puzzles.reveal(request.actor, attempt)
            await request.show_private(
                await messages.solution(attempt, await self._preferences(request), step)
            )

    @handles(LINE)
    async def step_through(self, request: Request, attempt_id: int, played: int) -> None:
        attempt = await self.services.puzzles.find(request.actor, attempt_id)
        if attempt.state is not State.REVEALED or played > attempt.step:
            raise UnknownControlError
        await request.show_private(await messages.solution(attempt, await self._preferences(request), played))

    @handles(SKIP)
    async def skip(self, request: Request, attempt_id: int, step: int) -> None:
        async with self._recovering_from_old_boards(request):
            attempt = await self.services.puzzles.find_open(request.actor, attempt_id, step)
            following = await self.services.puzzles.skip(request.actor, attempt)
            await request.show_private(await self._as_it_stands(request, following))

    async def stats_lines(self, actor: Actor, user_id: int, game: str | None) -> list[Message]:
        """List a member's solved puzzles and streak in each game, for `/stats`."""
        records = {
            key: await self.services.puzzles.record(user_id, key) for key in GAMES if game in (None, key)
        }
        items = [
            msg("{game}: {results}", game=GAMES[key].title, results=wording.results(record))
            for key, record in records.items()
            if record.solved
        ]
        return [bold(msg("Puzzles")), *map(bullet, items)] if items else []

    async def _play(self, request: Request, attempt: Attempt, move: Move) -> None:
        before = attempt.game
        attempt, ruling = await self.services.puzzles.play(request.actor, attempt, move)
        preferences = await self._preferences(request)
        if ruling.is_miss:
            post = await messages.refuted(attempt, preferences, move, ruling)
        elif attempt.state is State.OPEN:
            verdict = wording.verdict(attempt.puzzle, before, move, ruling)
            wrong = None if ruling.finding is Finding.QUICKEST else move
            post = await messages.to_move(attempt, preferences, note=verdict, wrong=wrong)
        else:
            post = await self._as_it_stands(request, attempt)
        await request.show_private(post)

    async def _as_it_stands(self, request: Request, attempt: Attempt) -> Post:
        preferences = await self._preferences(request)
        if attempt.state is State.OPEN:
            return await messages.to_move(attempt, preferences)
        if attempt.state is State.REVEALED:
            return await messages.solution(attempt, preferences, 0)
        record = await self.services.puzzles.record(request.actor.id, attempt.puzzle.game_key)
        return await messages.solved(attempt, preferences, record)

    @asynccontextmanager
    async def _recovering_from_old_boards(self, request: Request) -> AsyncIterator[None]:
        """Answer a tap on an earlier board by showing the puzzle as it stands now."""
        try:
            yield
        except MovedOnError as error:
            post = await self._as_it_stands(request, error.attempt)
            await request.show_private(replace(post, text=lines(post.text, small(error.message))))

    async def _preferences(self, request: Request) -> Preferences:
        return await self.services.people.preferences(request.actor.id)
