"""The page of `/settings` for the results channel and the role that open challenges ping."""

from dataclasses import replace
from typing import Any

import discord
from discord import ChannelType

from bot.servers.model import LobbySettings
from bot.text import Message, bold, bullet, lines, msg
from bot.text.markup import channel_links, role_mention
from cogs.base import ParlourCog, Parts, handles
from cogs.delivery.permissions import may_post
from cogs.framework.components import Button, ChannelMenu, RoleMenu, Row
from cogs.framework.control_ids import Control, parse_number
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.servers.settings import back_button, joined_server, managed_server

LOBBY_SETTINGS = Control("lobbysettings")
RESULTS_CHANNEL = Control("resultschannel")  # on a menu of channels
CHALLENGE_ROLE = Control("challengerole")  # on a menu of roles


class LobbySettingsCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        parts.settings_pages.append(Button(msg("Results and pings"), LOBBY_SETTINGS.id()))

    @handles(LOBBY_SETTINGS)
    async def show(self, request: Request) -> None:
        server = joined_server(self.parts, request)
        await request.show_private(_page(server, await self.services.lobby.settings(server.id)))

    @handles(RESULTS_CHANNEL)
    async def set_results_channel(self, request: Request) -> None:
        await self._change(request, results_channel_id=_chosen(request))

    @handles(CHALLENGE_ROLE)
    async def set_role(self, request: Request) -> None:
        await self._change(request, role_id=_chosen(request))

    async def _change(self, request: Request, **change: Any) -> None:
        await self.services.lobby.change_settings(
            managed_server(request).id, lambda old: replace(old, **change)
        )
        await self.show(request)


def _chosen(request: Request) -> int | None:
    return parse_number(request.chosen[0]) if request.chosen else None


def _page(server: discord.Guild, settings: LobbySettings) -> Post:
    channel, role = (
        server.get_channel(settings.results_channel_id or 0),
        server.get_role(settings.role_id or 0),
    )
    text = lines(bold(msg("Results and pings")), bullet(_results_line(channel)), bullet(_role_line(role)))
    rows: list[Row] = [
        [
            ChannelMenu(
                msg("No channel for results"),
                RESULTS_CHANNEL.id(),
                (ChannelType.text, ChannelType.news),
                [channel.id] if channel else [],
                most=1,
            )
        ],
        [RoleMenu(msg("No role to ping"), CHALLENGE_ROLE.id(), role.id if role else None)],
        [back_button()],
    ]
    return Post(text, rows)


def _results_line(channel: discord.abc.GuildChannel | None) -> Message:
    if channel is None:
        return msg("Each result is posted only where its match started.")
    name = channel_links([channel.id])
    if not may_post(channel.permissions_for(channel.guild.me), channel):
        return msg("⚠️ Results should also go to {channel}, but I may not post there.", channel=name)
    return msg(
        "Results between members also go to {channel}, if all who see it can see their match.", channel=name
    )


def _role_line(role: discord.Role | None) -> Message:
    if role is None:
        return msg("No role is pinged when a challenge is open to anyone.")
    if not role.mentionable:
        return msg(
            "⚠️ To let me ping {role}, allow anyone to mention it in the role's settings.",
            role=role_mention(role.id),
        )
    return msg(
        "A challenge that is open to anyone pings {role}, at most once an hour.", role=role_mention(role.id)
    )
