"""The two languages of an interaction: its member's for private answers, and its place's for shared ones."""

from collections.abc import Callable
from typing import NamedTuple

import discord

from bot.people.model import NO_SERVER, Actor
from bot.servers.languages import Languages
from bot.servers.model import LanguageSetting
from bot.storage.errors import StorageUnavailableError
from bot.text import ENGLISH, Language, msg
from bot.text.catalogues import code_for, installed
from cogs.framework.components import MOST_OPTIONS, Menu, Option

# This stands in a control's id for making no choice.
AUTOMATIC = "auto"
_KEY = "languages"


class _Chosen(NamedTuple):
    member: Language = ENGLISH
    shared: Language = ENGLISH


def member_language(interaction: discord.Interaction) -> Language:
    """Return the language of a private answer, as `choose_languages` last found it."""
    return _chosen(interaction).member


def shared_language(interaction: discord.Interaction) -> Language:
    """Return the language of an answer that anyone in the channel can read."""
    return _chosen(interaction).shared


async def choose_languages(languages: Languages, interaction: discord.Interaction, actor: Actor) -> None:
    """Look up both languages, and keep them with the interaction."""
    try:
        dm_channel_id = interaction.channel_id if actor.server_id == NO_SERVER else None
        own = await languages.members.report(actor.id, code_for(interaction.locale.value), dm_channel_id)
        shared = await _shared_code(languages, interaction, actor, own.code)
    except StorageUnavailableError:
        await guess_languages(languages, interaction, actor)
    else:
        interaction.extras[_KEY] = _Chosen(await languages.load(own.code), await languages.load(shared))


async def guess_languages(languages: Languages, interaction: discord.Interaction, actor: Actor) -> None:
    """Choose from the caches alone, for a request that is refused before it may read the database."""
    own = languages.members.peek(actor.id)._replace(reported=code_for(interaction.locale.value))
    shared = languages.servers.peek(actor.server_id)
    interaction.extras[_KEY] = _Chosen(await languages.load(own.code), await languages.load(shared.code))


async def _shared_code(languages: Languages, interaction: discord.Interaction, actor: Actor, own: str) -> str:
    servers, server_id = languages.servers, actor.server_id
    if server_id == NO_SERVER:
        return own
    if server_id == interaction.guild_id:
        locale = interaction.guild_locale
        return (await servers.report(server_id, code_for(locale.value if locale else None))).code
    # A conversation has no settings. It follows whoever last used a command there, and so stays in one
    # language while the other player answers by taps.
    if interaction.type is discord.InteractionType.application_command:
        return (await servers.report(server_id, own)).code
    return (await servers.get(server_id)).code


def _chosen(interaction: discord.Interaction) -> _Chosen:
    chosen: _Chosen = interaction.extras.get(_KEY, _Chosen())
    return chosen


def language_menu(setting: LanguageSetting, control_for: Callable[[str], str]) -> Menu:
    """Build the menu, as the second of its message. Each language is listed under its own name."""
    is_automatic = setting.chosen not in installed()
    options = [Option(msg("Language: as in Discord"), control_for(AUTOMATIC), chosen=is_automatic)]
    for code, language in installed().items():
        label = msg("Language: {name}", name=language.name)
        options.append(Option(label, control_for(code), chosen=code == setting.chosen))
    return Menu(msg("Language"), options[:MOST_OPTIONS], number=1)


def read_language_choice(value: str) -> str | None:
    return None if value == AUTOMATIC else value
