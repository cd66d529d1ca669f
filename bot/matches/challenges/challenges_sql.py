"""Reading and writing challenges."""

import json
from dataclasses import replace

from bot.matches.challenges.model import Card, Challenge, Slot, Status
from bot.matches.match_rows import columns_of, form_in
from bot.matches.model.match import Terms
from bot.people.personal_data import MemberTable
from bot.rules import Side
from bot.storage.connection import Connection, Row, from_millis, to_millis

# The table `chairs` holds each challenge's slots.
_SELECT = """
    SELECT *, (
        SELECT json_group_array(
            json_object(
                'number', number, 'user_id', user_id, 'reserved', reserved, 'taken', taken, 'name', name
            )
        ) FROM chairs WHERE challenge_id = id
    ) AS slots FROM challenges
"""
_OF_MEMBER = "id IN (SELECT challenge_id FROM chairs WHERE user_id = :user)"

MEMBER_TABLES = (
    # A member who took an open slot only gives it up. Any other challenge of theirs is deleted.
    MemberTable(
        "chairs",
        erase=("UPDATE chairs SET user_id = NULL, taken = FALSE WHERE user_id = :user AND NOT reserved",),
    ),
    MemberTable("challenges", columns=(), rows=_OF_MEMBER),
)


async def get(db: Connection, challenge_id: int) -> Challenge | None:
    row = await db.first(f"{_SELECT} WHERE id = ?", (challenge_id,))
    return _decode(row) if row else None


async def open_rematch(db: Connection, match_id: int) -> Challenge | None:
    row = await db.first(f"{_SELECT} WHERE rematch_of = ? AND status = ?", (match_id, Status.OPEN))
    return _decode(row) if row else None


async def made_by(db: Connection, user_id: int, server_id: int) -> list[Challenge]:
    """Return a member's challenges of the past week, the oldest first."""
    rows = await db.run(
        f"""{_SELECT} WHERE id IN (SELECT challenge_id FROM chairs WHERE user_id = ? AND number = 0)
            AND server_id = ? ORDER BY id""",
        (user_id, server_id),
    )
    return [_decode(row) for row in rows]


async def with_guest(db: Connection, user_id: int, server_id: int) -> list[Challenge]:
    """Return the open challenges in which a member has any slot but the challenger's, the oldest first."""
    rows = await db.run(
        f"""{_SELECT} WHERE id IN (SELECT challenge_id FROM chairs WHERE user_id = ? AND number > 0)
            AND server_id = ? AND status = ? ORDER BY id""",
        (user_id, server_id, Status.OPEN),
    )
    return [_decode(row) for row in rows]


async def open_in(db: Connection, server_id: int, game: str | None, most: int) -> list[Challenge]:
    """Return a server's open challenges, of one game or of all, the newest first."""
    rows = await db.run(
        f"""{_SELECT} WHERE server_id = ? AND status = 'open' AND coalesce(game = ?, TRUE)
            ORDER BY id DESC LIMIT ?""",
        (server_id, game, most),
    )
    return [_decode(row) for row in rows]


async def add(db: Connection, challenge: Challenge) -> Challenge:
    """Store a new challenge, and return it with its id."""
    terms = challenge.terms
    values = {
        **columns_of(terms.form),
        "clock": terms.clock,
        "rated": terms.rated,
        "start": terms.start,
        "server_id": challenge.server_id,
        "channel_id": challenge.channel_id,
        "side": challenge.side,
        "rematch_of": challenge.rematch_of,
        "made_by": challenge.made_by,
        "status": challenge.status,
        "created_at": to_millis(challenge.created_at),
    }
    (row,) = await db.insert("INSERT INTO challenges", [values], "RETURNING id")
    challenge = replace(challenge, id=row["id"])
    await _set_slots(db, challenge)
    return challenge


async def update(db: Connection, challenge: Challenge) -> None:
    db.queue("UPDATE challenges SET status = ? WHERE id = ?", (challenge.status, challenge.id))
    await _set_slots(db, challenge)


def set_card(db: Connection, challenge_id: int, card: Card) -> None:
    statement = "UPDATE challenges SET card_channel_id = ?, card_id = ? WHERE id = ?"
    db.queue(statement, (card.channel_id, card.message_id, challenge_id))


def delete(db: Connection, challenge_id: int) -> None:
    db.queue("DELETE FROM challenges WHERE id = ?", (challenge_id,))


async def _set_slots(db: Connection, challenge: Challenge) -> None:
    rows = [
        {"challenge_id": challenge.id, "number": number, **slot._asdict()}
        for number, slot in enumerate(challenge.slots)
    ]
    await db.insert("INSERT OR REPLACE INTO chairs", rows)


def _decode(row: Row) -> Challenge:
    slots = sorted(json.loads(row["slots"]), key=lambda slot: slot["number"])
    return Challenge(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        terms=Terms(form_in(row), row["clock"], bool(row["rated"]), start=row["start"]),
        side=Side(row["side"]) if row["side"] else None,
        slots=tuple(
            Slot(slot["user_id"], bool(slot["reserved"]), bool(slot["taken"]), slot["name"]) for slot in slots
        ),
        created_at=from_millis(row["created_at"]),
        status=Status(row["status"]),
        card=Card(row["card_channel_id"], row["card_id"]) if row["card_id"] else None,
        rematch_of=row["rematch_of"],
        made_by=row["made_by"],
    )
