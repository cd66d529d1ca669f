"""Drawing a game's present position. This decides what is shown, and in which order it is painted."""

from collections.abc import Collection
from itertools import pairwise

from bot.rules import Game, Move
from bot.rules.move import Path
from bot.rules.squares import Square, squares_between, squares_in
from bot.text import ENGLISH, Language, msg
from rendering.boards.caption import with_caption
from rendering.boards.frame import draw_hands, draw_header
from rendering.boards.layout import Layout
from rendering.boards.painter import Painter
from rendering.boards.status import Ending, latest_turns, shown_ending, status_line
from rendering.drawing.canvas import Canvas
from rendering.drawing.formats import encode_png
from rendering.looks import look_of
from rendering.themes import CLASSIC, Theme, find_theme

# Each board gets half the width on screen, so its words are printed larger.
_PRINT_SCALE = 1.7


def render_board(
    game: Game,
    *,
    theme: str = "classic",
    flipped: bool = False,
    selected: Path = (),
    targets: Collection[Square] = (),
    hint: Move | None = None,
    ending: Ending | None = None,
    played: Move | None = None,
    wrong: Move | None = None,
    caption: str | None = None,
    turns: int = 1,
    language: Language = ENGLISH,
) -> bytes:
    """Draw the board as a PNG, with Black at the bottom if `flipped`.

    `selected` is a piece that a player has chosen, then any landings of its jumps so far.
    `targets` are where it may go next, or where a piece may be placed. `hint` is a suggestion.
    `ending` puts a result that the moves do not show in place of whose turn it is.
    `played` is the move that was made from this position: a solid arrow beside the hint's dotted one.
    `wrong` is a try that failed: a move from this position, or else one of the marked turns.
    `caption` is drawn under the board. Each of its lines may begin with ✅, ❌, 🚫 or 💡.
    `turns` is how many of the latest turns are marked, for a player who has not seen them.
    `language` is that of the words around the board.
    """
    canvas = draw_board(
        game,
        find_theme(theme),
        flipped=flipped,
        selected=selected,
        targets=targets,
        hint=hint,
        ending=ending,
        played=played,
        wrong=wrong,
        caption=caption,
        turns=turns,
        language=language,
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
    ending: Ending | None = None,
    headline: str | None = None,
    played: Move | None = None,
    wrong: Move | None = None,
    caption: str | None = None,
    turns: int = 1,
    numbered: bool = False,
    print_scale: float = 1,
    language: Language = ENGLISH,
) -> Canvas:
    look, position = look_of(game), game.position
    hands = look.hands(position)
    layout = Layout(position.size, flipped, bool(hands), print_scale)
    painter = Painter(look, layout, theme)
    # Beside a suggested or a reviewed move, the last move's arrow could be mistaken for that one.
    has_advice = hint is not None or played is not None
    marked = [] if has_advice else [index for turn in latest_turns(game, turns) for index in turn]
    _paint_position(painter, game, marked, selected, wrong)
    _paint_choice(painter, game, selected, targets, hint, played)
    if wrong is not None and wrong.path:
        painter.wrong(wrong.path[-1])

    ending = shown_ending(game, ending)
    if headline is None:
        headline = _advice_line(hint, played) or status_line(game, ending)
    draw_header(
        painter.canvas, game, look, layout, theme, headline, ending, numbered=numbered, language=language
    )
    draw_hands(painter.canvas, game, hands, look, layout, theme, language)
    return with_caption(painter.canvas, caption, layout, theme, language) if caption else painter.canvas


def _advice_line(hint: Move | None, played: Move | None) -> str | None:
    """Return a headline that tells two arrows apart, or that names a move which has no arrow."""
    if played is None:
        return msg("Hint: pass") if hint is not None and hint.is_pass else None
    if hint is None or hint == played:
        return msg("Played: pass") if played.is_pass else None
    if len(played.path) < 2 or len(hint.path) < 2:
        return msg("Played {played}, better {better}", played=str(played), better=str(hint))
    return msg("Solid: played. Dotted: better.")


def _paint_position(
    painter: Painter, game: Game, marked: list[int], selected: Path, wrong: Move | None
) -> None:
    """Paint the pieces, any winning group, the moves with the `marked` indexes, and a wrong move's arrow."""
    theme, owners = painter.theme, _owners(game, selected)
    moves = [game.moves[index] for index in marked]
    winner = game.outcome.winner if game.outcome else None
    group = painter.look.winning_group(game.position, winner) if winner else 0
    grouped = owners.keys() & squares_in(group)
    lit = {end for move in moves if move != wrong for end in _ends(move)}
    painter.highlight(lit - set(selected[-1:]), theme.last_move)
    for square in owners.keys() - grouped:
        painter.piece(square, owners[square])
    painter.group(group, theme.victory)
    for square in grouped:
        painter.piece(square, owners[square])
    if wrong is not None:
        painter.arrows(wrong.path, theme.capture)
    for move in moves:
        if move != wrong:
            painter.arrows(move.path, theme.last_move)
    _paint_changes(painter, game, marked)


def _owners(game: Game, selected: Path) -> dict[Square, int]:
    """Return the seat of each square's piece, with a selected piece where its jumps have taken it."""
    owners = game.position.owners()
    if selected and selected[0] in owners:
        owners[selected[-1]] = owners.pop(selected[0])
    return owners


def _paint_changes(painter: Painter, game: Game, marked: list[int]) -> None:
    """Paint what the moves with these indexes brought onto the board and took off it."""
    occupied = game.position.occupied
    for index in marked:
        move = game.moves[index]
        if move.is_placement and occupied >> move.path[0] & 1:
            painter.placed(move.path[0], painter.theme.last_move)
        for square in squares_in(move.captured):
            seat = game.positions[index].owners()[square]
            if occupied >> square & 1:
                painter.displaced(square, seat, captor_from=move.path[0])
            else:
                painter.captured(square, seat)


def _paint_choice(
    painter: Painter,
    game: Game,
    selected: Path,
    targets: Collection[Square],
    hint: Move | None,
    played: Move | None,
) -> None:
    theme, owners = painter.theme, _owners(game, selected)
    # These are painted again at the end, so that neither a ring nor an arrow's tail hides them.
    origins = [move.path[0] for move in (hint, played) if move is not None and move.path]
    movers = owners.keys() & {*selected[-1:], *origins}
    if selected:
        _paint_selection(painter, game, selected)
    if played is not None:
        _paint_played(painter, played)
    if hint is not None:
        _paint_hint(painter, hint)
    for square in movers:
        painter.piece(square, owners[square])
    for target in targets:
        mark = painter.sights if target in owners else painter.dot
        mark(target, theme.choice)


def _paint_selection(painter: Painter, game: Game, selected: Path) -> None:
    painter.highlight(selected[-1:], painter.theme.choice)
    painter.ring(selected[-1], painter.theme.choice)
    painter.arrows(selected, painter.theme.choice)
    for square in _passed_over(selected):
        if game.position.enemy >> square & 1:
            painter.cross(square)


def _paint_played(painter: Painter, played: Move) -> None:
    painter.highlight(_ends(played), painter.theme.last_move)
    painter.arrows(played.path, painter.theme.last_move)
    if played.is_placement:
        painter.dot(played.path[0], painter.theme.last_move)


def _paint_hint(painter: Painter, hint: Move) -> None:
    painter.highlight(hint.path[:1], painter.theme.hint)
    for square in _ends(hint):
        painter.ring(square, painter.theme.hint)
    painter.arrows(hint.path, painter.theme.hint, dotted=True)
    if hint.is_placement:
        painter.placed(hint.path[0], painter.theme.hint)
    for square in squares_in(hint.captured):
        painter.cross(square)


def _ends(move: Move) -> set[Square]:
    return {*move.path[:1], *move.path[-1:]}


def _passed_over(path: Path) -> set[Square]:
    return {square for start, end in pairwise(path) for square in squares_between(start, end)}


def render_before_after(before: Game, after: Game, *, language: Language = ENGLISH) -> bytes:
    """Draw two positions of the same game side by side, as one PNG."""
    caption = msg("After: {result}", result=status_line(after)) if after.outcome else msg("After")
    left = draw_board(before, CLASSIC, headline=msg("Before"), print_scale=_PRINT_SCALE, language=language)
    right = draw_board(after, CLASSIC, headline=caption, print_scale=_PRINT_SCALE, language=language)
    width, height = left.picture.size
    picture = left.palette.blank((2 * width, height), CLASSIC.frame)
    picture.paste(left.picture)
    picture.paste(right.picture, (width, 0))
    return encode_png(picture)
