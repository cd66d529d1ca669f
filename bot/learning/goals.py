"""What an exercise can ask for, and whether a side can force it. Every move that achieves a goal counts."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules import Game, Side
from bot.rules.squares import square_name
from bot.text import Message, msg, plural

# Whether a side has what it wants in a game as it stands.
Aim = Callable[[Game, Side], bool]


class Miss(NamedTuple):
    """`game` is what a wrong try led to, with any replies that punish it."""

    game: Game
    reason: Message


class Goal(ABC):
    @abstractmethod
    def is_met(self, game: Game, side: Side) -> bool:
        """Return whether the learner, who plays `side`, has achieved it in the game as it stands."""

    @abstractmethod
    def explain_miss(self, game: Game, side: Side) -> Miss:
        """Show why the learner's last move does not achieve it, in a game that is not over."""


@dataclass(frozen=True)
class Reach(Goal):
    """Move any piece to this square."""

    square: str

    def is_met(self, game: Game, side: Side) -> bool:
        return _has_just_moved(game, side) and _landing(game) == self.square

    def explain_miss(self, game: Game, side: Side) -> Miss:
        reason = msg("That ends on {landing}, not on {square}.", landing=_landing(game), square=self.square)
        return Miss(game, reason)


@dataclass(frozen=True)
class Capture(Goal):
    """Capture at least this many pieces in one move."""

    count: int = 1

    def is_met(self, game: Game, side: Side) -> bool:
        return _has_just_moved(game, side) and _captured(game) >= self.count

    def explain_miss(self, game: Game, side: Side) -> Miss:
        if not _captured(game):
            return Miss(game, msg("That captures nothing."))
        return Miss(
            game, plural("That captures only {count}.", "That captures only {count}.", _captured(game))
        )


class StaySafe(Goal):
    """Leave the opponent nothing to capture."""

    def is_met(self, game: Game, side: Side) -> bool:
        return game.side is not side and not any(move.captured for move in game.legal_moves())

    def explain_miss(self, game: Game, side: Side) -> Miss:
        punished = max(next_games(game), key=_captured)
        reason = plural(
            "The reply **{move}** captures {count} of yours.",
            "The reply **{move}** captures {count} of yours.",
            _captured(punished),
            move=punished.moves[-1],
        )
        return Miss(punished, reason)


class Win(Goal):
    """Win the game, in any way."""

    def is_met(self, game: Game, side: Side) -> bool:
        return has_won(game, side)

    def explain_miss(self, game: Game, side: Side) -> Miss:
        return Miss(game, msg("That doesn't win: the game goes on."))


class WinByBlocking(Win):
    """Win where the way is to leave the opponent no move. A miss shows a move that they still have."""

    def explain_miss(self, game: Game, side: Side) -> Miss:
        escaped = next_games(game)[0]
        return Miss(escaped, msg("That still leaves the move **{move}**.", move=escaped.moves[-1]))


class Draw(Goal):
    """End the game in a draw."""

    def is_met(self, game: Game, side: Side) -> bool:
        return game.outcome is not None and game.outcome.winner is None

    def explain_miss(self, game: Game, side: Side) -> Miss:
        if not Survive().is_met(game, side):
            return Survive().explain_miss(game, side)
        return Miss(game, msg("That is no draw: the game goes on."))


@dataclass(frozen=True)
class Survive(Goal):
    """Leave the opponent no forced win within this many of their turns."""

    turns: int = 1

    def is_met(self, game: Game, side: Side) -> bool:
        return game.side is not side and not can_force(has_won, game, side.other, self.turns)

    def explain_miss(self, game: Game, side: Side) -> Miss:
        lost = game
        while not lost.outcome:
            lost = best_try(has_won, lost, side.other, self.turns)
        moves = ", ".join(map(str, lost.moves[len(game.moves) :]))
        return Miss(
            lost, msg("Then comes **{moves}**, and you lose: {why}.", moves=moves, why=lost.outcome.reason)
        )


def _has_just_moved(game: Game, side: Side) -> bool:
    return bool(game.moves) and game.positions[-2].side is side and len(game.moves[-1].path) > 1


def _landing(game: Game) -> str:
    return square_name(game.moves[-1].path[-1])


def _captured(game: Game) -> int:
    return game.moves[-1].captured.bit_count()


def has_won(game: Game, side: Side) -> bool:
    return game.outcome is not None and game.outcome.winner is side


def next_games(game: Game) -> list[Game]:
    """Return the game after each legal move."""
    return [game.play(move) for move in game.legal_moves()]


def turns_after(game: Game, side: Side, turns: int) -> int:
    """Return how many of its `turns` a side has left, now that the game's last move has been played."""
    has_ended_turn = game.positions[-2].side is side and game.side is not side
    return turns - 1 if has_ended_turn else turns


def can_force(aim: Aim, game: Game, side: Side, turns: int) -> bool:
    """Return whether a side gets its aim within this many of its own turns, against any defence."""
    if aim(game, side):
        return True
    if game.outcome or turns == 0:
        return False
    continuations = (game.play(move) for move in game.legal_moves())
    results = (can_force(aim, after, side, turns_after(after, side, turns)) for after in continuations)
    return any(results) if game.side is side else all(results)


def turns_needed(aim: Aim, game: Game, side: Side, most: int) -> int:
    """Return the fewest turns in which a side can force its aim, or `most + 1` if `most` are too few."""
    return next((turns for turns in range(most + 1) if can_force(aim, game, side, turns)), most + 1)


def best_try(aim: Aim, game: Game, side: Side, turns: int) -> Game:
    """Play the side's quickest move towards its aim or, on the other's turn, the most stubborn defence."""

    def needed(after: Game) -> int:
        return turns_needed(aim, after, side, turns)

    if game.side is side:
        return min(next_games(game), key=needed)
    return max(next_games(game), key=lambda after: (needed(after), *_pressure(after)))


def _pressure(after: Game) -> tuple[int, int]:
    """Rank equal defences as a learner expects them: a capture, or else a move that gets in the way."""
    return after.moves[-1].captured.bit_count(), -len(after.legal_moves())
