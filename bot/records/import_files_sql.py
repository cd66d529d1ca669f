"""Uploaded files that wait for their owner to say which game they hold."""

import json

from bot import text
from bot.people.model import Actor
from bot.people.personal_data import MemberTable
from bot.records.model import WaitingFile
from bot.records.uploads_sql import UploadTable
from bot.storage.connection import Connection

_TABLE = UploadTable("import_files")
MEMBER_TABLES = (MemberTable(_TABLE.name),)

keep_latest = _TABLE.keep_latest
delete = _TABLE.delete


async def add(db: Connection, actor: Actor, file: WaitingFile) -> int:
    """Store a file, and return its id."""
    notes = json.dumps([text.dump(note) for note in file.notes])
    return await _TABLE.add(db, actor, {"notes": notes, "content": file.content})


async def get(db: Connection, actor: Actor, file_id: int) -> WaitingFile | None:
    row = await _TABLE.get(db, actor, file_id)
    if row is None:
        return None
    return WaitingFile(row["content"], tuple(map(text.load, json.loads(row["notes"]))))
