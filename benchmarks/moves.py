"""The CPU time of a whole move on the real process, beside the floor: a bare discord.py bot.

Both get the same typed moves of Lines of Action, one at a time. They take turns in short rounds, so that
a busier machine slows them alike.
"""

import asyncio
import json
import random
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.report import parser_for, print_table, ratio_row
from benchmarks.scripted import UNLIMITED, ScriptedMatch, cpu_seconds, open_matches
from bot.rules import new_game
from rendering import render_board
from tests.standin.stage import Stage, open_stage

MATCHES = 50
ROUNDS = 40
QUICK_ROUNDS = 4
WARM_UP_ROUNDS = 2
TARGET_RATIO = 2


async def measure(rounds: int) -> list[float]:
    """Return the milliseconds that a move takes in Parlour, and in the floor."""
    async with open_stage(limited=False) as ours, open_stage(limited=False) as floor:
        matches = {
            stage: await open_matches(stage, random.Random(1), [0] * MATCHES, WARM_UP_ROUNDS + rounds)
            for stage in (ours, floor)
        }

        async def play_round(stage: Stage) -> float:
            return await cpu_seconds(stage, [match.move for match in matches[stage]])

        await ours.start(**UNLIMITED)
        for _ in range(WARM_UP_ROUNDS):
            await play_round(ours)
        _save_samples(ours, matches[ours][0], floor.database.parent)
        await floor.launch([sys.executable, str(Path(__file__).with_name("floor.py")), "."]).ready()
        for _ in range(WARM_UP_ROUNDS):
            await play_round(floor)
        seconds = dict.fromkeys(matches, 0.0)
        for stage in matches:
            stage.rest.calls.clear()
        for number in range(1, rounds + 1):
            for stage in matches:
                seconds[stage] += await play_round(stage)
            if number % 10 == 0 or number == rounds:
                print(f"Moves: round {number} of {rounds}", flush=True)
        if _requests(ours) != _requests(floor):
            raise RuntimeError(f"Parlour sent {_requests(ours)}, but the floor {_requests(floor)}.")
        return [1000 * spent / (rounds * MATCHES) for spent in seconds.values()]


def _save_samples(ours: Stage, match: ScriptedMatch, folder: Path) -> None:
    (folder / "message.json").write_text(json.dumps(ours.boards.of_match[1][-1].message.payload()))
    game = new_game("loa")
    for number, move in enumerate(match.script):
        game = game.play(move)
        (folder / f"{number}.png").write_bytes(render_board(game))


def _requests(stage: Stage) -> Counter[tuple[str, int]]:
    return Counter((call.line.split()[0], call.status) for call in stage.rest.calls)


def main(argv: Sequence[str] | None = None) -> None:
    rounds = QUICK_ROUNDS if parser_for("moves", __doc__).parse_args(argv).quick else ROUNDS
    ours, floor = asyncio.run(measure(rounds))
    rows = [
        ("The floor", f"{floor:.2f} ms", ""),
        ("Parlour", f"{ours:.2f} ms", ""),
        ratio_row("Times the floor", ours / floor, TARGET_RATIO),
    ]
    print_table(f"A whole move, CPU time, mean of {rounds * MATCHES:,}", rows)


if __name__ == "__main__":
    main()
