"""Jul-Gonu is solved. The levels that do not use the table count stones."""

from bot.engine.expert import Expert
from bot.engine.table import Table
from bot.rules.julgonu import SIZE, JulGonu
from bot.rules.squares import board_squares

TABLE = Table(
    "julgonu",
    JulGonu,
    board_squares(SIZE),
    [(0, own, enemy) for own in (2, 3, 4) for enemy in (2, 3, 4)],
    colour_blind=True,
)


class JulGonuExpert(Expert[JulGonu]):
    table = TABLE
    sharp_depth = 1

    def is_sharp(self, position: JulGonu) -> bool:
        """Whether the mover can capture."""
        return any(move.captured for move in position.moves())
