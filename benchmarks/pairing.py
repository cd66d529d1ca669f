"""Times Swiss pairing for 128 players, and compares its quality with py4swiss's FIDE Dutch system."""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from py4swiss.engines import DutchEngine
from py4swiss.trf import TrfParser

from benchmarks.report import parser_for, print_table, verdict
from bot.tournaments import swiss
from bot.tournaments.event import Event
from bot.tournaments.model import MOST_ENTRANTS, Outcome, Pairing, unplayed
from tests.bot.tournaments.fields import begin, decide

MOST_SECONDS = 5
# Players and rounds.
FIELDS = ((13, 5), (20, 6), (32, 6))
SEEDS = 10
DRAW_CHANCE = 0.1

Pairer = Callable[[Event], list[Pairing]]


def pair_by_py4swiss(event: Event) -> list[Pairing]:
    rows = [f"XXR {event.tournament.rounds}", "XXC white1"]
    for number, own in event.pairings_of.items():
        results = "".join(f"  {_trf_result(pairing, number)}" for pairing in own)
        rows.append(f"001 {number:4}{'':72}{event.points[number]:4.1f} {number:4}{results}")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "round.trf")
        file.write_text("\n".join(rows))
        pairs = DutchEngine.generate_pairings(TrfParser.parse(file))
    number = event.tournament.round + 1
    return [
        Pairing(number, board, pair.white, pair.black) if pair.black else unplayed(number, board, pair.white)
        for board, pair in enumerate(pairs)
    ]


def _trf_result(pairing: Pairing, number: int) -> str:
    if not pairing.is_played:
        return "0000 - U"
    result = {1: "1", 0.5: "=", 0: "0"}[pairing.score_of(number)]
    return f"{pairing.opponent_of(number):4} {'w' if pairing.white == number else 'b'} {result}"


def play(pair: Pairer, size: int, rounds: int, seed: int) -> tuple[Counter[str], float]:
    """Play a tournament. Returns counts of what its pairings were like, and the slowest round's CPU time."""
    chance, event = random.Random(seed), begin("swiss", size, rounds=rounds)
    seen: Counter[str] = Counter()
    slowest = 0.0

    def result(pairing: Pairing) -> Outcome:
        if chance.random() < DRAW_CHANCE:
            return Outcome.DRAW
        # The seeds are spread evenly over 600 Elo points.
        lead = 600 * ((pairing.black or 0) - pairing.white) / size
        return Outcome.WHITE if chance.random() < 1 / (1 + 10 ** (-lead / 400)) else Outcome.BLACK

    for number in range(1, rounds + 1):
        began = time.process_time()
        pairings = pair(event)
        slowest = max(slowest, time.process_time() - began)
        for gap in (
            abs(event.points[each.white] - event.points[each.black]) for each in pairings if each.black
        ):
            seen.update({"matches": 1, "unequal": gap > 0, "half points": round(2 * gap)})
        event = Event(replace(event.tournament, round=number), event.entrants, (*event.pairings, *pairings))
        event = decide(event, result)
    for number, own in event.pairings_of.items():
        sides = "".join("W" if each.white == number else "B" for each in own if each.is_played)
        uneven = abs(sides.count("W") - sides.count("B")) > 1
        seen.update({"players": 1, "uneven": uneven, "three": "WWW" in sides or "BBB" in sides})
    return seen, slowest


def main(argv: Sequence[str] | None = None) -> None:
    options = parser_for("pairing", __doc__).parse_args(argv)
    seeds = range(2 if options.quick else SEEDS)
    for name, pair in (("Parlour", swiss.pair_round), ("py4swiss", pair_by_py4swiss)):
        seen = sum((play(pair, *field, seed)[0] for field in FIELDS for seed in seeds), Counter())
        rows = [
            ("Matches between unequal scores", f"{seen['unequal'] / seen['matches']:.1%}", ""),
            ("Mean score gap", f"{seen['half points'] / 2 / seen['matches']:.3f}", ""),
            (
                "Players with one side twice more than the other",
                f"{seen['uneven'] / seen['players']:.1%}",
                "",
            ),
            ("Players with one side three times running", f"{seen['three'] / seen['players']:.1%}", ""),
        ]
        print_table(f"{name}, over {seen['matches']:,} matches", rows)
    _, slowest = play(swiss.pair_round, MOST_ENTRANTS, 2 if options.quick else 8, seed=0)
    row = (
        "CPU for the slowest round",
        f"{slowest:.2f} s",
        verdict(f"under {MOST_SECONDS} s", slowest < MOST_SECONDS),
    )
    print_table(f"Parlour, with {MOST_ENTRANTS} players", [row])


if __name__ == "__main__":
    main()
