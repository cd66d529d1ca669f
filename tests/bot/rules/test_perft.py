"""Counts of move sequences from the start, against figures from other programs."""

import pytest

from bot.rules import new_game

PERFT = {
    "julgonu": (new_game("julgonu"), [4, 16, 124, 938, 6524, 43690, 328692]),
    "alquerque": (new_game("alquerque"), [4, 5, 6, 12, 29, 109, 541, 2730, 14375]),
    "loa": (new_game("loa"), [36, 1244, 44952, 1563208]),
    "scrambled-eggs": (new_game("loa", "scrambled-eggs"), [32, 992, 32000, 1002260]),
    "parachute": (new_game("loa", "parachute"), [18, 954, 21040]),
    "four-player": (new_game("loa", "four-player"), [18, 311, 5363, 88547]),
    "foxhounds": (new_game("foxhounds").play("@e1"), [2, 14, 56, 344, 1032, 6264, 23387]),
}


def perft(start, depth):
    """The number of sequences of each length. Those that meet in one position are followed once."""
    counts, routes = [], {start: 1}
    for remaining in reversed(range(depth)):
        total, onward = 0, {}
        for position, ways in routes.items():
            moves = [] if position.outcome() else position.moves()
            total += ways * len(moves)
            for child in map(position.after, moves if remaining else []):
                onward[child] = onward.get(child, 0) + ways
        counts.append(total)
        routes = onward
    return counts


@pytest.mark.parametrize(("game", "expected"), PERFT.values(), ids=PERFT)
def test_perft(game, expected):
    assert perft(game.position, len(expected)) == expected
