"""Reading and writing tournaments."""

import json
from collections.abc import Collection
from datetime import datetime

from bot.matches.match_rows import columns_of, form_in
from bot.people.model import Actor
from bot.storage.connection import Connection, Row, from_millis, to_millis
from bot.tournaments import entrants_sql, pairings_sql
from bot.tournaments.event import Event, Roster
from bot.tournaments.model import CURRENT, Format, Pace, Repeat, Status, Tournament

_COLUMNS = """t.*, (SELECT name FROM seasons WHERE id = t.season) AS season_name, (
    SELECT count(*) FROM tournament_entrants WHERE tournament = t.id AND departure IS NULL) AS entrants"""
_IS_CURRENT = f"status IN {tuple(map(str, CURRENT))}"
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
        "pace": tournament.pace,
        "season": tournament.season_id,
        "created_at": to_millis(tournament.created_at),
        "made_by": tournament.made_by,
        "status": Status.OPEN,
    }
    (row,) = await db.insert("INSERT INTO tournaments", [values], "RETURNING id")
    added = await get(db, row["id"])
    assert added
    return added


def remove(db: Connection, tournament_id: int) -> None:
    db.queue("DELETE FROM tournaments WHERE id = ?", (tournament_id,))


async def get(db: Connection, tournament_id: int) -> Tournament | None:
    row = await db.first(f"SELECT {_COLUMNS} FROM tournaments t WHERE id = ?", (tournament_id,))
    return _decode(row) if row else None


async def roster(db: Connection, tournament_id: int) -> Roster | None:
    tournament = await get(db, tournament_id)
    return Roster(tournament, await entrants_sql.of(db, tournament)) if tournament else None


async def event(db: Connection, tournament_id: int) -> Event | None:
    if (tournament := await get(db, tournament_id)) is None:
        return None
    pairings, decisions = (
        await pairings_sql.of(db, tournament_id),
        await pairings_sql.decisions(db, tournament_id),
    )
    # Outside a transaction a late entrant can be paired between these reads, so the entrants come last.
    return Event(tournament, await entrants_sql.of(db, tournament), pairings, decisions)


async def of_match(db: Connection, match_id: int) -> Tournament | None:
    row = await db.first(
        f"""SELECT {_COLUMNS} FROM tournaments t
            WHERE id = (SELECT tournament FROM tournament_games WHERE match_id = ?)""",
        (match_id,),
    )
    return _decode(row) if row else None


async def of_season(db: Connection, season_id: int) -> list[Tournament]:
    """Return a season's tournaments in the order of their start, with those that have not started last."""
    statement = f"""SELECT {_COLUMNS} FROM tournaments t WHERE season = ?
        ORDER BY status = '{Status.OPEN}', coalesce(started_at, starts_at, created_at), id"""
    return [_decode(row) for row in await db.run(statement, (season_id,))]


async def channels_of(db: Connection, server_id: int) -> list[int]:
    rows = await db.run("SELECT DISTINCT channel_id FROM tournaments WHERE server_id = ?", (server_id,))
    return [row["channel_id"] for row in rows]


async def count_current(db: Connection, server_id: int) -> int:
    statement = f"SELECT count(*) FROM tournaments WHERE server_id = ? AND {_IS_CURRENT}"
    return int(await db.value(statement, (server_id,)))


async def newest(
    db: Connection,
    reader: Actor,
    channel_ids: Collection[int],
    statuses: Collection[Status],
    named: str,
    entrant: int | None,
    *,
    or_entered: bool,
) -> list[Tournament]:
    """List tournaments of the reader's server that are in these channels, `or_entered` by the reader."""
    rows = await db.run(
        f"""SELECT {_COLUMNS} FROM tournaments t
            WHERE server_id = :server AND status IN (SELECT value FROM json_each(:statuses))
            AND (:named IS NULL OR id IN (SELECT value FROM json_each(:named)))
            AND (channel_id IN (SELECT value FROM json_each(:channels))
                 OR id IN (SELECT tournament FROM tournament_entrants WHERE user_id = :reader))
            AND (:entrant IS NULL OR id IN (
                SELECT tournament FROM tournament_entrants WHERE user_id = :entrant AND departure IS NULL))
            ORDER BY id DESC LIMIT {_MOST_LISTED}""",
        {
            "server": reader.server_id,
            "reader": reader.id if or_entered else None,
            "channels": json.dumps(list(channel_ids)),
            "statuses": json.dumps(list(statuses)),
            "named": json.dumps(await _ids_named(db, reader.server_id, named)) if named else None,
            "entrant": entrant,
        },
    )
    return [_decode(row) for row in rows]


async def _ids_named(db: Connection, server_id: int, part: str) -> list[int]:
    # SQLite knows the letter case only of ASCII.
    rows = await db.run("SELECT id, name FROM tournaments WHERE server_id = ?", (server_id,))
    return [row["id"] for row in rows if part.casefold() in row["name"].casefold()]


async def won_by(db: Connection, server_id: int, user_id: int, game: str | None) -> list[Tournament]:
    rows = await db.run(
        f"""SELECT {_COLUMNS} FROM tournament_entrants e CROSS JOIN tournaments t ON t.id = e.tournament
            WHERE user_id = ? AND has_title AND server_id = ? AND game = coalesce(?, game)
            ORDER BY id DESC""",
        (user_id, server_id, game),
    )
    return [_decode(row) for row in rows]


async def entered_by(db: Connection, user_id: int, most: int) -> list[tuple[Tournament, int]]:
    """Return some of a member's tournaments in any server, current ones first, with their number in each."""
    rows = await db.run(
        f"""SELECT {_COLUMNS}, e.number FROM tournament_entrants e CROSS JOIN tournaments t
            ON t.id = e.tournament WHERE e.user_id = ? ORDER BY {_IS_CURRENT} DESC LIMIT ?""",
        (user_id, most),
    )
    return [(_decode(row), row["number"]) for row in rows]


async def at_stake_for(db: Connection, server_id: int, user_id: int) -> list[tuple[Tournament, int]]:
    """Return a server's tournaments that a member still plays in or has won, with their number in each."""
    rows = await db.run(
        f"""SELECT {_COLUMNS}, e.number FROM tournament_entrants e CROSS JOIN tournaments t
            ON t.id = e.tournament WHERE e.user_id = ? AND server_id = ?
            AND (has_title OR ({_IS_CURRENT} AND e.departure IS NULL))""",
        (user_id, server_id),
    )
    return [(_decode(row), row["number"]) for row in rows]


async def waiting_or_in(db: Connection, server_id: int, channel_id: int) -> list[Tournament]:
    """Return a server's tournaments that wait for their channel, and the current ones in this channel."""
    rows = await db.run(
        f"""SELECT {_COLUMNS} FROM tournaments t WHERE server_id = ?
            AND (waiting_since IS NOT NULL OR ({_IS_CURRENT} AND channel_id = ?))""",
        (server_id, channel_id),
    )
    return [_decode(row) for row in rows]


async def next_version(db: Connection, tournament_id: int) -> int:
    statement = "UPDATE tournaments SET version = version + 1 WHERE id = ? RETURNING version"
    return int(await db.value(statement, (tournament_id,)) or 0)


def set_progress(db: Connection, tournament: Tournament) -> None:
    moments = [each and to_millis(each) for each in (tournament.started_at, tournament.next_round_at)]
    db.queue(
        """UPDATE tournaments SET status = ?, rounds = ?, round = ?, started_at = ?, next_round_at = ?
           WHERE id = ?""",
        (tournament.status, tournament.rounds, tournament.round, *moments, tournament.id),
    )


def set_terms(db: Connection, tournament: Tournament) -> None:
    moments = [each and to_millis(each) for each in (tournament.starts_at, tournament.series_starts_at)]
    terms = (tournament.name, tournament.channel_id, tournament.clock, tournament.rounds_asked, *moments)
    db.queue(
        """UPDATE tournaments SET name = ?, channel_id = ?, clock = ?, rounds_asked = ?, starts_at = ?,
                                  series_starts_at = ? WHERE id = ?""",
        (*terms, tournament.id),
    )


def set_season(db: Connection, tournament_id: int, season_id: int) -> None:
    db.queue("UPDATE tournaments SET season = ? WHERE id = ?", (season_id, tournament_id))


def set_card(db: Connection, tournament: Tournament, message_id: int) -> None:
    """Record a card, unless it was retired while it was being posted."""
    statement = "UPDATE tournaments SET card_id = ? WHERE id = ? AND cards_retired = ?"
    db.queue(statement, (message_id, tournament.id, tournament.cards_retired))


def forget_card(db: Connection, tournament_id: int) -> None:
    db.queue(
        """UPDATE tournaments SET made_by = coalesce(made_by, card_id), card_id = NULL,
                                  cards_retired = cards_retired + 1 WHERE id = ?""",
        (tournament_id,),
    )


def forget_standings(db: Connection, tournament_id: int) -> None:
    db.queue("UPDATE tournaments SET standings_message = NULL WHERE id = ?", (tournament_id,))


def set_waiting(db: Connection, tournament_id: int, since: datetime | None) -> None:
    statement = "UPDATE tournaments SET waiting_since = ? WHERE id = ?"
    db.queue(statement, (since and to_millis(since), tournament_id))


def count_correction(db: Connection, tournament_id: int) -> None:
    db.queue("UPDATE tournaments SET corrections = corrections + 1 WHERE id = ?", (tournament_id,))


def set_news(db: Connection, told: Tournament) -> None:
    winners = None if told.announced_winners is None else json.dumps(told.announced_winners)
    announced = (told.announced_round, told.announced_corrections, json.dumps(told.announced_leavers))
    # A move to another channel retires the card, and standings that were posted before it don't count.
    db.queue(
        """UPDATE tournaments SET standings_message = iif(cards_retired = ?, ?, standings_message),
               announced_round = ?, announced_corrections = ?, announced_leavers = ?, announced_winners = ?
           WHERE id = ?""",
        (told.cards_retired, told.standings_id, *announced, winners, told.id),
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
        pace=Pace(row["pace"]) if row["pace"] else None,
        season_id=row["season"],
        season_name=row["season_name"],
        created_at=from_millis(row["created_at"]),
        started_at=_moment(row["started_at"]),
        next_round_at=_moment(row["next_round_at"]),
        made_by=row["made_by"],
        status=Status(row["status"]),
        rounds=row["rounds"],
        round=row["round"],
        entrants=row["entrants"],
        version=row["version"],
        waiting_since=_moment(row["waiting_since"]),
        corrections=row["corrections"],
        has_old_scoring=bool(row["has_old_scoring"]),
        announced_corrections=row["announced_corrections"],
        card_id=row["card_id"],
        cards_retired=row["cards_retired"],
        standings_id=row["standings_message"],
        announced_round=row["announced_round"],
        announced_leavers=tuple(json.loads(row["announced_leavers"])),
        announced_winners=None if winners is None else tuple(json.loads(winners)),
    )


def _moment(millis: int | None) -> datetime | None:
    return None if millis is None else from_millis(millis)
