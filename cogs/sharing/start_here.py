"""The card that a manager posts from `/settings`, for newcomers to find among the pins."""

from discord import ButtonStyle

from bot.rules import GAMES
from bot.text import bold, bullet, lines, msg, small, verbatim
from cogs.base import ParlourCog, Parts, handles
from cogs.framework.components import Button, in_rows
from cogs.framework.control_ids import Control
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.lobby.page import LOBBY
from cogs.puzzles.controls import TODAY
from cogs.servers.settings import managed_server
from cogs.shared.controls import LEARN
from cogs.sharing.cog import check_others_would_see

POST_CARD = Control("starthere")


class StartHereCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        parts.settings_pages.append(Button(msg("Post a “start here” card"), POST_CARD.id()))

    @handles(POST_CARD)
    async def post_card(self, request: Request) -> None:
        managed_server(request)
        self.services.shares.check_may_post(request.actor)
        check_others_would_see(self.parts, request)
        await request.send_public(_card())
        await request.send_private(msg("Pin that card, so that newcomers find it. Its buttons keep working."))


def _card() -> Post:
    text = lines(
        bold(msg("Start here")),
        bullet(msg("Tap a game, and learn it by playing.")),
        bullet(msg("Then find an opponent, or solve today's puzzle.")),
        small(msg("Only you see what these buttons open. `/help` lists the commands.")),
    )
    games = [Button(verbatim(kind.title), LEARN.id(key), ButtonStyle.primary) for key, kind in GAMES.items()]
    others = [
        Button(msg("Find an opponent"), LOBBY.id(), ButtonStyle.success),
        Button(msg("Today's puzzle"), TODAY.id(), ButtonStyle.success),
    ]
    return Post(text, [*in_rows(games, 3), others])
