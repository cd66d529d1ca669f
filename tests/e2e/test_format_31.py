"""What format 31 stored must work in every later release. Never edit tests/fixtures/format31."""

import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from bot.config import FixedSettings
from bot.hosting.check import check
from bot.puzzles.judging import solution
from bot.rules.gamefile import read_game
from tests.support.club import DAY, MINUTE, Table, private
from tests.support.internals import as_the_bot
from tests.support.old_releases import reopen

FOLDER = Path(__file__).parent.parent / "fixtures" / "format31"
IDS = json.loads((FOLDER / "ids.json").read_text())
CORRECTED, ON_A_BANK, ON_VACATION, IN_GROUP_DM = range(1, 5)
IN_SEASON, IN_LEAGUE, PLANNED, QUICK = range(9, 13)
SECOND_NIGHT, LEAGUE = 4, 5


@pytest.fixture
async def club(club, monkeypatch):
    return await reopen(club, FOLDER, IDS["discord"], monkeypatch)


def table(club, number):
    match, by_id = club.stored.match(number), {member.id: member for member in club.members}
    return Table(
        number, match.form.kind.key, tuple(by_id[each.id] for each in match.players), club.channel, club
    )


async def finish(club, number):
    """Someone other than Ann resigns."""
    match = table(club, number)
    await match.let_everyone_move()
    await club.press(next(each for each in match.players if each is not club.ann), f"resign:{number}:1")


def test_every_match_replays(tmp_path, capsys):
    database = shutil.copy(FOLDER / "parlour.sqlite", tmp_path / "old.db")
    assert check(FixedSettings(database=database))
    assert "12 of 12" in capsys.readouterr().out


def test_an_exported_game_opens_whole_and_can_be_played_on():
    record = read_game((FOLDER / "game.txt").read_bytes())
    assert str(record.game.positions[0]) == "bbb1/3b/w3/1www w"
    assert (record.players, record.result, record.clock, record.notes) == (("Ann", "Bob"), "*", "30m+30s", ())
    assert record.time_left == (timedelta(minutes=27.5), timedelta(minutes=25.5))
    assert list(map(str, record.game.play("c1-c2").moves)) == ["b1-b2", "a4-a3", "c1-c2"]


async def test_what_earlier_formats_also_held_is_there(club):
    assert club.result(table(club, CORRECTED)) == "draw"
    await club.press(club.ann, f"play:{ON_A_BANK}:2:c1-c2")
    assert club.moves(table(club, ON_A_BANK)) == ["b1-b2", "a4-a3", "c1-c2"]
    await club.press(club.bob, f"play:{IN_GROUP_DM}:1:a4-a3", club.chat)
    assert club.moves(table(club, IN_GROUP_DM)) == ["a1-a2", "a4-a3"]
    assert "@a1" in private(await club.press(club.bob, f"linestep:{IDS['line']}:1:last"))
    assert "대국" in private(await club.dan.slash(club.channel, "games"))
    await club.env.advance_time(6.5 * DAY)
    assert club.result(table(club, ON_VACATION)) is None, "three days count from the end of five away"


async def test_the_season_adds_its_running_event_to_its_finished_one(club):
    async def season():
        return private(await club.ann.slash(club.channel, "tournament season", season="Autumn"))

    assert "**1.** Ann · **10** points · 1 tournament" in await season()
    await finish(club, IN_SEASON)
    await finish(club, club.newest().number)
    assert club.stored.tournament(SECOND_NIGHT).tournament.status == "finished"
    assert "**1.** Ann · **20** points · 2 tournaments" in await season()


async def test_the_league_opens_its_next_round_after_a_week(club):
    def league_matches():
        return [match for match in club.stored.matches() if match.origin == ("tournament", LEAGUE)]

    await finish(club, IN_LEAGUE)
    await club.env.advance_time(5.5 * DAY)
    assert [match.id for match in league_matches()] == [IN_LEAGUE]
    await club.env.advance_time(DAY)
    assert [match.result is None for match in league_matches()] == [False, True]


async def test_a_share_opens_a_plan_is_played_and_a_sign_in_holds(club):
    copy = private(await club.press(club.cat, f"openshare:{IDS['share']}"))
    assert f"match #{PLANNED}" in copy
    assert "Move 1 of 1" in copy
    await club.press(club.bob, f"play:{PLANNED}:1:d4-d3")
    assert club.moves(table(club, PLANNED)) == ["a1-a2", "d4-d3", "b1-b2"]
    with as_the_bot(club.env):
        actor = (await club.env.bot.services.sign_ins.find("a made-up sign-in")).actor
    assert (actor.id, actor.server_id) == (club.ann.id, club.server.id)


async def test_the_quick_clock_goes_on_where_it_stopped(club):
    await club.ann.slash(club.channel, "match board", match=str(QUICK))
    await club.env.advance_time(MINUTE)
    await club.press(club.ann, f"play:{QUICK}:2:a1-a2")
    match = club.stored.match(QUICK)
    assert match.terms.clock == "15m+10s"
    assert match.turn.banks.left == (timedelta(minutes=13, seconds=20), timedelta(minutes=14, seconds=10))


async def test_a_puzzle_of_each_goal_can_be_solved(club):
    attempts, by_id = club.stored.attempts(), {member.id: member for member in club.members}
    assert [each.hinted for each in attempts] == [True] + [False] * 5
    assert [each.puzzle.goal for each in attempts[1:]] == ["gain", "break", "save", "guard", "block"]
    for index, attempt in enumerate(attempts):
        for _ in range(attempt.puzzle.turns):
            move = solution(attempt.puzzle, attempt.game)[0]
            await club.press(by_id[attempt.user_id], f"puzzleplay:{attempt.id}:{attempt.step}:{move}")
            attempt = club.stored.attempts()[index]
        assert attempt.state == "solved", attempt.puzzle
