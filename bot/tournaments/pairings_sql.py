"""Reading and writing a tournament's pairings, their matches, and the decisions of its ties."""

from collections.abc import Iterable

from bot.matches import damaged_sql, matches_sql
from bot.matches.model.endings import EndingCode
from bot.matches.model.match import Match
from bot.people.model import DELETED
from bot.storage.connection import Connection, Row
from bot.tournaments.model import (
    Decision,
    Outcome,
    Pairing,
    Reason,
    Slot,
)

_RUNNING = """tournament_games g CROSS JOIN matches m ON m.id = g.match_id WHERE g.tournament = :tournament
    AND m.ended_at IS NULL AND (:entrant IS NULL OR :entrant IN (g.white, g.black))"""
# A large round-robin has thousands of pairings. Reading them in parts lets moves through in between.
_PAIRINGS_AT_ONCE = 400


async def is_being_voided(db: Connection, tournament_id: int) -> bool:
    """Say whether a suspension has yet to void some of a tournament's matches."""
    statement = """SELECT 1 FROM matches_to_void v CROSS JOIN tournament_games g ON g.match_id = v.match_id
        WHERE v.server_id = (SELECT server_id FROM tournaments WHERE id = :id) AND +g.tournament = :id"""
    return await db.first(f"{statement} LIMIT 1", {"id": tournament_id}) is not None


async def late_in(db: Connection, match_id: int) -> list[tuple[int, int]]:
    """Return the server and the member, if one lost this match at its deadline."""
    rows = await db.run(
        """SELECT m.server_id, s.user_id FROM matches m JOIN seats s ON s.match_id = m.id
           WHERE m.id = ? AND m.ending = ? AND s.seat = m.ending_seat AND s.user_id != ?""",
        (match_id, EndingCode.OUT_OF_TIME, DELETED),
    )
    return [(row["server_id"], row["user_id"]) for row in rows]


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


def add_decisions(db: Connection, tournament_id: int, decisions: Iterable[tuple[Slot, Decision]]) -> None:
    for slot, decision in decisions:
        db.queue("INSERT INTO tournament_ties VALUES (?, ?, ?, ?, ?)", (tournament_id, *slot, *decision))


def remove_decision(db: Connection, tournament_id: int, slot: Slot) -> None:
    statement = "DELETE FROM tournament_ties WHERE (tournament, round, board) = (?, ?, ?)"
    db.queue(statement, (tournament_id, *slot))


def remove_pairing(db: Connection, tournament_id: int, pairing: Pairing) -> None:
    statement = "DELETE FROM tournament_games WHERE (tournament, round, board, leg) = (?, ?, ?, ?)"
    db.queue(statement, (tournament_id, *pairing.slot, pairing.leg))


def add_pairing(db: Connection, tournament_id: int, pairing: Pairing) -> None:
    db.queue(
        """INSERT INTO tournament_games (tournament, round, board, leg, white, black, match_id)
           VALUES (:tournament, :round, :board, :leg, :white, :black, :match_id)""",
        {"tournament": tournament_id, **pairing._asdict()},
    )


async def decisions(db: Connection, tournament_id: int) -> dict[Slot, Decision]:
    rows = await db.run("SELECT * FROM tournament_ties WHERE tournament = ?", (tournament_id,))
    return {Slot(row["round"], row["board"]): Decision(row["winner"], Reason(row["reason"])) for row in rows}


async def of(db: Connection, tournament_id: int) -> tuple[Pairing, ...]:
    statement = f"""
        SELECT g.*, m.ending,
            iif(m.ended_at IS NULL, NULL, iif(m.void, 'void', coalesce(m.winner, 'draw'))) AS outcome,
            iif(json_valid(m.move_times), json_array_length(m.move_times), 0) AS moves,
            iif(m.ending = '{EndingCode.OUT_OF_TIME}' AND NOT instr(m.seats_moved, m.ending_seat),
                iif(m.ending_seat = 0, g.white, g.black), NULL) AS no_show
        FROM tournament_games g LEFT JOIN matches m ON m.id = g.match_id
        WHERE g.tournament = ? AND (g.round, g.board, g.leg) > (?, ?, ?)
        ORDER BY g.round, g.board, g.leg LIMIT {_PAIRINGS_AT_ONCE}"""
    pairings: list[Pairing] = []
    after = (0, 0, 0)
    while True:
        rows = await db.run(statement, (tournament_id, *after))
        pairings += map(_decode, rows)
        if len(rows) < _PAIRINGS_AT_ONCE:
            return tuple(pairings)
        after = (*pairings[-1].slot, pairings[-1].leg)


def _decode(row: Row) -> Pairing:
    return Pairing(
        row["round"],
        row["board"],
        row["white"],
        row["black"],
        row["leg"],
        is_played=row["match_id"] is not None,
        match_id=row["match_id"],
        outcome=Outcome(row["outcome"]) if row["outcome"] else None,
        ending=row["ending"],
        moves=row["moves"],
        no_show=row["no_show"],
    )
