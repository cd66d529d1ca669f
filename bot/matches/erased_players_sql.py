"""The open cards and the titles of threads that still name an erased member."""

from bot.matches.challenges.model import Card, Status
from bot.storage.connection import Connection


async def open_cards(db: Connection, user_id: int) -> list[tuple[int, int, Card]]:
    """Return the id, the server and the card of each open challenge that names a member."""
    rows = await db.run(
        """SELECT * FROM challenges WHERE id IN (SELECT challenge_id FROM chairs WHERE user_id = ?)
           AND status = ? AND card_id IS NOT NULL""",
        (user_id, Status.OPEN),
    )
    return [(row["id"], row["server_id"], Card(row["card_channel_id"], row["card_id"])) for row in rows]


async def stale_titles(db: Connection, most: int) -> list[int]:
    """Return some matches whose threads are still to be renamed. Those that have failed come last."""
    rows = await db.run("SELECT match_id FROM stale_titles ORDER BY failures, match_id DESC LIMIT ?", (most,))
    return [row["match_id"] for row in rows]


def forget_title(db: Connection, match_id: int) -> None:
    db.queue("DELETE FROM stale_titles WHERE match_id = ?", (match_id,))


def count_title_failure(db: Connection, match_id: int, most: int) -> None:
    """Count a failure to rename a thread, and forget the thread once it has had the `most`."""
    db.queue("UPDATE stale_titles SET failures = failures + 1 WHERE match_id = ?", (match_id,))
    db.queue("DELETE FROM stale_titles WHERE match_id = ? AND failures >= ?", (match_id, most))
