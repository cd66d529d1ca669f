"""All that surrounds the playing surface: coordinates, the header, and pieces in hand."""

import re
from collections.abc import Sequence

from PIL import Image

from bot.rules import Game, Side
from bot.rules.squares import FILES, square_at
from bot.text import ENGLISH, Language, msg, transform
from rendering.boards.layout import SURFACE, Layout
from rendering.boards.status import Ending
from rendering.colours import Colour, mix
from rendering.drawing.cache import prepared
from rendering.drawing.canvas import Canvas, palette_for
from rendering.drawing.lettering import lettering, printable
from rendering.look import Hand, Look, piece_sprite
from rendering.pen import Pen
from rendering.themes import Theme

_HAND_GAP = 20
_ROOM_STEP = 20


@prepared
def empty_board(look: Look, layout: Layout, theme: Theme) -> Image.Image:
    palette = palette_for(theme, look.inks)
    canvas = Canvas(palette.blank((layout.width, layout.height), theme.frame), palette)
    look.surface.paint(canvas, layout, theme)
    size, below = layout.scaled(28), layout.header + SURFACE + layout.scaled(20)
    for index in range(layout.size):
        x, y = layout.centre(square_at(index, index))
        canvas.stamp(lettering(FILES[index], size, theme.text), (x, below))
        canvas.stamp(lettering(str(index + 1), size, theme.text), (layout.margin // 2, y))
    return canvas.picture


def draw_header(
    canvas: Canvas,
    game: Game,
    look: Look,
    layout: Layout,
    theme: Theme,
    headline: str,
    ending: Ending | None,
    *,
    numbered: bool = False,
    language: Language = ENGLISH,
) -> None:
    """Draw the piece that is to play or has won, the headline, and a caption if there is room.

    If `numbered`, the number of the last move takes the caption's place.
    """
    form = game.form
    caption = transform(form.rules_name, str.capitalize) if form.has_rule_sets else form.title
    if numbered:
        caption = ""
    colour = theme.victory if ending and ending.winner else theme.text
    words = printable(headline, language), printable(caption, language)
    number = _move_number(len(game.moves), layout, theme, language) if numbered else []
    left = layout.margin + SURFACE - sum(sprite.width for sprite in number)
    # The headline's room is rounded down, so that the next move number can use the same header.
    right = left - left % _ROOM_STEP if numbered else left
    header = _header(look, layout, theme, _seats_in_header(game, ending), *words, colour, right)
    canvas.cover(header, (layout.width // 2, layout.header // 2))
    for sprite in number:
        left = canvas.stamp_from_left(sprite, left, layout.header // 2 + layout.scaled(2))


def _move_number(number: int, layout: Layout, theme: Theme, language: Language) -> list[Image.Image]:
    # Digit by digit, because a sprite for every number would push all else out of the cache.
    parts = re.findall(r"\d|\D+", printable(msg("Move {number}", number=number), language))
    return [lettering(part, layout.scaled(30), theme.text) for part in parts]


@prepared
def _header(
    look: Look,
    layout: Layout,
    theme: Theme,
    seats: tuple[int, ...],
    headline: str,
    caption: str,
    colour: Colour,
    right: int,
) -> Image.Image:
    strip = empty_board(look, layout, theme).crop((0, 0, layout.width, layout.header))
    canvas = Canvas(strip, palette_for(theme, look.inks))
    left, middle = layout.margin, layout.header // 2
    for seat in seats:
        left = canvas.stamp_from_left(_token(look, seat, theme, layout.scaled(54)), left, middle) + 4
    left += 10
    left = canvas.stamp_from_left(lettering(headline, layout.scaled(36), colour, right - left), left, middle)
    words = lettering(caption, layout.scaled(26), mix(theme.text, theme.frame, 0.25))
    start = layout.margin + SURFACE - words.width
    if start > left:
        canvas.stamp_from_left(words, start, middle + layout.scaled(3))
    return canvas.picture


def draw_hands(
    canvas: Canvas,
    game: Game,
    hands: Sequence[Hand],
    look: Look,
    layout: Layout,
    theme: Theme,
    language: Language,
) -> None:
    # Two hands share the board's width, which leaves no room for larger print.
    middle, size = layout.height - layout.scaled(30), 38
    for index, hand in enumerate(hands):
        room = (SURFACE + _HAND_GAP) // len(hands)
        start = layout.margin + index * room
        seat = game.form.seat_name(hand.holder)
        if hand.number:
            words = msg("{seat} holds {number}", seat=seat, number=hand.number)
        else:
            words = msg("{seat} holds none", seat=seat)
        sprite = lettering(printable(words, language), 25, theme.text, room - _HAND_GAP - size - 8)
        left = canvas.stamp_from_left(sprite, start, middle) + 8
        # The pile is fanned out as far as its share of the footer allows.
        spread = max(0, min(size, (start + room - _HAND_GAP - left - size) // max(hand.number - 1, 1)))
        for place in range(hand.number):
            canvas.stamp_from_left(_token(look, hand.owner, theme, size), left + place * spread, middle)


def _seats_in_header(game: Game, ending: Ending | None) -> tuple[int, ...]:
    if ending is None:
        is_placing_for_opponent = game.placing_side is game.side.other
        return ((game.seat + 1) % game.form.seats,) if is_placing_for_opponent else (game.seat,)
    if ending.winner is None:
        return (0, 1)
    return tuple(seat for seat in range(game.form.seats) if Side.of_seat(seat) is ending.winner)


@prepared
def _token(look: Look, seat: int, theme: Theme, size: int) -> Image.Image:
    """Draw a piece on a light disc, without which a dark piece would vanish into the frame."""
    pen = Pen.for_cell(size)
    pen.disc((0, 0), 1, theme.plain)
    token = pen.finish()
    inset = size // 24
    token.alpha_composite(piece_sprite(look, seat, theme, size - 2 * inset), (inset, inset))
    return token
