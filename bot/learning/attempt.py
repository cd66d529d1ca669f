"""Playing through an exercise. Its replies never vary, so the learner's own moves describe an attempt.

Judging tries every continuation, and so blocks for a moment.
"""

from dataclasses import dataclass, replace

from bot.learning.exercise import Exercise
from bot.learning.goals import Miss, best_try, can_force, next_games, turns_after
from bot.rules import Game, Move, Side
from bot.text import msg, plural


@dataclass(frozen=True)
class Attempt:
    """An exercise in which every move so far was right. `own_moves` leaves out the replies."""

    exercise: Exercise
    game: Game
    side: Side
    turns_left: int
    own_moves: tuple[Move, ...] = ()
    is_solved: bool = False

    @classmethod
    def begin(cls, game_key: str, exercise: Exercise) -> "Attempt":
        game = exercise.start(game_key)
        return cls(exercise, game, game.side, exercise.turns)

    def play(self, move: Move) -> "Attempt | Miss":
        """Play a legal move and any reply to it, or explain why it gives up the goal."""
        game = self.game.play(move)
        turns = turns_after(game, self.side, self.turns_left)
        if not self._keeps_goal(game):
            return self._explain_miss(game, turns)
        is_met = self.exercise.goal.is_met
        if not is_met(game, self.side):
            game = self._after_reply(game, turns)
        own_moves = (*self.own_moves, move)
        return replace(
            self, game=game, turns_left=turns, own_moves=own_moves, is_solved=is_met(game, self.side)
        )

    def hint(self) -> Move:
        """Return a right move."""
        return next(game.moves[-1] for game in next_games(self.game) if self._keeps_goal(game))

    def _keeps_goal(self, after: Game) -> bool:
        turns = turns_after(after, self.side, self.turns_left)
        return can_force(self.exercise.goal.is_met, after, self.side, turns)

    def _after_reply(self, game: Game, turns: int) -> Game:
        while game.side is not self.side and not game.outcome:
            game = best_try(self.exercise.goal.is_met, game, self.side, turns)
        return game

    def _explain_miss(self, tried: Game, turns: int) -> Miss:
        game = self._after_reply(tried, turns) if turns else tried
        if outcome := game.outcome:
            result = game.form.kind.winner_line(outcome.winner) if outcome.winner else msg("Draw")
            return Miss(game, msg("**{result}**: {why}.", why=outcome.reason, result=result))
        if not turns:
            return self.exercise.goal.explain_miss(game, self.side)
        if game is tried:
            return Miss(game, msg("You can't do it from there."))
        reason = plural(
            "The reply is **{move}**, and then your last move is not enough.",
            "The reply is **{move}**, and then {count} more moves are not enough.",
            turns,
            move=game.moves[-1],
        )
        return Miss(game, reason)
