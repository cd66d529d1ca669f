"""`/match hint` and the Hint button."""

from functools import partial

from discord import ButtonStyle

from bot.analysis.wording import arrow_on, describe_hint, hint_footnote
from bot.engine import Hint
from bot.matches.model.match import Match
from bot.people.model import Preferences
from bot.rules import Game
from bot.rules.wording import play_label
from bot.text import lines, msg, small
from cogs.base import ParlourCog, handles, open_match_option, subcommand, takes_request
from cogs.framework.components import Button
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.shared.controls import HINT, PLAY
from cogs.shared.pictures import board_picture, board_text


class HintsCog(ParlourCog):
    @subcommand("match", "hint", msg("Get a suggestion in a match against the computer"))
    @open_match_option
    @takes_request
    async def hint_command(self, request: Request, match: str | None = None) -> None:
        found = await self.finder.running(request, match, lambda each: HINT.id(each.id, each.step))
        await self.hint(request, found.id, found.step)

    @handles(HINT)
    async def hint(self, request: Request, match_id: int, step: int) -> None:
        match = await self.find_to_play(request, match_id)
        say_thinking = partial(request.send_private, msg("Thinking…"))
        hint = await self.services.hints.suggest(match, request.actor, step, say_thinking)
        game = await self.services.games.of(match, request.actor.id)
        preferences = await self.services.people.preferences(request.actor.id)
        await request.replace_private(await _hint_post(match, game, preferences, hint))


async def _hint_post(match: Match, game: Game, preferences: Preferences, hint: Hint) -> Post:
    move = hint.move
    play = Button(play_label(move), PLAY.id(match.id, match.step, str(move)), ButtonStyle.success)
    picture = await board_picture(game, preferences, game.side, hint=move, marks=arrow_on(move))
    text = lines(describe_hint(hint), small(hint_footnote(game, hint)), board_text(game, preferences))
    return Post(text, [[play]], [picture])
