"""How long a move is held up while a corrected result is worked through, among 1,000,000 matches."""

import asyncio
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from benchmarks.erasure import MATCHES_EACH, TARGET_SECONDS, time_moves
from benchmarks.report import Row, parser_for, print_table, verdict
from benchmarks.scale.data import FIRST_MEMBER, SERVER, fill
from benchmarks.scripted import UNLIMITED
from bot.config import FixedSettings
from bot.people.model import Actor, Rights
from bot.referee.model import Verdict
from bot.referee.service import Call
from bot.services import Services
from bot.storage.files import prepare

# The corrected match is this far from the end, and about a quarter of the later ones are of its game.
LATER_MATCHES = 40_000
# Voiding a member's whole history has every match rated again, so only its start is timed.
VOIDING_SECONDS = 30


def add_figures(path: Path) -> None:
    """Add the figures that format 1 did not store, and that are needed to rate the matches again."""
    prepare(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE matches SET seats_moved = '01'")
        connection.execute("UPDATE seats SET mu_before = 25, sigma_before = 2, games_before = 1000")


async def measure(path: Path, matches: int) -> list[Row]:
    services = Services(FixedSettings(database=path, **UNLIMITED), lambda: datetime.now(UTC))
    refereeing = services.refereeing
    await services.database.open()
    call = Call(Actor(3, "Referee", SERVER, rights=Rights(manages_server=True)), 1, "A benchmark")

    async def correct() -> None:
        act = await refereeing.propose_result(call, matches - LATER_MATCHES, Verdict.DRAW)
        await refereeing.confirm(call.actor, act.id)
        while await refereeing.corrections.do_some(SERVER):
            pass

    async def void() -> None:
        await refereeing.confirm(call.actor, (await refereeing.propose_voiding(call, FIRST_MEMBER)).id)
        until = perf_counter() + VOIDING_SECONDS
        while perf_counter() < until and await refereeing.corrections.do_some(SERVER):
            pass

    try:
        quiet = await time_moves(services, asyncio.create_task(asyncio.sleep(0.2)))
        began, cpu_began = perf_counter(), process_time()
        correcting = await time_moves(services, asyncio.create_task(correct()))
        took, cpu = perf_counter() - began, process_time() - cpu_began
        statement = "SELECT count(DISTINCT match_id) FROM seats WHERE match_id <= ? AND sigma_before != 2"
        rerated = await services.database.reader.value(statement, (matches,))
        voiding = await time_moves(services, asyncio.create_task(void()))
    finally:
        await services.close()
    return [
        ("Later matches rated again", f"{rerated:,}", f"in {took:.0f} s, and {cpu:.0f} s of CPU"),
        ("The median move before", f"{1000 * median(quiet):.1f} ms", ""),
        *_rows("the correction", correcting),
        *_rows(f"the voiding of {MATCHES_EACH:,} matches", voiding),
    ]


def _rows(name: str, times: list[float]) -> list[Row]:
    judgement = verdict(f"under {TARGET_SECONDS:g} s", max(times) < TARGET_SECONDS)
    return [
        (f"The median move during {name}", f"{1000 * median(times):.1f} ms", ""),
        (f"The longest move during {name}", f"{1000 * max(times):.0f} ms", judgement),
    ]


def main(argv: Sequence[str] | None = None) -> None:
    matches = 50_000 if parser_for("correction", __doc__).parse_args(argv).quick else 1_000_000
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "parlour.db"
        print(f"Filling a database with {matches:,} matches…", flush=True)
        fill(path, matches, 2 * matches // MATCHES_EACH)
        add_figures(path)
        rows = asyncio.run(measure(path, matches))
    print_table(f"Correcting results among {matches:,} matches", rows)


if __name__ == "__main__":
    main()
