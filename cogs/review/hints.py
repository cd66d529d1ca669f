"""`/match hint` and the Hint button."""

from functools import partial

import discord
from discord import ButtonStyle
from discord.app_commands import Choice

from bot.engine import Hint, Judgement
from bot.matches.model.match import Match
from bot.people.model import Preferences
from bot.rules import Game
from bot.rules.move import plain_name
from bot.text import Message, msg, plural
from cogs.base import ParlourCog, handles, subcommand, takes_request
from cogs.framework.components import Button
from cogs.framework.post import Post, lines, sentences, small
from cogs.framework.request import Request
from cogs.play.finder import describe_open_match
from cogs.review.judgements import standing
from cogs.shared.controls import HINT, PLAY
from cogs.shared.pictures import board_picture, board_text
from cogs.shared.wording import play_label


class HintsCog(ParlourCog):
    @subcommand("match", "hint", msg("Get a suggestion in a match against the computer"))
    @describe_open_match
    @takes_request
    async def hint_command(self, request: Request, match: str | None = None) -> None:
        found = await self.finder.running(request, match, lambda each: HINT.id(each.id, each.step))
        await self.hint(request, found.id, found.step)

    @hint_command.autocomplete("match")
    async def suggest_open(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.finder.suggest(interaction, typed)

    @handles(HINT)
    async def hint(self, request: Request, match_id: int, step: int) -> None:
        match = await self.find_to_play(request, match_id)
        say_thinking = partial(request.send_private, msg("Thinking…"))
        hint = await self.services.hints.suggest(match, request.actor, step, say_thinking)
        game = await self.services.games.of(match)
        preferences = await self.services.people.preferences(request.actor.id)
        await request.replace_private(await _hint_post(match, game, preferences, hint))


async def _hint_post(match: Match, game: Game, preferences: Preferences, hint: Hint) -> Post:
    move = hint.move
    if move.is_pass:
        marks = None
        advice = msg("Try **passing**: it {reason}.", reason=hint.reason)
    else:
        marks = msg("An arrow suggests {move}.", move=move)
        advice = msg("Try **{move}**: it {reason}.", move=plain_name(move), reason=hint.reason)
    play = Button(play_label(move), PLAY.id(match.id, match.step, str(move)), ButtonStyle.success)
    picture = await board_picture(game, preferences, game.side, hint=move, marks=marks)
    cost = msg("A win with hints doesn't count in `/stats`.")
    text = lines(
        advice, small(sentences(_outlook(game, hint.judgement), cost)), board_text(game, preferences)
    )
    return Post(text, [[play]], [picture])


def _outlook(game: Game, judgement: Judgement) -> Message:
    """Say how the game stands. A loss is blamed on the position, because the suggestion did not cause it."""
    if not judgement.exact:
        return msg("My estimate: {standing}.", standing=standing(game.form.kind, judgement))
    if judgement.winner is None:
        return msg("With best play this is a draw.")
    moves = judgement.moves_to_end or 0
    if judgement.winner is game.side:
        return msg("With best play it wins in {moves}, counting both sides' moves.", moves=moves)
    return plural(
        "A perfect opponent could still win in {count} move, but the lower levels make mistakes.",
        "A perfect opponent could still win in {count} moves, but the lower levels make mistakes.",
        moves,
    )
