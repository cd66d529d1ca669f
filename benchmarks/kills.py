"""Kills the real process with SIGKILL during live matches, and checks that nothing acknowledged is lost."""

import asyncio
from collections.abc import Sequence

from benchmarks.report import parser_for, print_table, verdict
from tests.standin.kills import Findings, KillTrial
from tests.standin.stage import open_stage

KILLS = 200
QUICK_KILLS = 6
MATCHES = 50
MOST_SECONDS_ALIVE = 2.0


async def run(kills: int, seed: int, alterations: tuple[str, ...]) -> Findings:
    def report(done: int) -> None:
        if done % 10 == 0 or done == kills:
            print(f"Kills: {done} of {kills}", flush=True)

    async with open_stage(limited=False) as stage:
        return await KillTrial(stage, MATCHES, seed, alterations).run(kills, MOST_SECONDS_ALIVE, report)


def main(argv: Sequence[str] | None = None) -> None:
    parser = parser_for("kills", __doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plant-bug", action="store_true", help="commit after the reply, to see it fail")
    options = parser.parse_args(argv)
    alterations = ("commit_after_reply",) if options.plant_bug else ()
    findings = asyncio.run(run(QUICK_KILLS if options.quick else KILLS, options.seed, alterations))
    rows = [(name.capitalize(), f"{count:,}", "") for name, count in findings.counts.items()]
    rows.append(("Problems", str(len(findings.problems)), verdict("none", not findings.problems)))
    print_table(f"kill -9 during {MATCHES} live matches", rows)
    if findings.problems:
        raise SystemExit("\n".join(findings.problems))


if __name__ == "__main__":
    main()
