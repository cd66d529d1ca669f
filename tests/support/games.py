"""Move lists from the start that lead to positions worth testing."""

import random
from functools import cache

from bot.engine import choose_move
from bot.rules import Game, Side

JULGONU_WHITE_WINS = "b1-b2 b4-b3 a1-b1 a4-b4 b2-a2 b3-b2 d1-d2 c4-c3 d2-d3 b4-b3 a2xa3 b2-c2 d3xc3"
# Black has d4xd2xb2xd4, d4xb2xd2xd4 and d4xd2xb4: two routes with one start and end, and a branch.
ALQUERQUE_TWO_ROUTES = "d2-c3 b4xd2 b2xb4 b5xb3 e1xc3"
# After White 2's last move, Black 2 has none.
FOUR_PLAYER_BLOCKED = """
    d1-d3 a3xd3 e8-c6 h4-f4 c1xf4 a6xc8 d8-b6 h6-e6 g1-g3 c8-f5 f8-c8 h5-g6 f4-e3 f5-d5 c6-e8 h7-f7 g3xg6
    d5-c6 e8-a8 f7-f5 g6-g4 d3-d2 b6-b3 h2-g1 g4xg1 a7-d4 c8-b7 f5-c8 f1-e2 c6-f3 g8xc8 h3-h2 e2-d3 a4xa8
    b3-c2 e6-g8 e3-e5 f3-f4 b8xf4 h2-h1 b1-b3 d4-b2 c8-d7 h1-e4 e5-g7 a8-c8 f4-g3 e4-e6 g7-e5 a5-b6 b7-a8
    g8-h7 b3-e3 a2-c4 d7-d4 e6-c6 e5-e2 c4-a4 a8xc6 h7-h6 d3-b1 b6-a5 c6xa4 h6-h5 e1-h1 b2-a3 d4xd2 h5-h3
    h1-g2 a3-b2 a4-b5 h3-h2 g1-g4 b2-a1 c2xh2"""


@cache
def short_game(form):
    """Return a whole game that White wins quickly, by thinking a little against moves at random."""
    for seed in range(20):
        chance, game = random.Random(seed), Game.begin(form, form.parse_position())
        while not game.outcome and len(game.moves) < 70:
            if game.side is Side.WHITE:
                game = game.play(choose_move(game, level=3, seconds=0.02, seed=seed))
            else:
                game = game.play(chance.choice(game.legal_moves()))
        if game.outcome and game.outcome.winner:
            return game
    raise AssertionError(f"No short game of {form.title} was found.")


# The Hounds throw the win away several times. The Fox hands it back each time but the last, at move 35.
HOUNDS_SLIP = """
    @a1 a1-b2 b8-c7 b2-a3 f8-e7 a3-b2 h8-g7 b2-c3 g7-h6 c3-b4 c7-b6 b4-a5 d8-c7 a5-b4 e7-f6 b4-a5 c7-d6 a5-b4
    b6-a5 b4-a3 h6-g5 a3-b2 d6-e5 b2-a3 a5-b4 a3-b2 e5-d4 b2-c3 f6-e5 c3-d2 e5-f4 d2-c3 g5-h4 c3-d2 d4-c3
    d2-e3 b4-a3 e3-f2 h4-g3 f2-e3 g3-h2 e3-f2 f4-g3 f2-e3 a3-b2 e3-d4 c3-d2 d4-c5 g3-f2 c5-b4 b2-c1 b4-a3
    f2-e1 a3-b4 h2-g1 b4-c5"""
