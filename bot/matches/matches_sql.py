"""Reading and writing matches, and what has been posted about them."""

import json
import logging
from collections.abc import Iterable
from datetime import datetime

from bot.jobs import Job
from bot.matches.clocks.turn_clock import Shown
from bot.matches.jobs import Announcement
from bot.matches.match_rows import SELECT, changing_columns, decode, fixed_columns, place_in
from bot.matches.model.match import Match, Place
from bot.matches.posts import Notice, Posts, SheetLine, Showing
from bot.people.model import DELETED, NO_SERVER, Actor
from bot.people.personal_data import MemberTable
from bot.storage.connection import Connection, Row, Values, to_millis
from bot.storage.errors import CorruptMatchError

log = logging.getLogger(__name__)

OF_PLAYER = "seats s CROSS JOIN matches m ON m.id = s.match_id WHERE s.user_id = :user"
# Listing the member's servers lets the index skip their finished matches.
_SERVERS_OF_PLAYER = (
    f"SELECT DISTINCT server_id FROM seats WHERE user_id = :user AND server_id >= {NO_SERVER}"
)
_OF_MEMBER = "id IN (SELECT match_id FROM seats WHERE user_id = :user)"
# The newest come first, so that the results of the matches that an erasure ends name nobody.
_SEATS_TO_ERASE = f"""FROM seats WHERE user_id = :user AND server_id != {NO_SERVER}
                      ORDER BY ended_at DESC, match_id LIMIT :most"""
_JOBS = """(SELECT json_group_object(kind, json_object('version', version, 'payload', json(payload)))
            FROM jobs WHERE subject_id = id) AS jobs"""

MEMBER_TABLES = (
    # Opponents keep their matches, against a player without an id or a rating.
    MemberTable(
        "seats",
        erase=(
            f"""INSERT OR IGNORE INTO stale_titles (match_id) SELECT id FROM matches
                WHERE id IN (SELECT match_id {_SEATS_TO_ERASE}) AND home_id = card_id""",
            f"""UPDATE seats SET user_id = {DELETED}, rating_before = NULL, rating_after = NULL,
                    provisional = NULL, mu_before = NULL, sigma_before = NULL, games_before = NULL
                WHERE (match_id, seat) IN (SELECT match_id, seat {_SEATS_TO_ERASE})""",
        ),
    ),
    # Nobody else has a part in the matches in the bot's DM, so they are deleted whole.
    MemberTable(
        "matches",
        columns=(),
        rows=_OF_MEMBER,
        erase=(
            f"""DELETE FROM matches WHERE id IN (
                SELECT match_id FROM seats WHERE user_id = :user AND server_id = {NO_SERVER} LIMIT :most)""",
        ),
    ),
)


class ConflictError(Exception):
    """Another change to the match came first. Read it again."""


async def get(db: Connection, match_id: int) -> Match | None:
    """Return the match with this number, or None. Raises CorruptMatchError."""
    row = await db.first(f"{SELECT} matches m WHERE id = ?", (match_id,))
    return decode(row) if row else None


async def select(db: Connection, source: str, values: Values) -> list[Match]:
    """Return the matches `m` of a FROM clause. A corrupt one is logged and left out, so that lists load."""
    matches = []
    for row in await db.run(f"{SELECT} {source}", values):
        try:
            matches.append(decode(row))
        except CorruptMatchError as error:
            log.warning("%s", error)
    return matches


async def open_of(db: Connection, user_id: int, viewer: Actor) -> list[Match]:
    """Return a member's open matches where the viewer is, or from the bot's DM, those in any server."""
    return await select(db, *_open_of(user_id, viewer))


async def waiting_on(db: Connection, actor: Actor, besides: int) -> list[Match]:
    source, values = _open_of(actor.id, actor)
    source += " AND m.seat = s.seat AND m.id != :besides AND m.level IS NULL"
    return await select(db, source, values | {"besides": besides})


def _open_of(user_id: int, viewer: Actor) -> tuple[str, dict[str, int]]:
    servers = _SERVERS_OF_PLAYER if viewer.is_in_bot_dm else ":server, :conversation"
    server_id, conversation_id = viewer.places
    values = {"user": user_id, "server": server_id, "conversation": conversation_id}
    return f"{OF_PLAYER} AND s.server_id IN ({servers}) AND s.ended_at IS NULL", values


async def servers_of(db: Connection, user_id: int) -> list[int]:
    """Return the servers in which a member has had a match, with the bot's DM but without conversations."""
    return [row["server_id"] for row in await db.run(_SERVERS_OF_PLAYER, {"user": user_id})]


async def open_anywhere(db: Connection, user_id: int) -> list[Match]:
    return await select(db, f"{OF_PLAYER} AND s.ended_at IS NULL", {"user": user_id})


async def last_finished(db: Connection, user_id: int, most: int) -> list[Match]:
    source = """matches m WHERE id IN (
                    SELECT match_id FROM seats WHERE user_id = :user AND ended_at IS NOT NULL
                    ORDER BY ended_at DESC, match_id DESC LIMIT :most
                ) ORDER BY ended_at DESC, id DESC"""
    return await select(db, source, {"user": user_id, "most": most})


async def in_thread(db: Connection, thread_id: int) -> Match | None:
    """Return the match for which this thread was made."""
    found = await select(db, "matches m WHERE home_id = ? AND card_id = home_id", (thread_id,))
    return found[0] if found else None


async def open_at(db: Connection, server_id: int, home_id: int) -> list[Match]:
    source = "matches m WHERE server_id = ? AND ended_at IS NULL AND home_id = ? ORDER BY id DESC LIMIT 25"
    return await select(db, source, (server_id, home_id))


async def with_lost_home(db: Connection, server_id: int, since: datetime) -> list[Match]:
    """Return a server's matches whose home is lost, and that are open or have ended since then."""
    lost = "matches m WHERE server_id = ? AND home_lost"
    still_open = await select(db, f"{lost} AND ended_at IS NULL", (server_id,))
    return still_open + await select(db, f"{lost} AND ended_at >= ?", (server_id, to_millis(since)))


async def places_of_running(db: Connection, server_id: int) -> dict[int, Place]:
    """Return where each match is shown whose clock runs for a board in its home, by the match's number."""
    rows = await db.run(
        """SELECT id, channel_id, card_id, home_id, home_lost FROM matches
           WHERE server_id = ? AND ended_at IS NULL AND clock IS NOT NULL AND shown = ?""",
        (server_id, Shown.AT_HOME),
    )
    return {row["id"]: place_in(row) for row in rows}


async def count_open(db: Connection, user_id: int, server_id: int) -> int:
    statement = "SELECT count(*) FROM seats WHERE user_id = ? AND server_id = ? AND ended_at IS NULL"
    return int(await db.value(statement, (user_id, server_id)))


async def white_surplus(
    db: Connection, server_id: int, game: str, variant: str, pair: tuple[int, int]
) -> int:
    """Count how much more often the first of two members had White than Black in their rated matches."""
    surplus = await db.value(
        """SELECT total(iif(s.seat % 2 = 0, 1, -1)) FROM seats s
           CROSS JOIN seats o ON o.match_id = s.match_id AND +o.user_id = :other AND o.seat % 2 != s.seat % 2
           WHERE s.user_id = :user AND s.server_id = :server AND EXISTS (
               SELECT 1 FROM matches
               WHERE id = s.match_id AND rated AND NOT void AND game = :game AND variant = :variant
           )""",
        {"user": pair[0], "other": pair[1], "server": server_id, "game": game, "variant": variant},
    )
    return int(surplus)


async def all_ids(db: Connection) -> list[int]:
    return [row["id"] for row in await db.run("SELECT id FROM matches ORDER BY id")]


async def add(db: Connection, match: Match) -> Match:
    """Store a new match, and return it with its id and its players' names."""
    values = fixed_columns(match) | changing_columns(match)
    (row,) = await db.insert("INSERT INTO matches", [values], "RETURNING id")
    seats = [
        {"match_id": row["id"], "seat": seat, "user_id": player.id, "server_id": match.server_id}
        for seat, player in enumerate(match.players)
    ]
    await db.insert("INSERT INTO seats", seats)
    (stored,) = await select(db, "matches m WHERE id = ?", (row["id"],))
    return stored


def update(db: Connection, match: Match) -> None:
    """Store the next version of a match. The transaction fails with ConflictError if that is taken."""
    values = changing_columns(match)
    columns = ", ".join(f"{column} = :{column}" for column in values)
    statement = f"UPDATE matches SET {columns} WHERE id = :id AND version = :version - 1 RETURNING id"
    db.queue(statement, values | {"id": match.id}, ConflictError)
    if match.result:
        db.queue("UPDATE seats SET ended_at = ? WHERE match_id = ?", (values["ended_at"], match.id))


def set_rematch(db: Connection, match_id: int, rematch_id: int) -> None:
    db.queue("UPDATE matches SET rematch_id = ? WHERE id = ?", (rematch_id, match_id))


def set_home_lost(db: Connection, match_id: int, is_lost: bool) -> None:
    db.queue("UPDATE matches SET home_lost = ? WHERE id = ?", (is_lost, match_id))


def set_version(db: Connection, match_id: int, version: int) -> None:
    db.queue("UPDATE matches SET version = ? WHERE id = ?", (version, match_id))


async def showing(db: Connection, match_id: int) -> Showing | None:
    """Read a match with its posts and jobs, or return None if it is gone. Raises CorruptMatchError."""
    row = await db.first(f"SELECT *, {_JOBS} FROM ({SELECT} matches m WHERE id = ?)", (match_id,))
    return _showing(decode(row), row) if row else None


async def showing_of(db: Connection, match: Match) -> Showing | None:
    """Read only the posts and jobs of a match that is at hand, or return None if it has changed since."""
    row = await db.first(
        f"""SELECT channel_id, home_id, home_lost, card_id, board_id, notices, board_line, {_JOBS}
            FROM matches WHERE id = ? AND version = ?""",
        (match.id, match.version),
    )
    if row is None:
        return None
    return _showing(match.at(place_in(row)), row)


async def board_ids(db: Connection, match_ids: Iterable[int]) -> dict[int, int]:
    rows = await db.run(
        "SELECT id, board_id FROM matches WHERE id IN (SELECT value FROM json_each(?)) AND board_id",
        (json.dumps(list(match_ids)),),
    )
    return {row["id"]: row["board_id"] for row in rows}


def set_posts(db: Connection, match_id: int, home_id: int | None, posts: Posts) -> None:
    """Store a match's home and posts. A match that no interaction started is dated by its first message."""
    as_json = {"notices": json.dumps(posts.notices), "board_line": json.dumps(posts.board_line)}
    db.queue(
        """UPDATE matches SET card_id = :card_id, home_id = :home_id, board_id = :board_id,
               notices = :notices, board_line = :board_line,
               started_by = coalesce(started_by, iif(board_id IS NULL, coalesce(:card_id, :board_id), NULL))
           WHERE id = :id""",
        posts._asdict() | as_json | {"home_id": home_id, "id": match_id},
    )


def set_card(db: Connection, match_id: int, card_id: int) -> None:
    db.queue("UPDATE matches SET card_id = ? WHERE id = ?", (card_id, match_id))


def _showing(match: Match, row: Row) -> Showing:
    try:
        notices = tuple(Notice(*fields) for fields in json.loads(row["notices"]))
        line = None
        if fields := json.loads(row["board_line"] or "null"):
            shown, moves, undone = fields
            line = SheetLine(shown, tuple(map(tuple, moves)), tuple(undone))
    except (ValueError, TypeError) as error:
        raise CorruptMatchError(
            f"The notices of match {match.id} can't be read: {error}", match.id
        ) from error
    stored = json.loads(row["jobs"])
    jobs = tuple(
        Job(kind, match.id, match.started_at, job["version"], payload=job["payload"] or {})
        for kind in Announcement
        if (job := stored.get(kind))
    )
    return Showing(match, Posts(row["card_id"], row["board_id"], notices, line), jobs)
