"""One page's socket: reading its requests, handing them to the room that it is in, and sending it news."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from datetime import UTC, timedelta, timezone
from typing import NamedTuple

from aiohttp import WSCloseCode, WSMsgType, web

from bot.live.sign_ins import SignIn
from bot.matches.names import name_of
from bot.people.model import Preferences
from bot.refusals import RefusedError
from bot.rules import MoveError, SetupError
from bot.services import Services
from bot.storage.errors import StorageUnavailableError
from bot.text import msg, plain
from bot.text.escaping import visible
from web import limits, requests
from web.labels import about_member
from web.requests import Answer, DropPlan, Here, Open, Play, Show, Tap
from web.rooms.doors import Doors
from web.rooms.room import Room, StaleError, Visitor
from web.views import to_json

log = logging.getLogger(__name__)

# The page does not reconnect after this close code.
TURNED_AWAY = 4000
# These keep the computer busy for seconds, and the member can go on stepping meanwhile.
_SLOW = ("evaluate", "hint", "review")
_SECONDS_BETWEEN_CHECKS = 120
_SECONDS_TO_CLOSE = 2
_PULSE = to_json({"type": "here"})


class _Close(NamedTuple):
    code: int


class SocketVisitor(Visitor):
    def __init__(
        self,
        services: Services,
        doors: Doors,
        sign_in: SignIn,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport | None,
        rates: limits.MemberRates,
    ) -> None:
        self.sign_in = sign_in
        self.preferences = Preferences()
        self.room: Room | None = None
        self._services = services
        self._doors = doors
        self._socket = socket
        self._transport = transport
        self._rates = rates
        self._zone = UTC
        self._unread: asyncio.Queue[str | _Close] = asyncio.Queue()
        self._tasks: set[asyncio.Task[None]] = set()
        self._turn = asyncio.Lock()
        self._is_closing = False

    async def serve(self) -> None:
        """Serve the socket until it closes. The requests that have come by then are finished."""
        writing, checking = asyncio.create_task(self._write()), asyncio.create_task(self._keep_checking())
        try:
            async for message in self._socket:
                if message.type is not WSMsgType.TEXT:
                    self.close(WSCloseCode.UNSUPPORTED_DATA)
                elif not self._is_closing:
                    self._receive(message.data)
        finally:
            self.close(WSCloseCode.OK)
            checking.cancel()
            self.start(self._leave())
            await asyncio.gather(writing, *self._tasks)

    def send(self, news: str) -> None:
        if self._unread.qsize() >= limits.MOST_UNREAD:
            self._drop()
        elif not self._is_closing:
            self._unread.put_nowait(news)

    def refuse(self, reason: str) -> None:
        match, language = self.room.match if self.room else None, self.preferences.language
        names = (
            {player.id: plain(name_of(player, visible), language) for player in match.players}
            if match
            else {}
        )
        text = plain(reason, language, names, self._zone)
        self.send(to_json({"type": "refused", "text": text}))

    def close(self, code: int, reason: str | None = None) -> None:
        """Take no more requests and send no more views, and close the socket."""
        if reason:
            self.refuse(reason)
        if not self._is_closing:
            self._is_closing = True
            self._unread.put_nowait(_Close(code))
            asyncio.get_running_loop().call_later(_SECONDS_TO_CLOSE, self._drop)

    def enter(self, room: Room | None) -> None:
        if self.room:
            self.room.leave()
        self.room = None if self._is_closing else room
        if self.room:
            self.room.enter()

    async def open(self, address: str) -> None:
        self.enter(await self._doors.room_at(self, address))

    def start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(self._answer(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _receive(self, text: str) -> None:
        if not self._rates.allows(self.sign_in.actor.id):
            self.close(TURNED_AWAY, msg("This page sent too much at once. Reload it to go on."))
            return
        try:
            request = requests.parse(text)
        except ValueError:
            self.close(TURNED_AWAY, msg("I could not read what this page sent. Reload it to go on."))
            return
        if isinstance(request, Here):
            self.send(_PULSE)
            if self.room:
                self.room.note_pulse(request)
        elif len(self._tasks) >= limits.MOST_WAITING:
            self.refuse(msg("I'm still working on your last request. Try again when it is done."))
        else:
            self.start(self._handle(request, self.room))

    async def _handle(self, request: Open | Play | Show | Answer | DropPlan | Tap, room: Room | None) -> None:
        """Take a request in its turn, if the member is still in the `room` that it was sent from."""
        async with self._turn:
            if isinstance(request, Open):
                self._zone = timezone(timedelta(minutes=request.utc_offset))
                # A sign-out that came while this socket was being opened has not closed it.
                if await self._check_sign_in():
                    await self._greet()
                    await self._open_or_list(request.address)
                return
            if room is None or room is not self.room:
                raise StaleError
            if not (isinstance(request, Tap) and request.type in _SLOW):
                await room.handle(request)
                return
        await room.handle(request)

    async def _greet(self) -> None:
        self.preferences = await self._services.people.preferences(self.sign_in.actor.id)
        code = (await self._services.languages.members.get(self.sign_in.actor.id)).code
        self.send(to_json(about_member(self.sign_in.actor.id, self.preferences, code)))

    async def _open_or_list(self, address: str) -> None:
        """Open an address. A page that would be left empty gets the member's matches with the refusal."""
        try:
            await self.open(address)
        except RefusedError:
            if self.room is None:
                await self.open("games")
            raise

    async def _answer(self, work: Coroutine[None, None, None]) -> None:
        try:
            await work
        except (RefusedError, MoveError, SetupError) as error:
            self.refuse(error.args[0])
        except StorageUnavailableError as error:
            log.warning("The database is unavailable: %s", error)
            self.refuse(msg("That was **not saved**: I can't write just now. Please try again in a moment."))
        except Exception:
            log.exception("A request of the live board failed")
            self.refuse(
                msg("Something went wrong on my side, and it has been logged. Reload the page to go on.")
            )

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while isinstance(news := await self._unread.get(), str):
                await self._socket.send_str(news)
            await self._socket.close(code=news.code)

    async def _keep_checking(self) -> None:
        """Close the socket once its sign-in has expired, or its member may no longer be in their room."""
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            with suppress(StorageUnavailableError):
                if await self._check_sign_in() and self.room and not await self.room.may_stay():
                    self.close(WSCloseCode.POLICY_VIOLATION)

    async def _check_sign_in(self) -> bool:
        """Read the sign-in again. If it has ended, close the socket and return False."""
        if sign_in := await self._services.sign_ins.refresh(self.sign_in):
            self.sign_in = sign_in
        else:
            self.close(WSCloseCode.POLICY_VIOLATION)
        return sign_in is not None

    async def _leave(self) -> None:
        # This waits its turn, so that a move that came just before the socket closed is still made.
        async with self._turn:
            self.enter(None)

    def _drop(self) -> None:
        """Cut the connection at once. A reader that has stalled would never take a polite close."""
        self.close(WSCloseCode.POLICY_VIOLATION)
        transport = self._transport
        if transport and (not transport.is_closing() or transport.get_write_buffer_size()):
            transport.abort()
