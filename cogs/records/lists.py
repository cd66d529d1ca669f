"""`/games` and `/history`."""

from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.matches.challenges.model import Challenge
from bot.matches.model.match import Match
from bot.people.model import COMPUTER
from bot.records.model import HistoryFilter
from bot.text import msg
from bot.tournaments.model import Status
from cogs.base import ParlourCog, handles, takes_request
from cogs.framework.options import GAME_CHOICES
from cogs.framework.request import Request
from cogs.records import list_messages
from cogs.records.open_games import OpenGames, open_games
from cogs.shared.controls import GAMES, HISTORY
from cogs.tournaments.choosing import LISTED, NONE_YET, Chooser

_WITH_MATCHES = LISTED - {Status.OPEN}
EntryT = TypeVar("EntryT", Match, Challenge)


class ListsCog(ParlourCog):
    @app_commands.command(description=msg("List your open matches, those that wait for you first"))
    @app_commands.describe(player=msg("Whose matches. Yours unless you choose"), game=msg("Only this game"))
    @app_commands.choices(game=GAME_CHOICES)
    @takes_request
    async def games(self, request: Request, player: discord.User | None = None, game: str = "") -> None:
        await self.page_of_games(request, (player or request.actor).id, 0, game)

    @app_commands.command(description=msg("Look through this server's finished matches"))
    @app_commands.describe(
        player=msg("Only this member's matches"),
        game=msg("Only this game"),
        opponent=msg("Only matches against this member: yours, unless you name a player"),
        event=msg("Only this tournament's matches"),
    )
    @app_commands.choices(game=GAME_CHOICES)
    @takes_request
    async def history(
        self,
        request: Request,
        player: discord.User | None = None,
        game: str = "",
        opponent: discord.User | None = None,
        event: str | None = None,
    ) -> None:
        if player and player.id == self._own_id():
            # The computer has no history of its own, so this asks for someone's matches against it.
            player, opponent = opponent, player
        who = ((player or request.actor).id, opponent.id) if opponent else (player.id if player else 0, 0)
        event_id = 0
        if event:
            event_id = await Chooser(self.services).choose(
                request,
                event,
                [_WITH_MATCHES],
                lambda each: list_messages.EVENT_HISTORY.id(each, *who, 0, False, game),
                NONE_YET,
            )
        await self.page_of_event(request, event_id, *who, 0, False, game)

    @history.autocomplete("event")
    async def suggest_event(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await Chooser(self.services).suggest(interaction, typed, _WITH_MATCHES)

    @handles(GAMES)
    async def page_of_games(self, request: Request, player: int, page: int, game: str) -> None:
        actor = request.actor
        matches = await self.services.play.open_of(actor, player)
        received = await self.services.challenges.sent_to(actor) if player == actor.id else []
        made = await self.services.challenges.open_of(actor) if player == actor.id else []
        damaged = await self.services.damaged.open_of(actor) if player == actor.id else []
        matches, received, made = _of_game(matches, game), _of_game(received, game), _of_game(made, game)
        board_ids = await self.services.announcements.board_ids(matches)
        challengers = {each.id: await self.services.lobby.challenger_of(each) for each in received}
        found = OpenGames(matches, received, made, damaged, board_ids, challengers)
        await request.show_private(open_games(found, player, actor, game, page))

    @handles(HISTORY)
    async def page_of_history(
        self, request: Request, player: int, opponent: int, edge: int, newer: bool, game: str
    ) -> None:
        await self.page_of_event(request, 0, player, opponent, edge, newer, game)

    @handles(list_messages.EVENT_HISTORY)
    async def page_of_event(
        self, request: Request, event: int, player: int, opponent: int, edge: int, newer: bool, game: str
    ) -> None:
        """Show a page of the history, of one tournament unless `event` is 0."""
        roster = await self.services.tournament_lookup.find(request.actor, event) if event else None
        # In the control, 0 is for nobody, so the bot's own id stands for the computer.
        against = COMPUTER if opponent == self._own_id() else opponent
        wanted = HistoryFilter(
            player or None, against if player and opponent else None, game or None, event or None
        )
        page = await self.services.history.page(
            request.actor, wanted, list_messages.PAGE_SIZE, edge or None, newer=newer
        )
        await request.show_private(
            list_messages.history(page, wanted, opponent, roster.tournament if roster else None)
        )

    def _own_id(self) -> int | None:
        return self.parts.bot.user.id if self.parts.bot.user else None


def _of_game(entries: list[EntryT], game: str) -> list[EntryT]:
    return [entry for entry in entries if game in ("", entry.terms.form.kind.key)]
