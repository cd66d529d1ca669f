"""Lines of Action, in every variant."""

from bot.engine.expert import Expert
from bot.rules.loa import LinesOfAction
from bot.rules.squares import squares_in


def _spread(army: int) -> int:
    squares = list(squares_in(army))
    file, rank = sum(s & 7 for s in squares) / len(squares), sum(s >> 3 for s in squares) / len(squares)
    return round(150 * sum(max(abs((s & 7) - file), abs((s >> 3) - rank)) for s in squares) / len(squares))


class LinesOfActionExpert(Expert[LinesOfAction]):
    def evaluate(self, position: LinesOfAction) -> int:
        return _spread(position.enemy) - _spread(position.own)
