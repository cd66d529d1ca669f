"""The Challenge item in a member's context menu."""

import discord
from discord import ButtonStyle, app_commands

from bot.matches.challenges.model import Guest
from bot.matches.model.match import Terms
from bot.refusals import RefusedError
from bot.rules import GAMES, find_form
from bot.text import msg, verbatim
from bot.text.markup import mention
from cogs.base import ParlourCog, handles
from cogs.challenges.starting import channel_of, post_card
from cogs.framework.components import Button, in_rows, switch
from cogs.framework.control_ids import Control
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.play.warnings import check_others_see_answers, warn_if_unable_to_post

CHOOSE_GAME = Control("choosegame")  # member, 1 if rated
CHALLENGE_MEMBER = Control("challengemember")  # member, 1 if rated, game


class MemberMenuCog(ParlourCog):
    async def cog_load(self) -> None:
        # discord.py's decorator for a context menu does not work in a cog.
        menu = app_commands.ContextMenu(
            name="Challenge",
            callback=self.challenge,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
        )
        self.parts.bot.tree.add_command(menu, override=True)

    async def challenge(
        self, interaction: discord.Interaction, member: discord.Member | discord.User
    ) -> None:
        async def ask_which_game(request: Request) -> None:
            if member.bot:
                raise RefusedError(msg("You can't challenge a bot. `/help` shows how to play the computer."))
            if request.actor.is_in_server and not isinstance(member, discord.Member):
                raise RefusedError(msg("{member} isn't in this server.", member=mention(member.id)))
            await self.choose_game(request, member.id, rated=False)

        await self.parts.router.serve(interaction, ask_which_game)

    @handles(CHOOSE_GAME)
    async def choose_game(self, request: Request, user_id: int, rated: bool) -> None:
        games = [
            Button(verbatim(kind.title), CHALLENGE_MEMBER.id(user_id, rated, key), ButtonStyle.primary)
            for key, kind in GAMES.items()
        ]
        rows = in_rows(games, 2)
        if request.actor.is_in_server:
            rows.append([switch(msg("Rated"), CHOOSE_GAME.id(user_id, not rated), is_on=rated)])
        await request.show_private(
            Post(msg("Which game do you challenge {member} to?", member=mention(user_id)), rows)
        )

    @handles(CHALLENGE_MEMBER)
    async def challenge_member(self, request: Request, user_id: int, rated: bool, game: str) -> None:
        check_others_see_answers(request)
        channel, terms = (
            channel_of(self.parts, request, request.channel_id),
            Terms(find_form(game), None, rated),
        )
        progress = await self.services.challenges.make(request.actor, channel, terms, None, [Guest(user_id)])
        await request.show_private(msg("You have challenged {member}.", member=mention(user_id)))
        await post_card(self.parts, request, progress)
        await warn_if_unable_to_post(self.parts, request)
