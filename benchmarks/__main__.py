"""Runs all the benchmarks, or those that are named. They need the `bench` extra, and Linux."""

import argparse
import subprocess
import sys
import time
from collections.abc import Sequence

NAMES = (
    "boards",
    "moves",
    "growth",
    "load",
    "throughput",
    "live",
    "memory",
    "host",
    "scale",
    "upgrade",
    "erasure",
    "correction",
    "pairing",
    "kills",
    "soak",
    "levels",
    "review",
    "fair_play",
    "strength",
)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="For one benchmark's own options: python -m benchmarks.NAME --help",
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--quick", action="store_true", help="short runs, for rough figures")
    options = parser.parse_intermixed_args(argv)
    names = options.names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]}: choose from {', '.join(NAMES)}")
    failed = []
    for number, name in enumerate(names, start=1):
        print(f"== {name} ({number} of {len(names)})", flush=True)
        start = time.monotonic()
        # A process each, so that none inherits another's caches, and one failure stops no other.
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *["--quick"] * options.quick]):
            failed.append(name)
        print(f"\n{name} took {time.monotonic() - start:.0f} s\n", flush=True)
    if failed:
        raise SystemExit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
