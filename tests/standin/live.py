"""Members on the live board of the real process. They get in by its button, and then act as its page does."""

import asyncio
import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiohttp

from tests.standin.stage import Stage
from tests.standin.world import Channel

View = dict[str, Any]
PLAYERS_PULSE_SECONDS, WATCHERS_PULSE_SECONDS = 3, 15


def web_settings() -> dict[str, object]:
    """Return the settings that switch the live board on, at a port that is free."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    return {"web_port": port, "web_url": f"http://127.0.0.1:{port}"}


def open_session() -> aiohttp.ClientSession:
    """Return a session that any number of pages can share, since each keeps its own cookie."""
    return aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar(), connector=aiohttp.TCPConnector(limit=0))


class Page:
    socket: aiohttp.ClientWebSocketResponse

    def __init__(self, http: aiohttp.ClientSession, member: int) -> None:
        self.member = member
        self._http = http
        self._url = self._address = ""
        self._headers: dict[str, str] = {}
        self._step = 0

    async def sign_in(self, stage: Stage, home: Channel, match_id: int) -> None:
        asked = await stage.discord.command(self.member, home, "match board", match=str(match_id)).answer()
        board = asked.replies[0]
        control = next(each for each in board.controls() if each.startswith("live"))
        answer = await stage.discord.click(self.member, board, control).answer()
        link = re.search(r"(http://[\d.:]+)/#(\S+)&ticket=([\w-]+)", answer.text)
        assert link, answer.text
        self._url, self._address, ticket = link.groups()
        self._headers = {"Origin": self._url}
        async with self._http.post(
            f"{self._url}/sign-in", json={"ticket": ticket}, headers=self._headers
        ) as got:
            got.raise_for_status()
            self._headers["Cookie"] = got.headers["Set-Cookie"].partition(";")[0]

    @asynccontextmanager
    async def connect(self, pulse_seconds: float = PLAYERS_PULSE_SECONDS) -> AsyncIterator[None]:
        async with self._http.ws_connect(f"{self._url}/socket", headers=self._headers) as self.socket:
            await self.socket.send_json({"type": "open", "address": self._address})
            pulsing = asyncio.create_task(self._keep_pulsing(pulse_seconds))
            try:
                yield
            finally:
                pulsing.cancel()
                await asyncio.gather(pulsing, return_exceptions=True)

    async def views(self) -> AsyncIterator[View]:
        """Yield each view until the socket closes, and say when it is this member's turn that was shown."""
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.TEXT and (news := message.json())["type"] == "view":
                is_new, self._step = news["step"] != self._step, news["step"]
                if news["is_your_turn"] and (is_new or not news["moves"]):
                    await self._pulse()
                yield news

    async def move(self, step: int, move: str) -> None:
        await self.socket.send_json({"type": "move", "step": step, "move": move})

    async def _pulse(self) -> None:
        await self.socket.send_json({"type": "here", "is_visible": True, "step": self._step})

    async def _keep_pulsing(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            await self._pulse()
