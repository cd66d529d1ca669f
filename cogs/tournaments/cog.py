"""The `/tournament` group, with which referees create, start and cancel a tournament."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.refusals import RefusedError
from bot.rules import GAMES, find_form
from bot.text import msg, plural, sentences, verbatim, word
from bot.tournaments.event import Roster
from bot.tournaments.model import CURRENT, LONGEST_NAME, MOST_SWISS_ROUNDS, Format, Pace, Repeat, Status
from bot.tournaments.service import Proposal
from cogs.base import ParlourCog, Parts, handles, takes_request
from cogs.challenges.starting import channel_of
from cogs.framework.asker import member_language
from cogs.framework.components import MOST_OPTIONS, confirmation
from cogs.framework.control_ids import Control
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.options import CLOCK_CHOICES, GAME_CHOICES, only_in_servers, variant_choices
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.play.warnings import warn_if_unable_to_post
from cogs.tournaments import messages, wording
from cogs.tournaments.card import ASK_TO_START, card
from cogs.tournaments.choosing import Chooser, describe_tournament

START = Control("tstart")  # tournament
CANCEL = Control("tcancel")  # tournament, 1 if confirmed

_OPEN = (Status.OPEN,)
_TWO_PLAYER_VARIANTS = {
    key for kind in GAMES.values() for key, each in kind.variants.items() if each.position_type.seats == 2
}


@only_in_servers
class TournamentsCog(
    ParlourCog,
    commands.GroupCog,
    group_name="tournament",
    group_description=msg("Swiss, round-robin and knockout tournaments"),
):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.tournaments = parts.services.tournaments
        self.chooser = Chooser(parts.services)

    @app_commands.command(description=msg("Referees: open a tournament for members to join"))
    @app_commands.describe(
        name=msg("What it is called"),
        game=msg("The game"),
        format=msg("How players are paired"),
        season=msg("The season that it counts for. A new name starts a season"),
        variant=msg("Lines of Action only. Standard unless you choose"),
        rules=msg("Lines of Action only. House unless you choose"),
        clock=msg("A time bank for the match, or the time for each turn. A bank unless you choose"),
        rounds=msg("Swiss only. It suits the number of players unless you choose"),
        rated=msg("Whether its matches count for ratings"),
        starts=msg("Such as “in 2 hours” or “friday 19:00”. Otherwise a referee starts it"),
        repeat=msg("Open it again every week or month, until nobody joins"),
        vacations=msg("Whether its matches wait for a player who is on vacation. Not unless you choose"),
        pace=msg("Round-robins only. Open one round each week or fortnight"),
    )
    @app_commands.choices(
        game=GAME_CHOICES,
        format=[Choice(name=name, value=key.value) for key, name in wording.FORMATS.items()],
        variant=[each for each in variant_choices(*GAMES.values()) if each.value in _TWO_PLAYER_VARIANTS],
        rules=[Choice(name=msg("House"), value="house"), Choice(name=msg("Tournament"), value="tournament")],
        clock=CLOCK_CHOICES,
        repeat=[Choice(name=msg("Weekly"), value="weekly"), Choice(name=msg("Monthly"), value="monthly")],
        pace=[
            Choice(name=msg("Weekly"), value="weekly"),
            Choice(name=msg("Fortnightly"), value="fortnightly"),
        ],
    )
    @takes_request
    async def create(
        self,
        request: Request,
        name: Range[str, 1, LONGEST_NAME],
        game: str,
        format: str,  # noqa: A002 (it is the option's name)
        variant: str = "standard",
        rules: str = "house",
        clock: str | None = None,
        season: Range[str, 1, LONGEST_NAME] | None = None,
        rounds: Range[int, 1, MOST_SWISS_ROUNDS] | None = None,
        rated: bool = False,
        starts: Range[str, 1, 100] | None = None,
        repeat: str | None = None,
        vacations: bool = False,
        pace: str | None = None,
    ) -> None:
        form, series = find_form(game, variant, rules), Repeat(repeat) if repeat else None
        proposal = Proposal(name, Format(format), form, clock, rated, rounds, starts, series, vacations)
        proposal = proposal._replace(season=season, pace=Pace(pace) if pace else None)
        channel = channel_of(self.parts, request, request.channel_id)
        tournament = await self.tournaments.create(request.actor, channel, proposal)
        try:
            message_id = await request.send_public(card(Roster(tournament)))
        except DISCORD_FAILURES:
            await self.tournaments.discard(tournament.id)
            raise RefusedError(
                msg("Discord would not let me post that tournament. Please try again.")
            ) from None
        await self.tournaments.note_card(tournament, message_id)
        await warn_if_unable_to_post(self.parts, request)

    @app_commands.command(name="start", description=msg("Referees: start a tournament now"))
    @describe_tournament
    @takes_request
    async def start_command(self, request: Request, tournament: str | None = None) -> None:
        await self.services.referees.check(request.actor)
        none = msg("No tournament is waiting to start. `/tournament create` makes one.")
        await self.start(request, await self.chooser.choose(request, tournament, [_OPEN], START.id, none))

    @app_commands.command(name="cancel", description=msg("Referees: end a tournament without a winner"))
    @describe_tournament
    @takes_request
    async def cancel_command(self, request: Request, tournament: str | None = None) -> None:
        await self.services.referees.check(request.actor)
        none = msg("No tournament is open or running here.")
        chosen = await self.chooser.choose(
            request, tournament, [CURRENT], lambda each: CANCEL.id(each, False), none
        )
        await self.cancel(request, chosen, confirmed=False)

    @create.autocomplete("season")
    async def suggest_season(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        found = await self.services.seasons.newest(Request(interaction).actor)
        under_way, typed = [each for each in found if not each.ended_at], typed.strip()[:LONGEST_NAME]
        fitting = dict.fromkeys(each.name for each in under_way if typed.casefold() in each.name.casefold())
        choices = [Choice(name=name, value=name) for name in fitting][: MOST_OPTIONS - 1]
        if typed and not any(each.is_named(typed) for each in under_way):
            label = msg("New season: {name}", name=verbatim(typed))
            choices.append(Choice(name=word(label, member_language(interaction)), value=typed))
        return choices

    @start_command.autocomplete("tournament")
    async def suggest_open(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.chooser.suggest(interaction, typed, _OPEN)

    @cancel_command.autocomplete("tournament")
    async def suggest_current(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.chooser.suggest(interaction, typed, CURRENT)

    @handles(ASK_TO_START)
    async def ask_to_start(self, request: Request, tournament_id: int) -> None:
        """Ask first, since the button is beside `Join` and a start can't be undone."""
        await self.services.referees.check(request.actor)
        tournament = (await self.services.tournament_lookup.find(request.actor, tournament_id)).tournament
        question = msg("Start **{name}** now?", name=wording.title(tournament.name))
        await request.send_private(Post(question, [confirmation(START.id(tournament_id))]))

    @handles(START)
    async def start(self, request: Request, tournament_id: int) -> None:
        tournament = await self.tournaments.start(request.actor, tournament_id)
        started = plural(
            "**{name}** has started, and has {count} round.",
            "**{name}** has started, and has {count} rounds.",
            tournament.rounds,
            name=wording.title(tournament.name),
        )
        await request.show_private(
            sentences(started, messages.fewer_rounds(tournament), wording.channel_trouble(tournament))
        )

    @handles(CANCEL)
    async def cancel(self, request: Request, tournament_id: int, confirmed: bool) -> None:
        tournament = await self.tournaments.cancel(request.actor, tournament_id, confirmed=confirmed)
        if confirmed:
            await request.show_private(msg("**{name}** is cancelled.", name=wording.title(tournament.name)))
        else:
            question = messages.cancel_question(tournament)
            await request.show_private(Post(question, [confirmation(CANCEL.id(tournament_id, True))]))
