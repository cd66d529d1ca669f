"""Starting the bot on a copy of a database from tests/fixtures."""

import shutil
import sqlite3
from contextlib import closing
from itertools import product

from tests.support.club import DAY, Club
from tests.support.group_dm import pass_off_as_group_dm

_ID_COLUMNS = (
    "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name LIKE '%id'"
)


async def reopen(club, folder, stored_ids, monkeypatch):
    """Return a new club, a day after the fixture's bot stopped. Its `chat` is a group DM.

    SimCord makes up its own ids, so the copy takes those in place of `stored_ids`, which are keyed by
    the club's attributes. Channels that are not among them are gone, and so are all threads.
    """
    await club.env.advance_time(DAY)
    database = shutil.copy(folder / "parlour.sqlite", club.settings.database.with_name("old.db"))
    club = Club(club.env, club.settings.model_copy(update={"database": database}))
    renamed = []
    if "chat" in stored_ids:
        club.chat = club.server.create_text_channel("chat")
        pass_off_as_group_dm(monkeypatch, club.chat)
        renamed.append((-stored_ids["chat"], -club.chat.id))
    renamed += [(old, getattr(club, name).id) for name, old in stored_ids.items()]
    with closing(sqlite3.connect(database)) as connection, connection:
        for (old, new), (table, column) in product(renamed, connection.execute(_ID_COLUMNS)):
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, old))
    await club.restart()
    return club
