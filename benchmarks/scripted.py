"""Matches of Lines of Action that are written straight into a database, with their next moves ready."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.config import FixedSettings
from bot.matches import matches_sql
from bot.matches.jobs import Announcement
from bot.matches.model.match import CASUAL, Origin, Place, Terms
from bot.matches.posts import Posts
from bot.matches.store import MatchStore
from bot.people import people_sql
from bot.people.model import Actor
from bot.rules import new_game
from bot.servers import servers_sql
from bot.services import Services
from bot.storage.transactions import Transaction
from tests.standin.interactions import Interaction
from tests.standin.stage import Stage
from tests.standin.world import Channel, new_id, user_payload

MATCHES_PER_SERVER = 10
# A script outruns any person.
UNLIMITED = {"commands_per_minute": 10**6}


@dataclass
class ScriptedMatch:
    stage: Stage
    thread: Channel
    members: tuple[int, int]
    script: list[str]
    played: int

    def type(self) -> Interaction:
        mover, move = self.members[self.played % 2], self.script[self.played]
        return self.stage.discord.command(mover, self.thread, "loa move", move=move)

    async def move(self) -> None:
        """Type the next move, and wait for its board."""
        typed = await self.type().answer()
        if not typed.replies or not typed.replies[0].attachments:
            raise RuntimeError(f"A move was not answered with a board: {typed.text}")
        self.played += 1

    async def look(self) -> Interaction:
        """Ask for the legal moves, which puts the game in the bot's cache."""
        mover = self.members[self.played % 2]
        return await self.stage.discord.autocomplete(mover, self.thread, "loa move", move="").answer()


def write_script(chance: random.Random, length: int) -> list[str]:
    """Return random moves that neither capture nor repeat, so a late board is as crowded as an early one."""
    position = new_game("loa").position
    script, seen = [], {position}
    while len(script) < length:
        moves = position.moves()
        for move in chance.sample(moves, len(moves)):
            if (
                move.path
                and not move.captured
                and (after := position.after(move)) not in seen
                and not after.outcome()
            ):
                break
        else:
            return write_script(chance, length)
        position = after
        seen.add(position)
        script.append(str(move))
    return script


async def open_matches(
    stage: Stage, chance: random.Random, lengths: Sequence[int], to_come: int, clock: str = "3d"
) -> list[ScriptedMatch]:
    """Store one match of each length, in a thread with a board. Call this before the bot starts."""
    services = Services(FixedSettings(database=stage.database), lambda: datetime.now(UTC))
    await services.database.open()
    opened = []
    async with services.transactions.begin() as transaction:
        for number, length in enumerate(lengths):
            if number % MATCHES_PER_SERVER == 0:
                channel = stage.discord.add_channel(new_id())
            thread = stage.discord.add_thread(channel, new_id())
            script = write_script(chance, length + to_come)
            opened.append(ScriptedMatch(stage, thread, (new_id(), new_id()), script, length))
            await _store(services.matches, transaction, opened[-1], channel, clock)
    await services.close()
    return opened


async def cpu_seconds(stage: Stage, actions: Iterable[Callable[[], Awaitable[object]]]) -> float:
    """Run the actions in turn, and return the bot's CPU time, including its work after it has answered."""
    bot = stage.bot
    start = bot.cpu_seconds()
    for action in actions:
        await action()
    await asyncio.sleep(0.05)
    return bot.cpu_seconds() - start


async def _store(
    store: MatchStore, transaction: Transaction, scripted: ScriptedMatch, channel: Channel, clock: str
) -> None:
    db, thread, played = transaction.db, scripted.thread, scripted.played
    servers_sql.remember(db, channel.server_id)
    for member in scripted.members:
        people_sql.remember_name(db, Actor(member, user_payload(member)["username"], channel.server_id))
    posts = Posts(thread.id, scripted.stage.discord.post(thread, {}).id)
    match = await store.start(
        transaction,
        server_id=channel.server_id,
        terms=Terms(new_game("loa").form, clock),
        user_ids=scripted.members,
        place=Place(channel.id),
        origin=Origin("challenge"),
        policy=CASUAL,
    )
    played_on = replace(
        match,
        moves=tuple(scripted.script[:played]),
        move_times=tuple(range(0, 60_000 * played, 60_000)),
        step=played,
        seat=played % 2,
        seats_moved=frozenset(range(min(played, 2))),
    )
    await store.save(transaction, match, played_on)
    matches_sql.set_posts(db, match.id, thread.id, posts)
    transaction.cancel(Announcement.BOARD, match.id)
