"""The page of `/settings` that turns the daily post on, and chooses its channel, hour and game."""

from dataclasses import replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import discord
from discord import ChannelType

from bot.puzzles.collection import daily_games
from bot.puzzles.model import Schedule
from bot.rules import GAMES
from bot.servers.time_zones import city_of
from bot.text import Message, bold, lines, msg, small, verbatim
from bot.text.markup import channel_links, date_and_time
from cogs.base import ParlourCog, Parts, handles
from cogs.delivery.permissions import may_post
from cogs.framework.components import Button, ChannelMenu, Menu, Option
from cogs.framework.control_ids import UnknownControlError, parse_number
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.puzzles.controls import CHANNEL, GAME, HOUR, SETTINGS, TURN_OFF
from cogs.puzzles.daily_post import ChannelPoster
from cogs.servers.settings import back_button, joined_server, managed_server

_HOURS = range(24)
_CHANNEL_TYPES = (ChannelType.text, ChannelType.news)


class DailyPuzzleCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.posts = self.services.daily_posts
        self.posts.post_through(ChannelPoster(parts.channels, self.services.languages))
        parts.settings_pages.append(Button(msg("Daily puzzle"), SETTINGS.id()))

    @handles(SETTINGS)
    async def show(self, request: Request) -> None:
        server = joined_server(self.parts, request)
        schedule = await self.posts.schedule(server.id)
        zone = await self.services.time_zones.of(server.id)
        await request.show_private(
            _page(server, schedule, zone, await self.posts.next_post_at(server.id, schedule))
        )

    @handles(CHANNEL)
    async def choose_channel(self, request: Request) -> None:
        channel_id = next(map(parse_number, request.chosen), None)
        if channel_id is not None and managed_server(request).get_channel(channel_id) is None:
            raise UnknownControlError
        await self._change(request, channel_id=channel_id)

    @handles(HOUR)
    async def choose_hour(self, request: Request, hour: int) -> None:
        if hour not in _HOURS:
            raise UnknownControlError
        await self._change(request, hour=hour)

    @handles(GAME)
    async def choose_game(self, request: Request, game_key: str) -> None:
        if game_key and game_key not in daily_games():
            raise UnknownControlError
        await self._change(request, game_key=game_key or None)

    @handles(TURN_OFF)
    async def turn_off(self, request: Request) -> None:
        await self._change(request, channel_id=None)

    async def _change(self, request: Request, **change: Any) -> None:
        await self.posts.change_schedule(managed_server(request).id, lambda old: replace(old, **change))
        await self.show(request)


def _page(server: discord.Guild, schedule: Schedule, zone: ZoneInfo, next_post_at: datetime) -> Post:
    channel = server.get_channel(schedule.channel_id or 0)
    chosen = [channel.id] if channel else []
    channels = ChannelMenu(msg("Channel for the daily puzzle"), CHANNEL.id(), _CHANNEL_TYPES, chosen, most=1)
    hours = [Option(_hour_name(hour, zone), HOUR.id(hour), chosen=hour == schedule.hour) for hour in _HOURS]
    buttons = [Button(msg("Turn off"), TURN_OFF.id())] if schedule.channel_id else []
    games = [Option(msg("All games in turn"), GAME.id(""), chosen=schedule.game_key is None)]
    games += [
        Option(verbatim(GAMES[key].title), GAME.id(key), chosen=key == schedule.game_key)
        for key in daily_games()
    ]
    text = lines(
        bold(msg("Daily puzzle")),
        _state(server, schedule, zone, next_post_at),
        small(msg("`/puzzle` follows the choice of game. A change doesn't replace a posted puzzle.")),
    )
    return Post(
        text,
        [[channels], [Menu(msg("Hour"), hours)], [Menu(msg("Game"), games, 1)], [back_button(), *buttons]],
    )


def _state(server: discord.Guild, schedule: Schedule, zone: ZoneInfo, next_post_at: datetime) -> Message:
    hour, when = _hour_name(schedule.hour, zone), date_and_time(next_post_at)
    if schedule.channel_id is None:
        return msg(
            "It is **off**. Choose a channel to have it each day at **{hour}**, from {when} your time.",
            hour=hour,
            when=when,
        )
    channel, name = server.get_channel(schedule.channel_id), channel_links([schedule.channel_id])
    if channel is None:
        return msg("⚠️ Its channel is gone, so nothing is posted. Choose another.")
    if not may_post(channel.permissions_for(server.me), channel):
        return msg(
            "⚠️ I can't post in {channel}. Let me send messages there, or choose another.", channel=name
        )
    return msg(
        "It is **on**: I post it in {channel} each day at **{hour}**. The next is on {when} your time.",
        channel=name,
        hour=hour,
        when=when,
    )


def _hour_name(hour: int, zone: ZoneInfo) -> Message:
    # Translators: An hour in a time zone, such as 09:00 UTC or 09:00 Seoul.
    return msg("{hour:02}:00 {zone}", hour=hour, zone=city_of(zone.key))
