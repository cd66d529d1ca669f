"""Stored reviews. Each is deleted with its game, and any can be dropped, because it can be made again."""

import json
from typing import Literal, NamedTuple

from bot.engine import Review
from bot.engine.reviews import FORMAT
from bot.rules import Side
from bot.storage.connection import Connection

_TABLES = {"match": "matches", "import": "imports"}


class ReviewKey(NamedTuple):
    """Which game a review is of, and who won it. A changed result calls for a new review."""

    kind: Literal["match", "import"]
    id: int
    winner: Side | None


async def get(db: Connection, key: ReviewKey) -> Review | None:
    """Return the stored review, or None if there is none, it is damaged, or it is of another format."""
    statement = f"SELECT review FROM reviews WHERE {key.kind}_id = ? AND winner IS ?"
    stored = await db.value(statement, (key.id, key.winner))
    try:
        fields = json.loads(stored or "null")
        review = Review.from_json(fields)
    except ValueError:
        return None
    return review if fields["format"] == FORMAT else None


def put(db: Connection, key: ReviewKey, review: Review, most_kept: int) -> None:
    """Store a review, unless its game has been deleted. The oldest make room for it."""
    db.queue(
        f"""INSERT OR REPLACE INTO reviews ({key.kind}_id, winner, review)
            SELECT id, ?, ? FROM {_TABLES[key.kind]} WHERE id = ?""",
        (key.winner, json.dumps(review.to_json(), separators=(",", ":")), key.id),
    )
    db.queue("DELETE FROM reviews WHERE id <= (SELECT max(id) FROM reviews) - ?", (most_kept,))
