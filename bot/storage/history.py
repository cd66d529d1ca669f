"""Pages of finished matches. A page starts from a match, not an offset, so a deep one is as quick."""

from bot.matches.model.match import Match
from bot.matches.model.records import HistoryFilter
from bot.storage import matches
from bot.storage.database import Connection

_AGAINST = """EXISTS (
    SELECT 1 FROM seats o
    WHERE o.match_id = s.match_id AND +o.user_id = :opponent AND o.seat % 2 != s.seat % 2
)"""


async def beyond(
    db: Connection, server_id: int, wanted: HistoryFilter, edge: int | None, *, newer: bool, most: int
) -> list[Match]:
    """The matches that ended next before match `edge`, or next after it; the nearest first."""
    if wanted.player is None:
        source, table, key = "matches m WHERE TRUE", "m", "m.id"
    else:
        source, table, key = matches.OF_PLAYER, "s", "s.match_id"
    conditions = [f"{table}.server_id = :server", f"{table}.ended_at IS NOT NULL"]
    if wanted.game:
        conditions.append("m.game = :game")
    if wanted.opponent is not None:
        conditions.append(_AGAINST)
    if edge is not None:
        ended = "(SELECT ended_at FROM matches WHERE id = :edge)"
        conditions.append(f"({table}.ended_at, {key}) {'>' if newer else '<'} ({ended}, :edge)")
    order = "ASC" if newer else "DESC"
    return await matches.select(
        db,
        f"""{source} AND {" AND ".join(conditions)}
            ORDER BY {table}.ended_at {order}, {key} {order} LIMIT :most""",
        wanted._asdict() | {"user": wanted.player, "server": server_id, "edge": edge, "most": most},
    )
