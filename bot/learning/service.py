"""Setting a member an exercise, judging their tries, and remembering what they have solved."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence

from bot.learning import learning_sql
from bot.learning.attempt import Attempt
from bot.learning.exercise import Course, Exercise, Forbidden
from bot.learning.goals import Miss
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.refusals import NotFoundError, OutdatedError
from bot.rules import GAMES, Move, MoveError
from bot.storage.transactions import Transactions
from bot.text import msg

# Each game's exercises by the game's key, in the order in which they are taught.
Exercises = Mapping[str, Sequence[Exercise]]

_CHANGED = msg("That exercise has changed since this message was sent. `/help` leads to the present ones.")


class Learning:
    """Only solved exercises are stored. A front end keeps an attempt's moves, and hands them back."""

    def __init__(self, transactions: Transactions, privacy: Privacy, exercises: Exercises) -> None:
        self._transactions = transactions
        self._exercises = exercises
        privacy.register(learning_sql.MEMBER_TABLES)

    def teaches(self, game_key: str) -> bool:
        return game_key in self._exercises

    async def course(self, user_id: int, game_key: str) -> Course:
        """Return a game's exercises, with those that the member has solved in any server."""
        if not self.teaches(game_key):
            raise NotFoundError(_CHANGED)
        solved = await learning_sql.solved(self._transactions.reader, user_id, game_key)
        return Course(GAMES[game_key], self._exercises[game_key], solved)

    async def attempt(self, game_key: str, key: str, own_moves: Iterable[str] = ()) -> Attempt:
        """Return an exercise after the learner's right moves so far. Raises OutdatedError."""
        attempt = Attempt.begin(game_key, self._find(game_key, key))
        for text in own_moves:
            try:
                move = attempt.game.play(text).moves[-1]
            except MoveError:
                raise OutdatedError(_CHANGED) from None
            result = await asyncio.to_thread(attempt.play, move)
            if isinstance(result, Miss) or result.is_solved:
                raise OutdatedError(_CHANGED)
            attempt = result
        return attempt

    async def play(self, actor: Actor, attempt: Attempt, move: Move) -> Attempt | Miss:
        """Judge a legal move, and record the exercise as solved if the move meets its goal."""
        result = await asyncio.to_thread(attempt.play, move)
        if isinstance(result, Attempt) and result.is_solved:
            async with self._transactions.begin(actor) as transaction:
                game_key = attempt.game.form.kind.key
                learning_sql.add_solved(transaction.db, actor.id, game_key, attempt.exercise.key)
        return result

    async def hint(self, attempt: Attempt) -> Move:
        return await asyncio.to_thread(attempt.hint)

    def why_not(self, attempt: Attempt, move: str) -> Forbidden:
        """Return the exercise's reason against a move that the rules forbid. Raises OutdatedError."""
        for forbidden in attempt.exercise.forbidden:
            if forbidden.move == move:
                return forbidden
        raise OutdatedError(_CHANGED)

    async def start_again(self, actor: Actor, game_key: str) -> None:
        async with self._transactions.begin(actor) as transaction:
            learning_sql.forget_solved(transaction.db, actor.id, game_key)

    def _find(self, game_key: str, key: str) -> Exercise:
        for exercise in self._exercises.get(game_key, ()):
            if exercise.key == key:
                return exercise
        raise OutdatedError(_CHANGED)
