"""The languages of members and servers."""

from bot.people.personal_data import MemberTable
from bot.servers import servers_sql
from bot.servers.model import LanguageSetting
from bot.storage.connection import Connection

MEMBER_TABLES = (MemberTable("member_languages"),)


async def of_member(db: Connection, user_id: int) -> LanguageSetting:
    row = await db.first(
        "SELECT language, discord_language, dm_channel_id FROM member_languages WHERE user_id = ?", (user_id,)
    )
    return LanguageSetting(*row) if row else LanguageSetting()


async def of_server(db: Connection, server_id: int) -> LanguageSetting:
    row = await db.first("SELECT language, discord_language FROM servers WHERE id = ?", (server_id,))
    return LanguageSetting(*row) if row else LanguageSetting()


async def member_in_dm(db: Connection, channel_id: int) -> int | None:
    statement = "SELECT user_id FROM member_languages WHERE dm_channel_id = ?"
    user_id: int | None = await db.value(statement, (channel_id,))
    return user_id


async def is_known_member(db: Connection, user_id: int) -> bool:
    """Say whether a member has played or chosen a language, so that the bot may have to write to them."""
    statement = """SELECT 1 FROM names WHERE user_id = :user
                   UNION ALL SELECT 1 FROM member_languages WHERE user_id = :user LIMIT 1"""
    return await db.first(statement, {"user": user_id}) is not None


def choose_for_member(db: Connection, user_id: int, code: str | None) -> None:
    db.queue(
        """INSERT INTO member_languages (user_id, language) VALUES (?, ?)
           ON CONFLICT DO UPDATE SET language = excluded.language""",
        (user_id, code),
    )


def choose_for_server(db: Connection, server_id: int, code: str | None) -> None:
    servers_sql.remember(db, server_id)
    db.queue("UPDATE servers SET language = ? WHERE id = ?", (code, server_id))


def report_for_member(db: Connection, user_id: int, setting: LanguageSetting) -> None:
    db.queue(
        """INSERT INTO member_languages (user_id, discord_language, dm_channel_id) VALUES (:user, :code, :dm)
           ON CONFLICT DO UPDATE SET discord_language = :code, dm_channel_id = :dm""",
        {"user": user_id, "code": setting.reported, "dm": setting.dm_channel_id},
    )


def report_for_server(db: Connection, server_id: int, setting: LanguageSetting) -> None:
    db.queue("UPDATE servers SET discord_language = ? WHERE id = ?", (setting.reported, server_id))
