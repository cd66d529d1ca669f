"""Run as a program by test_limits: feeds the readers huge input under a cap on memory and CPU time.

Prints a line of JSON for each case, with the error that came out.
"""

import json
import resource

from bot.rules import MoveError, SetupError, new_game
from bot.rules.form import MAX_POSITION_LENGTH
from bot.rules.gamefile import GameFileError, errors, read_games
from bot.rules.notation import MAX_TEXT_LENGTH

# A quadratic reader needs minutes for these cases, and a linear one about a second in all.
CPU_SECONDS = 20
MEMORY_BYTES = 512 * 1024 * 1024


def play(text):
    new_game("loa").play(text)


def read(text):
    read_games(text.encode(), "loa")


def filling(unit, start=""):
    """A file of `unit` over and over that is just within the size limit."""
    return start + unit * ((errors.MAX_FILE_BYTES - 10) // len(unit.encode()))


ACCENTS = "\u0301" * 65_000 + "\u0316" * 65_000
CASES = {
    "long move": lambda: play("b1" * 5 * MAX_TEXT_LENGTH),
    "long position": lambda: new_game("loa", position="8/" * 5 * MAX_POSITION_LENGTH),
    "large file": lambda: read("b1-b3 " * (10 * errors.MAX_FILE_BYTES // 6)),
    "many lines": lambda: read("\n" * 10 * errors.MAX_LINES),
    "many games": lambda: read("b1-b3 1-0\n" * 10 * errors.MAX_GAMES),
    "many tags": lambda: read("".join(f'[Tag{n} "x"]\n' for n in range(10 * errors.MAX_TAGS))),
    "many moves": lambda: read("pass" * 6 * errors.MAX_TOTAL_MOVES),
    "move of brackets": lambda: play("(" * MAX_TEXT_LENGTH),
    "stacked accents": lambda: read(ACCENTS),
    "ligatures": lambda: read(filling("\ufdfa")),
    "one endless move": lambda: read(filling("b1-")),
    "open brackets": lambda: read(filling("(a")),
    "open braces": lambda: read(filling("{")),
    "closed braces": lambda: read(filling("{}")),
    "open tag": lambda: read(filling("” ", start="[a “")),
    "backslashes": lambda: read(filling("\\", start='[a "')),
    "spaces": lambda: read(filling(" ", start="[a")),
    "digits": lambda: read(filling("9")),
}

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    for name, case in CASES.items():
        try:
            case()
        except (MoveError, SetupError, GameFileError) as error:
            print(json.dumps([name, str(error)]), flush=True)
