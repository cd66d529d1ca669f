"""`/match replay`: stepping through a game, its summary, and its GIF."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.people.model import Preferences
from bot.records.archive import Archive, Source
from bot.refusals import RefusedError
from bot.text import msg, plural
from cogs.base import ParlourCog, any_match_option, handles, subcommand, takes_request
from cogs.framework.post import Post, Upload
from cogs.framework.request import Request
from cogs.records.replay_messages import Viewing, opening_move, replay_step, summary, view
from cogs.shared.controls import GIF, REPLAY, SHARE_GIF, SUMMARY, parse_source, share_button
from rendering import describe_board


class ReplaysCog(ParlourCog):
    @subcommand("match", "replay", msg("Step through a match, or get it as a GIF"))
    @any_match_option
    @app_commands.describe(move=msg("The move to start at, numbered as on screen"))
    @takes_request
    async def replay_command(
        self, request: Request, match: str | None = None, move: app_commands.Range[int, 0] | None = None
    ) -> None:
        found = await self.finder.latest(request, match)
        viewing = await self._with_review(request, Source(True, found.id))
        preferences = await self.services.people.preferences(request.actor.id)
        await request.send_private(
            await replay_step(viewing, preferences, opening_move(found) if move is None else move)
        )

    @handles(SUMMARY)
    async def summarise(self, request: Request, match_id: int) -> None:
        found = await self.services.archive.find(request.actor, Source(True, match_id))
        assert found.match, "the source is a match"
        preferences = await self.services.people.preferences(request.actor.id)
        await request.send_private(await summary(found.match, view(found, request.actor.id), preferences))

    @handles(REPLAY)
    async def replay(self, request: Request, source: str, number: int, button: str) -> None:
        viewing = await self._with_review(request, parse_source(source))
        post = await replay_step(viewing, await self.services.people.preferences(request.actor.id), number)
        # A replay opens in a message of its own, so that the list that led to it stays.
        await (request.send_private(post) if button == "open" else request.show_private(post))

    @handles(GIF)
    async def animate(self, request: Request, source: str) -> None:
        viewing = await self._viewing(request, parse_source(source))
        preferences = await self.services.people.preferences(request.actor.id)
        say_so = partial(request.send_private, msg("Drawing the GIF…"))
        gif = await draw_gif(self.services.archive, request, viewing, preferences, say_so)
        await request.replace_private(Post(viewing.caption, [[share_button(SHARE_GIF.id(source))]], [gif]))

    async def _viewing(self, request: Request, source: Source) -> Viewing:
        return view(await self.services.archive.find(request.actor, source), request.actor.id)

    async def _with_review(self, request: Request, source: Source) -> Viewing:
        found = await self.services.archive.find(request.actor, source)
        viewing = view(found, request.actor.id)
        # A member who may not have the review, as near a live match, still gets the replay.
        with suppress(RefusedError):
            return viewing._replace(review=await self.services.reviews.stored(request.actor, found))
        return viewing


async def draw_gif(
    archive: Archive,
    request: Request,
    viewing: Viewing,
    preferences: Preferences,
    on_start: Callable[[], Awaitable[None]] | None = None,
) -> Upload:
    """Animate a game, in a file that is small enough to answer the request with."""
    game, ending = viewing.game, viewing.ending
    most = min(request.interaction.filesize_limit, discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES)
    data = await archive.animate(
        request.actor,
        game,
        preferences,
        most_bytes=most,
        ending=ending,
        own_side=viewing.own_side,
        on_start=on_start,
    )
    alt_text = plural(
        "An animation of {count:,} move. At its end: {board}",
        "An animation of {count:,} moves. At its end: {board}",
        len(game.moves),
        board=describe_board(game, ending=ending),
    )
    return Upload("replay.gif", data, alt_text)
