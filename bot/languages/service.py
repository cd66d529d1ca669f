"""The language of each reader. A catalogue is loaded only when somebody first reads it."""

import asyncio
import logging
from contextlib import suppress

from bot.languages import languages_sql
from bot.languages.settings import LanguageSettings, Statements
from bot.people.model import NO_SERVER
from bot.people.privacy import Privacy
from bot.servers import servers_sql
from bot.storage.errors import StorageUnavailableError
from bot.storage.transactions import Transaction, Transactions
from bot.text import ENGLISH, Language
from bot.text.catalogues import ENGLISH_CODE, read_language

log = logging.getLogger(__name__)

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
