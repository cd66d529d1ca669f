"""Which exercises each member has solved, in whichever server, and where they go on."""

from collections.abc import Collection, Sequence

from bot.learning import progress_sql
from bot.learning.exercise import Exercise
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.storage.transactions import Transactions


class Progress:
    def __init__(self, transactions: Transactions, privacy: Privacy) -> None:
        self._transactions = transactions
        privacy.register(progress_sql.MEMBER_TABLES)

    async def solved(self, user_id: int, game_key: str) -> set[str]:
        """Return the keys of the exercises that a member has solved in one game."""
        return await progress_sql.solved(self._transactions.reader, user_id, game_key)

    async def note_solved(self, actor: Actor, game_key: str, exercise: Exercise) -> None:
        async with self._transactions.begin(actor) as transaction:
            progress_sql.add_solved(transaction.db, actor.id, game_key, exercise.key)

    async def start_again(self, actor: Actor, game_key: str) -> None:
        async with self._transactions.begin(actor) as transaction:
            progress_sql.forget_solved(transaction.db, actor.id, game_key)


def to_resume(exercises: Sequence[Exercise], solved: Collection[str]) -> Exercise | None:
    """Return the exercise after the furthest one solved, else the first that was skipped, else None."""
    reached = max((number for number, each in enumerate(exercises, 1) if each.key in solved), default=0)
    return next((each for each in (*exercises[reached:], *exercises) if each.key not in solved), None)
