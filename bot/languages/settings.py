"""The language settings of members, or of servers, behind a cache so that a move reads none of them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache

from bot.refusals import NotFoundError
from bot.storage.connection import Connection
from bot.storage.transactions import Transactions
from bot.text import msg
from bot.text.catalogues import ENGLISH_CODE, installed

_MOST_CACHED = 10_000


class LanguageSetting(NamedTuple):
    """The language that was `chosen`, if any, and the one that Discord last `reported`."""

    chosen: str | None = None
    reported: str = ENGLISH_CODE
    # A member's DM with the bot, once they have used it.
    dm_channel_id: int | None = None

    @property
    def code(self) -> str:
        """The language to use. One whose catalogue has since been removed is passed over."""
        if self.chosen and self.chosen in installed():
            return self.chosen
        return self.reported if self.reported in installed() else ENGLISH_CODE


class Statements(NamedTuple):
    """The storage functions for one kind of owner: members or servers."""

    get: Callable[[Connection, int], Awaitable[LanguageSetting]]
    is_known: Callable[[Connection, int], Awaitable[bool]]
    choose: Callable[[Connection, int, str | None], None]
    report: Callable[[Connection, int, LanguageSetting], None]


@dataclass(slots=True)
class _Cached:
    setting: LanguageSetting
    # Whether Discord has reported something that is not stored yet.
    is_unsaved: bool = False


class LanguageSettings:
    def __init__(self, transactions: Transactions, statements: Statements) -> None:
        self._transactions = transactions
        self._statements = statements
        self._cache: LRUCache[int, _Cached] = LRUCache(_MOST_CACHED)
        self._dm_owners: LRUCache[int, int] = LRUCache(_MOST_CACHED)

    async def get(self, owner_id: int) -> LanguageSetting:
        return (await self._cached(owner_id)).setting

    def peek(self, owner_id: int) -> LanguageSetting:
        """Return what the cache holds, without reading the database."""
        cached = self._cache.get(owner_id)
        return cached.setting if cached else LanguageSetting()

    def owner_of_dm(self, channel_id: int) -> int | None:
        """Find in the cache whose DM this is. A first board can be posted before that is stored."""
        return self._dm_owners.get(channel_id)

    async def choose(self, owner_id: int, code: str | None) -> None:
        """Store a choice of language. None follows Discord again. Raises NotFoundError."""
        if code is not None and code not in installed():
            raise NotFoundError(msg("I no longer speak that language."))
        async with self._transactions.begin() as transaction:
            self._statements.choose(transaction.db, owner_id, code)
        cached = await self._cached(owner_id)
        cached.setting = cached.setting._replace(chosen=code)

    async def report(self, owner_id: int, code: str, dm_channel_id: int | None = None) -> LanguageSetting:
        """Note what Discord says in an interaction. It holds at once, and `save` stores it."""
        cached = await self._cached(owner_id)
        setting = cached.setting._replace(reported=code)
        # English is what a DM gets anyway, so nothing needs to be kept about those who read it.
        if dm_channel_id and setting.code != ENGLISH_CODE:
            setting = setting._replace(dm_channel_id=dm_channel_id)
            self._dm_owners[dm_channel_id] = owner_id
        if setting != cached.setting:
            cached.setting, cached.is_unsaved = setting, True
        return setting

    async def save(self, owner_id: int) -> None:
        """Store what Discord has reported, but not about someone of whom nothing else is stored."""
        cached, is_known = self._cache.get(owner_id), self._statements.is_known
        if cached and cached.is_unsaved and await is_known(self._transactions.reader, owner_id):
            async with self._transactions.begin() as transaction:
                setting = cached.setting
                # An erasure may have come between.
                if not await is_known(transaction.db, owner_id):
                    return
                self._statements.report(transaction.db, owner_id, setting)
            cached.is_unsaved = cached.setting != setting

    def forget(self, owner_id: int) -> None:
        """Note that the stored setting is being deleted."""
        self._dm_owners.pop(self.peek(owner_id).dm_channel_id or 0, None)
        self._cache[owner_id] = _Cached(LanguageSetting())

    async def _cached(self, owner_id: int) -> _Cached:
        if cached := self._cache.get(owner_id):
            return cached
        stored = await self._statements.get(self._transactions.reader, owner_id)
        # An entry that was made during the read is newer.
        return self._cache.setdefault(owner_id, _Cached(stored))
