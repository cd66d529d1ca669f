"""Imported games. They have a table of their own, so no rating or statistic can count them."""

import json
from datetime import date

from bot import text
from bot.people.model import Actor
from bot.people.personal_data import MemberTable
from bot.records.model import FileDetails, ImportedGame
from bot.records.uploads_sql import UploadTable
from bot.storage.connection import Connection
from bot.storage.forms import columns_of, form_in

_TABLE = UploadTable("imports")
MEMBER_TABLES = (MemberTable(_TABLE.name),)

keep_latest = _TABLE.keep_latest
delete = _TABLE.delete


async def add(db: Connection, actor: Actor, game: ImportedGame) -> ImportedGame:
    """Store a game, and return it with its id."""
    values = {
        **columns_of(game.form),
        "start": game.start,
        "moves": " ".join(game.moves),
        "details": _encode_details(game.details),
    }
    return game._replace(id=await _TABLE.add(db, actor, values))


async def get(db: Connection, actor: Actor, import_id: int) -> ImportedGame | None:
    row = await _TABLE.get(db, actor, import_id)
    if row is None:
        return None
    moves = tuple(row["moves"].split())
    return ImportedGame(import_id, form_in(row), row["start"], moves, _decode_details(row["details"]))


def _encode_details(details: FileDetails) -> str:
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


def _decode_details(stored: str) -> FileDetails:
    fields = json.loads(stored)
    return FileDetails(
        players=tuple(fields["players"]),
        date=date.fromisoformat(fields["date"]) if fields["date"] else None,
        result=fields["result"],
        reason=text.load(fields["reason"]),
        notes=tuple(map(text.load, fields["notes"])),
    )
