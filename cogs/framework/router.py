"""Every command and control passes here, so that limits apply and each error is answered in one place."""

import asyncio
import inspect
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Self, TypeVar

import aiohttp
import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands
from discord.ui import DynamicItem, Item

from bot.jobs import PassingError
from bot.matches.restores import Restores
from bot.refusals import OutdatedError, RefusedError
from bot.rules import MoveError, SetupError
from bot.servers.languages import Languages
from bot.storage.errors import StorageUnavailableError
from bot.text import msg, verbatim
from cogs.framework.asker import choose_languages, guess_languages, server_id_of
from cogs.framework.components import with_menus_reset
from cogs.framework.control_ids import (
    CANCEL,
    MENU,
    Control,
    UnknownControlError,
    parse_arguments,
    parse_control,
)
from cogs.framework.failures import CALL_TIMEOUT_SECONDS, DISCORD_FAILURES
from cogs.framework.limits import Limits
from cogs.framework.post import Post
from cogs.framework.request import Request

log = logging.getLogger(__name__)

ErrorT = TypeVar("ErrorT", bound=Exception)
ControlHandler = Callable[..., Awaitable[None]]

APOLOGY = msg(
    "Something went wrong on my side, and it has been logged. `/games` shows how your matches stand."
)
_REMEMBERED_INTERACTIONS = 4096


class QuestionError(RefusedError):
    """Nothing was done yet, and `post` asks what was meant."""

    def __init__(self, post: Post) -> None:
        super().__init__(post.text)
        self.post = post


class AnsweredError(Exception):
    """The request has had an answer that takes the place of what it asked for."""


class Router:
    def __init__(
        self, limits: Limits, restores: Restores, languages: Languages, *, has_live_board: bool
    ) -> None:
        self.has_live_board = has_live_board
        self._languages = languages
        self._restores = restores
        self._limits = limits
        self._handlers: dict[Control, tuple[ControlHandler, list[type]]] = {}
        self._explanations: dict[type[Exception], Callable[[Request, Any], Awaitable[Post]]] = {}
        self._seen: FIFOCache[int, None] = FIFOCache(_REMEMBERED_INTERACTIONS)
        self._serving: dict[int | None, asyncio.Task[object] | None] = {}
        self.register(CANCEL, _cancel)

    def connect(self, bot: commands.AutoShardedBot) -> None:
        """Have discord.py pass on every control, autocomplete, and command that fails before it runs."""
        router = self

        class AnyControl(DynamicItem[Item[Any]], template=r"(?s).+"):
            """Stands for every button and menu that the bot has ever posted."""

            @classmethod
            async def from_custom_id(
                cls, interaction: discord.Interaction, item: Item[Any], match: re.Match[str]
            ) -> Self:
                return cls(item)

            async def callback(self, interaction: discord.Interaction) -> None:
                await router.serve(interaction, router.press)

        @bot.tree.error
        async def apologise(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
            log.error("A command could not be run", exc_info=error)
            if interaction.type is discord.InteractionType.application_command:
                request = Request(interaction)
                await guess_languages(self._languages, interaction, request.actor)
                await request.send_private(APOLOGY)

        async def admit(interaction: discord.Interaction, /) -> bool:
            """Count an autocomplete among the requests under way, although it does not pass the router."""
            if interaction.type is not discord.InteractionType.autocomplete:
                return True
            if self._limits.take_on(server_id_of(interaction)):
                await choose_languages(self._languages, interaction, Request(interaction).actor)
                return True
            with suppress(*DISCORD_FAILURES):
                await interaction.response.autocomplete([])
            return False

        bot.tree.interaction_check = admit  # type: ignore[method-assign]
        bot.add_dynamic_items(AnyControl)

    def register(self, control: Control, handler: ControlHandler) -> None:
        """Name a control's handler. Its annotations say which arguments are `int`, `bool` or `str`."""
        if control in self._handlers:
            raise ValueError(f"The control {control.name!r} has a handler already.")
        _, *parameters = inspect.signature(handler).parameters.values()
        self._handlers[control] = handler, [each.annotation for each in parameters]

    def explain(self, kind: type[ErrorT], answer: Callable[[Request, ErrorT], Awaitable[Post]]) -> None:
        """Let a feature write the answer to one kind of error, wherever that is raised."""
        self._explanations[kind] = answer

    async def serve(
        self, interaction: discord.Interaction, work: Callable[[Request], Awaitable[None]]
    ) -> None:
        """Do the work once, and see that the member gets an answer whatever happens."""
        # A second delivery must stay silent, or its refusal could take the first one's only response.
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        request = Request(
            interaction,
            last_restore=self._restores.latest,
            on_answered=self._limits.make_room,
            has_live_board=self.has_live_board,
        )
        deferral = request.defer_soon()
        self._serving[interaction.id] = asyncio.current_task()
        try:
            await self._admit(request)
            await work(request)
            await self._languages.save_reports(request.actor.id, request.actor.server_id)
        except AnsweredError:
            pass
        except Exception as error:
            await self._reset_menu(request, error)
            explain = self._explanations.get(type(error))
            await request.send_private(await explain(request, error) if explain else _answer_to(error))
        finally:
            deferral.cancel()
            del self._serving[interaction.id]

    async def press(self, request: Request) -> None:
        """Run the handler of the button that was pressed, or of the option that was chosen."""
        text = request.control_id
        if parse_control(text) == MENU:
            text = next(iter(request.chosen), "")
        if (control := parse_control(text)) not in self._handlers:
            raise UnknownControlError
        handler, types = self._handlers[control]
        await handler(request, *parse_arguments(text, types))

    def task_of(self, interaction_id: int | None) -> asyncio.Task[object] | None:
        """Return the task that is serving an interaction, or None if it is not being served."""
        return self._serving.get(interaction_id)

    async def _admit(self, request: Request) -> None:
        """Apply the limits, and find the languages of whatever answer follows."""
        try:
            self._limits.admit(request.actor)
        except RefusedError:
            await guess_languages(self._languages, request.interaction, request.actor)
            raise
        await choose_languages(self._languages, request.interaction, request.actor)

    async def _reset_menu(self, request: Request, error: Exception) -> None:
        """Clear a refused choice from its menu. Otherwise choosing it again would send nothing."""
        message, restored_at = request.interaction.message, self._restores.latest
        if message is None or request.answered or "values" not in (request.interaction.data or {}):
            return
        # An edit would hide that a message is older than a restore, or give an old board its controls back.
        is_old_board = isinstance(error, OutdatedError) and not message.flags.ephemeral
        if is_old_board or (restored_at and message.created_at < restored_at):
            return
        await request.defer()
        with suppress(*DISCORD_FAILURES):
            async with asyncio.timeout(CALL_TIMEOUT_SECONDS):
                await request.interaction.edit_original_response(view=with_menus_reset(message))


async def _cancel(request: Request) -> None:
    await request.show_private(msg("Cancelled. Nothing changed."))


def _answer_to(error: Exception) -> Post:
    """Say what went wrong, and log it unless it is an ordinary refusal."""
    match error:
        case QuestionError():
            return error.post
        case RefusedError() | MoveError() | SetupError():
            return Post(verbatim(error.args[0]))
        case StorageUnavailableError():
            log.warning("The database is unavailable: %s", error)
            return Post(msg("That was **not saved**: I can't write just now. Please try again in a moment."))
        case discord.HTTPException() | PassingError() | aiohttp.ClientError() | TimeoutError():
            log.warning("Discord refused a call: %r", error)
            return Post(msg("Discord would not let me do that just now. Please try again."))
    log.error("A request failed", exc_info=error)
    return Post(APOLOGY)
