"""The web server: its routes and headers, and who is let in."""

import asyncio
import logging

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler
from yarl import URL

from bot.live.sign_ins import SIGN_IN_LASTS, SignIn
from bot.services import Services
from bot.storage.errors import StorageUnavailableError
from bot.text import Message, msg, plain
from bot.text.catalogues import code_for
from web import limits, requests
from web.files import Files
from web.rooms.doors import Doors
from web.visitor import TURNED_AWAY, SocketVisitor

log = logging.getLogger(__name__)

_HOW_TO_SIGN_IN = msg("To get a new link, type `/games` in Discord and tap **Live board**.")
_LINK_FAILED = msg("That link has been used, or is more than ten minutes old. {how}", how=_HOW_TO_SIGN_IN)
_SIGNED_OUT = msg("You are not signed in here. {how}", how=_HOW_TO_SIGN_IN)
_WRONG_ADDRESS = msg("The live board works only at the address in its link. {how}", how=_HOW_TO_SIGN_IN)
# One browser can hold the sign-ins of this many members, each in a cookie of their own.
_MOST_COOKIES = 8
_SECONDS_BETWEEN_PINGS = 30


@web.middleware
async def _without_tracebacks(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keep a browser that goes away, or a database that is busy, from being logged as a fault of ours."""
    try:
        return await handler(request)
    except ConnectionError:
        raise web.HTTPBadRequest from None
    except StorageUnavailableError:
        raise web.HTTPServiceUnavailable from None


class LiveBoard:
    def __init__(self, services: Services, url: str) -> None:
        self._services = services
        self._origin = URL(url).origin()
        self._is_secure = self._origin.scheme == "https"
        # With this prefix, a browser takes the cookie from no other host and only over HTTPS.
        self._cookie_prefix = "__Host-parlour-" if self._is_secure else "parlour-"
        self._doors = Doors(services)
        self._visitors: dict[int, set[SocketVisitor]] = {}
        self._rates = limits.MemberRates()
        self._sign_in_rate = limits.Rate(limits.SIGN_INS_A_SECOND)
        self._free_sockets = 0
        self._runner: web.AppRunner | None = None
        services.sign_ins.on_signing_out(self._close_sockets)

    async def start(self, host: str, port: int) -> None:
        """Listen on a port. Raises OSError."""
        self._free_sockets = limits.make_room_for_sockets()
        files = await asyncio.to_thread(Files)
        application = web.Application(client_max_size=limits.MOST_BYTES, middlewares=[_without_tracebacks])
        application.on_response_prepare.append(self._add_headers)
        application.on_shutdown.append(self._close_all_sockets)
        application.add_routes(
            [
                web.post("/sign-in", self._sign_in),
                web.post("/sign-out", self._sign_out),
                web.get("/socket", self._socket),
                web.get("/pictures/{game}/{variant}/{theme}/{part}.png", files.picture),
                web.get("/{name:[a-z.]*}", files.file),
            ]
        )
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=2, keepalive_timeout=130)
        await self._runner.setup()
        await web.TCPSite(self._runner, host, port, backlog=1024).start()
        log.info("The live board is at %s, and listens on port %d of %s.", self._origin, port, host)

    async def stop(self) -> None:
        if runner := self._runner:
            self._runner = None
            await runner.cleanup()

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        socket = self._origin.with_scheme("wss" if self._is_secure else "ws")
        response.headers.update(
            {
                "Content-Security-Policy": (
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                    f"connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; "
                    "frame-ancestors 'none'; require-trusted-types-for 'script'"
                ),
                "Cross-Origin-Opener-Policy": "same-origin",
                "Cross-Origin-Resource-Policy": "same-origin",
                "Referrer-Policy": "same-origin",
                "Server": "Parlour",
                "X-Content-Type-Options": "nosniff",
                "X-Frame-Options": "DENY",
            }
        )
        response.headers.setdefault("Cache-Control", "no-store")

    async def _sign_in(self, request: web.Request) -> web.Response:
        """Exchange a ticket for a cookie. Without a good ticket, say whether the browser has one already."""
        if not self._is_from_page(request):
            return await self._say(request, _WRONG_ADDRESS, 403)
        asked = await self._read(request)
        held = self._secrets(request)
        redeemed = await self._services.sign_ins.redeem(asked.ticket, held) if asked.ticket else None
        sign_in = redeemed[0] if redeemed else await self._signed_in(request, asked.member)
        if sign_in is None:
            return await self._say(request, _SIGNED_OUT if asked.ticket is None else _LINK_FAILED, 401)
        response = web.json_response({"member": str(sign_in.actor.id)})
        if redeemed:
            self._set_cookie(response, sign_in, redeemed[1], int(SIGN_IN_LASTS.total_seconds()))
        return response

    async def _sign_out(self, request: web.Request) -> web.Response:
        if not self._is_from_page(request):
            return await self._say(request, _WRONG_ADDRESS, 403)
        asked, response = await self._read(request), await self._say(request, _SIGNED_OUT, 200)
        if sign_in := await self._signed_in(request, asked.member):
            await self._services.sign_ins.sign_out(sign_in)
            self._set_cookie(response, sign_in, "", 0)
        return response

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if not self._is_from_page(request):
            raise web.HTTPForbidden
        member = request.query.get("member")
        self._check_rate(self._secrets(request, member))
        sign_in = await self._signed_in(request, member)
        if sign_in is None:
            raise web.HTTPUnauthorized
        # Compressing costs more than it saves on messages this small, and memory for every socket.
        socket = web.WebSocketResponse(
            heartbeat=_SECONDS_BETWEEN_PINGS, max_msg_size=limits.MOST_BYTES, compress=False, timeout=1
        )
        await socket.prepare(request)
        user_id = sign_in.actor.id
        own = self._visitors.setdefault(user_id, set())
        visitor = SocketVisitor(self._services, self._doors, sign_in, socket, request.transport, self._rates)
        own.add(visitor)
        self._free_sockets -= 1
        try:
            if len(own) > limits.MOST_SOCKETS_EACH:
                visitor.close(
                    TURNED_AWAY, msg("You have too many live boards open. Close one, and reload this.")
                )
            elif self._free_sockets < 0:
                visitor.close(
                    WSCloseCode.TRY_AGAIN_LATER, msg("The live board is full. You can play in Discord.")
                )
            await visitor.serve()
        finally:
            self._free_sockets += 1
            own.remove(visitor)
            if not own:
                del self._visitors[user_id]
        return socket

    def _is_from_page(self, request: web.Request) -> bool:
        """Say whether the request comes from our own page. Another site's script can't forge this header."""
        return request.headers.get("Origin") == str(self._origin)

    async def _read(self, request: web.Request) -> requests.SignIn:
        try:
            asked = requests.SignIn.model_validate_json(await request.read())
        except ValueError:
            raise web.HTTPBadRequest from None
        self._check_rate([asked.ticket or "", *self._secrets(request, asked.member)])
        return asked

    def _check_rate(self, secrets: list[str]) -> None:
        """Spare the database. Strangers give way, or their failures would keep the members out."""
        is_stranger = not any(map(self._services.sign_ins.is_familiar, secrets))
        if not self._sign_in_rate.allows(gives_way=is_stranger):
            raise web.HTTPTooManyRequests

    def _secrets(self, request: web.Request, member: str | None = None) -> list[str]:
        """Return the secret in this member's cookie, or those of all members, the newest first."""
        if member:
            return [request.cookies.get(self._cookie_prefix + member, "")]
        held = [value for name, value in request.cookies.items() if name.startswith(self._cookie_prefix)]
        return held[::-1][:_MOST_COOKIES]

    async def _signed_in(self, request: web.Request, member: str | None) -> SignIn | None:
        for secret in self._secrets(request, member):
            if sign_in := await self._services.sign_ins.find(secret):
                return sign_in
        return None

    def _set_cookie(self, response: web.Response, sign_in: SignIn, secret: str, seconds: int) -> None:
        name = f"{self._cookie_prefix}{sign_in.actor.id}"
        response.set_cookie(
            name, secret, max_age=seconds, secure=self._is_secure, httponly=True, samesite="Strict"
        )

    async def _say(self, request: web.Request, text: Message, status: int) -> web.Response:
        """Answer in the browser's first language, for someone who is not known."""
        locale = request.headers.get("Accept-Language", "").replace(";", ",").partition(",")[0]
        language = await self._services.languages.load(code_for(locale))
        return web.json_response({"text": plain(text, language)}, status=status)

    def _close_sockets(self, user_id: int, digest: str | None) -> None:
        for visitor in self._visitors.get(user_id, ()):
            if digest in (None, visitor.sign_in.digest):
                # The page tries again, and is then told that it is signed out.
                visitor.close(WSCloseCode.POLICY_VIOLATION)

    async def _close_all_sockets(self, application: web.Application) -> None:
        for visitors in self._visitors.values():
            for visitor in visitors:
                visitor.close(WSCloseCode.SERVICE_RESTART)
