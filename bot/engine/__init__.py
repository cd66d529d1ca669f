"""The computer player. Everything here blocks, and takes and returns plain data that can be pickled."""

from bot.engine.analysis import Judgement, TurningPoint, accepts_draw, judge
from bot.engine.course import Course
from bot.engine.hints import Hint, hint
from bot.engine.levels import LEVELS
from bot.engine.live import is_near_live, passes_near_live
from bot.engine.player import choose_move
from bot.engine.reviewer import Reviewer, review
from bot.engine.reviews import Review

__all__ = [
    "LEVELS",
    "Course",
    "Hint",
    "Judgement",
    "Review",
    "Reviewer",
    "TurningPoint",
    "accepts_draw",
    "choose_move",
    "hint",
    "is_near_live",
    "judge",
    "passes_near_live",
    "review",
]
