"""`/import` and `/match export`."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord import app_commands

from bot.records.archive import Source
from bot.records.model import GameQuestion, ImportedGame
from bot.refusals import RefusedError
from bot.rules import GAMES
from bot.rules.gamefile import MAX_FILE_BYTES, GameFileError
from bot.text import lines, msg, transform
from bot.text.escaping import for_message
from cogs.base import ParlourCog, any_match_option, handles, subcommand, takes_request
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.options import GAME_CHOICES
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.records.file_messages import FILE_NUMBERING, export_file, which_game, which_kind
from cogs.records.replay_messages import replay_step, view
from cogs.shared.controls import EXPORT, IMPORT_AS

_MAX_FILE_KIB = MAX_FILE_BYTES // 1024


class GameFilesCog(ParlourCog):
    @app_commands.command(name="import", description=msg("Open a game file as a replay"))
    @app_commands.describe(
        file=app_commands.locale_str(msg("A text file of moves, up to {size} KiB", size=_MAX_FILE_KIB)),
        game=msg("Which game it is, if the file doesn't say"),
    )
    @app_commands.choices(game=GAME_CHOICES)
    @takes_request
    async def import_file(self, request: Request, file: discord.Attachment, game: str | None = None) -> None:
        if file.size > MAX_FILE_BYTES:
            raise RefusedError(
                msg("That file is too large: a game file is at most {size} KiB.", size=_MAX_FILE_KIB)
            )
        # The download is part of the long task, so a member can't have several under way.
        with self.services.limits.long_task(request.actor), _refusing_bad_files():
            found = await self.services.imports.add_file(request.actor, await file.read(), game)
        if isinstance(found, GameQuestion):
            await request.send_private(which_kind(found))
        else:
            await self._open(request, found)

    @handles(IMPORT_AS)
    async def import_as(self, request: Request, file_id: int, game: str) -> None:
        if game not in GAMES:
            raise UnknownControlError
        with _refusing_bad_files():
            kept = await self.services.imports.read_waiting_file(request.actor, file_id, game)
        await self._open(request, kept)

    @subcommand("match", "export", msg("Get a match as a text file"))
    @any_match_option
    @takes_request
    async def export_command(self, request: Request, match: str | None = None) -> None:
        await self.export(request, (await self.finder.latest(request, match)).id)

    @handles(EXPORT)
    async def export(self, request: Request, match_id: int) -> None:
        match = await self.services.play.find(request.actor, match_id)
        file = export_file(match, await self.services.games.of(match, request.actor.id))
        text = msg("Here is match #{number}. `/import` opens it again.", number=match.id)
        await request.send_private(Post(lines(text, FILE_NUMBERING), uploads=[file]))

    async def _open(self, request: Request, kept: list[ImportedGame]) -> None:
        if len(kept) > 1:
            await request.send_private(which_game(kept))
            return
        found = await self.services.archive.find(request.actor, Source(False, kept[0].id))
        preferences = await self.services.people.preferences(request.actor.id)
        await request.send_private(
            await replay_step(view(found, request.actor.id), preferences, len(kept[0].moves))
        )


@contextmanager
def _refusing_bad_files() -> Iterator[None]:
    try:
        yield
    except GameFileError as error:
        # The message quotes the file, which could hold anything.
        raise RefusedError(transform(error.args[0], for_message)) from error
