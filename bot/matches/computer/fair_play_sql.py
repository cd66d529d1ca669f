"""Reading the moves of running matches."""

from typing import NamedTuple

from bot.storage.connection import Connection

_COLUMNS = "m.game, m.variant, m.rules, m.start, m.moves"
_BETWEEN_PEOPLE = "m.level IS NULL AND +m.game = :game"


class StoredGame(NamedTuple):
    """A game as its row has it. `moves` are in notation, split by spaces."""

    game: str
    variant: str
    rules: str
    start: str | None
    moves: str


async def of_member(db: Connection, user_id: int, game: str) -> list[StoredGame]:
    """Return a member's running games of one kind, from every server."""
    rows = await db.run(
        f"""SELECT {_COLUMNS} FROM seats s CROSS JOIN matches m ON m.id = s.match_id
            WHERE s.user_id = :user AND s.ended_at IS NULL AND {_BETWEEN_PEOPLE}""",
        {"user": user_id, "game": game},
    )
    return [StoredGame(*row) for row in rows]


async def in_server(db: Connection, server_id: int, game: str) -> list[StoredGame]:
    """Return a server's running games of one kind."""
    rows = await db.run(
        f"""SELECT {_COLUMNS} FROM matches m
            WHERE m.server_id = :server AND m.ended_at IS NULL AND {_BETWEEN_PEOPLE}""",
        {"server": server_id, "game": game},
    )
    return [StoredGame(*row) for row in rows]


async def unaided_of(db: Connection, user_id: int, game: str) -> dict[int, StoredGame]:
    """Return a member's running games of one kind that can still beat a level, by their matches' ids."""
    rows = await db.run(
        f"""SELECT m.id, {_COLUMNS} FROM seats s CROSS JOIN matches m ON m.id = s.match_id
            WHERE s.user_id = :user AND s.ended_at IS NULL AND +m.game = :game
            AND EXISTS (SELECT 1 FROM unaided_matches u WHERE u.match_id = m.id)""",
        {"user": user_id, "game": game},
    )
    return {match_id: StoredGame(*stored) for match_id, *stored in rows}
