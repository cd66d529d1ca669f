"""The `Live board` button of each thing that the page can show. Where the page is off, it is left out."""

from collections.abc import Iterable
from dataclasses import replace

from discord import ButtonStyle

from bot.rules import Move
from cogs.framework.components import MOST_ROWS, ROW_WIDTH, Button, LiveButton, Row
from cogs.framework.control_ids import Control
from cogs.framework.post import Post
from cogs.shared.move_controls import encode_move

MATCH = Control("livematch")  # match
GAME = Control("livegame")  # source, moves shown
LINE = Control("liveline")  # line, moves shown
PUZZLE = Control("livepuzzle")  # attempt
EXERCISE = Control("livelearn")  # game, exercise, the learner's moves so far
GAMES = Control("livegames")

MOVE_SEPARATOR = "."


def exercise_id(game_key: str, key: str, own_moves: Iterable[Move] = ()) -> str:
    return EXERCISE.id(game_key, key, MOVE_SEPARATOR.join(map(encode_move, own_moves)))


def with_live_button(post: Post, control_id: str) -> Post:
    """Add the button to a finished message, wherever that has room."""
    return replace(post, rows=rows_with_live_button(post.rows, control_id))


def rows_with_live_button(rows: Iterable[Row], control_id: str) -> list[Row]:
    """Put the button after the last buttons that are no moves, or else in a new row, or else among moves."""
    placed, button = [row for row in rows if row], LiveButton(control_id)
    of_buttons = [index for index, row in enumerate(placed) if isinstance(row[0], Button)]
    with_room = [index for index in of_buttons if len(placed[index]) < ROW_WIDTH]
    fits_last = with_room and with_room[-1] == of_buttons[-1] and not _offers_moves(placed[of_buttons[-1]])
    if not fits_last and len(placed) < MOST_ROWS:
        placed.insert(of_buttons[-1] + 1 if of_buttons else len(placed), [button])
    elif with_room:
        placed[with_room[-1]] = [*placed[with_room[-1]], button]
    return placed


def _offers_moves(row: Row) -> bool:
    return all(isinstance(each, Button) and each.style is ButtonStyle.primary for each in row)
