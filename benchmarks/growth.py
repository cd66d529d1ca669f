"""Whether a move costs more late in a match, or with more matches open. CPU time of the real process."""

import asyncio
import random
from collections.abc import Sequence

from benchmarks.report import Row, parser_for, print_table, ratio_row
from benchmarks.scripted import UNLIMITED, cpu_seconds, open_matches
from tests.standin.stage import open_stage

TARGET_RATIO = 1.5
EARLY, LATE = 5, 500
FEW, MANY = 1_000, 10_000
ROUNDS, QUICK_ROUNDS = 20, 2
# So that one round's late games fit the bot's cache together.
MATCHES_PER_ROUND = 20
MOVES_PER_ROUND = 50
# Where the open matches stand: about half-way through a game between people.
MOVES_SO_FAR = 20
MOVES_TO_COME = 12


async def by_length(rounds: int) -> list[Row]:
    """Compare the CPU time of an early and a late move.

    The first move in each match finds its game in no cache, as after a restart, and is counted apart from the
    second.
    """
    async with open_stage(limited=False) as stage:
        lengths = [EARLY - 2, LATE - 2] * MATCHES_PER_ROUND * (rounds + 1)
        matches = await open_matches(stage, random.Random(1), lengths, to_come=2)
        await stage.start(**UNLIMITED)
        cold, warm = {EARLY: 0.0, LATE: 0.0}, {EARLY: 0.0, LATE: 0.0}
        for number in range(rounds + 1):
            batch = matches[2 * MATCHES_PER_ROUND * number :][: 2 * MATCHES_PER_ROUND]
            for length, group in ((EARLY, batch[::2]), (LATE, batch[1::2])):
                for total in (cold, warm):
                    seconds = await cpu_seconds(stage, [match.move for match in group])
                    # Round 0 pays for the start-up.
                    total[length] += 1000 * seconds / (rounds * MATCHES_PER_ROUND) if number else 0
            _report("length", number, rounds)
    return [
        (f"Move {EARLY}", f"{warm[EARLY]:.2f} ms", ""),
        (f"Move {LATE}", f"{warm[LATE]:.2f} ms", ""),
        ratio_row(f"Move {LATE} over move {EARLY}", warm[LATE] / warm[EARLY], TARGET_RATIO),
        (f"Move {EARLY - 1}, the first after a restart", f"{cold[EARLY]:.2f} ms", ""),
        (f"Move {LATE - 1}, the first after a restart", f"{cold[LATE]:.2f} ms", ""),
    ]


async def by_crowd(rounds: int) -> list[Row]:
    """Compare the CPU time of a move with few and with many matches open.

    Each move is in a match picked at random, so the larger number of matches misses the cache more often.
    """
    chance = random.Random(1)
    async with open_stage(limited=False) as small, open_stage(limited=False) as large:
        crowds = {}
        for stage, count in ((small, FEW), (large, MANY)):
            print(f"Growth: opening {count:,} matches", flush=True)
            crowds[stage] = await open_matches(stage, chance, [MOVES_SO_FAR] * count, MOVES_TO_COME)
            await stage.start(**UNLIMITED)
            for match in chance.sample(crowds[stage], FEW):
                await match.look()
        spent = dict.fromkeys(crowds, 0.0)
        for number in range(rounds + 1):
            for stage, crowd in crowds.items():
                seconds = await cpu_seconds(
                    stage, [each.move for each in chance.sample(crowd, MOVES_PER_ROUND)]
                )
                spent[stage] += 1000 * seconds / (rounds * MOVES_PER_ROUND) if number else 0
            _report("open matches", number, rounds)
        return [
            (f"A move with {FEW:,} matches open", f"{spent[small]:.2f} ms", ""),
            (f"A move with {MANY:,} matches open", f"{spent[large]:.2f} ms", ""),
            ratio_row(f"{MANY:,} over {FEW:,}", spent[large] / spent[small], TARGET_RATIO),
            (f"Memory with {FEW:,} matches open", f"{small.bot.megabytes():.0f} MB", ""),
            (f"Memory with {MANY:,} matches open", f"{large.bot.megabytes():.0f} MB", ""),
        ]


def _report(part: str, number: int, rounds: int) -> None:
    if number and (number % 5 == 0 or number == rounds):
        print(f"Growth: {part}, round {number} of {rounds}", flush=True)


def main(argv: Sequence[str] | None = None) -> None:
    rounds = QUICK_ROUNDS if parser_for("growth", __doc__).parse_args(argv).quick else ROUNDS
    print_table(
        "A move as things grow, CPU time", asyncio.run(by_length(rounds)) + asyncio.run(by_crowd(rounds))
    )


if __name__ == "__main__":
    main()
