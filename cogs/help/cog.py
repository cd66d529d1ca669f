"""`/help`, and turning the pages of the rules."""

from discord import app_commands

from bot.text import msg
from cogs.base import ParlourCog, handles, takes_request
from cogs.framework.request import Request
from cogs.games import find_game_cog
from cogs.games.rules_pages import rules_page
from cogs.help.help_page import help_page
from cogs.shared.controls import RULES


class HelpCog(ParlourCog):
    @app_commands.command(description=msg("What Parlour does, and where to begin"))
    @takes_request
    async def help(self, request: Request) -> None:
        await request.send_private(help_page())

    @handles(RULES)
    async def turn_page(self, request: Request, game: str, number: int) -> None:
        cog = find_game_cog(game)
        await request.show_private(await rules_page(cog.kind, cog.pages, number, request.language))
