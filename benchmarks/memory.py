"""The resident memory of the real process: idle, and over 50,000 moves of all four games."""

import asyncio
from collections.abc import Sequence

from benchmarks.report import Row, parser_for, print_table, verdict
from benchmarks.scripted import UNLIMITED
from bot.rules import GAMES
from tests.standin.process import resident_megabytes
from tests.standin.stage import open_stage
from tests.standin.table import Table

MOVES, QUICK_MOVES = 50_000, 1_000
TABLES_PER_GAME = 5
READINGS = 10
TARGET_IDLE = 100
# "Flat": from the first fifth of the run, in which the caches fill, to its end.
TARGET_GROWTH_PERCENT = 5


async def measure(moves: int) -> list[Row]:
    async def play(table: Table, turns: int) -> None:
        for _ in range(turns):
            await table.take_turn(by_taps=table.chance.random() < 0.5)

    async with open_stage() as stage:
        games = [kind.key for kind in GAMES.values()] * TABLES_PER_GAME
        tables = [Table(stage, game, seed, rated=True) for seed, game in enumerate(games)]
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
        ("One worker, after playing Lines of Action", f"{worker:.0f} MB", ""),
    ]


def _idle_verdict(megabytes: float) -> str:
    return verdict(f"at most {TARGET_IDLE}", megabytes <= TARGET_IDLE)


def main(argv: Sequence[str] | None = None) -> None:
    moves = QUICK_MOVES if parser_for("memory", __doc__).parse_args(argv).quick else MOVES
    print_table("Resident memory", asyncio.run(measure(moves)))


if __name__ == "__main__":
    main()
