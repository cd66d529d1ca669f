"""Boards as uploads, drawn off the event loop and in the way that the viewer prefers."""

import asyncio
from collections.abc import Collection

from bot.people.model import Preferences
from bot.rules import Game, Move, Side
from bot.rules.move import Path
from bot.rules.squares import Square
from bot.text import Message, join, verbatim
from cogs.framework.post import Upload
from rendering import Ending, board_as_text, describe_board, render_board


async def board_picture(
    game: Game,
    preferences: Preferences,
    own_side: Side | None = None,
    *,
    selected: Path = (),
    targets: Collection[Square] = (),
    hint: Move | None = None,
    played: Move | None = None,
    wrong: Move | None = None,
    caption: Message | None = None,
    ending: Ending | None = None,
    marks: Message | None = None,
    turns: int = 1,
) -> Upload:
    """Draw a board. Only a private one has an `own_side`. `marks` describes any arrow or selection.

    `caption` is drawn under the board. Say it in the text too, for those who cannot see the picture.
    `turns` is how many of the latest turns are drawn and described.
    """
    flipped = preferences.own_side_below and own_side is Side.BLACK
    data = await asyncio.to_thread(
        render_board,
        game,
        theme=preferences.theme,
        flipped=flipped,
        selected=selected,
        targets=targets,
        hint=hint,
        played=played,
        wrong=wrong,
        caption=caption,
        ending=ending,
        turns=turns,
        language=preferences.language,
    )
    return Upload("board.png", data, join(" ", [describe_board(game, ending=ending, turns=turns), marks]))


def board_text(
    game: Game, preferences: Preferences, ending: Ending | None = None, *, turns: int = 1
) -> Message | None:
    """Describe the board in words, if the reader has asked for text boards."""
    return verbatim(board_as_text(game, ending=ending, turns=turns)) if preferences.text_board else None
