"""How long a move is held up while a member with 5,000 finished and 100 open matches is erased.

It is measured at 1,000,000 matches, and in the largest file that the running bot rebuilds.
"""

import asyncio
import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.report import Row, parser_for, print_table, verdict
from benchmarks.scale.data import FIRST_MEMBER, SERVER, fill
from benchmarks.scripted import UNLIMITED
from bot.config import FixedSettings
from bot.jobs import Job
from bot.matches.challenges.model import Guest
from bot.matches.model.match import Match, Terms
from bot.people.model import Actor
from bot.people.scrubbing import LARGEST_TO_REBUILD, SCRUB_JOB
from bot.rules import find_form
from bot.servers.model import Channel
from bot.services import Services
from bot.storage.files import compact

TARGET_SECONDS = 1.0
MATCHES_EACH = 5000
OPEN_MATCHES = 100
# This many leave the file just under the size that is rebuilt.
SMALL_MATCHES = 10_000


async def start(services: Services, first: Actor, second: Actor) -> Match:
    terms = Terms(find_form("loa"), "3d", rated=True)
    made = await services.challenges.make(first, Channel(1), terms, None, [Guest(second.id)])
    match = (await services.challenges.accept(second, made.challenge.id)).match
    assert match is not None
    return match


async def move(services: Services, match: Match) -> tuple[Match, float]:
    """Play a legal move, and return the match with the seconds that storing the move took."""
    legal = (await services.games.of(match)).legal_moves()
    chosen = legal[match.step * 7 % len(legal)]
    began = perf_counter()
    match = await services.play.move(match, Actor(match.mover.id, "Member", SERVER), chosen, match.step)
    return match, perf_counter() - began


async def time_moves(services: Services, until: "asyncio.Future[None]") -> list[float]:
    """Keep a move waiting at all times, so that the longest one meets the longest hold-up."""
    times: list[float] = []
    match = None
    while not until.done():
        if match is None or match.result:
            match = await start(services, Actor(1, "Member", SERVER), Actor(2, "Member", SERVER))
        match, seconds = await move(services, match)
        times.append(seconds)
    await until
    return times


async def measure(path: Path, member_id: int = FIRST_MEMBER) -> list[Row]:
    services = Services(FixedSettings(database=path, **UNLIMITED), lambda: datetime.now(UTC))
    await services.database.open()
    member = Actor(member_id, "Member", SERVER)

    async def erase() -> None:
        await services.privacy.erase(member)
        await services.privacy.scrubber.scrub(Job(SCRUB_JOB, 0, datetime.now(UTC)))

    try:
        for number in range(OPEN_MATCHES):
            match = await start(services, member, Actor(10 + number, "Member", SERVER))
            for _ in match.players:
                match, _ = await move(services, match)
        quiet = await time_moves(services, asyncio.create_task(asyncio.sleep(0.2)))
        size, began = await services.database.size(), perf_counter()
        during = await time_moves(services, asyncio.create_task(erase()))
        took = perf_counter() - began
    finally:
        await services.close()
    longest = max(during)
    judgement = verdict(f"under {TARGET_SECONDS:g} s", longest < TARGET_SECONDS)
    return [
        ("The file", f"{size / 2**20:,.1f} MiB", "rebuilt" if size <= LARGEST_TO_REBUILD else "not rebuilt"),
        ("The whole erasure", f"{took:.2f} s", ""),
        ("The median move before it", f"{1000 * median(quiet):.1f} ms", ""),
        ("The median move during it", f"{1000 * median(during):.1f} ms", ""),
        ("The longest move during it", f"{1000 * longest:.0f} ms", judgement),
    ]


def main(argv: Sequence[str] | None = None) -> None:
    large = 50_000 if parser_for("erasure", __doc__).parse_args(argv).quick else 1_000_000
    for matches in (SMALL_MATCHES, large):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "parlour.db"
            print(f"Filling a database with {matches:,} matches…", flush=True)
            fill(path, matches, 2 * matches // MATCHES_EACH)
            rows = asyncio.run(measure(path))
            began = perf_counter()
            compact(path)
            rows.append(("parlour compact, with the bot stopped", f"{perf_counter() - began:.1f} s", ""))
        print_table(f"Erasing a member among {matches:,} matches", rows)


if __name__ == "__main__":
    main()
