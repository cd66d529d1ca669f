"""How many moves a second the real process makes, with 50 matches of Lines of Action that never pause.

The stand-in runs on the same machine, and enforces no rate limit.
"""

import asyncio
import time
from collections.abc import Sequence

from benchmarks.report import Row, parser_for, print_table
from benchmarks.scripted import UNLIMITED
from tests.standin.stage import open_stage
from tests.standin.table import Table

TABLES = 50
TURNS, QUICK_TURNS = 60, 6


async def measure(turns: int) -> list[Row]:
    async def play(table: Table, by_taps: bool) -> None:
        for _ in range(turns):
            await table.take_turn(by_taps=by_taps)

    rows = []
    async with open_stage(limited=False) as stage:
        bot = await stage.start(**UNLIMITED)
        for way, by_taps in (("Typed after one autocomplete", False), ("In two taps", True)):
            print(f"Throughput: {way.lower()}", flush=True)
            tables = [await Table(stage, seed=seed + TABLES * by_taps).begin() for seed in range(TABLES)]
            stage.rest.calls.clear()
            start, cpu_before, moves = time.monotonic(), bot.cpu_seconds(), TABLES * turns
            await asyncio.gather(*(play(table, by_taps) for table in tables))
            rows += [
                (f"{way}: moves a second", f"{moves / (time.monotonic() - start):.0f}", ""),
                (f"{way}: CPU time of each", f"{1000 * (bot.cpu_seconds() - cpu_before) / moves:.1f} ms", ""),
                (
                    f"{way}: channel calls for each",
                    f"{len(stage.rest.statuses('/channels/')) / moves:.1f}",
                    "",
                ),
            ]
    return rows


def main(argv: Sequence[str] | None = None) -> None:
    turns = QUICK_TURNS if parser_for("throughput", __doc__).parse_args(argv).quick else TURNS
    print_table(f"Flat out, {TABLES * turns:,} moves each way", asyncio.run(measure(turns)))


if __name__ == "__main__":
    main()
