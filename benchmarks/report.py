"""How the benchmarks read their options and print their figures."""

import argparse
from collections.abc import Iterable, Sequence

# What was measured, the figure, and how it stands to its target, if it has one.
Row = tuple[str, str, str]


def parser_for(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m benchmarks.{name}", description=description)
    parser.add_argument("--quick", action="store_true", help="a short run, for a rough figure")
    return parser


def print_table(title: str, rows: Iterable[Row]) -> None:
    print(f"\n{title}")
    for name, figure, judgement in rows:
        print(f"  {name:<52}{figure:>12}   {judgement}".rstrip(), flush=True)


def verdict(target: str, is_met: bool) -> str:
    return f"target {target}: {'met' if is_met else 'MISSED'}"


def ratio_row(name: str, ratio: float, most: float) -> Row:
    return name, f"{ratio:.2f}", verdict(f"at most {most:g}", ratio <= most)


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]
