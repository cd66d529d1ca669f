"""The gateway, for one shard: identify, heartbeats, events, and a resume that replays what was missed."""

import asyncio
import json
import zlib
from collections import deque
from collections.abc import Callable

from aiohttp import WSMsgType, web

from tests.standin.world import BOT_ID, Payload, new_id, user_payload

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11
_AUTHENTICATION_FAILED = 4004
_REPLAYABLE_EVENTS = 5000


class Gateway:
    def __init__(self, token: str, servers: Callable[[], list[Payload]]) -> None:
        self.url = ""
        self.token = token
        self.identifies = self.resumes = 0
        self._servers = servers
        self._session: str | None = None
        self._sequence = 0
        self._events: deque[Payload] = deque(maxlen=_REPLAYABLE_EVENTS)
        self._link: tuple[asyncio.Queue[Payload], asyncio.BaseTransport] | None = None

    def dispatch(self, name: str, data: Payload) -> None:
        self._sequence += 1
        self._events.append({"op": _DISPATCH, "t": name, "s": self._sequence, "d": data})
        if self._link:
            self._link[0].put_nowait(self._events[-1])

    def drop(self, *, resumable: bool = True) -> None:
        """Cut the connection without a word."""
        if not resumable:
            self._session = None
        if self._link:
            self._link[1].close()
        self._link = None

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket, transport = web.WebSocketResponse(), request.transport
        await socket.prepare(request)
        outbox: asyncio.Queue[Payload] = asyncio.Queue()
        outbox.put_nowait({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        sending = asyncio.create_task(_send(socket, outbox, request.query.get("compress") == "zlib-stream"))
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT or transport is None:
                    break
                operation, data = frame.json()["op"], frame.json()["d"]
                if operation == _HEARTBEAT:
                    outbox.put_nowait({"op": _ACK})
                elif data["token"] != self.token:
                    await socket.close(code=_AUTHENTICATION_FAILED)
                elif operation == _IDENTIFY:
                    self._link = outbox, transport
                    self._identify()
                elif operation == _RESUME and data["session_id"] == self._session:
                    self._link = outbox, transport
                    self._resume(outbox, data["seq"])
                else:
                    outbox.put_nowait({"op": _INVALID_SESSION, "d": False})
        finally:
            if self._link and self._link[0] is outbox:
                self._link = None
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
        return socket

    def _identify(self) -> None:
        self.identifies += 1
        self._session, self._sequence = str(new_id()), 0
        self._events.clear()
        servers = self._servers()
        ready = {
            "session_id": self._session,
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "user": user_payload(BOT_ID),
            "guilds": [{"id": server["id"], "unavailable": True} for server in servers],
        }
        self.dispatch("READY", ready)
        for server in servers:
            self.dispatch("GUILD_CREATE", server)

    def _resume(self, outbox: asyncio.Queue[Payload], last_seen: int) -> None:
        self.resumes += 1
        for event in self._events:
            if event["s"] > last_seen:
                outbox.put_nowait(event)
        self.dispatch("RESUMED", {})


async def _send(socket: web.WebSocketResponse, outbox: asyncio.Queue[Payload], compressed: bool) -> None:
    stream = zlib.compressobj(1)
    while True:
        text = json.dumps(await outbox.get())
        if compressed:
            await socket.send_bytes(stream.compress(text.encode()) + stream.flush(zlib.Z_SYNC_FLUSH))
        else:
            await socket.send_str(text)
