"""How soon the real process answers while 50 people play the computer and 100 play each other.

All play Lines of Action, the computer at level 5. Half of the moves are typed after one autocomplete,
and half are made in two taps. Times are the stand-in's, from sending to receiving.
"""

import asyncio
import random
import time
from collections.abc import Sequence
from statistics import median

from benchmarks.report import Row, parser_for, percentile, print_table, verdict
from benchmarks.scripted import open_matches
from tests.standin.interactions import AUTOCOMPLETE, FIRST_RESPONSE_SECONDS, Interaction
from tests.standin.stage import open_stage
from tests.standin.table import Table

SECONDS, QUICK_SECONDS = 120, 10
TABLES_OF_EACH = 50
# Far quicker than real players: each moves within this time of getting the turn.
MOST_PONDERING = 5.0
# Five times what the bot takes on at once.
BURST = 1000


async def keep_playing(table: Table, ends_at: float) -> list[float]:
    """Play the computer until `ends_at`, and return the wait for each of its replies."""
    waits = []
    while time.monotonic() < ends_at:
        await asyncio.sleep(table.chance.uniform(0, MOST_PONDERING))
        await table.take_turn(by_taps=table.chance.random() < 0.5)
        moved_at = time.monotonic()
        await table.await_computer()
        waits.append(time.monotonic() - moved_at)
    return waits


async def measure(seconds: int) -> list[Row]:
    async with open_stage(limited=False) as stage:
        tables = [Table(stage, seed=seed, level=5) for seed in range(TABLES_OF_EACH)]
        tables += [Table(stage, seed=TABLES_OF_EACH + seed) for seed in range(TABLES_OF_EACH)]
        bot = await stage.start()
        for table in tables:
            await table.begin()
        stage.discord.interactions.clear()
        start = time.monotonic()
        playing = asyncio.gather(*(keep_playing(table, start + seconds) for table in tables))
        while not (await asyncio.wait([playing], timeout=10))[0]:
            print(f"Load: {min(time.monotonic() - start, seconds):.0f} s of {seconds}", flush=True)
        ((moves,),) = bot.query("SELECT sum(step) FROM matches")
        sent = list(stage.discord.interactions.values())
        return [
            ("Moves a second, the computer's included", f"{moves / (time.monotonic() - start):.0f}", ""),
            *_reply_rows("Autocomplete", [each for each in sent if each.kind == AUTOCOMPLETE]),
            *_reply_rows("First replies", [each for each in sent if each.kind != AUTOCOMPLETE]),
            ("First replies that were only a deferral", str(sum(each.deferred for each in sent)), ""),
            *_computer_rows(playing.result()[:TABLES_OF_EACH]),
        ]


async def measure_burst() -> list[Row]:
    async with open_stage(limited=False) as stage:
        matches = await open_matches(stage, random.Random(1), [0] * BURST, to_come=1)
        await stage.start()
        sent = [match.type() for match in matches]
        await asyncio.gather(*(each.answer() for each in sent))
        refused = [each for each in sent if "too busy" in each.text]
        return [
            *_reply_rows("First replies", sent),
            ("Refused as too many", str(len(refused)), ""),
            (
                "Refusals, slowest",
                f"{1000 * max((each.seconds or 0 for each in refused), default=0):.0f} ms",
                "",
            ),
        ]


def _reply_rows(name: str, sent: list[Interaction]) -> list[Row]:
    times = [each.seconds or float("inf") for each in sent]
    late = sum(seconds > FIRST_RESPONSE_SECONDS for seconds in times)
    return [
        (f"{name}, median of {len(times):,}", f"{1000 * median(times):.0f} ms", ""),
        (f"{name}, 99th percentile", f"{1000 * percentile(times, 99):.0f} ms", ""),
        (f"{name}, slowest", f"{1000 * max(times):.0f} ms", ""),
        (f"{name}, later than {FIRST_RESPONSE_SECONDS} s", str(late), verdict("none", not late)),
    ]


def _computer_rows(by_player: list[list[float]]) -> list[Row]:
    waits = [wait for own in by_player for wait in own]
    return [
        (f"The computer's reply, median of {len(waits):,}", f"{median(waits):.2f} s", ""),
        ("The computer's reply, 99th percentile", f"{percentile(waits, 99):.2f} s", ""),
        ("The computer's reply, slowest", f"{max(waits):.2f} s", ""),
        ("The computer's reply, median of the worst served", f"{max(map(median, by_player)):.2f} s", ""),
    ]


def main(argv: Sequence[str] | None = None) -> None:
    seconds = QUICK_SECONDS if parser_for("load", __doc__).parse_args(argv).quick else SECONDS
    print_table(f"Under load, with {TABLES_OF_EACH} playing the computer", asyncio.run(measure(seconds)))
    print_table(f"A burst of {BURST:,} moves at one instant", asyncio.run(measure_burst()))


if __name__ == "__main__":
    main()
