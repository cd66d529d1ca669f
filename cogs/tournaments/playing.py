"""What any member does with a tournament: finding it, joining, leaving, and reading its results."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.matches.model.match import Match, Origin
from bot.people.model import Actor
from bot.text import Message, join, msg, plural, sentences
from bot.text.escaping import for_label
from bot.text.markup import mention, short_date
from bot.tournaments.jobs import ORIGIN
from bot.tournaments.model import CURRENT, Status
from cogs.base import ParlourCog, Parts, handles, subcommand, takes_request
from cogs.framework.components import Option, confirmation
from cogs.framework.control_ids import Control
from cogs.framework.post import Post, Upload, shorten, shortened
from cogs.framework.request import Request
from cogs.lobby.page import Entry, Section
from cogs.shared.controls import OWN_PLACE
from cogs.tournaments import messages, season_messages, wording
from cogs.tournaments.card import JOIN, PAGE, WITHDRAW, card
from cogs.tournaments.choosing import LISTED, NONE_YET, Chooser, describe_tournament
from cogs.tournaments.drawn_tables import drawn_page
from cogs.tournaments.tables import page_in_words

EXPORT = Control("texport")  # tournament

_TO_LOOK_AT = ((Status.RUNNING,), (Status.FINISHED,), (Status.OPEN,), (Status.CANCELLED, Status.STRANDED))
_MOST_TITLES_NAMED = 3
_LONGEST_NAME_ON_BUTTON = 20


class PlayingCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.lookup = parts.services.tournament_lookup
        self.entries = parts.services.tournament_entries
        self.exports = parts.services.tournament_exports
        self.chooser = Chooser(parts.services)

    @subcommand("tournament", "standings", msg("See the standings, and your next match"))
    @describe_tournament
    @takes_request
    async def standings_command(self, request: Request, tournament: str | None = None) -> None:
        chosen = await self.chooser.choose(
            request, tournament, _TO_LOOK_AT, lambda each: PAGE.id(each, 0), NONE_YET
        )
        await self.turn_page(request, chosen, 0)

    @subcommand("tournament", "withdraw", msg("Leave a tournament"))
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

    @subcommand("tournament", "export", msg("Get a tournament's results and games as files"))
    @describe_tournament
    @takes_request
    async def export_command(self, request: Request, tournament: str | None = None) -> None:
        chosen = await self.chooser.choose(request, tournament, _TO_LOOK_AT, EXPORT.id, NONE_YET)
        await self.export(request, chosen)

    @withdraw_command.autocomplete("tournament")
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

    @handles(OWN_PLACE)
    async def show_own_place(self, request: Request, tournament_id: int) -> None:
        """Show the standings, and under them the board of a match that waits for the reader."""
        await self.turn_page(request, tournament_id, 0)
        own = await self._own_matches(request, tournament_id)
        if own and own[0].waits_on(request.actor.id):
            await self.presenter.show_own_board(request, own[0])

    async def _own_matches(self, request: Request, tournament_id: int) -> list[Match]:
        origin = Origin(ORIGIN, tournament_id)
        return [match for match in await self.services.play.open_of(request.actor) if match.origin == origin]

    @handles(PAGE)
    async def turn_page(self, request: Request, tournament_id: int, page: int) -> None:
        table = await self.lookup.table(request.actor, tournament_id)
        if not table.event.tournament.round:
            await request.show_private(card(table.event))
            return
        own = await self._own_matches(request, tournament_id)
        board_id = (await self.services.announcements.board_ids(own[:1])).get(own[0].id) if own else None
        if (await self.services.people.preferences(request.actor.id)).text_board:
            shown = page_in_words(table, page)
        else:
            shown = await drawn_page(table, request.language, page)
        await request.show_private(messages.own_standings(table, request.actor.id, own, shown, board_id))

    @handles(EXPORT)
    async def export(self, request: Request, tournament_id: int) -> None:
        tournament = (await self.lookup.find(request.actor, tournament_id)).tournament
        files = await self.exports.files(request.actor, tournament_id)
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
                msg("Join {name}", name=wording.title(each.name, _for_button)),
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


def _for_button(name: str) -> str:
    return for_label(shorten(name, _LONGEST_NAME_ON_BUTTON))
