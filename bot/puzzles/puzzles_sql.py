"""Members' attempts at puzzles and their results, and servers' daily posts."""

from datetime import date, datetime

from bot.people.model import Actor
from bot.people.personal_data import MemberTable
from bot.puzzles.collection import as_line, from_line
from bot.puzzles.model import (
    Attempt,
    DailyPost,
    Difficulty,
    Goal,
    Idea,
    Progress,
    Puzzle,
    Record,
    Schedule,
    State,
)
from bot.storage.connection import Connection, Row, from_millis, to_millis

MEMBER_TABLES = (
    MemberTable("puzzle_attempts"),
    MemberTable("puzzles_seen"),
    MemberTable("puzzle_progress"),
    MemberTable("puzzle_solvers"),
)


async def add_attempt(
    db: Connection, actor: Actor, puzzle: Puzzle, *, day: date | None = None, is_chosen: bool = False
) -> Attempt:
    """Start an attempt, in place of the member's last one for that game and day, and mark the puzzle seen."""
    db.queue(
        """INSERT INTO puzzles_seen (user_id, game, position) VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE SET times = times + 1""",
        (actor.id, puzzle.game_key, puzzle.position),
    )
    values = {
        "user_id": actor.id,
        "game": puzzle.game_key,
        "position": puzzle.position,
        "turns": puzzle.turns,
        "difficulty": puzzle.difficulty.value,
        "goal": puzzle.goal.value,
        "idea": puzzle.idea.value,
        "pieces": puzzle.pieces,
        "day": day and day.isoformat(),
        "is_chosen": is_chosen,
        "made_by": actor.interaction_id,
    }
    (row,) = await db.insert("INSERT OR REPLACE INTO puzzle_attempts", [values], "RETURNING *")
    return _attempt(row)


async def get_attempt(db: Connection, actor: Actor, attempt_id: int) -> Attempt | None:
    row = await db.first("SELECT * FROM puzzle_attempts WHERE id = ? AND user_id = ?", (attempt_id, actor.id))
    return _attempt(row) if row and not actor.predates(row["made_by"]) else None


async def attempt_for(db: Connection, user_id: int, game_key: str, day: date | None = None) -> Attempt | None:
    """Return the member's attempt at a day's puzzle in a game, or their latest other one in it."""
    statement = "SELECT * FROM puzzle_attempts WHERE user_id = ? AND game = ? AND coalesce(day, '') = ?"
    row = await db.first(statement, (user_id, game_key, day.isoformat() if day else ""))
    return _attempt(row) if row else None


def update_attempt(db: Connection, attempt: Attempt) -> None:
    db.queue(
        "UPDATE puzzle_attempts SET moves = ?, state = ?, missed = ?, hinted = ? WHERE id = ?",
        (" ".join(attempt.moves), attempt.state.value, attempt.missed, attempt.hinted, attempt.id),
    )


async def times_seen(db: Connection, user_id: int, game_key: str) -> dict[str, int]:
    statement = "SELECT position, times FROM puzzles_seen WHERE user_id = ? AND game = ?"
    return {row["position"]: row["times"] for row in await db.run(statement, (user_id, game_key))}


def mark_solved(db: Connection, user_id: int, puzzle: Puzzle) -> None:
    db.queue(
        "UPDATE puzzles_seen SET solved = TRUE WHERE user_id = ? AND game = ? AND position = ?",
        (user_id, puzzle.game_key, puzzle.position),
    )


async def get_record(db: Connection, user_id: int, game_key: str) -> Record:
    where, key = "WHERE user_id = ? AND game = ?", (user_id, game_key)
    solved = await db.value(f"SELECT count(*) FROM puzzles_seen {where} AND solved", key)
    row = await db.first(f"SELECT skill, streak, best_streak FROM puzzle_progress {where}", key)
    return Record(solved, Progress(*row) if row else Progress())


def set_progress(db: Connection, user_id: int, game_key: str, progress: Progress) -> None:
    db.queue(
        """INSERT OR REPLACE INTO puzzle_progress (user_id, game, skill, streak, best_streak)
           VALUES (?, ?, ?, ?, ?)""",
        (user_id, game_key, progress.skill, progress.streak, progress.best_streak),
    )


async def get_schedule(db: Connection, server_id: int) -> Schedule:
    row = await db.first(
        "SELECT channel_id, hour, game FROM puzzle_schedules WHERE server_id = ?", (server_id,)
    )
    return Schedule(*row) if row else Schedule()


def set_schedule(db: Connection, server_id: int, schedule: Schedule) -> None:
    db.queue(
        "INSERT OR REPLACE INTO puzzle_schedules (server_id, channel_id, hour, game) VALUES (?, ?, ?, ?)",
        (server_id, schedule.channel_id, schedule.hour, schedule.game_key),
    )


async def add_post(
    db: Connection, server_id: int, day: date, game_key: str, channel_id: int, now: datetime
) -> DailyPost:
    values = {
        "server_id": server_id,
        "day": day.isoformat(),
        "game": game_key,
        "channel_id": channel_id,
        "started_at": to_millis(now),
    }
    (row,) = await db.insert("INSERT INTO puzzle_posts", [values], "RETURNING *")
    return _post(row)


async def get_post(db: Connection, post_id: int) -> DailyPost | None:
    row = await db.first("SELECT * FROM puzzle_posts WHERE id = ?", (post_id,))
    return _post(row) if row else None


async def post_for(db: Connection, server_id: int, day: date) -> DailyPost | None:
    statement = "SELECT * FROM puzzle_posts WHERE server_id = ? AND day = ?"
    row = await db.first(statement, (server_id, day.isoformat()))
    return _post(row) if row else None


def set_message(db: Connection, post_id: int, message_id: int) -> None:
    db.queue("UPDATE puzzle_posts SET message_id = ? WHERE id = ?", (message_id, post_id))


async def next_version(db: Connection, post_id: int) -> int:
    statement = "UPDATE puzzle_posts SET version = version + 1 WHERE id = ? RETURNING version"
    return int(await db.value(statement, (post_id,)))


def delete_post(db: Connection, post_id: int) -> None:
    db.queue("DELETE FROM puzzle_posts WHERE id = ?", (post_id,))


async def get_daily(db: Connection, day: date, game_key: str) -> Puzzle | None:
    row = await db.first(
        "SELECT puzzle FROM daily_puzzles WHERE day = ? AND game = ?", (day.isoformat(), game_key)
    )
    return from_line(game_key, row["puzzle"]) if row else None


def add_daily(db: Connection, day: date, puzzle: Puzzle) -> None:
    db.queue(
        "INSERT OR IGNORE INTO daily_puzzles (day, game, puzzle) VALUES (?, ?, ?)",
        (day.isoformat(), puzzle.game_key, as_line(puzzle)),
    )


async def add_solver(
    db: Connection, server_id: int, day: date, game_key: str, user_id: int, has_shared: bool
) -> bool:
    """Count a member among a day's solvers in a server. Returns False if that changes nothing."""
    db.queue(
        "INSERT OR IGNORE INTO puzzle_solved_days (server_id, day) VALUES (?, ?)",
        (server_id, day.isoformat()),
    )
    statement = """INSERT INTO puzzle_solvers (server_id, day, game, user_id, shared) VALUES (?, ?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET shared = TRUE WHERE excluded.shared > shared RETURNING user_id"""
    return bool(await db.run(statement, (server_id, day.isoformat(), game_key, user_id, has_shared)))


async def solvers(db: Connection, server_id: int, day: date, game_key: str | None) -> dict[int, bool]:
    """Return whether each of a day's solvers has shared, for the puzzle of one game or else of any."""
    statement = """SELECT user_id, max(shared) AS shared FROM puzzle_solvers
                   WHERE server_id = ? AND day = ? AND game = coalesce(?, game)
                   GROUP BY user_id ORDER BY user_id"""
    rows = await db.run(statement, (server_id, day.isoformat(), game_key))
    return {row["user_id"]: bool(row["shared"]) for row in rows}


async def streak(db: Connection, server_id: int, last_day: date) -> int:
    """Count the days in a row, back from `last_day`, whose puzzle somebody solved in the server."""
    statement = """WITH RECURSIVE run (day) AS (
                       SELECT :day UNION ALL
                       SELECT date(day, '-1 day') FROM run JOIN puzzle_solved_days USING (day)
                       WHERE server_id = :server)
                   SELECT count(*) - 1 FROM run"""
    return int(await db.value(statement, {"day": last_day.isoformat(), "server": server_id}))


def delete_day(db: Connection, day: date) -> None:
    for table in ("puzzle_attempts", "puzzle_posts", "puzzle_solvers", "daily_puzzles"):
        db.queue(f"DELETE FROM {table} WHERE day = ?", (day.isoformat(),))


def _attempt(row: Row) -> Attempt:
    return Attempt(
        row["id"],
        row["user_id"],
        Puzzle(
            row["game"],
            row["position"],
            row["turns"],
            Difficulty(row["difficulty"]),
            Goal(row["goal"]),
            Idea(row["idea"]),
            row["pieces"],
        ),
        date.fromisoformat(row["day"]) if row["day"] else None,
        bool(row["is_chosen"]),
        tuple(row["moves"].split()),
        State(row["state"]),
        bool(row["missed"]),
        bool(row["hinted"]),
    )


def _post(row: Row) -> DailyPost:
    day, started_at = date.fromisoformat(row["day"]), from_millis(row["started_at"])
    return DailyPost(
        row["id"], row["server_id"], day, row["channel_id"], started_at, row["message_id"], row["game"]
    )
