"""`/tournament season`, and the buttons on a season's table."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.people.model import Actor
from bot.refusals import NotFoundError
from bot.text import msg, word
from bot.tournaments.seasons.service import NO_SUCH_SEASON
from bot.tournaments.seasons.table import Season
from cogs.base import ParlourCog, handles, subcommand, takes_request
from cogs.framework.asker import member_language
from cogs.framework.components import MOST_OPTIONS, Menu, Option, confirmation
from cogs.framework.post import Post, Upload
from cogs.framework.request import Request
from cogs.framework.router import QuestionError
from cogs.tournaments import season_messages
from cogs.tournaments.choosing import NUMBERED
from cogs.tournaments.season_messages import END_SEASON, EXPORT_SEASON, SEASON


class SeasonsCog(ParlourCog):
    @subcommand("tournament", "season", msg("See how a season stands, and how to start one"))
    @app_commands.describe(season=msg("Which season, if more than one fits"))
    @takes_request
    async def season_command(self, request: Request, season: Range[str, 1, 100] | None = None) -> None:
        await self.show(request, await self._choose(request.actor, (season or "").strip()), 0)

    @season_command.autocomplete("season")
    async def suggest(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        actor, language = Request(interaction).actor, member_language(interaction)
        zone = await self.services.time_zones.of(actor.server_id)
        found = _containing(typed.strip(), await self.services.seasons.newest(actor))
        return [
            Choice(name=word(season_messages.label(each, zone), language), value=f"#{each.id}")
            for each in found[:MOST_OPTIONS]
        ]

    @handles(SEASON)
    async def show(self, request: Request, season_id: int, page: int) -> None:
        table = await self.services.seasons.table(request.actor, season_id)
        is_referee = await self.services.referees.is_referee(request.actor)
        await request.show_private(season_messages.page_of(table, page, is_referee=is_referee))

    @handles(EXPORT_SEASON)
    async def export(self, request: Request, season_id: int) -> None:
        data = await self.services.seasons.export(request.actor, season_id)
        upload = Upload(f"parlour-season-{season_id}.csv", data)
        await request.send_private(Post(msg("Here is the season's table."), uploads=[upload]))

    @handles(END_SEASON)
    async def end(self, request: Request, season_id: int, confirmed: bool) -> None:
        table = await self.services.seasons.end(request.actor, season_id, confirmed=confirmed)
        if confirmed:
            name = season_messages.title(table.season)
            await request.show_private(msg("The season **{name}** has ended.", name=name))
        else:
            question = season_messages.end_question(table)
            await request.show_private(Post(question, [confirmation(END_SEASON.id(season_id, True))]))

    async def _choose(self, actor: Actor, typed: str) -> int:
        """Prefer a whole name to a part, this channel to others, and a season under way to the last one."""
        found = await self.services.seasons.newest(actor)
        if typed:
            named = [each for each in found if each.is_named(typed)]
            if not named and (numbered := NUMBERED.fullmatch(typed)):
                return int(numbered[1])
            if not (found := named or _containing(typed, found)):
                raise NotFoundError(NO_SUCH_SEASON)
        elif not found:
            raise NotFoundError(
                msg(
                    "This server has no season yet. "
                    "A referee starts one by using `/tournament create` with `season` or `repeat`."
                )
            )
        here = {each.id for each in await self.services.seasons.newest(actor, here=True)}
        found = [each for each in found if each.id in here] or found
        under_way = [each for each in found if not each.ended_at]
        if len(under_way) <= 1:
            return (under_way or found)[0].id
        zone = await self.services.time_zones.of(actor.server_id)
        options = [Option(season_messages.label(each, zone), SEASON.id(each.id, 0)) for each in under_way]
        menu = Menu(msg("Choose a season"), options[:MOST_OPTIONS])
        raise QuestionError(Post(msg("Which season do you mean?"), [[menu]]))


def _containing(typed: str, seasons: list[Season]) -> list[Season]:
    return [each for each in seasons if typed.casefold() in each.name.casefold()]
