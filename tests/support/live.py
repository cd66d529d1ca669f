"""The live board on real services and a real port, with no Discord, and a client that acts as its page."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import aiohttp

from bot.config import FixedSettings
from bot.live import addresses
from bot.matches.challenges.model import Guest
from bot.matches.model.match import Terms
from bot.people.model import Actor
from bot.rules import Side, find_form
from bot.servers.directory import Directory
from bot.servers.model import Channel
from bot.services import Services
from cogs.lessons.exercises import EXERCISES
from tests.support.head_start import new_database
from web.server import LiveBoard

SERVER, CHANNEL = 9, 5
PATIENCE_SECONDS = 30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Members(Directory):
    """A server that members can leave, and whose answers can fail."""

    def __init__(self):
        self.left = set()
        self.is_down = False
        # Whoever holds this keeps the answers waiting.
        self.answering = asyncio.Lock()

    async def rights_of(self, server_id, user_id):
        if self.is_down:
            raise ConnectionError
        async with self.answering:
            return None if user_id in self.left else await super().rights_of(server_id, user_id)


class Site:
    """Time passes as it really does, and `skipped` is added to it."""

    def __init__(self, folder):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database = new_database(folder / "parlour.db")
        self.skipped = timedelta()
        self.directory = Members()
        self.sessions = []
        self._members = 0

    async def start(self):
        settings = FixedSettings(
            database=self.database,
            think_seconds=0.02,
            backups=0,
            heartbeat_seconds=0,
            commands_per_minute=9999,
        )
        self.services = Services(settings, self.now, exercises=EXERCISES, directory=self.directory)
        self.board = LiveBoard(self.services, self.url)
        await self.services.start()
        # It would take skipped time for downtime, and give that back to the clocks.
        await self.services.uptime.stop()
        self.services.scheduler.resume()
        await self.board.start("127.0.0.1", self.port)

    async def stop(self):
        await self.board.stop()
        await self.services.stop()
        await self.services.close()

    def now(self):
        return datetime.now(UTC) + self.skipped

    def skip(self, **time):
        self.skipped += timedelta(**time)
        self.services.scheduler.wake()

    def member(self, name):
        self._members += 1
        return Actor(self._members, name, SERVER, channel_id=CHANNEL)

    async def match(self, players, game="julgonu", variant="standard", clock="10m+10s", start=None):
        """Start a match between `players`, who are in the order of the seats."""
        first, *others = players
        terms, guests = (
            Terms(find_form(game, variant), clock, start=start),
            [Guest(each.id) for each in others],
        )
        made = await self.services.challenges.make(first, Channel(CHANNEL), terms, Side.WHITE, guests)
        for other in others:
            accepted = await self.services.challenges.accept(other, made.challenge.id)
        return accepted.match

    async def play(self, match, *moves):
        for move in moves:
            match = await self.services.matches.get(match.id)
            mover = Actor(match.mover.id, match.mover.name, SERVER)
            match = await self.services.play.move(match, mover, move, match.step)
        return match

    async def link(self, member, match=None, address=None):
        ticket = await self.services.sign_ins.issue_ticket(member, match)
        return addresses.link_to(
            self.url, address or (addresses.of_match(match.id) if match else "games"), ticket
        )

    def browser(self):
        """Return a new client, with no cookies."""
        self.sessions.append(Client(self.url))
        return self.sessions[-1]

    async def visit(self, member, match=None, address=None):
        return await self.browser().follow(await self.link(member, match, address))


@asynccontextmanager
async def open_site(folder):
    site = Site(folder)
    await site.start()
    try:
        yield site
    finally:
        for client in site.sessions:
            await client.close()
        await site.stop()


class Client:
    """One browser. `view` is the latest that its newest socket has had."""

    def __init__(self, url):
        self.url = url
        jar = aiohttp.CookieJar(unsafe=True)
        self.http = aiohttp.ClientSession(url, cookie_jar=jar, headers={"Origin": url})
        self.socket = self.view = None

    async def close(self):
        await self.http.close()

    async def sign_in(self, ticket=None, **options):
        async with self.http.post("/sign-in", json={"ticket": ticket}, **options) as answer:
            await answer.read()
            return answer

    async def follow(self, link):
        address, ticket = link.partition("#")[2].split("&ticket=")
        assert (await self.sign_in(ticket)).status == 200
        return await self.open(address)

    async def open(self, address):
        self.socket = await self.http.ws_connect("/socket")
        await self.send(type="open", address=address)
        await self.until(lambda view: True)
        return self

    async def send(self, **request):
        await self.socket.send_json(request)

    async def move(self, move):
        await self.send(type="move", step=self.view["step"], move=move)

    async def tap(self, label):
        """Tap a button, as soon as there is one with this label."""
        if label not in labels(self.view):
            await self.until(lambda view: label in labels(view))
        await self.send(**next(each["request"] for each in self.view["buttons"] if each["label"] == label))

    async def hear(self, kind):
        """Return the next news of a kind, or None if the socket closes first. A refusal is never skipped."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            async for message in self.socket:
                news = json.loads(message.data)
                if news["type"] == "view":
                    self.view = news
                if news["type"] == kind:
                    return news
                assert news["type"] != "refused", news["text"]
        return None

    async def until(self, holds):
        while not holds(view := await self.hear("view")):
            pass
        return view

    async def refusal(self):
        return (await self.hear("refused"))["text"]


def labels(view):
    return [button["label"] for button in view["buttons"]]
