"""Reading and writing tournaments and their pairings."""

import json
from collections.abc import Collection
from datetime import datetime

from bot.matches import damaged_sql, matches_sql
from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match
from bot.storage.connection import Connection, Row, from_millis, to_millis
from bot.storage.forms import columns_of, form_in
from bot.tournaments import entrants_sql
from bot.tournaments.model import Event, Format, Outcome, Pairing, Repeat, Status, Tournament

_COLUMNS = """t.*, (
    SELECT count(*) FROM tournament_entrants WHERE tournament = t.id AND departure IS NULL) AS entrants"""
_RUNNING = """tournament_games g CROSS JOIN matches m ON m.id = g.match_id WHERE g.tournament = :tournament
    AND m.ended_at IS NULL AND (:entrant IS NULL OR :entrant IN (g.white, g.black))"""
_MOST_LISTED = 25


async def add(db: Connection, tournament: Tournament) -> Tournament:
    """Store a tournament's terms as a new, open one, and return that."""
    values = {
        **columns_of(tournament.form),
        "server_id": tournament.server_id,
        "channel_id": tournament.channel_id,
        "name": tournament.name,
        "format": tournament.format,
        "clock": tournament.clock,
        "rated": tournament.rated,
        "honours_vacations": tournament.vacations,
        "rounds_asked": tournament.rounds_asked,
        "starts_at": tournament.starts_at and to_millis(tournament.starts_at),
        "repeat": tournament.repeat,
        "series_starts_at": tournament.series_starts_at and to_millis(tournament.series_starts_at),
        "created_at": to_millis(tournament.created_at),
        "made_by": tournament.made_by,
        "status": Status.OPEN,
    }
    (row,) = await db.insert("INSERT INTO tournaments", [values], "RETURNING *, 0 AS entrants")
    return _decode(row)


def remove(db: Connection, tournament_id: int) -> None:
    db.queue("DELETE FROM tournaments WHERE id = ?", (tournament_id,))


async def event(db: Connection, tournament_id: int) -> Event | None:
    row = await db.first(f"SELECT {_COLUMNS} FROM tournaments t WHERE id = ?", (tournament_id,))
    if row is None:
        return None
    # Outside a transaction a late entrant can be paired between these reads, so the entrants come last.
    pairings = await _pairings(db, tournament_id)
    return Event(_decode(row), await entrants_sql.of(db, tournament_id, row["server_id"]), pairings)


async def of_match(db: Connection, match_id: int) -> Tournament | None:
    row = await db.first(
        f"""SELECT {_COLUMNS} FROM tournaments t
            WHERE id = (SELECT tournament FROM tournament_games WHERE match_id = ?)""",
        (match_id,),
    )
    return _decode(row) if row else None


async def newest(
    db: Connection, server_id: int, statuses: Collection[Status], named: str = "", entrant: int | None = None
) -> list[Tournament]:
    rows = await db.run(
        f"""SELECT {_COLUMNS} FROM tournaments t
            WHERE server_id = :server AND status IN (SELECT value FROM json_each(:statuses))
            AND instr(lower(name), lower(:named))
            AND (:user IS NULL OR id IN (
                SELECT tournament FROM tournament_entrants WHERE user_id = :user AND departure IS NULL))
            ORDER BY id DESC LIMIT {_MOST_LISTED}""",
        {"server": server_id, "statuses": json.dumps(list(statuses)), "named": named, "user": entrant},
    )
    return [_decode(row) for row in rows]


async def entered_by(db: Connection, user_id: int, most: int) -> list[tuple[Tournament, int]]:
    """Return some of a member's tournaments in any server, the newest first, each with their number in it."""
    rows = await db.run(
        f"""SELECT {_COLUMNS}, e.number FROM tournament_entrants e CROSS JOIN tournaments t
            ON t.id = e.tournament WHERE e.user_id = ? ORDER BY e.tournament DESC LIMIT ?""",
        (user_id, most),
    )
    return [(_decode(row), row["number"]) for row in rows]


async def running_matches(db: Connection, tournament_id: int, entrant: int | None = None) -> list[Match]:
    return await matches_sql.select(db, _RUNNING, {"tournament": tournament_id, "entrant": entrant})


async def unreadable_matches(db: Connection, tournament_id: int, entrant: int | None = None) -> list[int]:
    """Return the numbers of the running matches that are too damaged for `running_matches` to list."""
    return await damaged_sql.among(db, _RUNNING, {"tournament": tournament_id, "entrant": entrant})


async def matches_after(db: Connection, tournament_id: int, after_id: int, most: int) -> list[Match]:
    source = """matches m WHERE id IN (
        SELECT match_id FROM tournament_games WHERE tournament = ? AND +match_id > ?
        ORDER BY +match_id LIMIT ?
    ) ORDER BY id"""
    return await matches_sql.select(db, source, (tournament_id, after_id, most))


async def next_version(db: Connection, tournament_id: int) -> int:
    statement = "UPDATE tournaments SET version = version + 1 WHERE id = ? RETURNING version"
    return int(await db.value(statement, (tournament_id,)) or 0)


def set_progress(db: Connection, tournament: Tournament) -> None:
    db.queue(
        "UPDATE tournaments SET status = ?, rounds = ?, round = ? WHERE id = ?",
        (tournament.status, tournament.rounds, tournament.round, tournament.id),
    )


def set_card(db: Connection, tournament_id: int, message_id: int) -> None:
    db.queue("UPDATE tournaments SET card_id = ? WHERE id = ?", (message_id, tournament_id))


def set_news(db: Connection, tournament: Tournament) -> None:
    winners = None if tournament.announced_winners is None else json.dumps(tournament.announced_winners)
    db.queue(
        """UPDATE tournaments SET standings_message = ?, announced_round = ?, announced_winners = ?
           WHERE id = ?""",
        (tournament.standings_id, tournament.announced_round, winners, tournament.id),
    )


def add_pairing(db: Connection, tournament_id: int, pairing: Pairing) -> None:
    db.queue(
        """INSERT INTO tournament_games (tournament, round, board, leg, white, black, match_id)
           VALUES (:tournament, :round, :board, :leg, :white, :black, :match_id)""",
        {"tournament": tournament_id, **pairing._asdict()},
    )


async def _pairings(db: Connection, tournament_id: int) -> tuple[Pairing, ...]:
    rows = await db.run(
        """SELECT g.*,
               iif(m.ended_at IS NULL, NULL, iif(m.void, 'void', coalesce(m.winner, 'draw'))) AS outcome,
               iif(m.ended_at AND json_valid(m.move_times), json_array_length(m.move_times), 0) AS moves,
               iif(m.ending = :out_of_time AND NOT m.void AND NOT instr(m.seats_moved, m.ending_seat),
                   iif(m.ending_seat = 0, g.white, g.black), NULL) AS no_show
           FROM tournament_games g LEFT JOIN matches m ON m.id = g.match_id
           WHERE g.tournament = :tournament ORDER BY g.round, g.board, g.leg""",
        {"tournament": tournament_id, "out_of_time": EndingCode.OUT_OF_TIME},
    )
    return tuple(
        Pairing(
            row["round"],
            row["board"],
            row["white"],
            row["black"],
            row["leg"],
            is_played=row["match_id"] is not None,
            match_id=row["match_id"],
            outcome=Outcome(row["outcome"]) if row["outcome"] else None,
            moves=row["moves"],
            no_show=row["no_show"],
        )
        for row in rows
    )


def _decode(row: Row) -> Tournament:
    winners = row["announced_winners"]
    return Tournament(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        name=row["name"],
        format=Format(row["format"]),
        form=form_in(row),
        clock=row["clock"],
        rated=bool(row["rated"]),
        vacations=bool(row["honours_vacations"]),
        rounds_asked=row["rounds_asked"],
        starts_at=_moment(row["starts_at"]),
        repeat=Repeat(row["repeat"]) if row["repeat"] else None,
        series_starts_at=_moment(row["series_starts_at"]),
        created_at=from_millis(row["created_at"]),
        made_by=row["made_by"],
        status=Status(row["status"]),
        rounds=row["rounds"],
        round=row["round"],
        entrants=row["entrants"],
        card_id=row["card_id"],
        standings_id=row["standings_message"],
        announced_round=row["announced_round"],
        announced_winners=None if winners is None else tuple(json.loads(winners)),
    )


def _moment(millis: int | None) -> datetime | None:
    return None if millis is None else from_millis(millis)
