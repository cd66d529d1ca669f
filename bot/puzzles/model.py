"""A puzzle, a member's attempt at one, what their results add up to, and a server's daily post."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import IntEnum, StrEnum
from functools import reduce
from typing import NamedTuple

from bot.rules import Game, new_game

# This many more successes than failures lead to the next difficulty.
STEPS_PER_DIFFICULTY = 3
DEFAULT_HOUR = 12


class Difficulty(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


@dataclass(frozen=True)
class Puzzle:
    """The side to move in `position` can force a win in `turns` turns of its own, and no sooner."""

    game_key: str
    position: str
    turns: int
    difficulty: Difficulty

    @property
    def game(self) -> Game:
        """The standard variant under house rules, starting from the puzzle's position."""
        return new_game(self.game_key, position=self.position)


class State(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    REVEALED = "revealed"


@dataclass(frozen=True)
class Attempt:
    """One member's go at a puzzle. `moves` holds only quickest moves and the replies to them.

    `day` is set for a daily puzzle. `is_chosen` says that the member asked for this difficulty.
    """

    id: int
    user_id: int
    puzzle: Puzzle
    day: date | None = None
    is_chosen: bool = False
    moves: tuple[str, ...] = ()
    state: State = State.OPEN
    missed: bool = False
    hinted: bool = False

    @property
    def game(self) -> Game:
        return reduce(Game.play, self.moves, self.puzzle.game)

    @property
    def step(self) -> int:
        """A control carries this, and so belongs to one position."""
        return len(self.moves)

    @property
    def chosen_difficulty(self) -> Difficulty | None:
        """The difficulty that the next puzzle keeps, or None if it follows the member's results."""
        return self.puzzle.difficulty if self.is_chosen else None

    @property
    def turns_left(self) -> int:
        return self.puzzle.turns - self.step // 2


@dataclass(frozen=True)
class Progress:
    """A member's results in one game. A success is a puzzle solved with no miss and no hint."""

    skill: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(1 + self.skill // STEPS_PER_DIFFICULTY)

    def after_success(self, difficulty: Difficulty) -> "Progress":
        """Count a success. One at a puzzle below the member's difficulty adds only to the streak."""
        top = len(Difficulty) * STEPS_PER_DIFFICULTY - 1
        skill = min(self.skill + 1, top) if difficulty >= self.difficulty else self.skill
        return Progress(skill, self.streak + 1, max(self.best_streak, self.streak + 1))

    def after_failure(self, difficulty: Difficulty) -> "Progress":
        """Count a failure. One at a puzzle above the member's difficulty only ends the streak."""
        skill = max(self.skill - 1, 0) if difficulty <= self.difficulty else self.skill
        return replace(self, skill=skill, streak=0)


class Record(NamedTuple):
    """How many different puzzles of one game a member has solved, and their progress in it."""

    solved: int = 0
    progress: Progress = Progress()


@dataclass(frozen=True)
class Schedule:
    """Where a server has the daily puzzle posted, if anywhere, and at which hour in its own time zone."""

    channel_id: int | None = None
    hour: int = DEFAULT_HOUR


class DailyPost(NamedTuple):
    """One day's post in one server. It has no `message_id` until Discord is known to have taken it."""

    id: int
    server_id: int
    day: date
    channel_id: int
    started_at: datetime
    message_id: int | None
