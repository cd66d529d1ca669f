"""The club with the live board on, and a page that is opened from Discord as a member opens it."""

from contextlib import asynccontextmanager
from unittest import mock

import simcord

from bot.hosting.simcord_adapter import SHORTER_WAITS
from tests.support.club import answer, controls, open_club, private
from tests.support.live import Client, free_port


@asynccontextmanager
async def open_live_club(database, **settings):
    port = free_port()
    with mock.patch.dict(simcord.env.__dict__, SHORTER_WAITS):
        async with open_club(database, web_port=port, web_url=f"http://127.0.0.1:{port}", **settings) as club:
            yield club


async def link_from(member, message):
    """Tap `Live board`, and return the link, which the answer gives both as a button and in its text."""
    result = await member.click(message, label="Live board")
    (button,) = controls(answer(result))
    assert button["url"] in private(result).split()
    return button["url"]


async def view_at(club, link):
    """Return what the page shows at first."""
    client = Client(club.settings.web_url)
    try:
        return (await client.follow(link)).view
    finally:
        await client.close()
