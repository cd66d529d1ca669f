"""Reading and writing seasons, their players and their places."""

import json
from collections.abc import Collection, Mapping
from datetime import datetime

from bot.matches.model.match import Player
from bot.people.model import DELETED
from bot.storage.connection import Connection, Row, from_millis, to_millis
from bot.tournaments.jobs import ADVANCE_JOB
from bot.tournaments.model import CURRENT, Status, Tournament
from bot.tournaments.seasons.table import Competitor, Placing, Score, Season


async def add(db: Connection, server_id: int, name: str, now: datetime) -> Season:
    values = {"server_id": server_id, "name": name, "created_at": to_millis(now)}
    (row,) = await db.insert("INSERT INTO seasons", [values], "RETURNING *")
    return _decode(row)


async def get(db: Connection, season_id: int) -> Season | None:
    row = await db.first("SELECT * FROM seasons WHERE id = ?", (season_id,))
    return _decode(row) if row else None


async def seen_by(
    db: Connection, server_id: int, user_id: int | None, channel_ids: Collection[int | None]
) -> list[Season]:
    """List those with a tournament in one of these channels or entered by the member, the newest first.

    One whose tournaments were all called off is left out, since it could never be ended.
    """
    rows = await db.run(
        """SELECT * FROM seasons s WHERE server_id = ? AND EXISTS (
               SELECT 1 FROM tournaments WHERE season = s.id AND status IN (?, ?, ?)
               AND (channel_id IN (SELECT value FROM json_each(?))
                    OR id IN (SELECT tournament FROM tournament_entrants WHERE user_id = ?)))
           ORDER BY id DESC""",
        (server_id, *CURRENT, Status.FINISHED, json.dumps(list(channel_ids)), user_id),
    )
    return [_decode(row) for row in rows]


async def won_by(db: Connection, server_id: int, user_id: int) -> list[Season]:
    rows = await db.run(
        """SELECT s.* FROM season_players p CROSS JOIN seasons s ON s.id = p.season
           WHERE user_id = ? AND has_title AND server_id = ?""",
        (user_id, server_id),
    )
    return [_decode(row) for row in rows]


async def scores(db: Connection, season: Season) -> list[Score]:
    rows = await db.run(
        """SELECT p.*, n.name, s.tournament, s.place, s.sharers, s.has_move
           FROM season_players p CROSS JOIN season_places s ON s.player = p.id
           LEFT JOIN names n ON n.user_id = p.user_id AND n.server_id = ?
           WHERE p.season = ? AND s.place IS NOT NULL""",
        (season.server_id, season.id),
    )
    return [
        Score(
            Competitor(row["id"], Player(row["user_id"], row["name"] or ""), bool(row["has_title"])),
            row["tournament"],
            Placing(row["place"], row["sharers"], bool(row["has_move"])),
        )
        for row in rows
    ]


def set_places(db: Connection, tournament: Tournament, placings: Mapping[int, Placing]) -> None:
    """Replace a tournament's places. Every entrant keeps a row, since a correction may yet place them."""
    ids = {"season": tournament.season_id, "tournament": tournament.id}
    db.queue(
        f"""INSERT INTO season_players (season, user_id) SELECT :season, user_id FROM tournament_entrants
            WHERE tournament = :tournament AND user_id != {DELETED}
            AND user_id NOT IN (SELECT user_id FROM season_players WHERE season = :season)""",
        ids,
    )
    db.queue(
        f"""INSERT OR IGNORE INTO season_places (tournament, number, player)
            SELECT tournament, number, id FROM tournament_entrants JOIN season_players USING (user_id)
            WHERE tournament = :tournament AND season = :season AND user_id != {DELETED}""",
        ids,
    )
    db.queue("UPDATE season_places SET place = NULL WHERE tournament = ?", (tournament.id,))
    for number, placing in placings.items():
        db.queue(
            """UPDATE season_places SET place = ?, sharers = ?, has_move = ?
               WHERE tournament = ? AND number = ?""",
            (*placing, tournament.id, number),
        )


def set_titles(db: Connection, season_id: int, competitor_ids: Collection[int]) -> None:
    db.queue(
        "UPDATE season_players SET has_title = id IN (SELECT value FROM json_each(?)) WHERE season = ?",
        (json.dumps(list(competitor_ids)), season_id),
    )


def set_ended(db: Connection, season_id: int, now: datetime) -> None:
    db.queue("UPDATE seasons SET ended_at = ? WHERE id = ?", (to_millis(now), season_id))


def set_announced(db: Connection, season_id: int, competitor_ids: Collection[int]) -> None:
    db.queue(
        "UPDATE seasons SET announced_champions = ?, announcements = announcements + 1 WHERE id = ?",
        (json.dumps(sorted(competitor_ids)), season_id),
    )


async def is_being_corrected(db: Connection, season: Season, besides: int | None) -> bool:
    """Say whether a referee's act has yet to reach the season's tournaments, other than `besides`."""
    statement = """SELECT 1 FROM matches_to_void WHERE server_id = ? UNION ALL
        SELECT 1 FROM tournaments t CROSS JOIN jobs j ON j.subject_id = t.id AND j.kind = ?
        WHERE season = ? AND status = ? AND t.id IS NOT ? LIMIT 1"""
    values = (season.server_id, ADVANCE_JOB, season.id, Status.FINISHED, besides)
    return await db.first(statement, values) is not None


def _decode(row: Row) -> Season:
    ended_at, champions = row["ended_at"], row["announced_champions"]
    return Season(
        row["id"],
        row["server_id"],
        row["name"],
        from_millis(row["created_at"]),
        None if ended_at is None else from_millis(ended_at),
        row["announcements"],
        None if champions is None else tuple(json.loads(champions)),
    )
