"""Knockouts that format 16 stored, without their decisions, open with the same winners and true reasons."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format16" / "parlour.sqlite"
CUP = 3
# Each leg is its White, Black, winner, ending and number of moves.
WON, LOST = (1, 4, "white", "resigned", 9), (1, 4, "black", "resigned", 9)
DRAWN, VOID = (1, 4, None, "agreed", 9), (1, 4, "void", "corrected", 9)


def copy_row(db, table, row_id, **changes):
    row = dict(db.execute(f"SELECT * FROM {table} WHERE id = ?", (row_id,)).fetchone()) | changes
    statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return db.execute(statement, list(row.values())).lastrowid


def store_knockout(db, legs, status="running", finalist=None, withdrawn=None, game="julgonu", titled=None):
    """Store a knockout of four in which these legs are the first semi-final, or with `titled` the final."""
    reached = 2 if finalist or titled is not None else 1
    terms = {"format": "knockout", "game": game, "status": status, "rounds": 2, "round": reached}
    copy_row(db, "tournaments", 1, id=CUP, **terms)
    for number in range(1, 5):
        entrant = CUP, number, number, "own choice" if number == withdrawn else None, number == titled
        db.execute("INSERT INTO tournament_entrants VALUES (?, ?, ?, ?, ?)", entrant)
    for leg, (white, black, winner, ending, moves) in enumerate(legs):
        result = {"winner": None if winner == "void" else winner, "void": winner == "void", "ending": ending}
        played = {"move_times": str([1] * moves), "seats_moved": "01" if moves else "", "ending_seat": 0}
        match_id = copy_row(db, "matches", 1, id=None, **result, **played)
        row = CUP, 1 if titled is None else 2, 0, leg, white, black, match_id
        db.execute("INSERT INTO tournament_games VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    if finalist:
        db.execute("INSERT INTO tournament_games VALUES (?, 2, 0, 0, ?, NULL, NULL)", (CUP, finalist))


@pytest.fixture
def old_file(tmp_path, legs, details):
    with closing(sqlite3.connect(shutil.copy(FIXTURE, tmp_path / "parlour.db"))) as db, db:
        db.row_factory = sqlite3.Row
        store_knockout(db, legs, **details)


@pytest.mark.parametrize(
    ("legs", "details", "decision"),
    [
        ([LOST], {}, (4, "score")),
        ([(1, 4, "black", "out-of-time", 0)], {"finalist": 4}, (4, "no-show")),
        ([DRAWN], {}, None),
        ([DRAWN, DRAWN], {"withdrawn": 1}, (1, "higher seed")),
        ([DRAWN], {"finalist": 4, "withdrawn": 1}, (4, "withdrawal")),
        ([WON, (4, 1, "white", "resigned", 5)], {"game": "foxhounds"}, (4, "fewer moves")),
        ([WON, (4, 1, "white", "withdrawn", 30)], {"game": "foxhounds", "withdrawn": 1}, (4, "withdrawal")),
        ([WON], {"finalist": 4}, (4, "stands")),
        ([VOID], {"finalist": 1}, (1, "stands")),
        ([(1, 4, "void", "cancelled", 3)], {"status": "cancelled"}, (None, "cancelled")),
        ([LOST], {"status": "finished", "titled": 4}, (4, "score")),
        ([VOID], {"status": "finished", "titled": 0}, (None, "void")),
    ],
)
async def test_a_stored_tie_gets_its_winner_and_reason(old_file, services, decision):
    event = await services.tournament_lookup.get(CUP)
    assert event.decisions.get(event.pairings[0].slot) == decision
    assert event.tournament.has_old_scoring is not event.tournament.is_current


@pytest.fixture
def old_series(tmp_path):
    """The fixture's weekly cup, with its first finished, and a namesake that never repeated."""
    with closing(sqlite3.connect(shutil.copy(FIXTURE, tmp_path / "parlour.db"))) as db, db:
        db.row_factory = sqlite3.Row
        db.execute("UPDATE tournaments SET status = 'finished' WHERE id = 1")
        copy_row(db, "tournaments", 2, id=CUP, repeat=None)


async def test_a_series_that_goes_on_becomes_a_season_with_its_past(old_series, club, services):
    first = (await club.lookup.get(1)).tournament
    club.clock.now = first.date
    event = await club.settled()
    table = await services.seasons.table_in(first.channel_id, first.season_id)
    assert (table.season.name, [each.id for each in table.tournaments]) == ("Spring Cup", [1, 2])
    winner = max(event.points, key=event.points.get)
    assert table.rows[0].competitor.player.id == event.by_number[winner].user_id
