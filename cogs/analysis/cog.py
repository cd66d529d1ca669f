"""`/GAME explore`, `/match explore`, the controls of the analysis board, and `Try again`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.analysis.advice import allows_help
from bot.analysis.evaluation import Evaluation
from bot.analysis.lines import game_after
from bot.analysis.model import Line, LineChangedError
from bot.analysis.practice import moves_before_mistake
from bot.matches.model.match import Match
from bot.matches.positions import read_position
from bot.rules import GAMES, Form, Game, Side
from bot.rules.gamefile import GameRecord, write_game
from bot.text import Message, msg
from cogs.analysis import controls
from cogs.analysis.board import analysis_board, heading, pick_in
from cogs.analysis.commands import explore_command
from cogs.analysis.retry_notes import back_before, taking_over
from cogs.analysis.sources import find_source
from cogs.base import ParlourCog, Parts, handles, subcommand, takes_request
from cogs.challenges.starting import channel_of, show_match_aside
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.post import Post, Upload, lines, small
from cogs.framework.request import Request
from cogs.play.finder import describe_any_match
from cogs.records.file_messages import FILE_NUMBERING
from cogs.shared import choices
from cogs.shared.controls import EXPLORE, RETRY_MATCH, RETRY_MOVE
from cogs.shared.picker import picker
from cogs.shared.sources import match_source


class AnalysisCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        services = parts.services
        self.lines, self.advice, self.practice = services.lines, services.advice, services.practice

    def game_commands(self, game_key: str) -> list[app_commands.Command[Any, ..., None]]:
        return [explore_command(GAMES[game_key], self.parts.router, self.explore_form)]

    async def explore_form(self, request: Request, form: Form, position: str | None) -> None:
        line = await self.lines.open(request.actor, read_position(form, position))
        await request.send_private(await self._board(request, line, 0))

    @subcommand("match", "explore", msg("Try out moves from a match, in private"))
    @describe_any_match
    @takes_request
    async def explore_match(self, request: Request, match: str | None = None) -> None:
        found = await self.finder.to_watch(
            request, match, lambda each: EXPLORE.id(match_source(each.id), len(each.moves))
        )
        await self.explore(request, match_source(found.id), len(found.moves))

    @explore_match.autocomplete("match")
    async def suggest_any(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.finder.suggest(interaction, typed, finished=True)

    @handles(EXPLORE)
    async def explore(self, request: Request, source: str, shown: int) -> None:
        game, match = await find_source(self.services, request.actor, source)
        line = await self.lines.open(request.actor, game, match)
        await request.send_private(await self._board(request, line, shown))

    @handles(controls.STEP)
    async def step(self, request: Request, line_id: int, shown: int, button: str) -> None:
        await request.show_private(
            await self._board(request, await self.lines.find(request.actor, line_id), shown)
        )

    @handles(controls.PICK)
    async def pick(self, request: Request, line_id: int, checksum: int, shown: int, choice: str) -> None:
        async with self._redrawing_if_outdated(request, line_id):
            line = await self.lines.find(request.actor, line_id, checksum)
            game = await game_after(line, shown)
            if move := choices.whole_move(game, choice):
                line = await self.lines.save(request.actor, line, line.play(shown, move))
                post = await self._board(request, line, shown + 1)
            elif chosen := choices.decode(choice):
                preferences = await self.services.people.preferences(request.actor.id)
                pick, caption = pick_in(line, game), small(heading(line))
                # The board must not turn round with each move.
                own_side = line.own_side or Side.WHITE
                post = await picker(game, preferences, chosen, pick, caption=caption, own_side=own_side)
            else:
                post = await self._board(request, line, shown)
            await request.show_private(post)

    @handles(controls.RESTORE)
    async def restore(self, request: Request, line_id: int) -> None:
        async with self._redrawing_if_outdated(request, line_id):
            line = await self.lines.find(request.actor, line_id)
            shown = len(line.moves) if line.branch_point is None else line.branch_point
            line = await self.lines.save(request.actor, line, line.restore())
            await request.show_private(await self._board(request, line, shown))

    @handles(controls.EVALUATE)
    async def evaluate(self, request: Request, line_id: int, checksum: int, shown: int) -> None:
        async with self._redrawing_if_outdated(request, line_id):
            line = await self.lines.find(request.actor, line_id, checksum)
            with self.services.limits.long_task(request.actor, quick=True):
                evaluation = await self.advice.evaluate(request.actor, line, await game_after(line, shown))
            # A move that was made while the computer was thinking must not be drawn over.
            await self.lines.find(request.actor, line_id, checksum)
            await request.show_private(await self._board(request, line, shown, evaluation))

    @handles(controls.EXPORT)
    async def export(self, request: Request, line_id: int) -> None:
        line = await self.lines.find(request.actor, line_id)
        record = GameRecord(await game_after(line, len(line.moves)))
        file = Upload(f"parlour-analysis-{line.form.kind.key}.txt", write_game(record).encode())
        text = lines(msg("Here is the whole line. `/import` opens it again."), FILE_NUMBERING)
        await request.send_private(Post(text, uploads=[file]))

    @handles(controls.PLAY_FROM)
    async def play_from_here(self, request: Request, line_id: int, checksum: int, shown: int) -> None:
        async with self._redrawing_if_outdated(request, line_id):
            line = await self.lines.find(request.actor, line_id, checksum)
            game = await game_after(line, shown)
            await self._start_match(request, game, await self.advice.match_of(request.actor, line), game.side)

    @handles(RETRY_MOVE)
    async def retry_move(self, request: Request, source: str, shown: int) -> None:
        whole, match = await find_source(self.services, request.actor, source)
        if shown > len(whole.moves):
            raise UnknownControlError
        game = await asyncio.to_thread(whole.rewind, shown)
        was_own = match is not None and match.players[game.seat].id == request.actor.id
        describe = back_before if was_own else taking_over
        note = describe(whole, shown) if shown < len(whole.moves) else None
        await self._start_match(request, game, match, game.side, note)

    @handles(RETRY_MATCH)
    async def retry_match(self, request: Request, match_id: int) -> None:
        match = await self.services.play.find(request.actor, match_id)
        seat, whole = match.seat_of(request.actor.id), await self.services.games.of(match)

        async def report(done: float) -> None:
            if not request.answered:
                await request.send_private(msg("Looking for the move to try again…"))

        shown = 0
        if match.moves:
            with self.services.limits.long_task(request.actor):
                review = await self.services.reviews.of_match(request.actor, match, report)
            shown = moves_before_mistake(whole, review, seat)
        note = back_before(whole, shown) if shown else msg("You are back at the start.")
        game = await asyncio.to_thread(whole.rewind, shown)
        await self._start_match(request, game, match, Side.of_seat(seat), note)

    async def _start_match(
        self, request: Request, game: Game, source: Match | None, side: Side, note: Message | None = None
    ) -> None:
        """Start a match beside the one that it comes from, and leave the message that was tapped as it is."""
        channel = channel_of(self.parts, request, source.place.channel_id if source else request.channel_id)
        match = await self.practice.start(request.actor, channel, game, source, side)
        await show_match_aside(self.parts, request, match, note)

    async def _board(
        self,
        request: Request,
        line: Line,
        shown: int,
        evaluation: Evaluation | None = None,
        note: Message | None = None,
    ) -> Post:
        return await analysis_board(
            line,
            await game_after(line, shown),
            await self.services.people.preferences(request.actor.id),
            offers_help=allows_help(await self.advice.match_of(request.actor, line)),
            evaluation=evaluation,
            note=note,
        )

    @asynccontextmanager
    async def _redrawing_if_outdated(self, request: Request, line_id: int) -> AsyncIterator[None]:
        """Answer an outdated control with the end of the line, which is where its latest change left it."""
        try:
            yield
        except LineChangedError as error:
            line = await self.lines.find(request.actor, line_id)
            await request.show_private(
                await self._board(request, line, len(line.moves), note=small(error.message))
            )
