"""A player's rating over time, and the advantage over a game."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil, floor

from rendering.colours import BLACK, mix
from rendering.pen import Point
from rendering.plot import BOTTOM, GRID, MUTED, RIGHT, TOP, WIDTH, Plot, round_step, thinned
from rendering.themes import CLASSIC

_ACCENT = CLASSIC.last_move
_FIRST_SIDE, _SECOND_SIDE = CLASSIC.text, mix(CLASSIC.frame, BLACK, 0.6)
# Not strftime's %b, which follows the locale into letters that the font lacks.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_BADGE_RADIUS = 21
# So that a change of a point or two does not look like a cliff.
_LEAST_RATING_SPAN = 20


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
    plot = Plot("Advantage", WIDTH - RIGHT, (0, len(levels) - 1), (-1, 1))
    curve = [(plot.x(number), plot.y(level)) for number, level in enumerate(levels)]
    left, middle = plot.left, plot.y(0)

    line = thinned(curve)
    plot.pen.polygon([(left, TOP), (RIGHT, TOP), (RIGHT, BOTTOM), (left, BOTTOM)], _SECOND_SIDE)
    plot.pen.polygon([(left, BOTTOM), *line, (RIGHT, BOTTOM)], _FIRST_SIDE)
    plot.pen.line([(left, middle), (RIGHT, middle)], 2, CLASSIC.dark_square)
    plot.pen.line(line, 4, CLASSIC.dark_square)
    _draw_key(plot, side_names)
    for number in range(0, len(values), round_step(len(values) - 1, 6)):
        plot.label_below(str(number), number)
    # Badges that would hide one another are stacked, towards the middle of the chart.
    taken: list[Point] = []
    for number in sorted({number for number in marked if 0 <= number < len(values)}):
        taken.append(_draw_badge(plot, str(number), curve[number], taken))
    return plot.to_png()


def _draw_key(plot: Plot, side_names: tuple[str, str]) -> None:
    """Beside the title, where neither the curve nor a badge can hide it."""
    for name, colour, x in zip(side_names, (_FIRST_SIDE, _SECOND_SIDE), (380, 540), strict=True):
        plot.pen.disc((x, TOP / 2), 15, MUTED)
        plot.pen.disc((x, TOP / 2), 13, colour)
        plot.label(name, (x + 24, TOP / 2), align=0)


def _draw_badge(plot: Plot, text: str, at: Point, taken: list[Point]) -> Point:
    """A pill as wide as its text, kept inside the plotting area. Returns its centre."""
    stretch = 7 * max(0, len(text) - 2)
    reach = stretch + _BADGE_RADIUS
    x = min(max(at[0], plot.left + reach), RIGHT - reach)
    y = min(max(at[1], TOP + _BADGE_RADIUS), BOTTOM - _BADGE_RADIUS)
    step = (2 * _BADGE_RADIUS + 4) * (1 if y < plot.y(0) else -1)
    while any(
        abs(x - other_x) < 2 * reach and abs(y - other_y) < abs(step) - 1 for other_x, other_y in taken
    ):
        y += step
    for radius, colour in ((_BADGE_RADIUS + 2, CLASSIC.white), (_BADGE_RADIUS, CLASSIC.capture)):
        plot.pen.line([(x - stretch, y), (x + stretch, y)], 2 * radius, colour)
    plot.label(text, (x, y), colour=CLASSIC.white)
    return x, y


def _rating_ticks(ratings: Sequence[float]) -> range:
    """Round values for the grid, from below the lowest rating to above the highest."""
    margin = max(1, (_LEAST_RATING_SPAN - (max(ratings) - min(ratings))) / 2)
    low, high = min(ratings) - margin, max(ratings) + margin
    step = round_step(high - low, 4)
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)


def _date(when: datetime, *, with_time: bool = False) -> str:
    day = f"{when.day} {_MONTHS[when.month - 1]}"
    return f"{day} {when:%H:%M}" if with_time else f"{day} {when.year}"
