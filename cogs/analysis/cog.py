"""`/GAME explore`, `/match explore`, the controls of the analysis board, and the `Retry` buttons."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from discord import app_commands

from bot.analysis.evaluation import Evaluation
from bot.analysis.model import Board, LineChangedError
from bot.analysis.wording import describe_retry
from bot.matches.admission import read_position
from bot.matches.plans import wording as plan_wording
from bot.rules import GAMES, Form, Side
from bot.text import Message, lines, msg, small
from cogs.analysis import controls
from cogs.analysis.board import analysis_board, heading, pick_in
from cogs.analysis.commands import explore_command
from cogs.analysis.plans import plan_list, plan_part
from cogs.base import ParlourCog, any_match_option, handles, subcommand, takes_request
from cogs.challenges.starting import channel_of, show_match_aside
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.post import Post, Upload
from cogs.framework.request import Request
from cogs.records.file_messages import FILE_NUMBERING
from cogs.shared import move_controls
from cogs.shared.controls import EXPLORE, RETRY_MATCH, RETRY_MOVE, match_source, parse_source
from cogs.shared.picker import picker


class AnalysisCog(ParlourCog):
    def game_commands(self, game_key: str) -> list[app_commands.Command[Any, ..., None]]:
        return [explore_command(GAMES[game_key], self.parts.router, self.explore_form)]

    async def explore_form(self, request: Request, form: Form, position: str | None) -> None:
        board = await self.services.lines.open(request.actor, read_position(form, position))
        await request.send_private(await self._post(request, board))

    @subcommand("match", "explore", msg("Try out moves from a match, in private"))
    @any_match_option
    @takes_request
    async def explore_match(self, request: Request, match: str | None = None) -> None:
        found = await self.finder.to_watch(
            request, match, lambda each: EXPLORE.id(match_source(each.id), len(each.moves))
        )
        await self.explore(request, match_source(found.id), len(found.moves))

    @handles(EXPLORE)
    async def explore(self, request: Request, source: str, shown: int) -> None:
        found = await self.services.archive.find(request.actor, parse_source(source))
        board = await self.services.lines.resume(request.actor, found.match, shown) if found.match else None
        board = board or await self.services.lines.open(request.actor, found.game, found.match, shown)
        await request.send_private(await self._post(request, board))

    @handles(controls.STEP)
    async def step(self, request: Request, line_id: int, shown: int, button: str) -> None:
        board = await self.services.lines.board(request.actor, line_id, shown)
        await request.show_private(await self._post(request, board))

    @handles(controls.PICK)
    async def pick(self, request: Request, line_id: int, checksum: int, shown: int, choice: str) -> None:
        async with self._redrawing_if_outdated(request, line_id):
            line, game, _ = board = await self.services.lines.board(request.actor, line_id, shown, checksum)
            if move := move_controls.whole_move(game, choice):
                post = await self._post(request, await self.services.lines.play(request.actor, board, move))
            elif chosen := move_controls.decode(choice):
                preferences = await self.services.people.preferences(request.actor.id)
                pick, caption = pick_in(line, game), small(heading(line))
                # The board must not turn round with each move.
                own_side = line.own_side or Side.WHITE
                post = await picker(game, preferences, chosen, pick, caption=caption, own_side=own_side)
            else:
                post = await self._post(request, board)
            await request.show_private(post)

    @handles(controls.RESTORE)
    async def restore(self, request: Request, line_id: int) -> None:
        async with self._redrawing_if_outdated(request, line_id):
            board = await self.services.lines.restore(request.actor, line_id)
            await request.show_private(await self._post(request, board))

    @handles(controls.PRESENT)
    async def go_to_present(self, request: Request, line_id: int) -> None:
        async with self._redrawing_if_outdated(request, line_id):
            board = await self.services.lines.restore(request.actor, line_id, at_end=True)
            await request.show_private(await self._post(request, board))

    @handles(controls.PLAN)
    async def plan(self, request: Request, line_id: int, checksum: int, shown: int) -> None:
        async with self._redrawing_if_outdated(request, line_id):
            board = await self.services.lines.board(request.actor, line_id, shown, checksum)
            planned = await self.services.plans.add(request.actor, _match_id(board), board.game)
            news = lines(
                plan_wording.after_planning(planned),
                plan_wording.describe(planned.replies),
                plan_wording.WHAT_PLANS_DO,
            )
            await request.show_private(await self._post(request, board, news=news))

    @handles(controls.PLANS)
    async def list_plans(self, request: Request, line_id: int, shown: int, first: int) -> None:
        board = await self.services.lines.board(request.actor, line_id, shown)
        plans = await self.services.plans.of(request.actor, board.match)
        await request.show_private(plan_list(board, plans, first))

    @handles(controls.DROP_PLAN)
    async def drop_plan(self, request: Request, line_id: int, shown: int, plan_id: int) -> None:
        board = await self.services.lines.board(request.actor, line_id, shown)
        was_there = await self.services.plans.drop(request.actor, _match_id(board), plan_id)
        plans = await self.services.plans.of(request.actor, board.match)
        await request.show_private(plan_list(board, plans, news=plan_wording.after_drop(was_there)))

    @handles(controls.EVALUATE)
    async def evaluate(self, request: Request, line_id: int, checksum: int, shown: int) -> None:
        async with self._redrawing_if_outdated(request, line_id):
            board, evaluation = await self.services.advice.evaluate(request.actor, line_id, shown, checksum)
            await request.show_private(await self._post(request, board, evaluation))

    @handles(controls.EXPORT)
    async def export(self, request: Request, line_id: int) -> None:
        line, content = await self.services.lines.export(request.actor, line_id)
        file = Upload(f"parlour-analysis-{line.form.kind.key}.txt", content.encode())
        text = lines(msg("Here is the whole line. `/import` opens it again."), FILE_NUMBERING)
        await request.send_private(Post(text, uploads=[file]))

    @handles(controls.PLAY_FROM)
    async def play_from_here(self, request: Request, line_id: int, checksum: int, shown: int) -> None:
        async with self._redrawing_if_outdated(request, line_id):
            match = await self.services.practice.play_from(
                request.actor, partial(channel_of, self.parts, request), line_id, shown, checksum
            )
            await show_match_aside(self.parts, request, match)

    @handles(RETRY_MOVE)
    async def retry_move(self, request: Request, source: str, shown: int) -> None:
        found = await self.services.archive.find(request.actor, parse_source(source))
        if shown > len(found.game.moves):
            raise UnknownControlError
        match, mistake = await self.services.practice.retry_move(
            request.actor, partial(channel_of, self.parts, request), found, shown
        )
        await show_match_aside(
            self.parts, request, match, describe_retry(match.form, mistake) if mistake else None
        )

    @handles(RETRY_MATCH)
    async def retry_match(self, request: Request, match_id: int) -> None:
        async def report(done: float) -> None:
            if not request.answered:
                await request.send_private(msg("Looking for the move to try again…"))

        match, mistake = await self.services.practice.retry_match(
            request.actor, partial(channel_of, self.parts, request), match_id, report
        )
        note = describe_retry(match.form, mistake) if mistake else msg("You are back at the start.")
        await show_match_aside(self.parts, request, match, note)

    async def _post(
        self,
        request: Request,
        board: Board,
        evaluation: Evaluation | None = None,
        note: Message | None = None,
        news: Message | None = None,
    ) -> Post:
        preferences = await self.services.people.preferences(request.actor.id)
        plans = await self.services.plans.of(request.actor, board.match)
        return await analysis_board(
            board, preferences, evaluation, note, plan_part(board, request.actor.id, plans, news)
        )

    @asynccontextmanager
    async def _redrawing_if_outdated(self, request: Request, line_id: int) -> AsyncIterator[None]:
        """Answer an outdated control with the end of the line, which is where its latest change left it."""
        try:
            yield
        except LineChangedError as error:
            board = await self.services.lines.board(request.actor, line_id)
            await request.show_private(await self._post(request, board, note=small(error.message)))


def _match_id(board: Board) -> int:
    if board.match is None:
        raise UnknownControlError
    return board.match.id
