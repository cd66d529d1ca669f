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


class Goal(StrEnum):
    """What the side to move is asked for."""

    WIN = "win"
    # To gain `pieces` on the opponent, and still have them after any reply.
    GAIN = "gain"
    # To bring the Fox level with the last Hound.
    BREAK_THROUGH = "break"
    # To find the only move after which the opponent cannot win, gain a piece, or break through.
    SAVE = "save"
    GUARD = "guard"
    BLOCK = "block"

    @property
    def is_defence(self) -> bool:
        return self in (Goal.SAVE, Goal.GUARD, Goal.BLOCK)


class Idea(StrEnum):
    """What makes a solution work. It is named once the puzzle is solved."""

    FINISH = "finish"
    CONNECTION = "connection"
    HUNT = "hunt"
    TRAP = "trap"
    QUIET_MOVE = "quiet"
    SACRIFICE = "sacrifice"
    FEINT = "feint"
    COMBINATION = "combination"
    BREAKTHROUGH = "breakthrough"
    BLOCK = "block"
    SAVING_CAPTURE = "counter"
    ONLY_MOVE = "only"


@dataclass(frozen=True)
class Puzzle:
    """The side to move in `position` can force its goal in `turns` turns of its own, and no sooner.

    A defence is one move, and its `turns` are the most that the opponent needs after any other.
    """

    game_key: str
    position: str
    turns: int
    difficulty: Difficulty
    goal: Goal = Goal.WIN
    idea: Idea = Idea.FINISH
    pieces: int = 0

    @property
    def game(self) -> Game:
        """The standard variant under house rules, starting from the puzzle's position."""
        return new_game(self.game_key, position=self.position)

    def turns_left(self, game: Game) -> int:
        """Return the turns that remain once `game` has come from the puzzle's position."""
        return self.turns - len(game.moves) // 2


class State(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    REVEALED = "revealed"


@dataclass(frozen=True)
class Attempt:
    """One member's go at a puzzle. `moves` holds only right moves and the replies to them.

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
    """Where a server has the daily puzzle posted, if anywhere, and at which hour in its own time zone.

    Without a `game_key`, the games take turns.
    """

    channel_id: int | None = None
    hour: int = DEFAULT_HOUR
    game_key: str | None = None


class DailyPost(NamedTuple):
    """One day's post in one server. It has no `message_id` until Discord is known to have taken it."""

    id: int
    server_id: int
    day: date
    channel_id: int
    started_at: datetime
    message_id: int | None
    game_key: str


class Tally(NamedTuple):
    """What a day's post says about its server's solvers."""

    solvers: int
    # How many solved the puzzle of the day before. It is None if none did and it was not posted.
    yesterday: int | None
    # Those of them who shared their result. Nobody else is named.
    sharers: tuple[int, ...]
    # For how many days in a row, up to the day before, somebody solved it.
    streak: int
