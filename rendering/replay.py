"""A whole game as an animation."""

from collections.abc import Iterator
from math import ceil

from PIL import Image

from bot.rules import Game
from rendering.board import draw_board
from rendering.canvas import Canvas
from rendering.colours import Colour
from rendering.gif import encode_gif
from rendering.story import Ending
from rendering.themes import Theme, find_theme

MOVE_MILLISECONDS = 900
HOLD_MILLISECONDS = 5000
# The board's sides are divided by the first of these that makes the file fit.
_REDUCTIONS = (1, 2, 3, 4, 6)
_PROGRESS_HEIGHT = 6


def render_replay(
    game: Game, *, max_bytes: int = 10 * 1024 * 1024, theme: str = "classic", ending: Ending | None = None
) -> bytes:
    """A looping GIF of the start and each move. Raises ValueError if no size fits `max_bytes`."""
    for reduction in _REDUCTIONS:
        file = bytearray()
        for chunk in encode_gif(_frames(game, find_theme(theme), ending, reduction)):
            file += chunk
            if len(file) > max_bytes:
                break
        else:
            return bytes(file)
    raise ValueError(f"A replay of {len(game.moves):,} moves does not fit in {max_bytes:,} bytes.")


def _frames(
    game: Game, theme: Theme, ending: Ending | None, reduction: int
) -> Iterator[tuple[Image.Image, int]]:
    for played, stage in enumerate(game.replay()):
        is_last = played == len(game.moves)
        canvas = draw_board(stage, theme, ending=ending if is_last else None)
        if played:
            _draw_progress(canvas, played / len(game.moves), theme.last_move)
        picture = canvas.picture
        if reduction > 1:
            picture = canvas.palette.fit(picture.convert("RGB").reduce(reduction))
        yield picture, HOLD_MILLISECONDS if is_last else MOVE_MILLISECONDS


def _draw_progress(canvas: Canvas, share: float, colour: Colour) -> None:
    """A bar along the top. A GIF loops without controls, so nothing else says how far it has got."""
    bar = Image.new("RGB", (ceil(canvas.picture.width * share), _PROGRESS_HEIGHT), colour)
    canvas.picture.paste(canvas.palette.fit(bar))
