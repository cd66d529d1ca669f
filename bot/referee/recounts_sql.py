"""Putting totals, streaks and beaten levels right after a result has changed."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.matches.model.match import Match, Result
from bot.people.personal_data import MemberTable
from bot.records.model import Streak
from bot.rules import Side
from bot.storage.connection import Connection

MEMBER_TABLES = (MemberTable("streaks_to_recount"),)

_TALLY = """user_id = :user AND server_id = :server AND opponent_id = :opponent
            AND game = :game AND variant = :variant AND side = :side"""
_COLUMN_FOR_SCORE = {1.0: "wins", 0.5: "draws", 0.0: "losses"}
_WINNING_SEAT = "m.winner = iif(s.seat % 2 = 0, 'white', 'black')"
# As `Match.is_lost_unplayed`.
_LOST_UNPLAYED = """EXISTS (SELECT 1 FROM seats loser WHERE loser.match_id = m.id
    AND m.winner != iif(loser.seat % 2 = 0, 'white', 'black') AND NOT instr(m.seats_moved, loser.seat))"""


class Recount(NamedTuple):
    """A member whose streaks are out of date. `version` rises with each further correction."""

    user_id: int
    server_id: int
    version: int


class Played(NamedTuple):
    """One of a member's finished matches. `outcome` is 1, 0 or -1, or None if the match does not count."""

    ended_at: int
    match_id: int
    game: str
    outcome: int | None


def change_totals(db: Connection, match: Match, result: Result, change: int) -> None:
    """Count a result once more in its members' totals, or with a `change` of -1, once less."""
    for seat, player in enumerate(match.players):
        side = Side.of_seat(seat)
        column = _COLUMN_FOR_SCORE[result.score(side)]
        # The row in which a player is their own opponent counts all opponents.
        for opponent in (player, *match.team(side.other)):
            if not (player.is_member and opponent.is_member):
                continue
            values = {"user": player.id, "server": match.server_id, "opponent": opponent.id, "side": side}
            values |= {"game": match.form.kind.key, "variant": match.form.variant, "change": change}
            db.queue(
                """INSERT OR IGNORE INTO tallies
                   VALUES (:user, :server, :opponent, :game, :variant, :side, 0, 0, 0)""",
                values,
            )
            db.queue(f"UPDATE tallies SET {column} = max(0, {column} + :change) WHERE {_TALLY}", values)
            db.queue(f"DELETE FROM tallies WHERE {_TALLY} AND wins + draws + losses = 0", values)


def recount_level(db: Connection, match: Match, user_id: int) -> None:
    """List a match's level as beaten if, and only if, the member has any unaided win against it."""
    values = {"user": user_id, "server": match.server_id, "level": match.terms.level}
    values_with_form = values | {"game": match.form.kind.key, "variant": match.form.variant}
    level = "game = :game AND variant = :variant AND level = :level"
    db.queue(
        f"DELETE FROM levels_beaten WHERE user_id = :user AND server_id = :server AND {level}",
        values_with_form,
    )
    db.queue(
        f"""INSERT INTO levels_beaten SELECT :user, :server, :game, :variant, :level
            FROM seats s CROSS JOIN unaided_matches USING (match_id) CROSS JOIN matches m ON m.id = s.match_id
            WHERE s.user_id = :user AND s.server_id = :server AND {level} AND {_WINNING_SEAT} LIMIT 1""",
        values_with_form,
    )


def add(db: Connection, server_id: int, user_id: int) -> None:
    db.queue(
        """INSERT INTO streaks_to_recount (user_id, server_id) VALUES (?, ?)
           ON CONFLICT DO UPDATE SET version = version + 1""",
        (user_id, server_id),
    )


async def first(db: Connection, server_id: int) -> Recount | None:
    row = await db.first("SELECT * FROM streaks_to_recount WHERE server_id = ? LIMIT 1", (server_id,))
    return Recount(*row) if row else None


async def remove(db: Connection, recount: Recount) -> bool:
    """Take a recount off the queue, and say whether it was still there, unchanged."""
    statement = """DELETE FROM streaks_to_recount WHERE user_id = ? AND server_id = ? AND version = ?
                   RETURNING user_id"""
    return bool(await db.run(statement, recount))


async def played_after(db: Connection, recount: Recount, last: Played | None, most: int) -> list[Played]:
    """Return a member's next finished matches, in the order in which they ended."""
    rows = await db.run(
        f"""SELECT s.ended_at, s.match_id, m.game, CASE
                WHEN m.void OR m.level IS NOT NULL OR m.start IS NOT NULL THEN NULL
                WHEN m.winner IS NULL THEN 0
                WHEN {_LOST_UNPLAYED} THEN NULL
                ELSE iif({_WINNING_SEAT}, 1, -1) END
            FROM seats s CROSS JOIN matches m ON m.id = s.match_id
            WHERE s.user_id = ? AND s.server_id = ? AND (s.ended_at, s.match_id) > (?, ?)
            ORDER BY s.ended_at, s.match_id LIMIT ?""",
        (recount.user_id, recount.server_id, *((last.ended_at, last.match_id) if last else (0, 0)), most),
    )
    return [Played(*row) for row in rows]


def set_streaks(db: Connection, recount: Recount, streaks: Mapping[str, Streak]) -> None:
    """Replace a member's streaks, which are given by game, and under "" for all games."""
    owner = (recount.user_id, recount.server_id)
    db.queue("DELETE FROM streaks WHERE user_id = ? AND server_id = ?", owner)
    for game, streak in streaks.items():
        db.queue("INSERT INTO streaks VALUES (?, ?, ?, ?, ?)", (*owner, game, *streak))
