"""A server's lobby settings, and its running matches."""

from bot.matches import matches_sql
from bot.matches.model.match import Match
from bot.servers import servers_sql
from bot.servers.model import LobbySettings
from bot.storage.connection import Connection, from_millis, to_millis


async def get_settings(db: Connection, server_id: int) -> LobbySettings:
    row = await db.first("SELECT * FROM lobby_settings WHERE server_id = ?", (server_id,))
    if row is None:
        return LobbySettings()
    pinged_at = from_millis(row["pinged_at"]) if row["pinged_at"] else None
    return LobbySettings(row["results_channel_id"], row["role_id"], pinged_at)


def set_settings(db: Connection, server_id: int, settings: LobbySettings) -> None:
    servers_sql.remember(db, server_id)
    pinged_at = settings.pinged_at and to_millis(settings.pinged_at)
    db.queue(
        """INSERT OR REPLACE INTO lobby_settings (server_id, results_channel_id, role_id, pinged_at)
           VALUES (?, ?, ?, ?)""",
        (server_id, settings.results_channel_id, settings.role_id, pinged_at),
    )


async def live_matches(db: Connection, server_id: int, game: str | None, most: int) -> list[Match]:
    """Return a server's running matches between people, the one with the latest move first."""
    source = """matches m WHERE server_id = :server AND ended_at IS NULL AND level IS NULL
                AND coalesce(game = :game, TRUE) ORDER BY turn_started_at - given_back DESC LIMIT :most"""
    return await matches_sql.select(db, source, {"server": server_id, "game": game, "most": most})
