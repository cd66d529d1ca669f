"""The language of each server and each member. The settings are cached, so that a move reads none of them.

A catalogue is loaded only when somebody first reads it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache

from bot.people.model import NO_SERVER
from bot.people.privacy import Privacy
from bot.refusals import NotFoundError
from bot.servers import languages_sql, servers_sql
from bot.servers.model import LanguageSetting
from bot.storage.connection import Connection
from bot.storage.errors import StorageUnavailableError
from bot.storage.transactions import Transaction, Transactions
from bot.text import ENGLISH, Language, msg
from bot.text.catalogues import ENGLISH_CODE, installed, read_language

log = logging.getLogger(__name__)

_MOST_CACHED = 10_000


class Statements(NamedTuple):
    """The storage functions for one kind of owner: members or servers."""

    get: Callable[[Connection, int], Awaitable[LanguageSetting]]
    is_known: Callable[[Connection, int], Awaitable[bool]]
    choose: Callable[[Connection, int, str | None], None]
    report: Callable[[Connection, int, LanguageSetting], None]


_MEMBERS = Statements(
    languages_sql.of_member,
    languages_sql.is_known_member,
    languages_sql.choose_for_member,
    languages_sql.report_for_member,
)
_SERVERS = Statements(
    languages_sql.of_server,
    servers_sql.is_known,
    languages_sql.choose_for_server,
    languages_sql.report_for_server,
)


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


class Languages:
    def __init__(self, transactions: Transactions, privacy: Privacy) -> None:
        self.members = LanguageSettings(transactions, _MEMBERS)
        self.servers = LanguageSettings(transactions, _SERVERS)
        self._transactions = transactions
        self._loaded: dict[str, Language] = {ENGLISH_CODE: ENGLISH}
        self._loading = asyncio.Lock()
        privacy.register(languages_sql.MEMBER_TABLES, self._forget)

    async def load(self, code: str) -> Language:
        if code not in self._loaded:
            async with self._loading:
                if code not in self._loaded:
                    self._loaded[code] = await asyncio.to_thread(read_language, code)
        return self._loaded[code]

    async def of_member(self, user_id: int) -> Language:
        """Return the language for a DM to a member."""
        with suppress(StorageUnavailableError):
            return await self.load((await self.members.get(user_id)).code)
        return ENGLISH

    async def of_channel(self, server_id: int, channel_id: int) -> Language:
        """Return the language for a message that answers nobody: its server's, or in a DM its member's."""
        with suppress(StorageUnavailableError):
            if server_id != NO_SERVER:
                return await self.load((await self.servers.get(server_id)).code)
            db = self._transactions.reader
            if user_id := self.members.owner_of_dm(channel_id) or await languages_sql.member_in_dm(
                db, channel_id
            ):
                return await self.of_member(user_id)
        return ENGLISH

    async def save_reports(self, user_id: int, server_id: int) -> None:
        """Store any change that Discord has reported. If that fails, the next interaction tries again."""
        try:
            await self.members.save(user_id)
            await self.servers.save(server_id)
        except StorageUnavailableError as error:
            log.warning("A change of language could not be stored yet: %s", error)

    async def _forget(self, transaction: Transaction, user_id: int) -> None:
        transaction.after_commit.append(lambda: self.members.forget(user_id))
