"""The gateway: shards that identify, beat, get their servers' events, and resume with what they missed."""

import asyncio
import json
import zlib
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from aiohttp import WSMsgType, web

from tests.standin.limits import Limits
from tests.standin.world import BOT_ID, Payload, new_id, user_payload

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11
_UNKNOWN_ERROR, _AUTHENTICATION_FAILED, _RATE_LIMITED, _SHARDING_REQUIRED = 4000, 4004, 4008, 4011
_REPLAYABLE_EVENTS = 5000


class Link(NamedTuple):
    outbox: asyncio.Queue[Payload]
    transport: asyncio.Transport


@dataclass
class Shard:
    session: str | None = None
    sequence: int = 0
    events: deque[Payload] = field(default_factory=lambda: deque(maxlen=_REPLAYABLE_EVENTS))
    link: Link | None = None
    is_down: bool = False

    def dispatch(self, name: str, data: Payload) -> None:
        self.sequence += 1
        self.events.append({"op": _DISPATCH, "t": name, "s": self.sequence, "d": data})
        if self.link:
            self.link.outbox.put_nowait(self.events[-1])


class Gateway:
    """It asks for `shard_count` shards, and refuses fewer. With a `close_code`, it refuses every login."""

    def __init__(self, token: str, servers: Callable[[], list[Payload]], limits: Limits) -> None:
        self._limits = limits
        self.url = ""
        self.token = token
        self.shard_count = 1
        self.close_code: int | None = None
        self.identifies = self.resumes = 0
        self.servers = servers
        self._shards: defaultdict[int, Shard] = defaultdict(Shard)
        self._silenced: list[Link] = []

    def shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % self.shard_count

    def is_connected(self, shard: int = 0) -> bool:
        return self._shards[shard].link is not None

    def dispatch(self, server_id: int, name: str, data: Payload) -> None:
        self._shards[self.shard_of(server_id)].dispatch(name, data)

    def drop(self, shard: int = 0, *, resumable: bool = True) -> None:
        """Cut the connection without a word."""
        if link := self._detach(shard, resumable):
            link.transport.close()

    def silence(self, shard: int = 0, *, resumable: bool = True) -> None:
        """Leave the connection open, and let nothing through it either way. A new connection works.

        Events from now on are replayed when the bot resumes, or lost if the session is not `resumable`.
        """
        if link := self._detach(shard, resumable):
            link.transport.pause_reading()
            self._silenced.append(link)

    def take_down(self, shard: int = 0) -> None:
        """End the shard's session, and refuse it a new one until `bring_up`. Its events are lost."""
        self._shards[shard].is_down = True
        self.drop(shard, resumable=False)

    def bring_up(self, shard: int = 0) -> None:
        self._shards[shard].is_down = False

    def close_silenced(self) -> None:
        while self._silenced:
            self._silenced.pop().transport.abort()

    def _detach(self, number: int, resumable: bool) -> Link | None:
        shard = self._shards[number]
        link, shard.link = shard.link, None
        if not resumable:
            shard.session = None
        return link

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket, link = web.WebSocketResponse(), Link(asyncio.Queue(), request.transport)
        await socket.prepare(request)
        link.outbox.put_nowait({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        number = new_id()
        compressed = request.query.get("compress") == "zlib-stream"
        sending = asyncio.create_task(_send(socket, link.outbox, compressed))
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT or link.transport is None:
                    break
                if not self._limits.admits_frame(number):
                    await socket.close(code=_RATE_LIMITED)
                elif code := self._receive(link, frame.json()["op"], frame.json()["d"]):
                    await socket.close(code=code)
        finally:
            for shard in self._shards.values():
                if shard.link is link:
                    shard.link = None
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
        return socket

    def _receive(self, link: Link, operation: int, data: Payload) -> int | None:
        """Act on a frame. Returns a code if the connection is to be closed."""
        if operation == _HEARTBEAT:
            link.outbox.put_nowait({"op": _ACK})
        elif data["token"] != self.token:
            return _AUTHENTICATION_FAILED
        elif operation == _IDENTIFY:
            return self.close_code or self._identify(link, *data.get("shard", (0, 1)))
        elif operation == _RESUME:
            self._resume(link, data["session_id"], data["seq"])
        return None

    def _identify(self, link: Link, number: int, count: int) -> int | None:
        shard = self._shards[number]
        if count < self.shard_count:
            return _SHARDING_REQUIRED
        if shard.is_down:
            return _UNKNOWN_ERROR
        if not self._limits.admits_login():
            self.token = "reset after too many logins"
            return _AUTHENTICATION_FAILED
        self.identifies += 1
        self.shard_count = count
        shard = self._shards[number] = Shard(session=str(new_id()), link=link)
        servers = [server for server in self.servers() if self.shard_of(int(server["id"])) == number]
        ready = {
            "session_id": shard.session,
            "resume_gateway_url": self.url,
            "shard": [number, count],
            "user": user_payload(BOT_ID),
            "guilds": [{"id": server["id"], "unavailable": True} for server in servers],
        }
        shard.dispatch("READY", ready)
        for server in servers:
            shard.dispatch("GUILD_CREATE", server)
        return None

    def _resume(self, link: Link, session: str | None, last_seen: int) -> None:
        shard = next((each for each in self._shards.values() if session and each.session == session), None)
        if shard is None:
            link.outbox.put_nowait({"op": _INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        shard.link = link
        for event in shard.events:
            if event["s"] > last_seen:
                link.outbox.put_nowait(event)
        shard.dispatch("RESUMED", {})


async def _send(socket: web.WebSocketResponse, outbox: asyncio.Queue[Payload], compressed: bool) -> None:
    stream = zlib.compressobj(1)
    while True:
        event = await outbox.get()
        if event.get("t") == "GUILD_CREATE":
            # Thousands of these in a row must not keep the other shards waiting.
            await asyncio.sleep(0)
        text = json.dumps(event)
        if compressed:
            await socket.send_bytes(stream.compress(text.encode()) + stream.flush(zlib.Z_SYNC_FLUSH))
        else:
            await socket.send_str(text)
