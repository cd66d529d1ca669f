"""Daily puzzles that are out at an upgrade stay what they were, though the collection has changed."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from bot.puzzles import puzzles_sql
from bot.puzzles.judging import solution
from bot.puzzles.model import State
from bot.storage.files import prepare, read_migrations
from tests.bot.helpers import ANN, BOB

# What format 16 set on the first days of January 2026.
RELEASED = {
    1: ("alquerque", "1b3/bbb1b/3w1/4w/www2 w", 3),
    2: ("loa", "3w4/8/3b1b1b/3w1w1b/2w1wb1b/3wb2b/3w3b/3w4 b", 2),
    3: ("foxhounds", "8/8/5b2/b7/3b4/2w5/3b4/8 b", 3),
    4: ("julgonu", "b3/b2b/w1b1/1w2 b", 3),
}


@pytest.fixture(autouse=True)
def old_database(tmp_path, clock):
    """Three days were posted, and Bob solved the third. Ann has opened the fourth, and had a hint."""
    clock.now = datetime(2026, 1, 4, 12, tzinfo=UTC)
    prepare(tmp_path / "parlour.db", read_migrations()[:16])
    with closing(sqlite3.connect(tmp_path / "parlour.db")) as db, db:
        db.execute("INSERT INTO servers (id) VALUES (9)")
        db.executemany(
            "INSERT INTO puzzle_posts (server_id, day, channel_id, started_at) VALUES (9, ?, 1, 0)",
            [(f"2026-01-0{day}",) for day in (1, 2, 3)],
        )
        db.execute("INSERT INTO puzzle_solvers VALUES (9, '2026-01-03', ?)", (BOB.id,))
        db.execute(
            """INSERT INTO puzzle_attempts
                   (user_id, game, position, turns, difficulty, day, is_chosen, hinted)
               VALUES (?, ?, ?, ?, 2, '2026-01-04', 0, 1)""",
            (ANN.id, *RELEASED[4]),
        )
        db.execute("INSERT INTO puzzles_seen VALUES (?, 'julgonu', 'no longer shipped', 1, 1)", (ANN.id,))
        db.execute("INSERT INTO puzzle_progress VALUES (?, 'julgonu', 4, 2, 5)", (ANN.id,))


async def test_each_day_keeps_its_puzzle_and_its_solvers(services):
    for day, released in RELEASED.items():
        puzzle = (await services.puzzles.start_daily(BOB, date(2026, 1, day))).puzzle
        assert (puzzle.game_key, puzzle.position, puzzle.turns) == released
    db, third = services.transactions.reader, date(2026, 1, 3)
    assert await puzzles_sql.solvers(db, 9, third, "foxhounds") == {BOB.id: False}
    assert await puzzles_sql.streak(db, 9, third) == 1


async def test_an_open_puzzle_can_be_finished_and_results_stay(services):
    attempt = await services.puzzles.start_daily(ANN)
    assert attempt.hinted
    while attempt.state is State.OPEN:
        attempt, _ = await services.puzzles.play(ANN, attempt, solution(attempt.puzzle, attempt.game)[0])
    solved, progress = await services.puzzles.record(ANN.id, "julgonu")
    assert (solved, progress.skill, progress.best_streak) == (1, 4, 5)
