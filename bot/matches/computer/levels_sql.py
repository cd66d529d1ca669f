"""The computer's levels that each member has beaten, and the matches that can count for them."""

from bot.matches.model.match import Match
from bot.people.personal_data import MemberTable
from bot.rules import Form
from bot.storage.connection import Connection

MEMBER_TABLES = (
    MemberTable("levels_beaten"),
    MemberTable(
        "unaided_matches", columns=(), rows="match_id IN (SELECT match_id FROM seats WHERE user_id = :user)"
    ),
)


def add_unaided(db: Connection, match_id: int) -> None:
    db.queue("INSERT INTO unaided_matches VALUES (?)", (match_id,))


def remove_unaided(db: Connection, match_id: int) -> None:
    db.queue("DELETE FROM unaided_matches WHERE match_id = ?", (match_id,))


def add_win_if_unaided(db: Connection, match: Match, user_id: int) -> None:
    db.queue(
        "INSERT OR IGNORE INTO levels_beaten SELECT ?, ?, ?, ?, ? FROM unaided_matches WHERE match_id = ?",
        (user_id, match.server_id, match.form.kind.key, match.form.variant, match.terms.level, match.id),
    )


async def beaten(db: Connection, user_id: int, server_id: int | None) -> dict[tuple[str, str], list[int]]:
    """Return the levels, lowest first, for each game and variant. Without a server, all of them count."""
    rows = await db.run(
        """SELECT DISTINCT game, variant, level FROM levels_beaten
           WHERE user_id = :user AND (:server IS NULL OR server_id = :server) ORDER BY level""",
        {"user": user_id, "server": server_id},
    )
    levels: dict[tuple[str, str], list[int]] = {}
    for game, variant, level in rows:
        levels.setdefault((game, variant), []).append(level)
    return levels


async def highest_beaten(db: Connection, user_id: int, form: Form) -> int:
    """Return the highest level that a member has beaten anywhere in this variant, or 0."""
    statement = "SELECT max(level) FROM levels_beaten WHERE user_id = ? AND game = ? AND variant = ?"
    return await db.value(statement, (user_id, form.kind.key, form.variant)) or 0
