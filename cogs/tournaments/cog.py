"""`/tournament`, and the buttons on a tournament's messages."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.matches import names
from bot.matches.model.match import Origin
from bot.people.model import Actor
from bot.refusals import RefusedError
from bot.rules import GAMES, find_form
from bot.storage.errors import StorageUnavailableError
from bot.text import Message, join, msg, plural, sentences
from bot.text.markup import mention, short_date
from bot.tournaments.event import Roster
from bot.tournaments.jobs import ORIGIN
from bot.tournaments.model import CURRENT, LONGEST_NAME, MOST_SWISS_ROUNDS, Format, Pace, Repeat, Status
from bot.tournaments.service import Proposal
from cogs.base import ParlourCog, Parts, handles, takes_request
from cogs.challenges.starting import channel_of
from cogs.framework.components import MOST_OPTIONS, Option, confirmation
from cogs.framework.control_ids import Control
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.options import CLOCK_CHOICES, GAME_CHOICES, only_in_servers, variant_choices
from cogs.framework.post import Post, Upload, shortened
from cogs.framework.request import Request
from cogs.lobby.page import Entry, Section
from cogs.play.warnings import warn_if_unable_to_post
from cogs.tournaments import messages, season_messages, wording
from cogs.tournaments.card import JOIN, STANDINGS, WITHDRAW, card
from cogs.tournaments.choosing import LISTED, NONE_YET, Chooser, describe_tournament
from cogs.tournaments.drawn_tables import drawn_page
from cogs.tournaments.messages import PAGE
from cogs.tournaments.news import News
from cogs.tournaments.tables import page_in_words

START = Control("tstart")  # tournament
CANCEL = Control("tcancel")  # tournament, 1 if confirmed
EXPORT = Control("texport")  # tournament

_OPEN = (Status.OPEN,)
_TO_LOOK_AT = ((Status.RUNNING,), (Status.FINISHED,), _OPEN, (Status.CANCELLED, Status.STRANDED))
_MOST_TITLES_NAMED = 3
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
        self.lookup = parts.services.tournament_lookup
        self.entries = parts.services.tournament_entries
        self.exports = parts.services.tournament_exports
        self.chooser = Chooser(parts.services)
        self.news = News(parts)

    @app_commands.command(description=msg("Referees: open a tournament for members to join"))
    @app_commands.describe(
        name=msg("What it is called"),
        game=msg("The game"),
        format=msg("How players are paired"),
        variant=msg("Lines of Action only. Standard unless you choose"),
        rules=msg("Lines of Action only. House unless you choose"),
        clock=msg("A time bank for the match, or the time for each turn. A bank unless you choose"),
        rounds=msg("Swiss only. It suits the number of players unless you choose"),
        rated=msg("Whether its matches count for ratings"),
        starts=msg("Such as “in 2 hours” or “friday 19:00”. Otherwise a referee starts it"),
        repeat=msg("Open it again every week or month, until nobody joins"),
        vacations=msg("Whether its matches wait for a player who is on vacation. Not unless you choose"),
        season=msg("Tournaments with the same season add up"),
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
        rounds: Range[int, 1, MOST_SWISS_ROUNDS] | None = None,
        rated: bool = False,
        starts: Range[str, 1, 100] | None = None,
        repeat: str | None = None,
        vacations: bool = False,
        season: Range[str, 1, LONGEST_NAME] | None = None,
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

    @app_commands.command(name="standings", description=msg("See the standings, and your next match"))
    @describe_tournament
    @takes_request
    async def standings_command(self, request: Request, tournament: str | None = None) -> None:
        chosen = await self.chooser.choose(request, tournament, _TO_LOOK_AT, STANDINGS.id, NONE_YET)
        await self.show_standings(request, chosen)

    @app_commands.command(name="withdraw", description=msg("Leave a tournament"))
    @describe_tournament
    @app_commands.describe(member=msg("Referees only: whom to withdraw"))
    @takes_request
    async def withdraw_command(
        self, request: Request, tournament: str | None = None, member: discord.User | None = None
    ) -> None:
        user_id = member.id if member else request.actor.id
        await self.entries.check_may_withdraw(request.actor, user_id)
        none = msg("{member} isn't playing in any tournament here.", member=mention(user_id))
        chosen = await self.chooser.choose(
            request,
            tournament,
            [CURRENT],
            lambda each: WITHDRAW.id(each, user_id, False),
            none,
            user_id,
        )
        await self.withdraw(request, chosen, user_id, confirmed=False)

    @app_commands.command(name="export", description=msg("Get a tournament's results and games as files"))
    @describe_tournament
    @takes_request
    async def export_command(self, request: Request, tournament: str | None = None) -> None:
        chosen = await self.chooser.choose(request, tournament, _TO_LOOK_AT, EXPORT.id, NONE_YET)
        await self.export(request, chosen)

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
        fitting = dict.fromkeys(
            each.name for each in found if not each.ended_at and typed.casefold() in each.name.casefold()
        )
        return [Choice(name=name, value=name) for name in fitting][:MOST_OPTIONS]

    @start_command.autocomplete("tournament")
    async def suggest_open(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.chooser.suggest(interaction, typed, _OPEN)

    @withdraw_command.autocomplete("tournament")
    @cancel_command.autocomplete("tournament")
    async def suggest_current(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.chooser.suggest(interaction, typed, CURRENT)

    @standings_command.autocomplete("tournament")
    @export_command.autocomplete("tournament")
    async def suggest_any(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.chooser.suggest(interaction, typed, LISTED)

    @handles(JOIN)
    async def join(self, request: Request, tournament_id: int) -> None:
        tournament = await self.entries.join(request.actor, tournament_id)
        joined = msg("You have joined **{name}**.", name=wording.title(tournament.name))
        if tournament.status is Status.OPEN:
            await request.send_private(sentences(joined, msg("I will ping you when it starts.")))
        else:
            await request.send_private(
                sentences(joined, msg("You play from the next round, and I will ping you."))
            )

    @handles(WITHDRAW)
    async def withdraw(self, request: Request, tournament_id: int, user_id: int, confirmed: bool) -> None:
        user_id = user_id or request.actor.id
        await self.entries.check_may_withdraw(request.actor, user_id)
        name = wording.title((await self.lookup.find(request.actor, tournament_id)).tournament.name)
        is_own, details = user_id == request.actor.id, {"name": name, "member": mention(user_id)}
        if await self.entries.withdraw(request.actor, tournament_id, user_id, confirmed=confirmed):
            left = msg("You have left **{name}**.", name=name)
            await request.show_private(
                left if is_own else msg("{member} is withdrawn from **{name}**.", **details)
            )
            return
        if is_own:
            question = msg("Leave **{name}**? You lose any match that you are playing in it.", name=name)
        else:
            question = msg(
                "Withdraw {member} from **{name}**? They lose any match that they are playing in it.",
                **details,
            )
        await request.show_private(Post(question, [confirmation(WITHDRAW.id(tournament_id, user_id, True))]))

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

    @handles(STANDINGS)
    async def show_standings(self, request: Request, tournament_id: int) -> None:
        await self.turn_page(request, tournament_id, 0)

    @handles(PAGE)
    async def turn_page(self, request: Request, tournament_id: int, page: int) -> None:
        table = await self.lookup.table(request.actor, tournament_id)
        if not table.event.tournament.round:
            await request.show_private(card(table.event))
            return
        origin = Origin(ORIGIN, tournament_id)
        own = [match for match in await self.services.play.open_of(request.actor) if match.origin == origin]
        board_id = (await self.services.announcements.board_ids(own[:1])).get(own[0].id) if own else None
        if (await self.services.people.preferences(request.actor.id)).text_board:
            shown = page_in_words(table, page)
        else:
            shown = await drawn_page(table, request.language, page)
        await request.show_private(messages.own_standings(table, request.actor.id, own, shown, board_id))

    @handles(EXPORT)
    async def export(self, request: Request, tournament_id: int) -> None:
        tournament = (await self.lookup.find(request.actor, tournament_id)).tournament
        files = await self.exports.files(
            request.actor, tournament_id, lambda player: str(names.name_of(player, str))
        )
        text = msg(
            "Here are the results and the games of **{name}**. `/import` opens a file of games.",
            name=wording.title(tournament.name),
        )
        await request.show_private(Post(text, uploads=[Upload(name, data) for name, data in files.items()]))

    async def lobby_section(self, request: Request, game: str | None) -> Section:
        entries = [
            Entry(
                wording.summary(each),
                Option(wording.label(each), JOIN.id(each.id), shortened(wording.terms(each), 100))
                if each.can_be_joined
                else None,
            )
            for each in await self.lookup.current(request.actor)
            if game in (None, each.form.kind.key)
        ]
        return Section(msg("Tournaments"), msg("Join"), entries)

    async def stats_lines(self, actor: Actor, user_id: int, game: str | None) -> list[Message]:
        """Count a member's titles and name the latest, for `/stats`."""
        count, tournaments = await self.lookup.titles(actor, user_id, game, _MOST_TITLES_NAMED)
        dated = [(each.date, wording.title(each.name)) for each in tournaments]
        for season, is_public in await self.services.seasons.titles(actor, user_id, game):
            count += 1
            if is_public and season.ended_at:
                dated.append((season.ended_at, msg("the season {name}", name=season_messages.title(season))))
        if not dated:
            return [plural("🏆 **{count} title**", "🏆 **{count} titles**", count)] if count else []
        latest = sorted(dated, reverse=True)[:_MOST_TITLES_NAMED]
        listed = [join("", [name, " (", short_date(date), ")"]) for date, name in latest]
        named = join(", ", [*listed, "…" if count > len(latest) else None])
        return [plural("🏆 **{count} title**: {names}", "🏆 **{count} titles**: {names}", count, names=named)]

    @ParlourCog.listener("on_guild_channel_update")
    @ParlourCog.listener("on_guild_channel_delete")
    @ParlourCog.listener("on_thread_update")
    @ParlourCog.listener("on_thread_delete")
    @ParlourCog.listener("on_guild_role_update")
    @ParlourCog.listener("on_member_update")
    async def on_channel_changed(
        self, changed: discord.Thread | discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        await self._look_at_channels(changed.guild.id, changed.id)

    @ParlourCog.listener("on_guild_available")
    @ParlourCog.listener("on_guild_join")
    async def on_server_back(self, server: discord.Guild) -> None:
        await self._look_at_channels(server.id)

    async def _look_at_channels(self, server_id: int, channel_id: int = 0) -> None:
        # A stored job looks again in any case, only later.
        with suppress(StorageUnavailableError):
            await self.services.tournament_channels.note_change(server_id, channel_id)
