"""Who is a referee: a member who may manage the server, or who has the role that it has chosen."""

from collections.abc import Collection
from typing import NamedTuple

from bot.people.model import NO_SERVER, is_conversation
from bot.refusals import NotYoursError
from bot.servers import club_sql
from bot.storage.transactions import Transactions
from bot.text import msg


class Rights(NamedTuple):
    """What a member holds in a server at the moment of asking."""

    manages_server: bool
    role_ids: Collection[int] = ()


class Referees:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def role(self, server_id: int) -> int | None:
        return await club_sql.referee_role(self._transactions.reader, server_id)

    async def choose_role(self, server_id: int, role_id: int | None) -> None:
        async with self._transactions.begin() as transaction:
            club_sql.set_referee_role(transaction.db, server_id, role_id)

    async def is_referee(self, server_id: int, rights: Rights) -> bool:
        if server_id == NO_SERVER or is_conversation(server_id):
            return False
        return rights.manages_server or await self.role(server_id) in rights.role_ids

    async def check(self, server_id: int, rights: Rights) -> None:
        """Raise NotYoursError unless the member is a referee."""
        if not await self.is_referee(server_id, rights):
            raise NotYoursError(
                msg("That is for referees: members with Manage Server, or the role chosen in `/settings`.")
            )
