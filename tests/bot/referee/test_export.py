import csv
import io
import zipfile
from datetime import timedelta

import pytest

from bot.records.spreadsheet import as_text
from bot.rules.gamefile import read_games
from tests.bot.referee.helpers import REFEREE, finish


@pytest.mark.parametrize(
    "name", ["=1+1", " @x", "+a", "-a", "\uff1dA1", "007", "1/2", "(5)", "true", "Mar 1"]
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Ann", "김민준", "Mark", "May", "R2D2", "a=b"])
def test_other_names_are_left_alone(name):
    assert as_text(name) == name


async def test_every_match_is_in_one_part_and_every_file_can_be_imported(services, clock, monkeypatch):
    for name, value in {
        "referee.export.MAX_GAMES": 4,
        "records.exports.MAX_GAMES": 4,
        "records.exports.MAX_TOTAL_MOVES": 5,
        "referee.export.MOST_MATCHES": 8,
        "records.exports.MOST_LOOSE_FILES": 2,
    }.items():
        monkeypatch.setattr(f"bot.{name}", value)

    async def run_here(work, server_id):
        return work()

    # A worker's process would not have the smaller limits.
    monkeypatch.setattr(services.workers, "run", run_here)
    await finish(services, [1, 2], "draw", server_id=10)
    for _ in range(11):
        clock.now += timedelta(minutes=1)
        await finish(services, [1, 2], "black", rated=False)
    names = {1: "김민준", 2: '=A1,"x"'}
    async with services.transactions.begin() as transaction:
        transaction.db.queue("UPDATE matches SET moves = iif(id = 2, 'z9-z9', 'a1-a2 a4-a3')")
        for user_id, name in names.items():
            transaction.db.queue(
                "INSERT OR REPLACE INTO names (user_id, server_id, name) VALUES (?, ?, ?)",
                (user_id, REFEREE.server_id, name),
            )
    export = services.referee_exports
    newer = await export.part(REFEREE, None)
    older = await export.part(REFEREE, newer.goes_on_from)
    assert (newer.matches, older.matches, older.damaged, older.goes_on_from) == (8, 3, 1, None)

    tables = [part.files["parlour-results.csv"] for part in (newer, older)]
    assert tables[0].startswith(b"\xef\xbb\xbf")
    rows = [row for table in tables for row in csv.DictReader(io.StringIO(table.decode("utf-8-sig")))]
    assert [int(row["match"]) for row in rows] == list(range(12, 1, -1))
    assert {(row["white"], row["black"], row["result"]) for row in rows} == {("김민준", '\'=A1,"x"', "0-1")}

    archive = zipfile.ZipFile(io.BytesIO(newer.files["parlour-games.zip"]))
    files = [*map(archive.read, archive.namelist()), older.files["parlour-games-001.txt"]]
    games = [read_games(file) for file in files]
    assert [len(each) for each in games] == [2] * 5
    assert {(game.players, game.result) for each in games for game in each} == {
        (tuple(names.values()), "0-1")
    }
