"""What format 16 stored must work in every later release. Never edit tests/fixtures/format16."""

import shutil
from datetime import timedelta
from pathlib import Path

import discord
import pytest

from bot.config import FixedSettings
from bot.hosting.check import check
from bot.rules.gamefile import read_game
from tests.fixtures.make import make
from tests.support.club import DAY, MINUTE, Table, private
from tests.support.old_releases import reopen

FOLDER = Path(__file__).parent.parent / "fixtures" / "format16"
NUMBERS = {"server": 22, "channel": 25, "ann": 26, "bob": 27, "cat": 28, "dan": 29}
STORED_IDS = {name: 1456074443980800000 + number for name, number in NUMBERS.items()}
GROUP_DM_ID = 1456076960563200011
LINE_ID = 6965089891971783539
CORRECTED, ON_A_BANK, ON_VACATION, IN_GROUP_DM, IN_TOURNAMENT = range(1, 6)


@pytest.fixture
async def club(club, monkeypatch):
    return await reopen(club, FOLDER, STORED_IDS | {"chat": GROUP_DM_ID}, monkeypatch)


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
    assert club.stored.match(ON_A_BANK).turn.banks.left == (timedelta(minutes=25), timedelta(minutes=25.5))

    assert "no match" in private(await club.press(club.bob, f"play:{IN_GROUP_DM}:1:a4-a3"))
    await club.press(club.bob, f"play:{IN_GROUP_DM}:1:a4-a3", club.chat)
    assert club.moves(table(club, IN_GROUP_DM)) == ["a1-a2", "a4-a3"]

    await club.press(club.ann, f"resign:{IN_TOURNAMENT}:1")
    white, black = club.newest().players
    assert {white, black} == {club.ann, club.bob}, "the losers of round 1 meet"
    assert any("Spring Cup" in each.content and "ronda 2 de 2" in each.content for each in club.public())


async def test_a_puzzle_a_line_a_language_and_a_referees_act_are_all_there(club):
    assert "Jul-Gonu" in private(await club.press(club.ann, "puzzlereveal:1:0"))
    assert [(each.hinted, each.state != "open") for each in club.stored.attempts()] == [(True, True)]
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
    assert club.stored.tournament(2).tournament.status == "called off"
    await club.env.advance_time(DAY)
    assert club.result(table(club, ON_VACATION)) == "void"
    assert "25 days left" in private(await club.cat.slash(club.channel, "vacation", days=0))
