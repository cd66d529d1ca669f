"""Move lists from the start that lead to positions worth testing."""

from functools import reduce

from bot.rules import Game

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


_WON_QUICKLY = {
    "Jul-Gonu": JULGONU_WHITE_WINS,
    "Alquerque": """c2-c3 c4xc2 c1xc3 a3xc1 c3xa3 c1-b2 a2xc2 a4xa2 a1xa3 d4-c3 c2xc4xa4 e5-d4 e3xe5xc3 c5-c4
        c3xc5xe5 a5-b4 a3xc5xa5""",
    "Lines of Action": """g1-g3 a3xc1 e1xh4 a6-a1 b1-b3 h7-g6 f1-f3 h6-f4 b8xf4 a1-b2 d1-g4 b2-e2 c8-f5 c1-e3
        b3-e6 a4-e4 f3-f7""",
    "Scrambled Eggs": """b1-b3 g1-e3 c8-c6 h5-f7 b3xf7 a4-c2 a7-d7 e1-g3 a3xe3 g3-g1 d1-d4 b8-b7 g8-g6 h3-f5
        f1xf5 d8-b6 h4-f4 b6-d8 a5-c5 c1-a1 h2-h5""",
    "Parachute": """a3-b4 @h1 a2-b1 @g6 h6-g5 @a1 b1-b3 @e3 h2-g3 pass h1-g2 @e6 a7-c5 pass h5-g4 @f6 a5-d5
        @c6 h7-g7 @e5 d5-d4""",
    "Four-player Lines of Action": """b1-b3 a6-c4 b8-b6 h6-f4 f1xf4 a2-b1 f8-d6 h3-f5 c1xc4 a5-c3 g8-d5 h7-e4
        g1-d4 c3xe1 e8-e5 h5-g6 d1xa4 e1-g3 d5-b7 g6-c2 a4-b5""",
    "Fox and Hounds": "@e1 e1-d2 b8-a7 d2-c3 d8-c7 c3-d4 f8-g7 d4-c5 a7-b6 c5-d6 b6-a5 d6-e7 c7-d6 e7-d8",
}


def short_game(form):
    """Return a whole game that White wins."""
    return reduce(Game.play, _WON_QUICKLY[form.title].split(), Game.begin(form, form.parse_position()))


# The Hounds throw the win away several times. The Fox hands it back each time but the last, at move 35.
HOUNDS_SLIP = """
    @a1 a1-b2 b8-c7 b2-a3 f8-e7 a3-b2 h8-g7 b2-c3 g7-h6 c3-b4 c7-b6 b4-a5 d8-c7 a5-b4 e7-f6 b4-a5 c7-d6 a5-b4
    b6-a5 b4-a3 h6-g5 a3-b2 d6-e5 b2-a3 a5-b4 a3-b2 e5-d4 b2-c3 f6-e5 c3-d2 e5-f4 d2-c3 g5-h4 c3-d2 d4-c3
    d2-e3 b4-a3 e3-f2 h4-g3 f2-e3 g3-h2 e3-f2 f4-g3 f2-e3 a3-b2 e3-d4 c3-d2 d4-c5 g3-f2 c5-b4 b2-c1 b4-a3
    f2-e1 a3-b4 h2-g1 b4-c5"""
