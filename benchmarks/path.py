"""The files of `bot` and `cogs` that one typed move runs through on the event loop, besides the rules."""

import argparse
import asyncio
import json
import os
import random
import signal
import sys
from collections import defaultdict
from pathlib import Path
from types import FrameType

from benchmarks.report import print_table, verdict
from benchmarks.scripted import open_matches
from bot import cli
from tests.standin.stage import open_stage

ROOT = Path(__file__).resolve().parent.parent
TARGET_FILES = 45
WARM_UP_MOVES = 4
_TRACED = "--run-traced-bot"
# The bot runs in a folder of its own, from which `benchmarks` can't be imported.
_START = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from benchmarks.path import main; main()"


def run_traced_bot(output: Path) -> None:
    """Run the real bot. From SIGUSR1 it notes each call on the main thread, and at SIGUSR2 writes them."""
    called: defaultdict[str, set[str]] = defaultdict(set)

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            called[frame.f_code.co_filename].add(frame.f_code.co_qualname)

    def write(*_: object) -> None:
        sys.setprofile(None)
        output.write_text(json.dumps(called, default=sorted))

    signal.signal(signal.SIGUSR1, lambda *_: sys.setprofile(note))
    signal.signal(signal.SIGUSR2, write)
    cli.main([])


async def trace() -> dict[str, list[str]]:
    """Return the functions that a move calls in each file, once the caches are warm."""
    async with open_stage(limited=False) as stage:
        (match,) = await open_matches(stage, random.Random(1), [0], WARM_UP_MOVES + 1)
        output = stage.database.with_name("trace.json")
        bot = await stage.launch([sys.executable, "-c", _START, _TRACED, str(output)]).ready()
        for _ in range(WARM_UP_MOVES):
            await match.move()
        await asyncio.sleep(1)
        os.kill(bot.pid, signal.SIGUSR1)
        await match.move()
        # The old board loses its controls after the answer.
        await asyncio.sleep(1)
        os.kill(bot.pid, signal.SIGUSR2)
        await asyncio.sleep(1)
        called = json.loads(output.read_text())
    files = {name.removeprefix(f"{ROOT}/"): functions for name, functions in sorted(called.items())}
    return {
        name: functions
        for name, functions in files.items()
        if name.startswith(("bot/", "cogs/")) and not name.startswith("bot/rules/")
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.path", description=__doc__)
    parser.add_argument("--functions", action="store_true", help="name the functions in each file")
    parser.add_argument(_TRACED, type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.run_traced_bot:
        run_traced_bot(options.run_traced_bot)
        return
    files = asyncio.run(trace())
    for name, functions in files.items():
        print(name, *functions if options.functions else ())
    judgement = verdict(f"at most {TARGET_FILES}", len(files) <= TARGET_FILES)
    print_table("A typed move", [("Files of bot and cogs", str(len(files)), judgement)])


if __name__ == "__main__":
    main()
