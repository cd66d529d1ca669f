"""Reading and writing tickets, sign-ins, and the matches that members have opened from Discord."""

from datetime import datetime

from bot.people.model import Actor
from bot.people.personal_data import MemberTable
from bot.storage.connection import Connection, Row, to_millis

MEMBER_TABLES = (MemberTable("sign_ins"), MemberTable("opened_matches"))


def add(
    db: Connection, digest: str, actor: Actor, now: datetime, expires_at: datetime, *, is_ticket: bool
) -> None:
    db.queue(
        """INSERT INTO sign_ins (digest, is_ticket, user_id, name, server_id, channel_id, made_at, expires_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            *(digest, is_ticket, actor.id, actor.name, actor.server_id, actor.channel_id),
            *(to_millis(now), to_millis(expires_at)),
        ),
    )


def keep_latest(db: Connection, user_id: int, most: int, *, is_ticket: bool) -> None:
    db.queue(
        """DELETE FROM sign_ins WHERE digest IN (
               SELECT digest FROM sign_ins WHERE user_id = ? AND is_ticket = ?
               ORDER BY made_at DESC, rowid DESC LIMIT -1 OFFSET ?)""",
        (user_id, is_ticket, most),
    )


async def get(db: Connection, digest: str, since: datetime, now: datetime, *, is_ticket: bool) -> Row | None:
    rows = await db.run(
        "SELECT * FROM sign_ins WHERE digest = ? AND is_ticket = ? AND made_at >= ? AND expires_at > ?",
        (digest, is_ticket, to_millis(since), to_millis(now)),
    )
    return rows[0] if rows else None


def renew(db: Connection, digest: str, actor: Actor, expires_at: datetime) -> None:
    db.queue(
        "UPDATE sign_ins SET name = ?, server_id = ?, channel_id = ?, expires_at = ? WHERE digest = ?",
        (actor.name, actor.server_id, actor.channel_id, to_millis(expires_at), digest),
    )


def delete(db: Connection, digest: str) -> None:
    db.queue("DELETE FROM sign_ins WHERE digest = ?", (digest,))


def note_opened(db: Connection, user_id: int, match_id: int, now: datetime) -> None:
    db.queue(
        "INSERT OR REPLACE INTO opened_matches (user_id, match_id, opened_at) VALUES (?, ?, ?)",
        (user_id, match_id, to_millis(now)),
    )


async def has_opened(db: Connection, user_id: int, match_id: int, since: datetime) -> bool:
    query = "SELECT count(*) FROM opened_matches WHERE user_id = ? AND match_id = ? AND opened_at >= ?"
    return bool(await db.value(query, (user_id, match_id, to_millis(since))))


async def delete_expired(db: Connection, now: datetime, opened_before: datetime) -> bool:
    """Delete whatever has expired, and say whether anything is left."""
    db.queue("DELETE FROM sign_ins WHERE expires_at <= ?", (to_millis(now),))
    db.queue("DELETE FROM opened_matches WHERE opened_at < ?", (to_millis(opened_before),))
    return bool(
        await db.value("SELECT EXISTS (SELECT * FROM sign_ins) OR EXISTS (SELECT * FROM opened_matches)")
    )
