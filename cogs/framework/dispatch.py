"""Connects discord.py to the router, for controls, autocomplete and commands that fail before they run."""

import logging
import re
from contextlib import suppress
from typing import Any, Self

import discord
from discord import app_commands
from discord.ext import commands
from discord.ui import DynamicItem, Item

from bot.languages.service import Languages
from cogs.framework.failures import DISCORD_FAILURES
from cogs.framework.languages import choose_languages, guess_languages
from cogs.framework.limits import Limits
from cogs.framework.places import server_id_of
from cogs.framework.request import Request
from cogs.framework.router import APOLOGY, Router

log = logging.getLogger(__name__)


def connect(bot: commands.AutoShardedBot, router: Router, limits: Limits, languages: Languages) -> None:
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
            await guess_languages(languages, interaction, request.actor)
            await request.send_private(APOLOGY)

    async def admit(interaction: discord.Interaction, /) -> bool:
        """Count an autocomplete among the requests under way, although it does not pass the router."""
        if interaction.type is not discord.InteractionType.autocomplete:
            return True
        if limits.take_on(server_id_of(interaction)):
            await choose_languages(languages, interaction, Request(interaction).actor)
            return True
        with suppress(*DISCORD_FAILURES):
            await interaction.response.autocomplete([])
        return False

    bot.tree.interaction_check = admit  # type: ignore[method-assign]
    bot.add_dynamic_items(AnyControl)
