"""An exercise, with its position, goal and words, and a member's course through a game's exercises."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.learning.goals import Goal
from bot.rules import Game, GameKind, new_game


class Forbidden(NamedTuple):
    """A move that looks possible in an exercise's position, and why the rules forbid it."""

    move: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """The learner is on turn after the `opening` moves from `position`, and has `turns` to meet the goal.

    `key` is stored as progress and stands in control ids, so it is short and never changes.
    `rule` is what it teaches, and `task` asks for the goal. `tip` follows a wrong try, and `lesson` success.
    """

    key: str
    title: str
    rule: str
    task: str
    goal: Goal
    tip: str
    lesson: str
    turns: int = 1
    variant: str = "standard"
    rules: str = "house"
    position: str | None = None
    opening: tuple[str, ...] = ()
    forbidden: tuple[Forbidden, ...] = ()

    def start(self, game_key: str) -> Game:
        game = new_game(game_key, self.variant, self.rules, self.position)
        for move in self.opening:
            game = game.play(move)
        return game


class Course(NamedTuple):
    """One game's exercises, and the keys of those that a member has solved."""

    kind: GameKind
    exercises: Sequence[Exercise]
    solved: Collection[str]

    def to_resume(self) -> Exercise | None:
        """Return the exercise after the furthest one solved, else the first that was skipped, else None."""
        exercises, solved = self.exercises, self.solved
        reached = max((number for number, each in enumerate(exercises, 1) if each.key in solved), default=0)
        return next((each for each in (*exercises[reached:], *exercises) if each.key not in solved), None)

    def after(self, exercise: Exercise) -> Exercise | None:
        return next(iter(self.exercises[self.exercises.index(exercise) + 1 :]), None)
