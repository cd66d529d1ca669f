"""Pages of finished matches. A page starts from a match, not an offset, so a deep one is as quick."""

from bot.matches import matches_sql
from bot.matches.model.match import Match
from bot.people.model import COMPUTER
from bot.people.personal_data import paired_table
from bot.records.model import HistoryFilter
from bot.storage.connection import Connection

MEMBER_TABLES = (paired_table("meetings"),)

_OF_PAIR = """meetings s CROSS JOIN matches m ON m.id = s.match_id
              WHERE s.user_id = :user AND s.opponent_id = :opponent"""
# `meetings` holds only members.
_AGAINST_COMPUTER = f"{matches_sql.OF_PLAYER} AND m.level IS NOT NULL"


def add(db: Connection, match_id: int) -> None:
    """Record who met whom in a match that has just ended."""
    db.queue(
        """INSERT INTO meetings SELECT s.user_id, s.server_id, o.user_id, s.ended_at, match_id
           FROM seats s JOIN seats o USING (match_id)
           WHERE match_id = ? AND s.seat % 2 != o.seat % 2 AND +s.user_id > 0 AND +o.user_id > 0""",
        (match_id,),
    )


async def next_to(
    db: Connection, server_id: int, wanted: HistoryFilter, edge: int | None, *, newer: bool, most: int
) -> list[Match]:
    """Return the matches that ended just before match `edge`, or just after it, the nearest first."""
    if wanted.player is None:
        source, table, key = "matches m WHERE TRUE", "m", "m.id"
    elif wanted.opponent is None:
        source, table, key = matches_sql.OF_PLAYER, "s", "s.match_id"
    else:
        source, table, key = _AGAINST_COMPUTER if wanted.opponent == COMPUTER else _OF_PAIR, "s", "s.match_id"
    conditions = [f"{table}.server_id = :server", f"{table}.ended_at IS NOT NULL"]
    if wanted.game:
        conditions.append("m.game = :game")
    if edge is not None:
        ended = "(SELECT ended_at FROM matches WHERE id = :edge)"
        conditions.append(f"({table}.ended_at, {key}) {'>' if newer else '<'} ({ended}, :edge)")
    order = "ASC" if newer else "DESC"
    return await matches_sql.select(
        db,
        f"""{source} AND {" AND ".join(conditions)}
            ORDER BY {table}.ended_at {order}, {key} {order} LIMIT :most""",
        wanted._asdict() | {"user": wanted.player, "server": server_id, "edge": edge, "most": most},
    )
