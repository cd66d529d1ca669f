"""A member's preferences, and whose challenges they refuse."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from cachetools import LRUCache

from bot.people import people_sql
from bot.people.model import Preferences
from bot.people.privacy import Privacy
from bot.refusals import LimitError, RefusedError
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions
from bot.text import Language, members_in, msg

MOST_BLOCKED = 25
_MOST_CACHED = 10_000


class Blocked(NamedTuple):
    """Whom a member refuses. Those who have erased their data can only be counted."""

    members: list[int]
    erased: int


class People:
    def __init__(
        self, transactions: Transactions, privacy: Privacy, language_of: Callable[[int], Awaitable[Language]]
    ) -> None:
        self._language_of = language_of
        self._transactions = transactions
        self._preferences: LRUCache[int, Preferences] = LRUCache(_MOST_CACHED)
        privacy.register(people_sql.MEMBER_TABLES, self._forget)

    async def preferences(self, user_id: int) -> Preferences:
        if (found := self._preferences.get(user_id)) is None:
            stored = await people_sql.get_preferences(self._transactions.reader, user_id)
            # A change that was cached during the read is newer.
            found = self._preferences.setdefault(user_id, stored)
        return replace(found, language=await self._language_of(user_id))

    async def change_preferences(self, user_id: int, change: Callable[[Preferences], Preferences]) -> None:
        async with self._transactions.begin() as transaction:
            changed = change(await people_sql.get_preferences(transaction.db, user_id))
            await people_sql.set_preferences(transaction.db, user_id, changed)
        self._preferences[user_id] = changed

    async def names_in(self, text: str, server_id: int) -> dict[int, str]:
        """Return the last-seen names of the members whom a message mentions, for `bot.text.plain`."""
        reader = self._transactions.reader
        return {each: await people_sql.get_name(reader, each, server_id) for each in members_in(text)}

    async def blocked(self, user_id: int) -> Blocked:
        """Return the members whose challenges this one refuses."""
        return await _blocked(self._transactions.reader, user_id)

    async def change_blocked(
        self, user_id: int, added: Collection[int], removed: Collection[int] = ()
    ) -> None:
        """Change the list of those whom a member refuses. Raises RefusedError.

        A refused member who has erased their data is not listed, so adding them lifts that refusal instead.
        """
        if user_id in added:
            raise RefusedError(msg("You can't refuse yourself. Nothing changed."))
        async with self._transactions.begin() as transaction:
            db = transaction.db
            listed = await people_sql.get_blocked(db, user_id)
            for other_id in {*added}.difference(listed).union(removed):
                if await people_sql.refuses(db, user_id, other_id):
                    await people_sql.unblock(db, user_id, other_id)
                elif other_id in added:
                    people_sql.block(db, user_id, other_id)
            blocked = await _blocked(db, user_id)
            if len(blocked.members) + blocked.erased > MOST_BLOCKED:
                raise LimitError(
                    msg("You can refuse up to {most} members by name, or else everyone.", most=MOST_BLOCKED)
                )

    async def unblock_all(self, user_id: int) -> None:
        async with self._transactions.begin() as transaction:
            people_sql.unblock_all(transaction.db, user_id)

    async def _forget(self, transaction: Transaction, user_id: int) -> None:
        transaction.after_commit.append(lambda: self._preferences.update({user_id: Preferences()}))


async def _blocked(db: Connection, user_id: int) -> Blocked:
    return Blocked(
        await people_sql.get_blocked(db, user_id), await people_sql.count_erased_blocked(db, user_id)
    )
