"""Plays level 5 of whichever checkout is first on the import path. `from_checkout` starts it.

Each input line is a JSON list: the variant, the rule set, the moves so far, CPU seconds and a seed.
Each output line is a move.
"""

import json
import sys
import time

from bot.engine.budget import Budget
from bot.engine.player import choose_within
from bot.rules import new_game


def main() -> None:
    for line in sys.stdin:
        variant, rules, moves, seconds, seed = json.loads(line)
        game = new_game("loa", variant, rules=rules)
        for move in moves:
            game = game.play(move)
        print(choose_within(game, 5, Budget(seconds, clock=time.process_time), seed), flush=True)


if __name__ == "__main__":
    main()
