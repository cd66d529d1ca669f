"""`/tournament edit`."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Choice, Range

from bot.servers.model import Channel
from bot.text import Message, lines, msg, sentences
from bot.text.markup import channel_links, date_and_time
from bot.tournaments.editing import Edit
from bot.tournaments.model import CURRENT, LONGEST_NAME, MOST_SWISS_ROUNDS, Status, Tournament
from cogs.base import ParlourCog, subcommand, takes_request
from cogs.framework.options import CLOCK_CHOICES
from cogs.framework.request import Request
from cogs.tournaments import wording
from cogs.tournaments.choosing import LISTED, NONE_YET, Chooser, describe_tournament

_OVER = set(Status) - set(CURRENT)


class _Playable(app_commands.Transformer[discord.Client]):
    """A channel or thread that takes messages, as Discord describes it. The bot may not have it cached."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.voice, kinds.public_thread, kinds.private_thread]

    async def transform(self, _: discord.Interaction, value: AppCommandChannel | AppCommandThread) -> Channel:
        return Channel(value.id, value.parent_id if isinstance(value, AppCommandThread) else None)


class TournamentEditingCog(ParlourCog):
    @subcommand("tournament", "edit", msg("Referees: change a tournament, and keep its players"))
    @describe_tournament
    @app_commands.describe(
        name=msg("What it is called"),
        starts=msg("Such as “in 2 hours” or “friday 19:00”"),
        clock=msg("A time bank for the match, or the time for each turn"),
        rounds=msg("Swiss only"),
        channel=msg("The channel to move it to"),
    )
    @app_commands.choices(clock=CLOCK_CHOICES)
    @takes_request
    async def edit_command(
        self,
        request: Request,
        tournament: str | None = None,
        name: Range[str, 1, LONGEST_NAME] | None = None,
        starts: Range[str, 1, 100] | None = None,
        clock: str | None = None,
        rounds: Range[int, 1, MOST_SWISS_ROUNDS] | None = None,
        channel: app_commands.Transform[Channel, _Playable] | None = None,
    ) -> None:
        await self.services.referees.check(request.actor)
        edit = Edit(name, starts, clock, rounds, channel)
        edit.check_not_empty()
        likeliest = [(Status.OPEN,), (Status.RUNNING,)] if edit.changes_terms else [CURRENT]
        chosen = await Chooser(self.services).choose(request, tournament, [*likeliest, _OVER], None, NONE_YET)
        edited = await self.services.tournament_editor.edit(request.actor, chosen, edit)
        await request.show_private(_receipt(edited, edit))

    @edit_command.autocomplete("tournament")
    async def suggest(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await Chooser(self.services).suggest(interaction, typed, LISTED)


def _receipt(tournament: Tournament, edit: Edit) -> Message:
    notes = []
    if edit.starts and tournament.starts_at:
        notes.append(msg("It now starts on {time}.", time=date_and_time(tournament.starts_at)))
        if tournament.repeat:
            notes.append(msg("Its repeats will be counted from that time."))
    if edit.channel:
        notes.append(
            msg(
                "It is now in {channel}, and all who see that channel can see it.",
                channel=channel_links([edit.channel.id]),
            )
        )
        if tournament.status is Status.RUNNING:
            notes.append(msg("Matches that have begun stay where they are."))
    changed = msg("**{name}** has been changed.", name=wording.title(tournament.name))
    return lines(changed, wording.terms(tournament), sentences(*notes))
