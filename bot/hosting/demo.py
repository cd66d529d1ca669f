"""`parlour demo`: the real bot on SimCord's browser preview, with a database that is thrown away."""

import asyncio
import socket
import tempfile
import threading
import webbrowser
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import discord

from bot.app import Parlour, create_bot
from bot.config import FixedSettings
from bot.hosting import HostingError
from bot.hosting.process import run_until_stopped, start_log
from bot.rules import Side
from bot.text import lines, msg, small
from bot.text.catalogues import ENGLISH_CODE, code_for
from cogs.delivery.gateway_adapter import get_commands, put_commands
from cogs.framework.post import Post
from cogs.help.help_page import help_page
from cogs.shared.controls import ACCEPT
from cogs.tournaments.card import JOIN

if TYPE_CHECKING:
    import simcord

MEMBERS = ("Otter", "Heron", "Badger", "Wren")
# Short enough to share a phone's screen with the board.
_WELCOME = lines(
    msg("**Welcome to the Parlour demo.** Move above, or learn a game below."),
    small(msg("**Viewing as** makes you another member. Otter can type `/tournament start` or `/help`.")),
)
# The page waits this long for the bot: longer than any review.
_PATIENCE_SECONDS = 60
_LOOPBACK = "127.0.0.1"
# In a new database, this is the number of the first tournament, challenge and match.
_FIRST = 1


def run_demo(port: int | None, *, open_browser: bool, language: str = ENGLISH_CODE) -> None:
    """Serve the demo until Ctrl-C, SIGTERM or the page's own button stops it. Raises HostingError."""
    start_log("ERROR")
    with socket.create_server((_LOOPBACK, 0)) as probe:
        web_port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="parlour-demo-") as folder:
        # Without the environment, so that the demo can never reach a real database.
        settings = FixedSettings(
            database=Path(folder) / "demo.db",
            shards=1,
            heartbeat_seconds=0,
            backups=0,
            web_port=web_port,
            web_url=f"http://{_LOOPBACK}:{web_port}",
        )
        try:
            run_until_stopped(partial(_serve, create_bot(settings), port, open_browser, language))
        except ImportError:
            raise HostingError("The demo needs an extra. Install Parlour again as parlour[demo].") from None


async def _serve(
    bot: Parlour, port: int | None, open_browser: bool, language: str, stop: asyncio.Event
) -> None:
    import simcord

    from bot.hosting.simcord_adapter import (
        patch_simcord,
        run_in_real_time,
        set_members_locale,
        wait_for_slow_replies,
    )

    patch_simcord()
    locale = next((each.value for each in discord.Locale if code_for(each.value) == language), "en-US")
    set_members_locale(locale)
    try:
        async with simcord.run(bot, check_errors=False, settle_timeout=_PATIENCE_SECONDS) as env:
            wait_for_slow_replies(env)
            # SimCord begins in 2026, and its `advance_time` would do each day's jobs on the way to today.
            env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
            await _translate_commands(bot, locale)
            channel, members = await _create_server(env, bot, language)
            await _enter_tournament(channel, members)
            await _start_match_and_welcome(bot, channel, members, language)
            async with env.preview(
                channel, viewers=members, layout="channel", port=port, locale=locale
            ) as preview:
                print(f"The Parlour demo is at {preview.url}\nPress Ctrl-C to stop it.", flush=True)
                if open_browser:
                    # A text browser would hold up the bot until it was closed.
                    threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
                waits = [run_in_real_time(env, preview), preview.wait_closed(), stop.wait()]
                done, pending = await asyncio.wait(
                    map(asyncio.create_task, waits), return_when="FIRST_COMPLETED"
                )
                for task in pending:
                    task.cancel()
                done.pop().result()
    except simcord.SetupError as error:
        raise HostingError(f"The demo can't start: {error}") from None
    finally:
        if bot.live_board:
            await bot.live_board.stop()
        await bot.services.close()


async def _create_server(
    env: "simcord.Env", bot: Parlour, language: str
) -> tuple["simcord.ChannelHandle", list["simcord.MemberActor"]]:
    env.backend.bot_user.name = "Parlour"
    server = env.create_guild("Parlour demo")
    channel = server.create_text_channel(
        "games", overwrites={server.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    )
    manager = server.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    members = [
        server.add_member(env.create_user(name), roles=[manager] if name == MEMBERS[0] else [])
        for name in MEMBERS
    ]
    # The preview shows one channel, and no threads.
    await bot.services.servers.change_settings(server.id, lambda settings: replace(settings, threads=False))
    await bot.services.languages.servers.choose(server.id, language)
    await env.settle()
    return channel, members


async def _translate_commands(bot: Parlour, locale: str) -> None:
    """Put the commands' translations in place of their English, which is all that the preview shows."""

    def translated(part: dict[str, Any]) -> dict[str, Any]:
        texts = {key: (part.get(f"{key}_localizations") or {}).get(locale) for key in ("name", "description")}
        inner = {key: list(map(translated, part.get(key) or ())) for key in ("options", "choices")}
        written = {key: value for key, value in part.items() if key not in ("id", "application_id")}
        return written | {key: value for key, value in (texts | inner).items() if value}

    await put_commands(bot, list(map(translated, await get_commands(bot))))


async def _enter_tournament(channel: "simcord.ChannelHandle", members: list["simcord.MemberActor"]) -> None:
    """Open a knockout of the shortest game, which one person can play out in three matches."""
    season = str(datetime.now(UTC).year)
    card = await members[0].slash(
        channel, "tournament create", name="Parlour Cup", game="julgonu", format="knockout", season=season
    )
    assert card.response
    for member in members:
        await member.click(card.response, custom_id=JOIN.id(_FIRST))


async def _start_match_and_welcome(
    bot: Parlour, channel: "simcord.ChannelHandle", members: list["simcord.MemberActor"], language: str
) -> None:
    otter, heron, *_ = members
    card = await otter.slash(channel, "alquerque challenge", opponent=heron, side=Side.WHITE.value)
    assert card.response
    await heron.click(card.response, custom_id=ACCEPT.id(_FIRST))
    welcome = Post(_WELCOME, help_page().rows)
    shared = await bot.services.languages.load(language)
    await bot.get_partial_messageable(channel.id).send(**welcome.to_send(shared))
