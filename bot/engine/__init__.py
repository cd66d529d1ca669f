"""The computer player. Everything here blocks, and takes and returns plain data that can be pickled."""

from bot.engine.analysis import Judgement, TurningPoint, judge, judge_moves, turning_points
from bot.engine.levels import LEVELS
from bot.engine.player import choose_move

__all__ = ["LEVELS", "Judgement", "TurningPoint", "choose_move", "judge", "judge_moves", "turning_points"]
