"""Plays rated two-minute matches through hangs, 429s, silent links, shard drops, kills and a restore."""

import asyncio
from collections.abc import Sequence

from benchmarks.report import Row, parser_for, percentile, print_table, ratio_row, verdict
from benchmarks.soak.trial import SHARDS, Soak
from tests.standin.stage import open_stage

ROUNDS = 6
QUICK_ROUNDS = 2
MOST_SLOWDOWN = 2


async def run(rounds: int, seed: int) -> Soak:
    async with open_stage(skip_time=True) as stage:
        soak = Soak(stage, seed)
        await soak.begin()
        for number in range(1, rounds + 1):
            await soak.play_round(with_restore=number == rounds // 2)
            print(f"Soak: round {number} of {rounds}", flush=True)
        await soak.finish()
        return soak


def main(argv: Sequence[str] | None = None) -> None:
    parser = parser_for("soak", __doc__)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(argv)
    soak = asyncio.run(run(QUICK_ROUNDS if options.quick else ROUNDS, options.seed))
    faults = {
        "Matches with a move lost or doubled": soak.lost_moves,
        "Unfair losses on time": [loss for pair in soak.pairs for loss in pair.unfair_losses],
        "Other problems": soak.other_problems,
    }
    problems = [problem for found in faults.values() for problem in found]
    rows: list[Row] = [(name.capitalize(), f"{count:,}", "") for name, count in sorted(soak.counts.items())]
    rows.append(("Fair losses on time", str(sum(pair.fair_losses for pair in soak.pairs)), ""))
    rows += [(name, str(len(found)), verdict("none", not found)) for name, found in faults.items()]
    for percent in (50, 95):
        quiet, troubled = (percentile(soak.reply_seconds(phase), percent) for phase in ("quiet", "troubled"))
        rows.append((f"A healthy server's reply when quiet, p{percent}", f"{quiet * 1000:.0f} ms", ""))
        rows.append(ratio_row("  Times that, during faults elsewhere", troubled / quiet, MOST_SLOWDOWN))
        # Written so that it also fails when no move was answered at all.
        if not troubled / quiet <= MOST_SLOWDOWN:
            problems.append(f"The healthy server's replies were slow at p{percent}.")
    print_table(f"{len(soak.pairs)} rated matches at a time, on {SHARDS} shards", rows)
    if problems:
        raise SystemExit("\n".join(problems))


if __name__ == "__main__":
    main()
