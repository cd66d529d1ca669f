"""How long the upgrade from database format 1 takes with 1,000,000 finished matches, beside a plain copy."""

import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

from benchmarks.report import parser_for, print_table
from benchmarks.scale.data import fill
from bot.storage.files import back_up, prepare


def main(argv: Sequence[str] | None = None) -> None:
    matches = 50_000 if parser_for("upgrade", __doc__).parse_args(argv).quick else 1_000_000
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "parlour.db"
        print(f"Filling a database with {matches:,} matches…", flush=True)
        fill(path, matches, 400)
        before = path.stat().st_size
        start = perf_counter()
        back_up(path, Path(folder) / "copy.db")
        copied = perf_counter()
        prepare(path)
        copying, upgrading = copied - start, perf_counter() - copied
        rows = [
            ("A plain backup", f"{copying:.1f} s", ""),
            ("The upgrade, with its own backup", f"{upgrading:.1f} s", ""),
            ("Times the backup", f"{upgrading / copying:.1f}", ""),
            (
                "The file, before and after",
                f"{before / 1e6:,.0f} MB, {path.stat().st_size / 1e6:,.0f} MB",
                "",
            ),
        ]
    print_table(f"Upgrading {matches:,} matches", rows)


if __name__ == "__main__":
    main()
