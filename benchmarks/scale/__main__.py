"""History, statistics and a move, in a database of 100,000 finished matches and in one of 1,000,000.

Only the service is timed. Drawing and Discord cost the same in both, and would hide a difference.
"""

import argparse
import asyncio
import tempfile
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.scale.data import FIRST_MEMBER, PUBLIC_CHANNEL, SERVER, fill, group_into_events
from bot.config import FixedSettings
from bot.matches.challenges.model import Guest
from bot.matches.model.match import Terms
from bot.people.model import Actor, Rights
from bot.records.model import HistoryFilter
from bot.rules import Side, find_form
from bot.servers.directory import EVERYONE, Audience, ChannelFacts, Directory
from bot.servers.model import Channel
from bot.services import Services

TARGET = 1.5
ROUNDS = 200
_FORM = find_form("loa")
_STAFF = Rights(role_ids=frozenset({5}))


class MostlyPrivate(Directory):
    def cached(self, server_id: int, channel_id: int) -> ChannelFacts:
        return ChannelFacts(
            EVERYONE if channel_id == PUBLIC_CHANNEL else Audience(allowed_roles=_STAFF.role_ids)
        )


async def work_of(services: Services, size: int, turn: int) -> dict[str, Callable[[], Awaitable[object]]]:
    """Return the operations to time, by name.

    Each turn uses another pair of members, so that the same few database pages are not read every time.
    """
    actor, other = (Actor(FIRST_MEMBER + 2 * turn + seat, "Member", SERVER, rights=_STAFF) for seat in (0, 1))
    made = await services.challenges.make(
        actor, Channel(1), Terms(_FORM, "3d"), Side.WHITE, [Guest(other.id)]
    )
    match = (await services.challenges.accept(other, made.challenge.id)).match
    assert match is not None
    history, ratings, own = services.history, services.ratings, HistoryFilter(actor.id)
    met = (await history.page(actor, own, 1)).matches[0].players
    pair = HistoryFilter(met[0].id, met[1].id)

    async def leaderboard() -> None:
        await ratings.leaderboard(actor, await ratings.usual_form(actor, None) or _FORM, 0, 10)

    async def move() -> None:
        await services.play.move(await services.play.find(actor, match.id), actor, "b1-b3", 0)

    return {
        "/history": lambda: history.page(actor, HistoryFilter(), 8),
        "/history, 90% deep": lambda: history.page(actor, HistoryFilter(), 8, size // 10 + turn),
        "/history of a player, 90% deep": lambda: history.page(actor, own, 8, size // 10),
        "/history of a game": lambda: history.page(actor, HistoryFilter(game="loa"), 8),
        "/history of a pair": lambda: history.page(actor, pair, 1),
        "/history of an event": lambda: history.page(actor, HistoryFilter(event=turn % 50 + 1), 8),
        "/history, seeing few": lambda: history.page(Actor(1, "Guest", SERVER), HistoryFilter(), 8),
        "/games": lambda: services.play.open_of(actor),
        "/stats": lambda: services.statistics.of(SERVER, actor.id, None, None),
        "/leaderboard": leaderboard,
        "a move": move,
    }


async def measure(paths: dict[int, Path]) -> dict[str, dict[int, list[float]]]:
    services = {
        size: Services(FixedSettings(database=path), lambda: datetime.now(UTC), directory=MostlyPrivate())
        for size, path in paths.items()
    }
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for service in services.values():
        await service.database.open()
    # The two take turns, and turns at going first, so that whatever else runs slows both alike.
    for turn in range(ROUNDS):
        for size in sorted(services, reverse=turn % 2 == 1):
            for name, work in (await work_of(services[size], size, turn)).items():
                start = perf_counter()
                await work()
                times[name][size].append(perf_counter() - start)
    for service in services.values():
        await service.database.close()
    return times


def _warm(path: Path) -> None:
    """Read a file into the system's cache.

    Filling the larger file can push the smaller out of that cache, which would flatter the ratio.
    """
    with path.open("rb") as file:
        while file.read(1 << 24):
            pass


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a twentieth of the size")
    parser.add_argument(
        "--more-members", action="store_true", help="ten times the members in the larger, too"
    )
    arguments = parser.parse_args(argv)
    small, large = (5_000, 50_000) if arguments.quick else (100_000, 1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        paths = {size: Path(folder) / f"{size}.db" for size in (small, large)}
        for size, path in paths.items():
            members = 4_000 if arguments.more_members and size == large else 400
            print(f"Filling a database with {size:,} matches among {members:,} members…", flush=True)
            fill(path, size, members)
            group_into_events(path)
            print(f"  {path.stat().st_size / 1e6:,.0f} MB", flush=True)
        for path in paths.values():
            _warm(path)
        times = asyncio.run(measure(paths))
    print(f"{f'Median of {ROUNDS}, ms':32}{small:>10,}{large:>11,}   ratio (target {TARGET})")
    for name, by_size in times.items():
        low, high = (1000 * median(by_size[size]) for size in (small, large))
        print(f"{name:32}{low:10.2f}{high:11.2f}{high / low:8.2f}{'  MISSED' * (high / low > TARGET)}")


if __name__ == "__main__":
    main()
