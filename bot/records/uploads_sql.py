"""The statements that imported games and waiting files share."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.people.model import Actor
from bot.storage.connection import Connection, Row


class UploadTable(NamedTuple):
    """A table of what members have uploaded. Only its owner can read a row, from wherever they are."""

    name: str

    async def add(self, db: Connection, actor: Actor, values: Mapping[str, Any]) -> int:
        """Store a row as the actor's, and return its id."""
        owner = {"user_id": actor.id, "server_id": actor.server_id, "made_by": actor.interaction_id}
        (row,) = await db.insert(f"INSERT INTO {self.name}", [{**values, **owner}], "RETURNING id")
        return int(row["id"])

    async def get(self, db: Connection, actor: Actor, row_id: int) -> Row | None:
        row = await db.first(f"SELECT * FROM {self.name} WHERE id = ? AND user_id = ?", (row_id, actor.id))
        return row if row and not actor.predates(row["made_by"]) else None

    def keep_latest(self, db: Connection, user_id: int, most: int) -> None:
        """Delete a member's rows, apart from the `most` that were added last."""
        older = f"SELECT id FROM {self.name} WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
        db.queue(f"DELETE FROM {self.name} WHERE id IN ({older})", (user_id, most))

    def delete(self, db: Connection, row_id: int) -> None:
        db.queue(f"DELETE FROM {self.name} WHERE id = ?", (row_id,))
