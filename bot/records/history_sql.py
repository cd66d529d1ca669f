"""Pages of finished matches. A page starts from a match, not an offset, so a deep one is as quick."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from bot.matches import matches_sql
from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match
from bot.people.model import COMPUTER, DELETED
from bot.people.personal_data import paired_table
from bot.records.model import HistoryFilter
from bot.rules import GAMES
from bot.servers.channels_sql import LISTED_UNDER
from bot.storage.connection import Connection, from_millis

MEMBER_TABLES = (paired_table("meetings"),)

_OF_PAIR = """meetings s CROSS JOIN matches m ON m.id = s.match_id
              WHERE s.user_id = :user AND s.opponent_id = :opponent"""
# `meetings` holds only members.
_AGAINST_COMPUTER = f"{matches_sql.OF_PLAYER} AND m.level IS NOT NULL"
_IS_SEEN = f"""({LISTED_UNDER} NOT IN (SELECT value FROM json_each(:hidden))
                OR EXISTS (SELECT 1 FROM seats WHERE match_id = m.id AND +user_id = :reader))"""
_CALLED_OFF_BY_CLOCK = f"'{EndingCode.ABANDONED}', '{EndingCode.NEVER_MOVED}', '{EndingCode.LEFT}'"


def add(db: Connection, match_id: int) -> None:
    """Record who met whom in a match that has just ended."""
    db.queue(
        """INSERT INTO meetings SELECT s.user_id, s.server_id, o.user_id, s.ended_at, match_id
           FROM seats s JOIN seats o USING (match_id)
           WHERE match_id = ? AND s.seat % 2 != o.seat % 2 AND +s.user_id > 0 AND +o.user_id > 0""",
        (match_id,),
    )


class Span(NamedTuple):
    """The `most` matches of a server that ended just before match `edge`, or just after it if `newer`."""

    server: int
    edge: int | None
    newer: bool
    most: int


async def in_channels(
    db: Connection, span: Span, channel_ids: Sequence[int], game: str | None
) -> list[Match]:
    """Return the matches of some channels. Only a page of each game in each channel is read."""
    values = {"channels": json.dumps(channel_ids), "games": json.dumps([game] if game else list(GAMES))}
    return await matches_sql.select(
        db,
        f"""matches m WHERE id IN (
                SELECT found.id FROM json_each(:channels) c, json_each(:games) g CROSS JOIN matches found
                WHERE found.id IN (
                    SELECT id FROM matches
                    WHERE server_id = :server AND {LISTED_UNDER} = +c.value AND game = g.value
                    AND {_within(span, "ended_at", "id")}
                ) AND {_within(span, "found.ended_at", "found.id")}
            )""",
        span._asdict() | values,
    )


async def of_player(
    db: Connection, span: Span, wanted: HistoryFilter, hidden_ids: Sequence[int] = (), reader_id: int = 0
) -> list[Match]:
    """Return a player's matches, leaving out those in hidden channels unless the reader played in them."""
    if wanted.opponent is None:
        source = matches_sql.OF_PLAYER
    else:
        source = _AGAINST_COMPUTER if wanted.opponent == COMPUTER else _OF_PAIR
    values = {"user": wanted.player, "hidden": json.dumps(hidden_ids), "reader": reader_id}
    return await matches_sql.select(
        db,
        f"""{source} AND s.server_id = :server AND coalesce(m.game = :game, TRUE)
            AND (:event IS NULL OR (m.origin = 'tournament' AND m.origin_id = :event))
            AND {_IS_SEEN} AND {_within(span, "s.ended_at", "s.match_id")}""",
        span._asdict() | wanted._asdict() | values,
    )


async def of_event(
    db: Connection, span: Span, wanted: HistoryFilter, hidden_ids: Sequence[int], reader_id: int
) -> list[Match]:
    """Like `of_player`, for a tournament. Its matches are few, so the rest of the filter needs no index."""
    # The computer plays in no tournament, and nobody is their own opponent.
    if wanted.opponent is not None and wanted.opponent in (COMPUTER, wanted.player):
        return []
    return await matches_sql.select(
        db,
        f"""matches m INDEXED BY matches_by_event
            WHERE m.origin = 'tournament' AND m.origin_id = :event AND m.server_id = :server
            AND coalesce(m.game = :game, TRUE) AND {_plays(":player")} AND {_plays(":opponent")}
            AND {_IS_SEEN} AND {_within(span, "m.ended_at", "m.id")}""",
        span._asdict() | wanted._asdict() | {"hidden": json.dumps(hidden_ids), "reader": reader_id},
    )


async def seasons_of(db: Connection, match_ids: Sequence[int]) -> dict[int, str]:
    rows = await db.run(
        """SELECT m.id, s.name FROM json_each(?) CROSS JOIN matches m ON m.id = value
           JOIN tournaments t ON t.id = m.origin_id JOIN seasons s ON s.id = t.season
           WHERE m.origin = 'tournament' """,
        (json.dumps(match_ids),),
    )
    return {row["id"]: row["name"] for row in rows}


def _plays(member: str) -> str:
    return f"({member} IS NULL OR EXISTS (SELECT 1 FROM seats WHERE match_id = m.id AND +user_id = {member}))"


def _within(span: Span, ended_at: str, match_id: str) -> str:
    """Return the end of a query that keeps to a span, given the columns to order by."""
    beyond, order = (">", "ASC") if span.newer else ("<", "DESC")
    condition = f"{ended_at} IS NOT NULL"
    if span.edge is not None:
        edge = "((SELECT ended_at FROM matches WHERE id = :edge), :edge)"
        condition += f" AND ({ended_at}, {match_id}) {beyond} {edge}"
    return f"{condition} ORDER BY {ended_at} {order}, {match_id} {order} LIMIT :most"


async def last_played(db: Connection, server_id: int) -> datetime | None:
    """Return when a member last started, moved in or ended a match in a server.

    An erasure ends matches from anywhere, and a tournament can then start others. Neither counts. A match
    that the clock has called off counts from its last move.
    """
    latest = await db.value(
        f"""SELECT max(at) FROM (
                SELECT max(ended_at) AS at FROM matches m WHERE server_id = :server
                AND coalesce(ending NOT IN ({_CALLED_OFF_BY_CLOCK}), TRUE)
                AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = m.id AND +user_id = :deleted)
                UNION ALL
                SELECT max(turn_started_at - given_back) FROM matches WHERE server_id = :server
                AND (ended_at IS NULL OR ending IN ({_CALLED_OFF_BY_CLOCK})) AND (started_by OR step)
            )""",
        {"server": server_id, "deleted": DELETED},
    )
    return from_millis(latest) if latest else None
