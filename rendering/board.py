"""A game's present position as a picture: what is shown, and what lies on top of what."""

from collections.abc import Collection
from itertools import pairwise
from math import gcd

from bot.rules import Game, Move
from bot.rules.move import Path
from bot.rules.squares import Square, offset, square_at, squares_in
from rendering.canvas import Canvas, encode_png
from rendering.frame import draw_hands, draw_header
from rendering.layout import Layout
from rendering.looks import look_of
from rendering.painter import Painter
from rendering.story import last_turn, standing
from rendering.themes import Theme, find_theme


def render_board(
    game: Game,
    *,
    theme: str = "classic",
    flipped: bool = False,
    selected: Path = (),
    targets: Collection[Square] = (),
    hint: Move | None = None,
) -> bytes:
    """The board as a PNG, with Black at the bottom if `flipped`.

    `selected` is a piece that a player has chosen, then any landings of its jumps so far.
    `targets` are where it may go next, or where a piece may be placed. `hint` is a suggestion.
    """
    canvas = draw_board(
        game, find_theme(theme), flipped=flipped, selected=selected, targets=targets, hint=hint
    )
    return encode_png(canvas.picture)


def draw_board(
    game: Game,
    theme: Theme,
    *,
    flipped: bool = False,
    selected: Path = (),
    targets: Collection[Square] = (),
    hint: Move | None = None,
    headline: str | None = None,
    print_scale: float = 1,
) -> Canvas:
    look, position = look_of(game), game.position
    hands = look.hands(position)
    layout = Layout(position.size, flipped, bool(hands), print_scale)
    painter = Painter(look, layout, theme)
    turn = last_turn(game)
    owners = position.owners()
    if selected and selected[0] in owners:
        owners[selected[-1]] = owners.pop(selected[0])

    chosen = set(selected[-1:])
    painter.highlight({end for index in turn for end in _ends(game.moves[index])} - chosen, theme.last_move)
    painter.highlight(chosen, theme.choice)
    if game.outcome and game.outcome.winner:
        painter.group(look.winning_group(position, game.outcome.winner), theme.victory)
    for square, seat in owners.items():
        painter.piece(square, seat)
    # Someone who is choosing has seen the last move. Its arrows would tangle with their own.
    if selected:
        _paint_selection(painter, game, selected)
    else:
        _paint_turn(painter, game, turn)
    for target in targets:
        mark = painter.ring if target in owners else painter.dot
        mark(target, theme.choice)
    if hint is not None:
        _paint_hint(painter, hint)

    headline = headline or ("Hint: pass" if hint is not None and hint.is_pass else standing(game))
    draw_header(painter.canvas, game, look, layout, theme, headline)
    draw_hands(painter.canvas, game, hands, look, layout, theme)
    return painter.canvas


def _paint_turn(painter: Painter, game: Game, turn: list[int]) -> None:
    occupied = game.position.occupied
    for index in turn:
        move = game.moves[index]
        painter.arrows(move.path, painter.theme.last_move)
        if move.is_placement and occupied >> move.path[0] & 1:
            painter.placed(move.path[0], painter.theme.last_move)
        for square in squares_in(move.captured):
            seat = game.positions[index].owners()[square]
            painter.captured(square, seat, is_replaced=bool(occupied >> square & 1))


def _paint_selection(painter: Painter, game: Game, selected: Path) -> None:
    painter.ring(selected[-1], painter.theme.choice)
    painter.arrows(selected, painter.theme.choice)
    for start, end in pairwise(selected):
        for square in _between(start, end):
            if game.position.enemy >> square & 1:
                painter.cross(square)


def _paint_hint(painter: Painter, hint: Move) -> None:
    for square in _ends(hint):
        painter.ring(square, painter.theme.hint)
    painter.arrows(hint.path, painter.theme.hint, dotted=True)
    if hint.is_placement:
        painter.placed(hint.path[0], painter.theme.hint)
    for square in squares_in(hint.captured):
        painter.cross(square)


def _ends(move: Move) -> set[Square]:
    return {*move.path[:1], *move.path[-1:]}


def _between(start: Square, end: Square) -> range:
    files, ranks = offset(start, end)
    steps = gcd(files, ranks)
    stride = square_at(files // steps, ranks // steps)
    return range(start + stride, end, stride)
