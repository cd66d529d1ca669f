"""`/settings`: a server's choices, for members with Manage Server."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import discord
from discord import ButtonStyle, ChannelType, app_commands

from bot.matches.clocks.model import CLOCKS, Clock
from bot.refusals import NotYoursError, RefusedError
from bot.servers.model import LanguageSetting, ServerSettings
from bot.text import Message, bold, bullet, lines, msg
from bot.text.catalogues import installed
from bot.text.markup import channel_links
from bot.tournaments import pace
from cogs.base import ParlourCog, Parts, handles, takes_request
from cogs.delivery.permissions import FOR_PLAY, FOR_THREADS
from cogs.framework.components import (
    Button,
    ChannelMenu,
    Menu,
    Option,
    Row,
    language_menu,
    read_language_choice,
    switch,
)
from cogs.framework.control_ids import Control, UnknownControlError, parse_number
from cogs.framework.options import offered_clocks, only_in_servers
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.play.warnings import not_a_member

PANEL = Control("settings")
SET = Control("set")  # setting, value
CHANNELS = Control("channels")  # on a menu of channels
ALL_CHANNELS = Control("allchannels")
LANGUAGE = Control("serverlanguage")  # code

_CHANNEL_TYPES = (
    ChannelType.text,
    ChannelType.news,
    ChannelType.voice,
    ChannelType.stage_voice,
    ChannelType.forum,
    ChannelType.media,
)
_MOST_NAMED = 6


class SettingsCog(ParlourCog):
    @app_commands.command(
        description=msg("Channels, threads, the default clock and the language for this server")
    )
    @only_in_servers
    @app_commands.default_permissions(manage_guild=True)
    @takes_request
    async def settings(self, request: Request) -> None:
        await self._show(request, managed_server(request))

    @handles(PANEL)
    async def show_panel(self, request: Request) -> None:
        await self._show(request, managed_server(request))

    @handles(SET)
    async def set_one(self, request: Request, name: str, value: str) -> None:
        if name == "threads":
            await self._change(request, threads=value == "1")
        elif name == "clock" and value in CLOCKS:
            self.services.servers.check_clock(value)
            await self._change(request, clock=value)
        else:
            raise UnknownControlError

    @handles(CHANNELS)
    async def allow_channels(self, request: Request) -> None:
        await self._change(request, channels=tuple(map(parse_number, request.chosen)))

    @handles(ALL_CHANNELS)
    async def allow_all_channels(self, request: Request) -> None:
        await self._change(request, channels=())

    @handles(LANGUAGE)
    async def choose_language(self, request: Request, code: str) -> None:
        server = managed_server(request)
        await self.services.languages.servers.choose(server.id, read_language_choice(code))
        await self._show(request, server)

    async def _change(self, request: Request, **change: Any) -> None:
        server = managed_server(request)
        await self.services.servers.change_settings(server.id, lambda old: replace(old, **change))
        await self._show(request, server)

    async def _show(self, request: Request, server: discord.Guild) -> None:
        languages = self.services.languages
        shared, own = await languages.servers.get(server.id), await languages.members.get(request.actor.id)
        settings = await self.services.servers.settings(server.id)
        if self.parts.presence.is_member(server.id):
            state = _state_of_permissions(server, settings)
        else:
            state = [not_a_member(self.parts)]
        panel = _panel(settings, shared, own.code, offered_clocks(self.services.servers))
        rows = [*panel.rows, self.parts.settings_pages]
        await request.show_private(Post(lines(panel.text, *state), rows))


def back_button() -> Button:
    """Lead from another page of settings to the first."""
    return Button(msg("Back"), PANEL.id())


def managed_server(request: Request) -> discord.Guild:
    """Return the server if the member may manage it. Check on every click, since a panel outlives a role."""
    server, rights = request.interaction.guild, request.actor.rights
    if server is None or not (rights.manages_server or rights.is_administrator):
        raise NotYoursError(msg("Settings are for members with the Manage Server permission."))
    return server


def joined_server(parts: Parts, request: Request) -> discord.Guild:
    """Like `managed_server`, for a page of settings that does nothing unless the bot is a member."""
    server = managed_server(request)
    if not parts.presence.is_member(server.id):
        raise RefusedError(not_a_member(parts))
    return server


def _panel(
    settings: ServerSettings, language: LanguageSetting, own_code: str, offered: dict[str, Clock]
) -> Post:
    """Build the panel. It offers the manager's own language, since Discord seldom knows a server's."""
    if settings.channels:
        where = msg("Matches start in {channels}", channels=channel_links(settings.channels))
    else:
        where = msg("Matches start in any channel")
    if settings.threads:
        threads = msg("Threads are **on**: each match gets its own")
    else:
        threads = msg("Threads are **off**: each match is played in its channel")
    default = CLOCKS[settings.clock]
    if default.is_bank:
        default_clock = msg("The default clock is **{clock}**", clock=default.title)
    else:
        default_clock = msg("The default clock is **{time}** a turn", time=default.title)
    bank = CLOCKS[pace.default_clock(settings.clock)]
    for_tournaments = msg("Tournaments default to **{clock}**", clock=bank.title)
    text = lines(
        bold(msg("Server settings")),
        bullet(where),
        bullet(threads),
        bullet(default_clock),
        None if default.is_bank else bullet(for_tournaments),
        bullet(
            msg("Boards and other shared messages are in **{name}**", name=installed()[language.code].name)
        ),
    )
    channels = ChannelMenu(msg("Allowed channels: all"), CHANNELS.id(), _CHANNEL_TYPES, settings.channels)
    clocks = [
        Option(
            msg("Default clock: {time}", time=clock.title), SET.id("clock", key), chosen=key == settings.clock
        )
        for key, clock in offered.items()
    ]
    buttons = [switch(msg("Threads"), SET.id("threads", not settings.threads), is_on=settings.threads)]
    if settings.channels:
        buttons.append(Button(msg("Allow all channels"), ALL_CHANNELS.id()))
    if own_code != language.code:
        offer = msg("Use {name} here", name=installed()[own_code].name)
        buttons.append(Button(offer, LANGUAGE.id(own_code), ButtonStyle.primary))
    menus: list[Row] = [
        [channels],
        [Menu(msg("Default clock"), clocks)],
        [language_menu(language, LANGUAGE.id)],
    ]
    return Post(text, [*menus, buttons])


def _state_of_permissions(server: discord.Guild, settings: ServerSettings) -> list[Message]:
    if server.unavailable:
        return []
    return list(_missing_permissions(server, settings)) or [msg("I have every permission that I need.")]


def _missing_permissions(server: discord.Guild, settings: ServerSettings) -> Iterator[Message]:
    channels = list(filter(None, map(server.get_channel, settings.channels))) or list(server.text_channels)
    held = {channel.id: channel.permissions_for(server.me) for channel in channels}
    needed = FOR_PLAY | FOR_THREADS if settings.threads else FOR_PLAY
    for flag, name in needed.items():
        # Where the bot can't see a channel, that is the one thing to say about it.
        lacking = [
            channel_id
            for channel_id, permissions in held.items()
            if not getattr(permissions, flag) and (permissions.view_channel or flag == "view_channel")
        ]
        named, more = channel_links(lacking[:_MOST_NAMED]), len(lacking) - _MOST_NAMED
        if more > 0:
            yield msg(
                "⚠️ I lack **{permission}** in {channels} and {more} more.",
                permission=name,
                channels=named,
                more=more,
            )
        elif lacking:
            yield msg("⚠️ I lack **{permission}** in {channels}.", permission=name, channels=named)
