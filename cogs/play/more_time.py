"""Giving the opponent more time: by `/match time`, a tap out of turn, a reminder or an overdue notice."""

import discord
from discord.app_commands import Choice

from bot.matches.clocks import deadlines
from bot.matches.model.match import Match
from bot.text import Message, msg
from cogs.base import ParlourCog, handles, subcommand, takes_request
from cogs.framework.request import Request
from cogs.play.clock_lines import gift
from cogs.play.finder import describe_open_match
from cogs.shared.controls import GIVE_TIME, MORE_TIME


class MoreTimeCog(ParlourCog):
    @subcommand(
        "match", "time", msg("Give your opponent another turn's time, or 5 minutes to a day on a time bank")
    )
    @describe_open_match
    @takes_request
    async def time_command(self, request: Request, match: str | None = None) -> None:
        found = await self.finder.running(request, match, lambda each: GIVE_TIME.id(each.id, each.step))
        await self.give_time(request, found.id, found.step)

    @time_command.autocomplete("match")
    async def suggest_open(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.finder.suggest(interaction, typed)

    @handles(GIVE_TIME)
    async def give_time(self, request: Request, match_id: int, step: int) -> None:
        match = await self.find_to_play(request, match_id)
        match = await self.services.play.act_on_deadline(match, request.actor, deadlines.give_time, step)
        await self.presenter.answer(request, match, _given(match))

    @handles(MORE_TIME)
    async def answer_notice(self, request: Request, match_id: int, step: int) -> None:
        match = await self.find_to_play(request, match_id)
        match = await self.services.play.act_on_deadline(match, request.actor, deadlines.give_more_time, step)
        await request.replace_clicked(_given(match))
        await self.presenter.answer(request, match, msg("Done."))


def _given(match: Match) -> Message:
    return msg("⌛ Match #{number}: {gift}", number=match.id, gift=gift(match))
