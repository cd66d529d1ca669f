"""What was stored or posted by a release must work in every later one. Never edit tests/fixtures/format1."""

import shutil
from pathlib import Path

import pytest

from bot.config import FixedSettings
from bot.hosting.check import check
from bot.rules.gamefile import read_game
from tests.support.club import DAY, Table, private
from tests.support.locales import control_locales
from tests.support.old_releases import reopen

FOLDER = Path(__file__).parent.parent / "fixtures" / "format1"
NUMBERS = {"server": 16, "ann": 20, "bob": 21, "cat": 22, "dan": 23}
STORED_IDS = {name: 1456074443980800000 + number for name, number in NUMBERS.items()}


@pytest.fixture
async def club(club, monkeypatch):
    return await reopen(club, FOLDER, STORED_IDS, monkeypatch)


def table(club, number):
    game = club.stored.match(number).form.kind.key
    return Table(number, game, (club.ann, club.bob, club.cat, club.dan), club.channel, club)


def test_every_match_replays(tmp_path, capsys):
    database = shutil.copy(FOLDER / "parlour.sqlite", tmp_path / "old.db")
    assert check(FixedSettings(database=database))
    assert "13 of 13" in capsys.readouterr().out


def test_an_exported_game_opens_whole_and_can_be_played_on():
    record = read_game((FOLDER / "game.txt").read_bytes())
    assert " ".join(map(str, record.game.moves)) == "h2-f2 @a1 a1-b1 @a1 a1-b2 pass b1-c1 pass b2-b3"
    assert (record.players, record.result, record.clock) == (("Ann", "Bob"), "1-0", "3d")
    assert (record.game.form.variant, record.game.form.rules, record.notes) == ("parachute", "tournament", ())
    assert record.game.play("pass").side == "black"


async def test_history_ratings_preferences_and_imports_are_all_there(club):
    assert [club.result(table(club, n)) for n in range(1, 6)] == ["white", "white", "draw", "void", "white"]
    assert "Deleted player" in private(await club.ann.slash(club.channel, "history"))
    assert "Ann · **1395?**" in (await club.ann.slash(club.channel, "leaderboard")).response.content
    assert "1 draw" in (await club.ann.slash(club.channel, "stats")).response.content
    assert club.cat.mention in private(await club.dan.slash(club.channel, "preferences"))
    assert "Move 9 of 9" in private(await club.press(club.ann, "replay:i1:9:open"))


async def test_every_open_match_can_be_played_on(club):
    assert len(club.moves(table(club, 13))) == 2, "the computer makes the move that it owed"
    for match in (table(club, number) for number in range(6, 14)):
        game = club.game(match)
        move = str(game.legal_moves()[0])
        await match.players[game.seat].slash(
            club.channel, f"{match.game} move", move=move, match=str(match.number)
        )
        assert club.moves(match)[len(game.moves)] == move


async def test_controls_that_were_posted_still_work(club):
    # A claim that names no turn no longer acts, but it leads to one that does.
    assert "`/match board`" in private(await club.press(club.bob, "claim:6"))
    boards = await club.bob.slash(club.channel, "match board", match="6")
    await club.bob.click(boards.followups[-1], label="Claim win")
    await club.press(club.bob, "pick:7:1:a4a3")
    await club.press(club.bob, "answer:9:6:1")
    await club.press(club.bob, "answer:10:2:1")
    await club.press(club.bob, "resign:11:1")
    await club.press(club.bob, "accept:13")
    assert [club.result(table(club, number)) for number in (6, 9, 11)] == ["black", "draw", "void"]
    assert [club.moves(table(club, number)) for number in (7, 10, 14)] == [["a1-a2", "a4-a3"], [], []]


async def test_clocks_run_on(club):
    await club.env.advance_time(4 * DAY)
    assert club.result(table(club, 8)) == "void"


async def test_an_old_server_stays_in_english_and_its_matches_read_in_any_language(club, monkeypatch):
    control_locales(monkeypatch).update({club.server.id: "ko", club.ann.id: "ko"})
    assert "Leaderboard" in (await club.ann.slash(club.channel, "leaderboard")).response.content
    number = next(
        match.id for match in club.stored.matches() if match.result and match.result.code == "resigned"
    )
    replay = private(await club.ann.slash(club.channel, "match replay", match=str(number)))
    assert "기권" in replay
    assert "resigned" not in replay
