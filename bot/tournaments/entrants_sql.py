"""Reading and writing who plays in each tournament, and who has won it."""

import json
from collections.abc import Collection, Sequence

from bot.people.model import DELETED
from bot.people.personal_data import MemberTable, member_hash
from bot.storage.connection import Connection
from bot.tournaments.event import Event
from bot.tournaments.model import Departure, Entrant, Tournament

_ONE = "tournament = ? AND number = ?"

# An erasure's withdrawal has taken the member's id off their entries already, so it finds none to delete.
MEMBER_TABLES = (
    MemberTable("tournament_entrants"),
    MemberTable(
        "season_players", erase=(f"UPDATE season_players SET user_id = {DELETED} WHERE user_id = :user",)
    ),
)


async def of(db: Connection, tournament: Tournament) -> tuple[Entrant, ...]:
    rows = await db.run(
        """SELECT e.*, n.name FROM tournament_entrants e
           LEFT JOIN names n ON n.user_id = e.user_id AND n.server_id = ?
           WHERE tournament = ? ORDER BY number""",
        (tournament.server_id, tournament.id),
    )
    return tuple(
        Entrant(
            row["number"],
            row["user_id"],
            row["name"] or "",
            Departure(row["departure"]) if row["departure"] else None,
            bool(row["has_title"]),
            bool(row["is_absent"]),
            row["rejoined_in"],
        )
        for row in rows
    )


async def member_at(db: Connection, tournament_id: int, number: int) -> int:
    statement = f"SELECT user_id FROM tournament_entrants WHERE {_ONE}"
    return int(await db.value(statement, (tournament_id, number)))


async def tournaments_of(db: Connection, user_id: int) -> set[int]:
    rows = await db.run("SELECT tournament FROM tournament_entrants WHERE user_id = ?", (user_id,))
    return {row["tournament"] for row in rows}


def add(db: Connection, tournament_id: int, user_id: int) -> None:
    db.queue(
        """INSERT INTO tournament_entrants (tournament, number, user_id)
           SELECT :tournament, coalesce(max(number), 0) + 1, :user FROM tournament_entrants
           WHERE tournament = :tournament""",
        {"tournament": tournament_id, "user": user_id},
    )


def replace_all(db: Connection, tournament_id: int, user_ids: Sequence[int]) -> None:
    """Make these members the entrants, numbered from 1 in this order."""
    db.queue("DELETE FROM tournament_entrants WHERE tournament = ?", (tournament_id,))
    for user_id in user_ids:
        add(db, tournament_id, user_id)


def remove(db: Connection, tournament_id: int, number: int) -> None:
    db.queue(f"DELETE FROM tournament_entrants WHERE {_ONE}", (tournament_id, number))


def set_departure(db: Connection, tournament_id: int, number: int, departure: Departure | None) -> None:
    """Store why an entrant is out, or that they are back. A disqualification is never replaced."""
    db.queue(
        f"UPDATE tournament_entrants SET departure = ? WHERE {_ONE} AND departure IS NOT ?",
        (departure, tournament_id, number, Departure.DISQUALIFIED),
    )


def set_absent(db: Connection, tournament_id: int, number: int, is_absent: bool) -> None:
    db.queue(f"UPDATE tournament_entrants SET is_absent = ? WHERE {_ONE}", (is_absent, tournament_id, number))


def rejoin(db: Connection, tournament: Tournament, number: int) -> None:
    db.queue(
        f"UPDATE tournament_entrants SET departure = NULL, is_absent = FALSE, rejoined_in = ? WHERE {_ONE}",
        (tournament.round, tournament.id, number),
    )


def disqualify(db: Connection, server_id: int, user_id: int) -> None:
    """Mark a member in every tournament of a server that they have played in."""
    db.queue(
        """UPDATE tournament_entrants SET departure = ? WHERE user_id = ?
           AND (SELECT server_id = ? AND rounds FROM tournaments WHERE id = tournament)""",
        (Departure.DISQUALIFIED, user_id, server_id),
    )


def anonymise(db: Connection, tournament_id: int, number: int) -> None:
    """Forget who an entrant was, and why they left. A disqualification stays: others' places rest on it."""
    db.queue(
        f"""UPDATE tournament_entrants SET user_id = ?, departure = iif(departure != ?, ?, departure)
            WHERE {_ONE}""",
        (DELETED, Departure.DISQUALIFIED, Departure.ERASED, tournament_id, number),
    )


def set_titles(db: Connection, tournament_id: int, numbers: Collection[int]) -> None:
    db.queue(
        """UPDATE tournament_entrants SET has_title = number IN (SELECT value FROM json_each(?))
           WHERE tournament = ?""",
        (json.dumps(list(numbers)), tournament_id),
    )


async def refusals(db: Connection, event: Event) -> set[tuple[int, int]]:
    """Return the pairs of entrants' numbers, the lower first, of which one refuses the other."""
    numbers: dict[int | str, int] = {}
    for entrant in event.entrants:
        numbers[entrant.user_id] = numbers[await member_hash(db, entrant.user_id)] = entrant.number
    rows = await db.run(
        """SELECT number, blocked_id AS refused FROM tournament_entrants JOIN blocks USING (user_id)
           WHERE tournament = :tournament UNION ALL
           SELECT number, blocked_hash FROM tournament_entrants JOIN hashed_blocks USING (user_id)
           WHERE tournament = :tournament""",
        {"tournament": event.tournament.id},
    )
    pairs = [(row["number"], numbers[row["refused"]]) for row in rows if row["refused"] in numbers]
    return {(min(pair), max(pair)) for pair in pairs}
