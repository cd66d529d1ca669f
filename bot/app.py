"""Wires the parts together into a bot."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.command_sync import log_install_links, offer_user_install, sync_commands
from bot.config import Settings, port_error
from bot.services import Services
from cogs.base import Parts
from cogs.catalogue import COGS, add_cogs
from cogs.delivery.channels import Channels
from cogs.delivery.directory import DiscordDirectory
from cogs.delivery.gateway_adapter import adapt_gateway
from cogs.delivery.outbox import Outbox
from cogs.delivery.presence import DiscordPresence
from cogs.framework.limits import Limits
from cogs.framework.options import limit_clock_choices
from cogs.framework.router import Router
from cogs.lessons.exercises import EXERCISES
from cogs.presenter.presenter import Presenter
from web.server import LiveBoard

_SECONDS_TO_FINISH = 5


def create_bot(settings: Settings | None = None) -> "Parlour":
    """Build a bot that is yet to be started. It needs no token. Raises SettingsError."""
    return Parlour(settings or Settings())


class Parlour(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        self.outbox = Outbox(settings.calls_per_second)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=settings.shards,
            http_trace=self.outbox.trace,
        )
        adapt_gateway(self)
        has_live_board = settings.web_url is not None
        # The services need the channels too, so the lambda finds them later.
        channels = Channels(self, self.outbox, lambda: self.services.languages, has_live_board=has_live_board)
        presence = DiscordPresence(self, channels)
        directory = DiscordDirectory(self, self.outbox)
        # The lambda looks `utcnow` up at each call, because simulators replace it.
        self.services = Services(settings, lambda: discord.utils.utcnow(), presence, EXERCISES, directory)
        self.limits = Limits(settings, self.services.limits)
        router = Router(
            self.limits, self.services.restores, self.services.languages, has_live_board=has_live_board
        )
        presenter = Presenter(self.services, router, channels, self.outbox)
        self.parts = Parts(
            self,
            settings,
            self.services,
            router,
            channels,
            presence,
            presenter,
        )
        self.features = [cog(self.parts) for cog in COGS]
        self.live_board = LiveBoard(self.services, settings.web_url) if settings.web_url else None

    async def setup_hook(self) -> None:
        await self.services.start()
        await self._start_live_board()
        self.parts.router.connect(self)
        await add_cogs(self, self.features)
        limit_clock_choices(self.tree, self.services.servers)
        offer_user_install(self)
        await sync_commands(self, self.services.transactions)
        log_install_links(self)

    async def close(self) -> None:
        if self.live_board:
            await self.live_board.stop()
        await self.limits.drain(_SECONDS_TO_FINISH)
        await self.services.stop()
        self.outbox.close()
        await super().close()
        await self.services.close()

    async def _start_live_board(self) -> None:
        host, port = self.parts.settings.web_host, self.parts.settings.web_port
        if self.live_board and port:
            try:
                await self.live_board.start(host, port)
            except OSError as error:
                raise port_error(error, "PARLOUR_WEB", host, port) from None
            # A match on the live board needs its deadlines and the computer, even if the gateway is down.
            self.services.scheduler.resume(is_connected=False)
