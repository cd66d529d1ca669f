"""The shares, each with its sharer and its post."""

from datetime import datetime

from bot.matches.match_rows import columns_of, form_in
from bot.people.model import Actor
from bot.people.personal_data import MemberTable
from bot.records.imports_sql import decode_details, encode_details
from bot.sharing.model import Copy, Kind, Posted, Share
from bot.storage.connection import Connection, from_millis, to_millis

MEMBER_TABLES = (MemberTable("shares"),)


async def add(db: Connection, actor: Actor, share: Share, now: datetime) -> None:
    values: dict[str, object] = {
        "id": share.id,
        "user_id": actor.id,
        "server_id": actor.server_id,
        "channel_id": actor.channel_id,
        "shared_at": to_millis(now),
        "kind": share.kind,
        "shown": share.shown,
        "match_id": share.match_id,
    }
    if copy := share.copy:
        values |= {**columns_of(copy.form), "start": copy.start, "moves": " ".join(copy.moves)}
        values["details"] = copy.details and encode_details(copy.details)
    await db.insert("INSERT INTO shares", [values])


async def get(db: Connection, actor: Actor, share_id: int) -> Share | None:
    """Return a share that was posted in the actor's channel."""
    row = await db.first("SELECT * FROM shares WHERE id = ? AND channel_id = ?", (share_id, actor.channel_id))
    if row is None:
        return None
    details = decode_details(row["details"]) if row["details"] else None
    copy = Copy(form_in(row), row["start"], tuple(row["moves"].split()), details) if row["game"] else None
    return Share(Kind(row["kind"]), row["shown"], row["match_id"], copy, share_id)


async def set_message(db: Connection, share_id: int, message_id: int) -> bool:
    """Store a share's post, and say whether the share is still there."""
    statement = "UPDATE shares SET message_id = ? WHERE id = ? RETURNING id"
    return bool(await db.run(statement, (message_id, share_id)))


async def time_of_latest(db: Connection, user_id: int, nth: int) -> datetime | None:
    """Return when a member made their `nth` latest share."""
    statement = "SELECT shared_at FROM shares WHERE user_id = ? ORDER BY shared_at DESC LIMIT 1 OFFSET ?"
    millis = await db.value(statement, (user_id, nth - 1))
    return None if millis is None else from_millis(millis)


def keep_latest(db: Connection, user_id: int, most: int) -> None:
    older = "SELECT id FROM shares WHERE user_id = ? ORDER BY shared_at DESC LIMIT -1 OFFSET ?"
    db.queue(f"DELETE FROM shares WHERE id IN ({older})", (user_id, most))


async def posts_of(db: Connection, user_id: int) -> list[Posted]:
    statement = "SELECT id, server_id, channel_id, message_id FROM shares WHERE user_id = ? AND message_id"
    return [Posted(*row) for row in await db.run(statement, (user_id,))]
