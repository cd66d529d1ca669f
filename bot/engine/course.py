"""How a game was won and lost, read from a judgement of every position."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.engine.analysis import (
    AHEAD,
    SMALLEST_MISTAKE,
    WINNING,
    Judgement,
    TurningPoint,
    cost,
    improvable_moves,
    mover_of,
)
from bot.engine.player import has_usual_start
from bot.rules import Game, Side

# A side that has fallen behind has caught up once it trails by less than this.
CAUGHT_UP = 0.05


class Course(StrEnum):
    """What there is to say about a game as a whole. The values are stored, so they never change."""

    # One move took the loser from level or better to lost, for good.
    DECIDED = "decided"
    # The loser fell behind for good at one move, and was lost at that move or a later one.
    SLIPPED = "slipped"
    LOST_FROM_START = "lost-from-start"
    # The loser resigned or ran out of time with a proven win on the board.
    GAVE_UP_WIN = "gave-up-win"
    # The loser resigned or ran out of time in a position that was not lost.
    GAVE_UP_EARLY = "gave-up-early"
    NO_LOSER = "no-loser"


class Finding(NamedTuple):
    """A game's course. `key_move` and `stretch` are as in `Review`."""

    course: Course
    key_move: TurningPoint | None = None
    stretch: tuple[int, int] | None = None


def find_swings(game: Game, judgements: Sequence[Judgement]) -> list[TurningPoint]:
    """List the mistakes that changed the likely result: the costliest first, and of equals the latest."""
    swings = [
        point
        for point in improvable_moves(game, judgements)
        if cost(game, point) >= SMALLEST_MISTAKE
        and point.before.advantage_for(mover_of(game, point)) > -WINNING
        and point.after.advantage_for(mover_of(game, point)) < WINNING
    ]
    return sorted(swings, key=lambda point: (cost(game, point), point.number), reverse=True)


def find_mistakes(game: Game, judgements: Sequence[Judgement]) -> list[TurningPoint]:
    """List the swings, and after them the smaller mistakes with which a side fell behind."""
    swings = find_swings(game, judgements)
    onsets = {first for side in Side for first, _ in spells_behind(judgements, side)}
    onsets -= {point.number for point in swings}
    points = improvable_moves(game, judgements)
    return swings + [point for point in points if point.number in onsets and cost(game, point) >= AHEAD]


def spells_behind(judgements: Sequence[Judgement], side: Side) -> list[tuple[int, int]]:
    """List the first and last move of each spell in which the chart has a side behind. The start is 0."""
    spells: list[tuple[int, int]] = []
    is_behind = False
    for number, judgement in enumerate(judgements):
        was_behind = is_behind
        is_behind = judgement.advantage_for(side) <= -(CAUGHT_UP if was_behind else AHEAD)
        if is_behind:
            spells.append((spells.pop()[0] if was_behind else number, number))
    return spells


def find_course(game: Game, judgements: Sequence[Judgement], loser: Side | None) -> Finding:
    """Find where the loser fell behind for good, and where the game was then lost."""
    if loser is None:
        return Finding(Course.NO_LOSER)
    if judgements[-1].winner is loser:
        return Finding(Course.GAVE_UP_WIN)
    standing = [judgement.advantage_for(loser) for judgement in judgements]
    if standing[-1] > -SMALLEST_MISTAKE or (not game.moves and has_usual_start(game)):
        return Finding(Course.GAVE_UP_EARLY)

    errors = [point for point in improvable_moves(game, judgements) if mover_of(game, point) is loser]
    # Someone who resigned may have done so before the position counted as lost.
    lost = max(-WINNING, standing[-1])
    playable = [index for index, advantage in enumerate(standing) if advantage > lost]
    # From the usual start, it takes a proof to say that someone never had a chance.
    if not playable and (judgements[0].winner or not has_usual_start(game)):
        return Finding(Course.LOST_FROM_START, _costliest(game, errors, 1, len(game.moves)))

    last = playable[-1] + 1 if playable else 1
    fell_behind, _ = spells_behind(judgements, loser)[-1]
    first = max(1, fell_behind)
    if not _costliest(game, errors, first, last):
        # No move can be blamed yet, so the stretch runs on until the loss is certain.
        proven = (index for index in range(last, len(standing)) if judgements[index].winner)
        last = next(proven, len(game.moves))
    worst = _costliest(game, errors, first, last)
    if worst and fell_behind == last:
        return Finding(Course.DECIDED, worst)
    return Finding(Course.SLIPPED, worst, (first, last))


def _costliest(game: Game, points: Sequence[TurningPoint], first: int, last: int) -> TurningPoint | None:
    """Return the move in this range that cost most advantage or, in a proven loss, most resistance."""

    def harm(point: TurningPoint) -> tuple[float, int]:
        could_last, lasts = point.before.moves_to_end, point.after.moves_to_end
        moves_lost = 0 if could_last is None or lasts is None else could_last - 1 - lasts
        return cost(game, point), moves_lost

    harmful = [point for point in points if first <= point.number <= last and harm(point) > (0, 0)]
    return max(reversed(harmful), key=harm, default=None)
