"""`/stats` and `/leaderboard`. Both are public, and ping nobody."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.matches.model.match import Player
from bot.refusals import RefusedError
from bot.rules import GAMES, Form, find_form
from bot.text import lines, msg
from cogs.base import ParlourCog, handles, takes_request
from cogs.framework.asker import shared_language
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.options import GAME_CHOICES, variant_choices
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.records import standing_messages
from cogs.records.stats_lines import lines_from_features
from cogs.shared.controls import LEADERS

_LAST_PAGE = 1_000_000


class StandingsCog(ParlourCog):
    @app_commands.command(description=msg("Wins, draws, losses, streaks and ratings in this server"))
    @app_commands.describe(
        player=msg("Whose record. Yours unless you choose"),
        game=msg("Only this game"),
        opponent=msg("Only the record against this member"),
    )
    @app_commands.choices(game=GAME_CHOICES)
    @takes_request
    async def stats(
        self,
        request: Request,
        player: discord.User | None = None,
        game: str | None = None,
        opponent: discord.User | None = None,
    ) -> None:
        whose = player or request.interaction.user
        if opponent and opponent.id == whose.id:
            raise RefusedError(msg("Nobody has a record against themselves. Name another `opponent`."))
        found = await self.services.statistics.of(
            request.actor.server_id, whose.id, game, opponent.id if opponent else None
        )
        against = Player(opponent.id, opponent.display_name) if opponent else None
        subject, language = Player(whose.id, whose.display_name), shared_language(request.interaction)
        post = await standing_messages.statistics(subject, found, game, against, language)
        if opponent is None:
            more = await lines_from_features(self.parts.bot, request.actor, whose.id, game)
            post = replace(post, text=lines(post.text, *more))
        for part in post.in_parts(language):
            await request.send_public(part)

    @app_commands.command(description=msg("This server's best-rated players"))
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(private_channels=False)
    @app_commands.describe(
        game=msg("The one that you play most unless you choose"), variant=msg("For a game that has variants")
    )
    @app_commands.choices(game=GAME_CHOICES, variant=variant_choices(*GAMES.values()))
    @takes_request
    async def leaderboard(
        self, request: Request, game: str | None = None, variant: str | None = None
    ) -> None:
        form = None if variant else await self.services.ratings.usual_form(request.actor, game)
        if form is None:
            variant = variant or "standard"
            form = find_form(game or next(key for key in GAMES if variant in GAMES[key].variants), variant)
        await request.send_public(await self._page(request, form, 0))

    @handles(LEADERS)
    async def turn_page(self, request: Request, game: str, variant: str, page: int) -> None:
        if page > _LAST_PAGE:
            raise UnknownControlError
        await request.show_private(await self._page(request, find_form(game, variant), page))

    async def _page(self, request: Request, form: Form, page: int) -> Post:
        board = await self.services.ratings.leaderboard(
            request.actor, form, page, standing_messages.PAGE_SIZE
        )
        return standing_messages.leaderboard(form, board, page, Player(request.actor.id, request.actor.name))
