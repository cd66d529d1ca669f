"""Who is a referee: a member who may manage the server, or who has the role that it has chosen."""

from bot.people.model import Actor
from bot.refusals import NotYoursError
from bot.servers import servers_sql
from bot.storage.transactions import Transactions
from bot.text import msg


class Referees:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def role(self, server_id: int) -> int | None:
        return await servers_sql.referee_role(self._transactions.reader, server_id)

    async def choose_role(self, server_id: int, role_id: int | None) -> None:
        async with self._transactions.begin() as transaction:
            servers_sql.set_referee_role(transaction.db, server_id, role_id)

    async def is_referee(self, actor: Actor) -> bool:
        rights = actor.rights
        return actor.is_in_server and (
            rights.manages_server
            or rights.is_administrator
            or await self.role(actor.server_id) in rights.role_ids
        )

    async def check(self, actor: Actor) -> None:
        """Raise NotYoursError unless the actor is a referee. Ask at every act: a message outlives a role."""
        if not await self.is_referee(actor):
            raise NotYoursError(
                msg("That is for referees: members with Manage Server, or the role chosen in `/settings`.")
            )
