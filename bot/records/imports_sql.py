"""Imported games, and files that wait for their owner to say which game they hold.

The games have a table of their own, so no rating or statistic can count them.
"""

import json
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from bot import text
from bot.matches.match_rows import columns_of, form_in
from bot.people.model import Actor
from bot.people.personal_data import MemberTable
from bot.records.model import FileDetails, ImportedGame, WaitingFile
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


GAMES, FILES = UploadTable("imports"), UploadTable("import_files")
MEMBER_TABLES = (MemberTable(GAMES.name), MemberTable(FILES.name))


async def add(db: Connection, actor: Actor, game: ImportedGame) -> ImportedGame:
    """Store a game, and return it with its id."""
    values = {
        **columns_of(game.form),
        "start": game.start,
        "moves": " ".join(game.moves),
        "details": encode_details(game.details),
    }
    return game._replace(id=await GAMES.add(db, actor, values))


async def get(db: Connection, actor: Actor, import_id: int) -> ImportedGame | None:
    row = await GAMES.get(db, actor, import_id)
    if row is None:
        return None
    moves = tuple(row["moves"].split())
    return ImportedGame(import_id, form_in(row), row["start"], moves, decode_details(row["details"]))


async def find_copy(db: Connection, user_id: int, game: ImportedGame) -> ImportedGame | None:
    """Return a member's own copy of a game, if they have one."""
    rows = await db.run(
        "SELECT * FROM imports WHERE user_id = ? AND start = ? AND moves = ? AND details = ?",
        (user_id, game.start, " ".join(game.moves), encode_details(game.details)),
    )
    return next((game._replace(id=row["id"]) for row in rows if form_in(row) == game.form), None)


async def add_file(db: Connection, actor: Actor, file: WaitingFile) -> int:
    """Store a file, and return its id."""
    notes = json.dumps([text.dump(note) for note in file.notes])
    return await FILES.add(db, actor, {"notes": notes, "content": file.content})


async def get_file(db: Connection, actor: Actor, file_id: int) -> WaitingFile | None:
    row = await FILES.get(db, actor, file_id)
    if row is None:
        return None
    return WaitingFile(row["content"], tuple(map(text.load, json.loads(row["notes"]))))


def encode_details(details: FileDetails) -> str:
    return json.dumps(
        {
            "players": details.players,
            "date": details.date and details.date.isoformat(),
            "result": details.result,
            "reason": details.reason and text.dump(details.reason),
            "notes": [text.dump(note) for note in details.notes],
        },
        ensure_ascii=False,
    )


def decode_details(stored: str) -> FileDetails:
    fields = json.loads(stored)
    return FileDetails(
        players=tuple(fields["players"]),
        date=date.fromisoformat(fields["date"]) if fields["date"] else None,
        result=fields["result"],
        reason=text.load(fields["reason"]),
        notes=tuple(map(text.load, fields["notes"])),
    )
