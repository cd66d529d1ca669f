"""The order of the players who are rated in one variant of a game, in one server, and not suspended."""

from bot.matches.model.match import Player
from bot.records.ratings.model import PROVISIONAL_GAMES, Rating
from bot.records.ratings.ratings_sql import POOL, decode_rating, pool_of
from bot.rules import Form
from bot.storage.connection import Connection

_LISTED = f"""{POOL} AND NOT EXISTS (
    SELECT 1 FROM unranked_members u WHERE u.user_id = ratings.user_id AND u.server_id = :server_id)"""
_ESTABLISHED = f"{_LISTED} AND games >= {PROVISIONAL_GAMES}"
_PROVISIONAL = f"{_LISTED} AND games < {PROVISIONAL_GAMES}"
_ORDER = "ORDER BY mu DESC, games DESC, user_id"


async def page(
    db: Connection, server_id: int, form: Form, skip: int, most: int
) -> list[tuple[Player, Rating]]:
    """Return part of the list that has the established players, best first, and then the provisional."""
    pool = pool_of(server_id, form)
    found = await _select(db, _ESTABLISHED, pool | {"skip": skip, "most": most})
    if len(found) == most:
        return found
    skip = 0 if found else skip - await db.value(f"SELECT count(*) FROM ratings WHERE {_ESTABLISHED}", pool)
    return found + await _select(db, _PROVISIONAL, pool | {"skip": skip, "most": most - len(found)})


async def count_above(db: Connection, server_id: int, form: Form, rating: Rating) -> int:
    """Count the established players whose rating is shown as higher than this one."""
    statement = f"SELECT count(*) FROM ratings WHERE {_ESTABLISHED} AND mu > :mu"
    return int(await db.value(statement, pool_of(server_id, form) | {"mu": rating.highest_equal_mu}))


async def _select(db: Connection, condition: str, values: dict[str, object]) -> list[tuple[Player, Rating]]:
    rows = await db.run(
        f"""SELECT * FROM (SELECT * FROM ratings WHERE {condition} {_ORDER} LIMIT :most OFFSET :skip)
            LEFT JOIN names USING (user_id, server_id) {_ORDER}""",
        values,
    )
    return [(Player(row["user_id"], row["name"] or ""), decode_rating(row)) for row in rows]
