"""A host of 50,000 servers on 20 shards, under Discord's rate limits, with more and more play.

Every server has 40 channels and 25 roles. Moves arrive at random times, in the mix that MIX gives.
"""

import asyncio
import gc
import os
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.host.data import build_host
from benchmarks.host.players import MIX, Player, seat_players
from benchmarks.report import Row, parser_for, percentile, print_table
from bot.config import FixedSettings
from bot.matches.clocks.model import DEADLINE_MOVED_JOB
from bot.puzzles.daily import POST_JOB
from tests.standin.interactions import FIRST_RESPONSE_SECONDS
from tests.standin.stage import Stage, open_stage


class Size(NamedTuple):
    servers: int
    shards: int
    players: int
    seconds_a_step: int


FULL, QUICK = Size(50_000, 20, 150, 8), Size(2_000, 2, 60, 3)
# The rate of play while other work is going on, and the rates to which play alone is stepped up.
USUAL_RATE, RATES = 15, (20, 30, 45, 60, 80, 110)
# A load is held if this share of its moves is made, and this share of those is shown within the time.
HELD_PERCENT, SECONDS_TO_SHOW = 95, 2
_IDENTIFY_SECONDS = 5
# The share of a resource at which it counts as used up.
_FULL_USE = 0.85


@dataclass
class Step:
    """What was seen at one rate of play. Times are in seconds."""

    rate: int
    asked: int = 0
    # From a move's first keystroke or tap to its board, by the kind of move.
    times_by_kind: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    reply_times: list[float] = field(default_factory=list)
    refused: int = 0
    limited_calls_a_second: float = 0
    too_many_requests: int = 0
    share_of_a_core: float = 0
    # The workers, the stand-in and any other program count towards this.
    share_of_machine: float = 0

    @property
    def move_times(self) -> list[float]:
        return [seconds for times in self.times_by_kind.values() for seconds in times]

    @property
    def is_held(self) -> bool:
        return (
            100 * len(self.move_times) >= HELD_PERCENT * self.asked
            and percentile(self.move_times, HELD_PERCENT) <= SECONDS_TO_SHOW
            and max(self.reply_times) <= FIRST_RESPONSE_SECONDS
            and not self.refused
        )

    @property
    def used_up(self) -> str:
        shares = {
            "the bot's core": self.share_of_a_core,
            "the machine's cores": self.share_of_machine,
            "the global limit": self.limited_calls_a_second / FixedSettings().calls_per_second,
        }
        return " and ".join(name for name, share in shares.items() if share >= _FULL_USE) or "nothing"

    def rows(self) -> list[Row]:
        slowest, kind = max((median(times), kind) for kind, times in self.times_by_kind.items())
        return [
            ("Moves made, of those asked for", f"{len(self.move_times)} of {self.asked}", ""),
            ("First replies: median, 99th percentile", _milliseconds(self.reply_times, 99), ""),
            (
                f"Whole moves: median, {HELD_PERCENT}th percentile",
                _milliseconds(self.move_times, HELD_PERCENT),
                "",
            ),
            (f"The slowest kind of move, {kind}: median", f"{1000 * slowest:.0f} ms", ""),
            ("Slowest first reply", f"{1000 * max(self.reply_times):.0f} ms", ""),
            ("Refused as too busy", str(self.refused), ""),
            ("Limited calls a second", f"{self.limited_calls_a_second:.0f}", ""),
            ("Answers of 429", str(self.too_many_requests), ""),
            ("The bot's CPU time, as a share of one core", f"{self.share_of_a_core:.0%}", ""),
            ("The share of all cores that is in use", f"{self.share_of_machine:.0%}", ""),
        ]


async def play(stage: Stage, players: dict[str, list[Player]], rate: int, seconds: int) -> Step:
    """Ask for moves at `rate`, whether or not the bot keeps up. A move is skipped if all players are busy."""

    async def move(kind: str, player: Player) -> None:
        started = time.monotonic()
        await player.move()
        step.times_by_kind[kind].append(time.monotonic() - started)
        await player.await_turn()
        players[kind].append(player)

    step, chance, moving = Step(rate), random.Random(rate), []
    stage.rest.calls.clear()
    earlier = len(stage.discord.interactions)
    start = due = time.monotonic()
    cpu_before, idle_before = stage.bot.cpu_seconds(), _idle_seconds()
    while (due := due + chance.expovariate(rate)) < start + seconds:
        await asyncio.sleep(due - time.monotonic())
        step.asked += 1
        (kind,) = chance.choices(list(MIX), list(MIX.values()))
        if idle := players[kind]:
            moving.append(asyncio.create_task(move(kind, idle.pop(chance.randrange(len(idle))))))
    elapsed = time.monotonic() - start
    step.share_of_a_core = (stage.bot.cpu_seconds() - cpu_before) / elapsed
    step.share_of_machine = 1 - (_idle_seconds() - idle_before) / elapsed
    step.limited_calls_a_second = len(stage.rest.statuses(r"^\w+ /(channels|users)/")) / elapsed
    for failure in filter(None, await asyncio.gather(*moving, return_exceptions=True)):
        print(f"Host: a player gave up: {failure!r}", flush=True)
    sent = list(stage.discord.interactions.values())[earlier:]
    step.reply_times = [each.seconds or float("inf") for each in sent]
    step.refused = sum("too busy" in each.text for each in sent)
    step.too_many_requests = stage.rest.statuses("").count(429)
    return step


async def start(stage: Stage, size: Size) -> list[Row]:
    started = time.monotonic()
    bot = await stage.launch(alterations=["usual_wait_for_servers"]).ready(600)
    return [
        ("Until every shard is ready", f"{time.monotonic() - started:.0f} s", ""),
        ("Of which Discord's limit on identifying", f"{_IDENTIFY_SECONDS * (size.shards - 1)} s", ""),
        ("CPU time", f"{bot.cpu_seconds():.1f} s", ""),
        ("Resident memory", f"{bot.megabytes():.0f} MB", ""),
    ]


async def correct_deadlines(stage: Stage, players: dict[str, list[Player]], seconds: int) -> list[Row]:
    """Play while boards are edited to show the time that the start gave back, and then drop the rest."""
    step = await play(stage, players, USUAL_RATE, seconds)
    left = stage.bot.query("DELETE FROM jobs WHERE kind = ? RETURNING 1", DEADLINE_MOVED_JOB)
    await asyncio.sleep(2)
    return [("Boards whose deadline is still to be corrected", f"{len(left):,}", ""), *step.rows()]


async def step_up(stage: Stage, players: dict[str, list[Player]], seconds: int) -> list[Row]:
    held, gave_way = 0, "no step failed"
    for rate in RATES:
        step = await play(stage, players, rate, seconds)
        print_table(f"{rate} moves a second: {'held' if step.is_held else 'NOT held'}", step.rows())
        if not step.is_held:
            gave_way = step.used_up
            break
        held = rate
    return [
        ("Moves a second that are held", str(held), ""),
        ("Used up at the next step", gave_way, ""),
        ("Resident memory", f"{stage.bot.megabytes():.0f} MB", ""),
    ]


async def post_daily_puzzles(stage: Stage, players: dict[str, list[Player]], seconds: int) -> list[Row]:
    """Have every server's daily post fall due at once, while play goes on."""
    started = time.monotonic()
    due = stage.bot.query("UPDATE jobs SET due_at = 1 WHERE kind = ? RETURNING 1", POST_JOB)
    step = await play(stage, players, USUAL_RATE, seconds)
    ((posted,),) = stage.bot.query("SELECT count(message_id) FROM puzzle_posts")
    pace = posted / (time.monotonic() - started)
    return [(f"Posts a second, of {len(due):,} that are due", f"{pace:.0f}", ""), *step.rows()]


async def measure(size: Size) -> None:
    async with open_stage() as stage:
        print(f"Host: building {size.servers:,} servers", flush=True)
        host = await build_host(stage, size.servers, size.shards, random.Random(1))
        # A collection that looked through all of that would stall the stand-in.
        gc.freeze()
        print("Host: starting", flush=True)
        print_table(f"Starting {size.servers:,} servers on {size.shards} shards", await start(stage, size))
        players = await seat_players(stage, host, size.players)
        print_table(
            f"Just after starting, at {USUAL_RATE} moves a second",
            await correct_deadlines(stage, players, size.seconds_a_step),
        )
        print_table("The host", await step_up(stage, players, size.seconds_a_step))
        print_table(
            f"The daily puzzle's hour, at {USUAL_RATE} moves a second",
            await post_daily_puzzles(stage, players, size.seconds_a_step),
        )
        # An autocomplete that came too late in the step that was not held is one of these.
        errors = [line for line in stage.bot.log.splitlines() if " ERROR " in line]
        print(f"\nErrors in the bot's log: {len(errors)}", *errors[:5], sep="\n")


def _idle_seconds() -> float:
    """Return how long the machine's average core has been idle since it booted."""
    return float(Path("/proc/uptime").read_text().split()[1]) / (os.cpu_count() or 1)


def _milliseconds(times: list[float], percent: int) -> str:
    return f"{1000 * median(times):.0f}, {1000 * percentile(times, percent):.0f} ms"


def main(argv: Sequence[str] | None = None) -> None:
    asyncio.run(measure(QUICK if parser_for("host", __doc__).parse_args(argv).quick else FULL))


if __name__ == "__main__":
    main()
