"""A whole game as an animation."""

from collections.abc import Iterator
from io import BytesIO
from math import ceil

from PIL import Image

from bot.rules import Game
from bot.text import ENGLISH, Language, plural
from rendering.boards.board import draw_board
from rendering.boards.status import Ending
from rendering.drawing.formats import encode_gif
from rendering.themes import Theme, find_theme

MOVE_MILLISECONDS = 900
HOLD_MILLISECONDS = 5000
# The board's sides are divided by the first of these that makes the file fit.
_REDUCTIONS = (1, 2, 3, 4, 6)
_PROGRESS_HEIGHT = 6


def render_replay(
    game: Game,
    *,
    max_bytes: int = 10 * 1024 * 1024,
    theme: str = "classic",
    ending: Ending | None = None,
    flipped: bool = False,
    language: Language = ENGLISH,
) -> bytes:
    """Draw a looping GIF of the start and each numbered move, with Black at the bottom if `flipped`.

    Raises ValueError if no size fits `max_bytes`.
    """
    for reduction in _REDUCTIONS:
        file = BytesIO()
        for chunk in encode_gif(_frames(game, find_theme(theme), ending, flipped, reduction, language)):
            file.write(chunk)
            if file.tell() > max_bytes:
                break
        else:
            return file.getvalue()
    raise ValueError(
        plural(
            "A replay of {count:,} move does not fit in {size:,} bytes.",
            "A replay of {count:,} moves does not fit in {size:,} bytes.",
            len(game.moves),
            size=max_bytes,
        )
    )


def _frames(
    game: Game, theme: Theme, ending: Ending | None, flipped: bool, reduction: int, language: Language
) -> Iterator[tuple[Image.Image, int]]:
    for played, stage in enumerate(game.replay()):
        is_last = played == len(game.moves)
        canvas = draw_board(
            stage,
            theme,
            flipped=flipped,
            ending=ending if is_last else None,
            numbered=played > 0,
            language=language,
        )
        # A GIF loops without controls, so a bar shows how much of it is left.
        progress = ceil(canvas.picture.width * played / max(len(game.moves), 1))
        canvas.fill((0, 0, progress, _PROGRESS_HEIGHT), theme.last_move)
        picture = canvas.picture
        if reduction > 1:
            picture = canvas.palette.fit(picture.convert("RGB").reduce(reduction))
        yield picture, HOLD_MILLISECONDS if is_last else MOVE_MILLISECONDS
