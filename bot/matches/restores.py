"""Noticing that a backup has been restored, and telling the players of every open match."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime

from bot.matches.clocks import clocks_sql
from bot.matches.jobs import OUTDATED_NOTICES_JOB, Announcement, announcement_payload
from bot.matches.plans import plans_sql
from bot.matches.store import MatchStore
from bot.storage import facts
from bot.storage.migrate import RESTORED_FACT
from bot.storage.transactions import Transaction, Transactions, count_activity

log = logging.getLogger(__name__)

# The key in a board's job, and the kind of its `Notice`, that mark it as the first after a restore.
RESTORED = "restored"
_LATEST = "latest restore"


class Restores:
    """Tells a restored database from one that has merely been upgraded or restarted.

    A file that `parlour backup` made shows that by itself. Any other copy is noticed because it is behind
    a small file beside the database, which records how far the database had come.
    """

    def __init__(self, transactions: Transactions, store: MatchStore) -> None:
        self._store = store
        self._transactions = transactions
        # When a backup was last restored, if ever.
        self.latest: datetime | None = None
        database = transactions.database.path
        self._progress_file = database.with_name(f"{database.name}.progress")

    async def check(self, transaction: Transaction) -> None:
        """After a restore, give each open match a whole turn and a new board that says what happened."""
        db = transaction.db
        is_behind = await count_activity(db) < await asyncio.to_thread(self._read_progress)
        if await facts.get(db, RESTORED_FACT) or is_behind:
            log.warning("The database has been restored from a backup. Every open match gets a new board.")
            facts.delete(db, RESTORED_FACT)
            # A plan that was dropped after the backup must not be played.
            plans_sql.clear_all(db)
            await self._store.change_clocks(
                transaction, clocks_sql.EVERYWHERE, lambda turn: turn.afresh(transaction.now)
            )
            payload = announcement_payload(transaction.now) | {RESTORED: True}
            clocks_sql.schedule_for_each(
                db, clocks_sql.EVERYWHERE, Announcement.BOARD, transaction.now, payload
            )
            noticed = clocks_sql.EVERYWHERE.where("notices != '[]'")
            clocks_sql.schedule_for_each(db, noticed, OUTDATED_NOTICES_JOB, transaction.now)
            facts.put(db, _LATEST, transaction.now.isoformat())
        if latest := await facts.get(db, _LATEST):
            self.latest = datetime.fromisoformat(latest)

    async def note_progress(self) -> None:
        number = await count_activity(self._transactions.reader)
        # Without the file, fewer restores are noticed. That is no reason to stop play.
        with suppress(OSError):
            await asyncio.to_thread(self._progress_file.write_text, str(number))

    def _read_progress(self) -> int:
        try:
            return int(self._progress_file.read_text())
        except (OSError, ValueError):
            return 0
