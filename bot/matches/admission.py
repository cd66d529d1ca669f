"""What has to hold before a member starts a match, however it begins."""

from bot.matches import damaged_sql, matches_sql
from bot.people import people_sql
from bot.people.model import Actor
from bot.refusals import LimitError, RefusedError
from bot.servers import suspensions_sql
from bot.servers.conversations import remember_place
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction
from bot.text import msg, plural
from bot.text.markup import mention


async def has_too_many_open(db: Connection, user_id: int, server_id: int, most_open: int) -> bool:
    """Say whether a member is at the limit. Damaged matches don't count, since they can't be finished."""
    count = await matches_sql.count_open(db, user_id, server_id)
    return count >= most_open and count - len(await damaged_sql.open_of(db, user_id, server_id)) >= most_open


async def check_not_suspended(db: Connection, actor: Actor) -> None:
    if await suspensions_sql.is_suspended(db, actor.server_id, actor.id):
        raise RefusedError(
            msg(
                "A referee has suspended you, so you can't start a match in this server. "
                "You can still finish those that you have open."
            )
        )


async def check_available(db: Connection, user_id: int, server_id: int) -> None:
    """Refuse a match with another member who is suspended, without telling the asker why."""
    if await suspensions_sql.is_suspended(db, server_id, user_id):
        raise RefusedError(msg("{member} can't start a match in this server now.", member=mention(user_id)))


async def admit(transaction: Transaction, actor: Actor, most_open: int) -> None:
    """Refuse a member who is suspended or has too many matches open, or else record their server and name."""
    db = transaction.db
    await check_not_suspended(db, actor)
    if await has_too_many_open(db, actor.id, actor.server_id, most_open):
        raise LimitError(
            plural(
                "You have {count} match open, which is the most. Finish one first: see `/games`.",
                "You have {count} matches open, which is the most. Finish one first: see `/games`.",
                most_open,
            )
        )
    remember_place(transaction, actor)
    people_sql.remember_name(db, actor)
