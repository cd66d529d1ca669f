"""Plain data in, image bytes out. Every function may be called from any thread or process.

The modules beside this one are what a game's look is made from, so they keep their paths.
"""

from rendering.boards.board import render_before_after, render_board
from rendering.boards.description import board_as_text, describe_board
from rendering.boards.replay import render_replay
from rendering.boards.status import Ending
from rendering.charts.advantage import render_advantage_chart
from rendering.charts.rating import render_rating_chart
from rendering.themes import THEMES

__all__ = [
    "THEMES",
    "Ending",
    "board_as_text",
    "describe_board",
    "render_advantage_chart",
    "render_before_after",
    "render_board",
    "render_rating_chart",
    "render_replay",
]
