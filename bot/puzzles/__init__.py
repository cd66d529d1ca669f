"""Puzzles: positions with a proved solution. Importing this loads the rules, and nothing heavier."""

from bot.puzzles.collection import all_puzzles
from bot.puzzles.model import Difficulty, Goal, Idea, Puzzle

__all__ = ["Difficulty", "Goal", "Idea", "Puzzle", "all_puzzles"]
