"""What format 16 stored must work in every later release. Never edit tests/fixtures/format16."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from itertools import product
from pathlib import Path

import discord
import pytest

from bot.config import FixedSettings
from bot.hosting.check import check
from bot.rules.gamefile import read_game
from tests.fixtures.make import make
from tests.support.club import DAY, MINUTE, Club, Table, private
from tests.support.group_dm import pass_off_as_group_dm

FOLDER = Path(__file__).parent.parent / "fixtures" / "format16"
# The server and its channel, and then Ann, Bob, Cat and Dan.
STORED_IDS = [1456074443980800000 + number for number in (22, 25, 26, 27, 28, 29)]
GROUP_DM_ID = 1456076960563200011
LINE_ID = 6965089891971783539
CORRECTED, ON_A_BANK, ON_VACATION, IN_GROUP_DM, IN_TOURNAMENT = range(1, 6)


@pytest.fixture
async def club(club, tmp_path, monkeypatch):
    """A day after the fixture's bot stopped, with its threads gone. `club.chat` is the group DM."""
    await club.env.advance_time(DAY)
    club = Club(club.env, club.settings.model_copy(update={"database": tmp_path / "old.db"}))
    club.chat = club.server.create_text_channel("chat")
    pass_off_as_group_dm(monkeypatch, club.chat)
    shutil.copy(FOLDER / "parlour.sqlite", club.settings.database)
    # SimCord makes up its own ids, so the copy takes those.
    ids = [each.id for each in (club.server, club.channel, club.ann, club.bob, club.cat, club.dan)]
    renamed = [*zip(STORED_IDS, ids, strict=True), (GROUP_DM_ID, club.chat.id), (-GROUP_DM_ID, -club.chat.id)]
    columns = club.sql(
        "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name LIKE '%id'"
    )
    with closing(sqlite3.connect(club.settings.database)) as connection, connection:
        for (old, new), (name, column) in product(renamed, columns):
            connection.execute(f"UPDATE {name} SET {column} = ? WHERE {column} = ?", (new, old))
    await club.restart()
    return club


def table(club, number):
    return Table(number, "", (), club.channel, club)


def test_every_match_replays(tmp_path, capsys):
    database = shutil.copy(FOLDER / "parlour.sqlite", tmp_path / "old.db")
    assert check(FixedSettings(database=database))
    assert "6 of 6" in capsys.readouterr().out


async def test_the_script_still_makes_the_same_game_file(tmp_path):
    await make(tmp_path / "new")
    assert read_game((tmp_path / "new" / "game.txt").read_bytes()) == read_game(
        (FOLDER / "game.txt").read_bytes()
    )


def test_an_exported_game_opens_whole_and_can_be_played_on():
    record = read_game((FOLDER / "game.txt").read_bytes())
    assert str(record.game.positions[0]) == "bbb1/3b/w3/1www w"
    assert " ".join(map(str, record.game.moves)) == "b1-b2 a4-a3"
    assert (record.players, record.result, record.clock, record.notes) == (("Ann", "Bob"), "*", "30m+30s", ())
    assert record.time_left == (timedelta(minutes=27.5), timedelta(minutes=25.5))
    assert record.game.play("c1-c2").side == "black"


async def test_a_bank_a_conversation_and_a_tournament_are_played_on(club):
    await club.env.advance_time(MINUTE)
    await club.press(club.ann, f"play:{ON_A_BANK}:2:c1-c2")
    # Ann had used two minutes of this turn before the stop, and the day since then is not charged.
    ((banks,),) = club.sql("SELECT banks FROM matches WHERE id = ?", ON_A_BANK)
    assert banks == "[1500000,1530000]"

    assert "no match" in private(await club.press(club.bob, f"play:{IN_GROUP_DM}:1:a4-a3"))
    await club.press(club.bob, f"play:{IN_GROUP_DM}:1:a4-a3", club.chat)
    assert club.moves(table(club, IN_GROUP_DM)) == ["a1-a2", "a4-a3"]

    await club.press(club.ann, f"resign:{IN_TOURNAMENT}:1")
    white, black = club.newest().players
    assert {white, black} == {club.ann, club.bob}, "the losers of round 1 meet"
    assert any("Spring Cup" in each.content and "ronda 2 de 2" in each.content for each in club.public())


async def test_a_puzzle_a_line_a_language_and_a_referees_act_are_all_there(club):
    assert "Jul-Gonu" in private(await club.press(club.ann, "puzzlereveal:1:0"))
    assert club.sql("SELECT hinted, state != 'open' FROM puzzle_attempts") == [(1, 1)]
    assert "@a1" in private(await club.press(club.bob, f"linestep:{LINE_ID}:1:last"))
    assert "대국" in private(await club.dan.slash(club.channel, "games"))
    assert club.result(table(club, CORRECTED)) == "draw"
    role = club.server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    log = private(await club.join("Eve", roles=[role]).slash(club.channel, "referee log"))
    assert "changed match #1" in log
    assert "A draw had been agreed." in log


async def test_the_vacation_and_the_pending_jobs_run_on(club):
    await club.env.advance_time(6.5 * DAY)
    assert club.result(table(club, ON_VACATION)) is None, "three days count from the end of five away"
    assert club.sql("SELECT status FROM tournaments WHERE id = 2") == [("called off",)]
    await club.env.advance_time(DAY)
    assert club.result(table(club, ON_VACATION)) == "void"
    assert "25 days left" in private(await club.cat.slash(club.channel, "vacation", days=0))
