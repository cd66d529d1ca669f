"""A player's rating over time, and the advantage over a game."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil, floor

from rendering.colours import BLACK, mix
from rendering.plot import BOTTOM, GRID, RIGHT, TOP, WIDTH, Plot, round_step, thinned
from rendering.themes import CLASSIC

_ACCENT = CLASSIC.last_move
# Not strftime's %b, which follows the locale into letters that the font lacks.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_BADGE_RADIUS = 25


def render_rating_chart(points: Sequence[tuple[datetime, float]]) -> bytes:
    """A PNG of ratings and when they were reached. Raises ValueError if there are none."""
    if not points:
        raise ValueError("A rating chart needs at least one rating.")
    history = sorted(points, key=lambda point: point[0])
    first, (last, latest) = history[0][0], history[-1]
    ticks = _rating_ticks([rating for _, rating in history])
    plot = Plot(f"Rating {round(latest)}", 104, (first.timestamp(), last.timestamp()), (ticks[0], ticks[-1]))

    line = thinned([(plot.x(when.timestamp()), plot.y(rating)) for when, rating in history])
    under_line = [(line[0][0], BOTTOM), *line, (line[-1][0], BOTTOM)]
    plot.pen.polygon(under_line, mix(CLASSIC.frame, _ACCENT, 0.1))
    for tick in ticks:
        plot.pen.line([(plot.left, plot.y(tick)), (RIGHT, plot.y(tick))], 2, GRID)
        plot.label(str(tick), (plot.left - 12, plot.y(tick)), align=1)
    plot.pen.line(line, 5 if len(line) < 200 else 3, _ACCENT)
    if len(line) <= 30:
        for point in line:
            plot.pen.disc(point, 7, _ACCENT)
    plot.pen.disc(line[-1], 10, CLASSIC.text)

    if first == last:
        plot.label_below(_date(first), first.timestamp())
    else:
        is_brief = last - first < timedelta(days=2)
        plot.label_below(_date(first, with_time=is_brief), first.timestamp(), align=0)
        plot.label_below(_date(last, with_time=is_brief), last.timestamp(), align=1)
    return plot.to_png()


def render_advantage_chart(
    values: Sequence[float], *, side_names: tuple[str, str], marked: Sequence[int] = ()
) -> bytes:
    """A PNG in which the first side's light area rises as it gains. Raises ValueError without values.

    `values[n]` is the advantage after n moves, from -1 to 1. `marked` moves are numbered on the curve.
    """
    if not values:
        raise ValueError("An advantage chart needs at least one value.")
    # A game without moves is drawn as a level line.
    levels = [max(-1.0, min(1.0, value)) for value in values] * (2 if len(values) == 1 else 1)
    plot = Plot("Advantage by move", WIDTH - RIGHT, (0, len(levels) - 1), (-1, 1))
    curve = [(plot.x(number), plot.y(level)) for number, level in enumerate(levels)]
    left, middle = plot.left, plot.y(0)

    line = thinned(curve)
    plot.pen.polygon(
        [(left, TOP), (RIGHT, TOP), (RIGHT, BOTTOM), (left, BOTTOM)], mix(CLASSIC.frame, BLACK, 0.6)
    )
    plot.pen.polygon([(left, BOTTOM), *line, (RIGHT, BOTTOM)], CLASSIC.text)
    plot.pen.line([(left, middle), (RIGHT, middle)], 2, CLASSIC.dark_square)
    plot.pen.line(line, 4, CLASSIC.dark_square)
    plot.label(side_names[1], (left + 12, TOP + 24), align=0, colour=CLASSIC.dark_square)
    plot.label(side_names[0], (left + 12, BOTTOM - 24), align=0, colour=CLASSIC.dark_square)
    for number in range(0, len(values), round_step(len(values) - 1, 6)):
        plot.label_below(str(number), number)
    for number in marked:
        if 0 <= number < len(values):
            plot.pen.disc(curve[number], _BADGE_RADIUS, CLASSIC.capture)
            plot.label(str(number), curve[number], colour=CLASSIC.white)
    return plot.to_png()


def _rating_ticks(ratings: Sequence[float]) -> range:
    """Round values for the grid, from below the lowest rating to above the highest."""
    low, high = min(ratings) - 1, max(ratings) + 1
    step = round_step(high - low, 4)
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)


def _date(when: datetime, *, with_time: bool = False) -> str:
    day = f"{when.day} {_MONTHS[when.month - 1]}"
    return f"{day} {when:%H:%M}" if with_time else f"{day} {when.year}"
