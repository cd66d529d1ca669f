"""The memory that a server takes, and that of the real process over 50,000 moves of all four games."""

import asyncio
import json
import random
import tracemalloc
from collections.abc import Sequence

import discord

from benchmarks.report import Row, parser_for, print_table, verdict
from benchmarks.scripted import UNLIMITED
from bot.rules import GAMES
from tests.standin.archiving import Archiver
from tests.standin.process import resident_megabytes
from tests.standin.servers import furnished_server
from tests.standin.stage import open_stage
from tests.standin.table import Table
from tests.standin.world import BOT_ID, new_id, user_payload

MOVES, QUICK_MOVES = 50_000, 1_000
TABLES_PER_GAME = 5
READINGS = 10
TARGET_IDLE = 100
# "Flat": from the first fifth of the run, in which the caches fill, to its end.
TARGET_GROWTH_PERCENT = 5
# A thread is archived after a week without a message. This many messages stand for that week.
MESSAGES_IN_A_WEEK = 3_000
SERVERS = 500


def measure_servers() -> list[Row]:
    return [("In discord.py's cache", f"{_kilobytes_a_server():.1f} KB", "")]


def _kilobytes_a_server() -> float:
    """Count what Python still holds after the gateway has told a bot of many servers."""
    chance = random.Random(1)
    events = [json.dumps(furnished_server(new_id(), chance)) for _ in range(SERVERS)]
    state = discord.AutoShardedClient(intents=discord.Intents(guilds=True))._connection
    state.user = discord.ClientUser(state=state, data=user_payload(BOT_ID))
    tracemalloc.start()
    for event in events:
        state.parse_guild_create(json.loads(event))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / SERVERS / 1000


async def measure(moves: int) -> list[Row]:
    async def play(table: Table, turns: int) -> None:
        for _ in range(turns):
            await table.take_turn(by_taps=table.chance.random() < 0.5)

    async with open_stage(limited=False) as stage:
        games = [kind.key for kind in GAMES.values()] * TABLES_PER_GAME
        tables = [Table(stage, game, seed, rated=True) for seed, game in enumerate(games)]
        archiver = Archiver(stage.discord, MESSAGES_IN_A_WEEK)
        bot = await stage.start(**UNLIMITED)
        await asyncio.sleep(1)
        idle, readings = bot.megabytes(), {}
        for number in range(1, READINGS + 1):
            await asyncio.gather(*(play(table, moves // READINGS // len(tables)) for table in tables))
            done = moves * number // READINGS
            readings[done] = bot.megabytes()
            print(f"Memory: {readings[done]:.1f} MB after {done:,} moves of {moves:,}", flush=True)
        opponent = await Table(stage, level=5).begin()
        for _ in range(3):
            await opponent.play()
            await opponent.await_computer()
        worker = max(map(resident_megabytes, bot.workers()))
    settled, last = readings[moves // 5], readings[moves]
    growth = 100 * (last / settled - 1)
    return [
        ("Idle, after starting", f"{idle:.0f} MB", _idle_verdict(idle)),
        (f"After {moves // 5:,} moves", f"{settled:.0f} MB", ""),
        (f"Idle, after {moves:,} moves", f"{last:.0f} MB", _idle_verdict(last)),
        (
            "Growth between those two",
            f"{growth:.1f}%",
            verdict(f"at most {TARGET_GROWTH_PERCENT}%", growth <= TARGET_GROWTH_PERCENT),
        ),
        ("Threads that were archived meanwhile", f"{archiver.archived:,}", ""),
        ("One worker, after playing Lines of Action", f"{worker:.0f} MB", ""),
    ]


def _idle_verdict(megabytes: float) -> str:
    return verdict(f"at most {TARGET_IDLE}", megabytes <= TARGET_IDLE)


def main(argv: Sequence[str] | None = None) -> None:
    moves = QUICK_MOVES if parser_for("memory", __doc__).parse_args(argv).quick else MOVES
    print_table("A server of 40 channels and 25 roles", measure_servers())
    print_table("Resident memory", asyncio.run(measure(moves)))


if __name__ == "__main__":
    main()
