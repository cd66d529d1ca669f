"""The REST routes that the bot calls, with Discord's rules for each, and faults to order."""

import asyncio
import json
import math
import re
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from aiohttp import web

from tests.standin.clock import CLOCK
from tests.standin.interactions import FIRST_RESPONSE_SECONDS, MOST_FOLLOW_UPS, TOKEN_SECONDS, Interaction
from tests.standin.limits import check_components, headers_for
from tests.standin.state import Discord
from tests.standin.world import (
    BOT_ID,
    ENTRY_POINT,
    GRANTED,
    USER_INSTALL,
    Channel,
    Message,
    Payload,
    RefusalError,
    member_payload,
    user_payload,
)

PREFIX = "/api/v10"
_MESSAGE, _THINKING, _SILENCE, _UPDATE, _CHOICES = 4, 5, 6, 7, 8
_HEADERS = {"Via": "1.1 stand-in", "Content-Type": "application/json"}
# Discord says "a few minutes".
_NONCE_SECONDS = 180
# Recorded for a call that the bot gave up while it hung.
ABANDONED = 499


class Call(NamedTuple):
    """`line` is like "POST /channels/1/messages"."""

    line: str
    status: int


@dataclass
class Fault:
    """For the next calls whose line holds `pattern`. Without a refusal, they hang until released.

    A fault that comes `afterwards` lets the call take effect first, as when an answer is lost.
    One `with_tokens` also strikes the follow-ups and edits that tokens make in the channels that it names.
    """

    pattern: str
    refusal: RefusalError | None = None
    times: float = 1
    afterwards: bool = False
    with_tokens: bool = False
    hits: int = 0
    released: asyncio.Event = field(default_factory=asyncio.Event)

    def applies_to(self, line: str, as_channel_call: str) -> bool:
        return self.hits < self.times and bool(
            re.search(self.pattern, as_channel_call if self.with_tokens else line)
        )

    async def strike(self) -> None:
        if self.refusal:
            raise self.refusal
        await self.released.wait()

    def end(self) -> None:
        self.times = 0
        self.released.set()


class Rest:
    def __init__(self, discord: Discord) -> None:
        self._discord = discord
        self._nonces: dict[str, Message] = {}
        self.limits = discord.limits
        self.faults: list[Fault] = []
        # What to report differently about the logins that are left for the day.
        self.logins: dict[str, int] = {}
        self.calls: deque[Call] = deque(maxlen=50_000)

    def inject(self, pattern: str, refusal: RefusalError | None = None, **how: Any) -> Fault:
        self.faults.append(Fault(pattern, refusal, **how))
        return self.faults[-1]

    def hang(self, pattern: str, **how: Any) -> Fault:
        """Leave every call whose line holds `pattern` unanswered, until the fault is ended."""
        return self.inject(pattern, times=math.inf, **how)

    def statuses(self, pattern: str) -> list[int]:
        """How the calls whose line holds `pattern` were answered."""
        return [call.status for call in self.calls if re.search(pattern, call.line)]

    def routes(self) -> list[web.RouteDef]:
        table: dict[str, Callable[..., Any]] = {
            "GET /users/@me": lambda body: user_payload(BOT_ID),
            "GET /oauth2/applications/@me": self._application,
            "POST /users/@me/channels": self._open_dm,
            "GET /gateway/bot": self._gateway,
            "GET /applications/{application}/commands": lambda body, application: self._discord.commands,
            "PUT /applications/{application}/commands": self._sync,
            "POST /interactions/{number}/{token}/callback": self._respond,
            "POST /webhooks/{application}/{token}": self._follow_up,
            "PATCH /webhooks/{application}/{token}/messages/{message}": self._edit_reply,
            "DELETE /webhooks/{application}/{token}/messages/@original": self._delete_reply,
            "GET /guilds/{server}/members/{user}": self._member,
            "GET /channels/{channel}": lambda body, channel: self._channel(channel).payload(),
            "PATCH /channels/{channel}": self._unarchive,
            "PUT /channels/{channel}/thread-members/@me": self._join,
            "POST /channels/{channel}/thread-members/@me": self._join,
            "POST /channels/{channel}/messages": self._send,
            "PATCH /channels/{channel}/messages/{message}": self._edit,
            "POST /channels/{channel}/messages/{message}/threads": self._open_thread,
            "POST /channels/{channel}/threads": self._open_bare_thread,
            "DELETE /channels/{channel}/messages/{message}": self._delete,
        }
        return [
            web.route(*line.replace(" ", f" {PREFIX}").split(), self._serve(act))
            for line, act in table.items()
        ]

    def _serve(self, act: Callable[..., Any]) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            line = f"{request.method} {request.path.removeprefix(PREFIX)}"
            status, headers = 200, {}
            try:
                body = await _read_body(request)
                authorised = request.headers.get("Authorization") == f"Bot {self._discord.gateway.token}"
                if not authorised and "token" not in request.match_info:
                    raise RefusalError(401)
                headers = self._admit(line, int(request.match_info.get("channel", 0)))
                if isinstance(body, dict):
                    check_components((body.get("data") or body).get("components") or [])
                answer = await self._with_faults(request, line, partial(act, body, **request.match_info))
            except RefusalError as refusal:
                status = refusal.status
                headers = headers if headers and status != 429 else headers_for(refusal)
                answer = {"code": refusal.code, "message": "Refused by the stand-in", **refusal.details}
            self.calls.append(Call(line, status))
            self.limits.note_answer(status)
            return web.Response(status=status, body=json.dumps(answer).encode(), headers=_HEADERS | headers)

        return handle

    def _admit(self, line: str, channel_id: int) -> dict[str, str]:
        channel = self._discord.channels.get(channel_id)
        return self.limits.admit(line, channel_id, channel.server_id if channel else 0)

    async def _with_faults(self, request: web.Request, line: str, act: Callable[[], Any]) -> Any:
        as_channel_call = line
        if "/webhooks/" in line and (asked := self._discord.interactions.get(request.match_info["token"])):
            as_channel_call = f"{request.method} /channels/{asked.channel.id}/messages"
        fault = next((each for each in self.faults if each.applies_to(line, as_channel_call)), None)
        if fault is None:
            return act()
        fault.hits += 1
        if fault.afterwards:
            answer = act()
            await fault.strike()
            return answer
        await fault.strike()
        if request.transport is None:
            raise RefusalError(ABANDONED)
        return act()

    def _application(self, body: Payload) -> Payload:
        texts = dict.fromkeys(["name", "description", "verify_key"], "Parlour")
        switches = {"bot_public": True, "bot_require_code_grant": False}
        params = {"scopes": self._discord.install_scopes, "permissions": str(GRANTED.value)}
        kinds = {"0": {"oauth2_install_params": params}}
        if USER_INSTALL in self._discord.install_types:
            kinds["1"] = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
        install = {"install_params": params, "integration_types_config": kinds}
        return {"id": str(BOT_ID), "icon": None, "owner": user_payload(1), **texts, **switches, **install}

    def _open_dm(self, body: Payload) -> Payload:
        return self._discord.dm_with(int(body["recipient_id"])).payload()

    def _member(self, body: Payload, server: str, user: str) -> Payload:
        if int(server) in self._discord.without_bot:
            raise RefusalError(404, 10004)
        if int(user) in self._discord.departed:
            raise RefusalError(404, 10007)
        return member_payload(int(user))

    def _gateway(self, body: Payload) -> Payload:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1} | self.logins
        gateway = self._discord.gateway
        return {"url": gateway.url, "shards": gateway.shard_count, "session_start_limit": limit}

    def _sync(self, body: list[Payload], application: str) -> list[Payload]:
        if any(set(each.get("integration_types") or ()) - self._discord.install_types for each in body):
            raise RefusalError(400, 50035)
        entry_points = {each["name"] for each in self._discord.commands if each.get("type") == ENTRY_POINT}
        if entry_points - {each["name"] for each in body if each.get("type") == ENTRY_POINT}:
            raise RefusalError(400, 50240)
        self._discord.commands = [
            {"description": "", "id": "1", **command, "application_id": application} for command in body
        ]
        return self._discord.commands

    def _respond(self, body: Payload, number: str, token: str) -> Payload:
        interaction, kind, data = self._discord.interactions[token], body["type"], body.get("data", {})
        if interaction.acknowledged:
            raise RefusalError(400, 40060)
        waited = CLOCK.monotonic() - interaction.sent_at
        interaction.seconds = interaction.seconds or waited
        if waited > FIRST_RESPONSE_SECONDS:
            interaction.settled.set()
            raise RefusalError(404, 10062)
        interaction.acknowledged, interaction.deferred = True, kind in (_THINKING, _SILENCE)
        if kind == _CHOICES:
            interaction.choices = [choice["value"] for choice in data["choices"]]
            interaction.settled.set()
            return {"interaction": {"id": number}}
        if kind in (_MESSAGE, _THINKING):
            original = self._discord.post(interaction.channel, data, interaction)
        else:
            assert interaction.clicked, "only a click can update a message"
            original = self._discord.write(interaction.clicked, data, interaction)
        interaction.original = original
        resource = {"type": kind} | ({"message": original.payload()} if kind in (_MESSAGE, _UPDATE) else {})
        answer = {"response_message_id": str(original.id), "response_message_ephemeral": original.private}
        return {"interaction": {"id": number, **answer}, "resource": resource}

    def _follow_up(self, body: Payload, application: str, token: str) -> Payload:
        interaction = self._acknowledged(token)
        if interaction.channel.id not in self._discord.channels:
            raise RefusalError(404, 10003)
        interaction.follow_ups += 1
        if interaction.installer and interaction.follow_ups > MOST_FOLLOW_UPS:
            raise RefusalError(400, 40094)
        if interaction.original and not interaction.original.text:
            # It fills the "thinking" message, and stays as private as that was.
            return self._discord.write(interaction.original, body, interaction).payload()
        return self._discord.post(interaction.channel, body, interaction).payload()

    def _edit_reply(self, body: Payload, application: str, token: str, message: str) -> Payload:
        interaction = self._acknowledged(token)
        assert interaction.original
        found = self._message(str(interaction.original.id) if message == "@original" else message)
        if message != "@original" and found not in interaction.replies:
            raise RefusalError(404, 10008)
        if found.channel.archived:
            raise RefusalError(400, 50083)
        return self._discord.write(found, body, interaction).payload()

    def _delete_reply(self, body: Payload, application: str, token: str) -> Payload:
        original = self._acknowledged(token).original
        assert original
        del self._discord.messages[self._message(str(original.id)).id]
        return {}

    def _send(self, body: Payload, channel: str) -> Payload:
        found = self._channel(channel)
        may = found.permissions
        if found.recipient in self._discord.closed_dms:
            raise RefusalError(403, 50007)
        if not (may.send_messages_in_threads if found.parent else may.send_messages):
            raise RefusalError(403, 50013)
        if body.get("attachments") and not may.attach_files:
            raise RefusalError(403, 50013)
        if len(nonce := str(body["nonce"])) > 25:
            raise RefusalError(400, 50035)
        if found.archived:
            self._reopen(found)
        found.joined = True
        earlier = self._nonces.get(nonce) if body.get("enforce_nonce") else None
        if earlier is None or CLOCK.monotonic() - earlier.posted_at > _NONCE_SECONDS:
            self._nonces[nonce] = self._discord.post(found, body)
        return self._nonces[nonce].payload()

    def _edit(self, body: Payload, channel: str, message: str) -> Payload:
        if self._channel(channel).archived:
            raise RefusalError(400, 50083)
        found = self._message(message)
        self.limits.admit_edit(found.channel.id, found.posted_at)
        return self._discord.write(found, body).payload()

    def _unarchive(self, body: Payload, channel: str) -> Payload:
        thread = self._channel(channel)
        # Sending needs neither of these, and reopens the thread too.
        if not (thread.joined or thread.permissions.send_messages):
            raise RefusalError(403, 50013)
        self._reopen(thread)
        return thread.payload()

    def _reopen(self, thread: Channel) -> None:
        if thread.locked:
            raise RefusalError(403, 160005)
        self._discord.set_thread(thread, archived=False)

    def _join(self, body: Payload, channel: str) -> Payload:
        if (thread := self._channel(channel)).archived:
            raise RefusalError(400, 50083)
        self._discord.add_bot_to_thread(thread)
        return {}

    def _open_thread(self, body: Payload, channel: str, message: str) -> Payload:
        parent, card = self._channel(channel), self._message(message)
        if not parent.permissions.create_public_threads:
            raise RefusalError(403, 50013)
        if card.id in self._discord.channels:
            raise RefusalError(400, 160004)
        return self._discord.add_thread(parent, card.id).payload()

    def _open_bare_thread(self, body: Payload, channel: str) -> Payload:
        """Discord tells the channel of it, in a message that has the thread's id."""
        parent = self._channel(channel)
        if not parent.permissions.create_public_threads:
            raise RefusalError(403, 50013)
        notice = Message(parent, text=f"Parlour started a thread: {body['name']}")
        self._discord.messages[notice.id] = notice
        return self._discord.add_thread(parent, notice.id, body["name"]).payload()

    def _delete(self, body: Payload, channel: str, message: str) -> Payload:
        if self._channel(channel).archived:
            raise RefusalError(400, 50083)
        del self._discord.messages[self._message(message).id]
        return {}

    def _acknowledged(self, token: str) -> Interaction:
        interaction = self._discord.interactions[token]
        if not interaction.acknowledged:
            raise RefusalError(404, 10015)
        if CLOCK.monotonic() - interaction.sent_at > TOKEN_SECONDS:
            raise RefusalError(401, 50027)
        return interaction

    def _channel(self, number: str) -> Channel:
        if (channel := self._discord.channels.get(int(number))) is None:
            raise RefusalError(404, 10003)
        is_outside = channel.server_id in self._discord.without_bot or channel.is_hidden or channel.people
        if is_outside or not channel.permissions.view_channel:
            raise RefusalError(403, 50001)
        return channel

    def _message(self, number: str) -> Message:
        if (message := self._discord.messages.get(int(number))) is None:
            raise RefusalError(404, 10008)
        return message


async def _read_body(request: web.Request) -> Any:
    """Uploads are read whole, and dropped. A call that a kill cut short has no effect."""
    try:
        body = await request.read()
    except ConnectionError:
        raise RefusalError(400) from None
    if request.content_type == "multipart/form-data":
        body = body.partition(b'name="payload_json"\r\n\r\n')[2].partition(b"\r\n--")[0]
    return json.loads(body or "{}")
