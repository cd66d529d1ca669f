"""Recognising a member who has erased their data, without keeping their id."""

import hmac

from bot.storage.connection import Connection


async def member_hash(db: Connection, user_id: int) -> str:
    """Return the keyed hash of a member's id, which is always the same in one database."""
    key = await db.value("SELECT key FROM hash_key")
    return hmac.new(key, str(user_id).encode(), "sha256").hexdigest()
