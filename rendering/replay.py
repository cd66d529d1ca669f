"""A whole game as an animation."""

from collections.abc import Iterator

from PIL import Image

from bot.rules import Game
from rendering.board import draw_board
from rendering.gif import encode_gif
from rendering.themes import Theme, find_theme

MOVE_MILLISECONDS = 900
HOLD_MILLISECONDS = 5000
# The board's sides are divided by the first of these that makes the file fit.
_REDUCTIONS = (1, 2, 3, 4, 6)


def render_replay(game: Game, *, max_bytes: int = 10 * 1024 * 1024, theme: str = "classic") -> bytes:
    """A looping GIF of the start and each move. Raises ValueError if no size fits `max_bytes`."""
    for reduction in _REDUCTIONS:
        file = bytearray()
        for chunk in encode_gif(_frames(game, find_theme(theme), reduction)):
            file += chunk
            if len(file) > max_bytes:
                break
        else:
            return bytes(file)
    raise ValueError(f"A replay of {len(game.moves):,} moves does not fit in {max_bytes:,} bytes.")


def _frames(game: Game, theme: Theme, reduction: int) -> Iterator[tuple[Image.Image, int]]:
    for stage in game.replay():
        canvas = draw_board(stage, theme)
        picture = canvas.picture
        if reduction > 1:
            picture = canvas.palette.fit(picture.convert("RGB").reduce(reduction))
        yield picture, HOLD_MILLISECONDS if len(stage.moves) == len(game.moves) else MOVE_MILLISECONDS
