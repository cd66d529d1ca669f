"""The live board under load: 200 matches of Lines of Action and 1,000 watchers, at 150 moves a second.

The real process runs against the stand-in, with Discord's limits on. A move's time is from one player's
sending it to the opponent's receiving it. Its CPU includes the pulses, the watchers and the edits in Discord.
"""

import asyncio
import random
import time
from collections.abc import Sequence
from statistics import median

from benchmarks.report import Row, parser_for, percentile, print_table, ratio_row, verdict
from benchmarks.scripted import UNLIMITED, ScriptedMatch, cpu_seconds, open_matches
from tests.standin import live
from tests.standin.live import Page
from tests.standin.stage import Stage, open_stage
from tests.standin.world import new_id

MATCHES, WATCHERS_EACH, MOVES_A_SECOND = 200, 5, 150
SECONDS, QUICK_SECONDS = 60, 15
CHAT_MATCHES, CHAT_ROUNDS = 50, 10
TARGET_MEDIAN, TARGET_P99, TARGET_RATIO = 50, 250, 0.5
_SECONDS_A_MOVE = MATCHES / MOVES_A_SECOND


class LiveMatch:
    def __init__(self, scripted: ScriptedMatch, players: list[Page], watchers: list[Page]) -> None:
        self.script, self.players, self.watchers = scripted.script, players, watchers
        self.waits: list[float] = []
        self.views_watched = 0
        self._turns: asyncio.Queue[tuple[int, float]] = asyncio.Queue()

    async def sit(self, page: Page) -> None:
        async with page.connect():
            async for view in page.views():
                if view["is_your_turn"]:
                    self._turns.put_nowait((view["step"], time.perf_counter()))

    async def watch(self, page: Page) -> None:
        async with page.connect(live.WATCHERS_PULSE_SECONDS):
            # Reading each view would cost this process more than sending it costs the bot.
            async for message in page.socket:
                self.views_watched += '"type":"view"' in message.data

    async def play(self, starts_at: float, chance: random.Random) -> None:
        """Keep to a timetable, so that a slow answer does not lighten the load."""
        for step, move in enumerate(self.script):
            await asyncio.sleep(starts_at + (step + chance.random()) * _SECONDS_A_MOVE - time.perf_counter())
            sent_at = time.perf_counter()
            await self.players[step % 2].move(step, move)
            while (turn := await self._turns.get())[0] <= step:
                pass
            self.waits.append(1000 * (turn[1] - sent_at))


async def chat_move_milliseconds(stage: Stage, matches: list[ScriptedMatch]) -> float:
    await cpu_seconds(stage, [match.move for match in matches])
    spent = await cpu_seconds(stage, [match.move for match in matches] * CHAT_ROUNDS)
    return 1000 * spent / (len(matches) * CHAT_ROUNDS)


async def measure(seconds: int) -> list[Row]:
    chance = random.Random(1)
    async with open_stage() as stage, live.open_session() as http, asyncio.TaskGroup() as group:
        moves_each = round(seconds / _SECONDS_A_MOVE)
        scripted = await open_matches(stage, chance, [0] * MATCHES, moves_each, clock="15m+10s")
        in_chat = await open_matches(stage, chance, [0] * CHAT_MATCHES, 1 + CHAT_ROUNDS)
        bot = await stage.start(backups=0, **UNLIMITED, **live.web_settings())
        chat_move = await chat_move_milliseconds(stage, in_chat)
        matches, listening = [], []
        for match_id, each in enumerate(scripted, start=1):
            players = [Page(http, member) for member in each.members]
            watchers = [Page(http, new_id()) for _ in range(WATCHERS_EACH)]
            await asyncio.gather(*(page.sign_in(stage, each.thread, match_id) for page in players + watchers))
            matches.append(match := LiveMatch(each, players, watchers))
            listening += map(group.create_task, [*map(match.sit, players), *map(match.watch, watchers)])
        await asyncio.sleep(2 * live.PLAYERS_PULSE_SECONDS)
        watched = sum(match.views_watched for match in matches)
        stage.rest.calls.clear()
        started_at, cpu = time.perf_counter(), bot.cpu_seconds()
        await asyncio.gather(*(match.play(started_at, chance) for match in matches))
        took, cpu = time.perf_counter() - started_at, bot.cpu_seconds() - cpu
        watched = sum(match.views_watched for match in matches) - watched
        calls, megabytes = len(stage.rest.calls), bot.megabytes()
        for task in listening:
            task.cancel()
    waits = [wait for match in matches for wait in match.waits]
    live_move = 1000 * cpu / len(waits)
    return [
        (f"Moves a second, of {len(waits):,}", f"{len(waits) / took:.0f}", ""),
        ("Views that each watcher got for a move", f"{watched / WATCHERS_EACH / len(waits):.2f}", ""),
        _time_row("A move reaches the opponent, median", median(waits), TARGET_MEDIAN),
        _time_row("A move reaches the opponent, 99th percentile", percentile(waits, 99), TARGET_P99),
        ("Calls to Discord a second", f"{calls / took:.0f}", ""),
        ("Memory", f"{megabytes:.0f} MB", ""),
        ("CPU for a move in chat", f"{chat_move:.2f} ms", ""),
        ("CPU for a live move", f"{live_move:.2f} ms", ""),
        ratio_row("Times a move in chat", live_move / chat_move, TARGET_RATIO),
    ]


def _time_row(name: str, milliseconds: float, most: int) -> Row:
    return name, f"{milliseconds:.0f} ms", verdict(f"at most {most} ms", milliseconds <= most)


def main(argv: Sequence[str] | None = None) -> None:
    seconds = QUICK_SECONDS if parser_for("live", __doc__).parse_args(argv).quick else SECONDS
    title = f"{MATCHES} live matches and {MATCHES * WATCHERS_EACH:,} watchers"
    print_table(title, asyncio.run(measure(seconds)))


if __name__ == "__main__":
    main()
