"""What a cog is given, and how its methods become commands and controls."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.config import Settings
from bot.matches.model.match import Match
from bot.services import Services
from bot.text import msg
from cogs.delivery.channels import Channels
from cogs.delivery.presence import DiscordPresence
from cogs.framework.components import Button
from cogs.framework.control_ids import Control
from cogs.framework.request import Request
from cogs.framework.router import ControlHandler, QuestionError, Router
from cogs.presenter import notices
from cogs.presenter.presenter import Presenter
from cogs.shared.finder import Finder

P = ParamSpec("P")
CogT = TypeVar("CogT", bound="ParlourCog")
HandlerT = TypeVar("HandlerT", bound=ControlHandler)
CommandT = TypeVar("CommandT")
CommandDecorator = Callable[[Any], app_commands.Command[Any, ..., None]]

WHICH_OPEN_MATCH = msg("Which match, if you have more than one")


@dataclass(frozen=True)
class Parts:
    bot: commands.AutoShardedBot
    settings: Settings
    services: Services
    router: Router
    channels: Channels
    presence: DiscordPresence
    presenter: Presenter
    # Buttons for the `/settings` panel. A feature adds one that opens its own page of settings.
    settings_pages: list[Button] = field(default_factory=list)


class ParlourCog(commands.Cog):
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.services = services = parts.services
        self.presenter = parts.presenter
        self.finder = Finder(services.play, services.history, services.games, services.transactions.now)
        for name, method in inspect.getmembers(type(self), inspect.isfunction):
            if control := getattr(method, "control", None):
                parts.router.register(control, getattr(self, name))

    async def find_to_play(self, request: Request, match_id: int) -> Match:
        """Like `find_to_watch`, but a bystander who has an open match is led to that one."""
        match, actor = await self.find_to_watch(request, match_id), request.actor
        if not match.has_player(actor.id) and (own := await self.services.play.open_of(actor)):
            same_event = (each for each in own if match.origin and each.origin == match.origin)
            raise QuestionError(notices.wrong_board(match, next(same_event, own[0]), actor.id))
        return match

    async def find_to_watch(self, request: Request, match_id: int) -> Match:
        """Find the match that a control acts on. Any news that has waited for a tap is the answer instead."""
        match = await self.services.play.find(request.actor, match_id)
        await self.presenter.catch_up(request, match)
        return match

    async def suggest_open_match(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.finder.suggest(interaction, typed)

    async def suggest_any_match(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.finder.suggest(interaction, typed, finished=True)

    def game_commands(self, game_key: str) -> list[app_commands.Command[Any, ..., None]]:
        """Return new commands for one game's group, such as `/loa`. It is called once for each game."""
        return []


def takes_request(
    method: Callable[Concatenate[CogT, Request, P], Awaitable[None]],
) -> Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Pass a slash command through the router, so that it gets a Request and can raise refusals."""

    @functools.wraps(method)
    async def command(
        cog: CogT, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        await cog.parts.router.serve(interaction, lambda request: method(cog, request, *args, **options))

    return command


def handles(control: Control) -> Callable[[HandlerT], HandlerT]:
    """Make a method the handler of a control. It takes the Request, and then the control's arguments."""

    def mark(handler: HandlerT) -> HandlerT:
        handler.__dict__["control"] = control
        return handler

    return mark


def subcommand(group: str, name: str, description: str) -> CommandDecorator:
    """Declare a command in a group that several features share, such as `/match`."""
    return app_commands.command(name=name, description=description, extras={"group": group})


def open_match_option(command: CommandT) -> CommandT:
    """Describe a command's `match` option, and suggest the member's open matches for it."""
    app_commands.describe(match=WHICH_OPEN_MATCH)(command)
    return app_commands.autocomplete(match=ParlourCog.suggest_open_match)(command)


def any_match_option(command: CommandT) -> CommandT:
    """Like `open_match_option`, with the member's finished matches too."""
    app_commands.describe(match=msg("Which match. Your latest unless you choose"))(command)
    return app_commands.autocomplete(match=ParlourCog.suggest_any_match)(command)
