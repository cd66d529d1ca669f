"""The control ids of the second release. As in `test_control_ids`, each test presses literal ids."""

from datetime import date
from zlib import crc32

import discord
import pytest

from bot.puzzles import Difficulty, Puzzle
from bot.rules.gamefile import read_game
from tests.released.test_control_ids import finished, ids, manager, table
from tests.support.club import DAY, answer, id_of, private
from tests.support.games import JULGONU_WHITE_WINS

__all__ = ["finished", "manager", "table"]

# Black wins with a4-a3, and after the reply a2-b2, with d3xc3.
FORK = Puzzle("julgonu", "b3/1w1b/w3/1b2 b", 2, Difficulty.EASY)


@pytest.fixture
def say(club):
    """Press an id, as Ann unless someone else is named, and return the private answer's text."""

    async def press(custom_id, member=None):
        return private(await club.press(member or club.ann, custom_id))

    return press


def newest_match(club):
    return club.sql("SELECT game, variant, rules, level, start FROM matches ORDER BY id DESC")[0]


async def test_more_time_and_a_damaged_match(club, table):
    await club.env.advance_time(DAY)
    await club.press(club.bob, "givetime:1:2")
    assert club.sql("SELECT gifted_time > 0 FROM matches") == [(1,)]
    await club.env.advance_time(7 * DAY)
    await club.press(club.bob, "moretime:1:2")
    assert club.sql("SELECT lateness FROM matches") == [("in time",)]
    await club.env.advance_time(4 * DAY)
    await club.press(club.bob, "claim:1:2")
    assert club.result(table) == "black"

    damaged = await club.start()
    club.sql("UPDATE matches SET clock = 'unknown' WHERE id = 2")
    await club.press(club.ann, "closedamaged:2")
    assert club.result(damaged) == "void"


async def test_matches_against_the_computer(club):
    await club.press(club.ann, "learnmatch:julgonu")
    assert newest_match(club) == ("julgonu", "standard", "house", 1, None)
    await club.press(club.ann, "resign:1:1")
    await club.press(club.ann, "retrymatch:1")
    await club.press(club.ann, "otherlevel:1:3")
    assert club.sql("SELECT level FROM matches ORDER BY id") == [(1,), (1,), (3,)]
    await club.press(club.ann, "suitedlevel:loa:scrambled-eggs:tournament")
    assert newest_match(club) == ("loa", "scrambled-eggs", "tournament", 1, None)


async def test_the_analysis_board(club, finished, say):
    board = (await club.press(club.cat, "explore:m1:2")).response
    line, checksum = next(each for each in ids(board) if each.startswith("lineview:")).split(":")[1:3]
    for button in ("first", "back", "next", "last"):
        assert "1bbb/b3/w3/1www w" in await say(f"linestep:{line}:2:{button}", club.cat)
    assert await say(f"lineview:{line}:{checksum}:2", club.cat) != board.content
    await club.press(club.cat, f"lineplay:{line}:{checksum}:2")
    assert newest_match(club)[-1] == "1bbb/b3/w3/1www w"

    await club.press(club.cat, f"linepick:{line}:{checksum}:2:c1c2")
    (file,) = (await club.press(club.cat, f"lineexport:{line}")).response.attachments
    assert list(map(str, read_game(await file.read()).game.moves)) == ["a1-a2", "a4-a3", "c1-c2"]
    await club.press(club.cat, f"linerestore:{line}")
    assert club.sql("SELECT moves FROM analysis_lines") == [("a1-a2 a4-a3 b1-b2",)]
    await club.press(club.dan, "retrymove:m1:1")
    assert newest_match(club)[-1] == "bbbb/4/w3/1www b"


async def test_reviews_of_imports_and_turning_points(club):
    await club.ann.slash(
        club.channel, "import", file=("game.txt", JULGONU_WHITE_WINS.encode()), game="julgonu"
    )
    review = await club.press(club.ann, "reviewimport:1")
    assert any("Review" in each.content for each in (review.response, *review.followups))
    assert "c4-c3" in answer(await club.press(club.ann, "turningpoint:i1:8")).content


async def test_puzzles(club, say, monkeypatch):
    monkeypatch.setattr("bot.puzzles.service.puzzles_of", lambda _: (FORK,))
    assert "win in 2 turns" in await say("puzzle:julgonu:1")
    assert "**a4**" in await say("puzzlehint:1:0")
    await say("puzzlepick:1:0:a4a3")
    assert "Solved" in await say("puzzleplay:1:2:d3-c3")

    await say("puzzle:julgonu:0")
    await say("puzzleskip:2:0")
    await say("puzzlereveal:3:0")
    assert "puzzleline:3:2" in ids((await club.press(club.ann, "puzzleline:3:1")).response)
    await say(f"dailypuzzle:{date(2026, 1, 1).toordinal()}")
    assert club.sql("SELECT day FROM puzzle_attempts WHERE day") == [("2026-01-01",)]


async def test_exercises(club, say):
    assert "Move a stone to b2." in await say("learn:julgonu")
    assert "Capture the stone on b2." in await say("exercise:julgonu:capture")
    assert "No line joins a1 to b2." in await say("learnwhynot:julgonu:move:a1-b2")
    assert "**b1-b2**" in await say("learnhint:julgonu:move:")
    await say("learnpick:julgonu:move::b1b2")
    await say("learnagain:julgonu:0")
    assert club.sql("SELECT game, exercise FROM exercises_solved") == [("julgonu", "move")]
    await say("learnagain:julgonu:1")
    assert club.sql("SELECT * FROM exercises_solved") == []


async def test_tournaments(club, manager, say):
    await manager.slash(
        club.channel, "tournament create", name="Cup", game="julgonu", format="swiss", season="S"
    )
    assert "Nobody has scored" in await say("tseason:1:0")
    assert "season's table" in await say("tseasonexport:1")
    assert "has finished yet" in await say("tseasonend:1:0", manager)
    for member in (club.ann, club.bob, club.cat, club.dan, manager):
        assert "You have joined" in await say("tjoin:1", member)
    assert "You have left" in await say("twithdraw:1:0:0", manager)
    assert "has started" in await say("tstart:1", manager)
    assert "place **1** of 4" in await say("tstandings:1")
    assert "place **1** of 4" in await say("tpage:1:0")
    assert (await club.press(club.ann, "texport:1")).response.attachments[0].filename.endswith(".csv")
    assert "is withdrawn" in await say(f"twithdraw:1:{club.bob.id}:1", manager)
    assert "Call off" in await say("tcancel:1:0", manager)
    assert "is cancelled" in await say("tcancel:1:1", manager)


async def test_referees(club, finished, manager, say):
    await manager.slash(club.channel, "referee result", match="1", result="draw", reason="Agreed")
    await say("referee-confirm:1", manager)
    assert club.result(finished) == "draw"
    assert "Agreed" in await say("referee-log:0", manager)
    assert "Agreed" not in await say("referee-log:1", manager)
    assert "1 finished match" in await say("referee-export:0", manager)
    assert "no finished matches" in await say("referee-export:1", manager)


async def test_the_pages_of_settings(club, manager, say):
    role = club.server.create_role("Players", permissions=discord.Permissions())
    menus = {
        "clubsettings": {"refereerole": role},
        "lobbysettings": {"resultschannel": club.channel, "challengerole": role},
        "puzzlesettings": {"puzzlechannel": club.channel},
    }
    for page, choices in menus.items():
        panel = (await club.press(manager, page)).response
        for custom_id, choice in choices.items():
            await manager.select(panel, [choice], custom_id=custom_id)
            assert choice.mention in panel.content
    await say("puzzlehour:17", manager)
    await say("puzzleoff", manager)
    assert club.sql("SELECT channel_id, hour FROM puzzle_schedules") == [(None, 17)]
    assert "zone:America/Toronto" in ids((await club.press(manager, "zoneregion:America:1")).response)
    assert "**Seoul**" in await say("zone:Asia/Seoul", manager)


async def test_languages(club, manager, say):
    for code, stored in (("es", "es"), ("ko", "ko"), ("en", "en"), ("auto", None)):
        await say(f"mylanguage:{code}")
        await say(f"serverlanguage:{code}", manager)
        assert club.sql("SELECT m.language, s.language FROM member_languages m, servers s") == [(stored,) * 2]


async def test_a_challenge_from_the_lobby(club):
    await club.press(club.ann, "postchallenge:loa")
    await club.press(club.bob, "accept:1")
    assert club.sql("SELECT game, rated FROM matches") == [("loa", 0)]


async def test_a_challenge_from_a_members_menu(club):
    games = (await club.press(club.ann, f"choosegame:{club.bob.id}:1")).response
    assert f"challengemember:{club.bob.id}:1:loa" in ids(games)
    await club.press(club.ann, f"challengemember:{club.bob.id}:1:loa")
    await club.press(club.bob, "accept:1")
    assert club.sql("SELECT game, rated FROM matches") == [("loa", 1)]


async def test_planned_replies(club, say):
    await club.start(clock="3d")
    board = (await club.press(club.bob, "explore:m1:0")).response
    for move in ("a1-a2", "d4-d3"):
        await club.bob.click(board, label=move)
    line = id_of(board, "Export").removeprefix("lineexport:")
    assert "plan is saved" in await say(f"lineplan:{line}:{crc32(b'a1-a2 d4-d3')}:2", club.bob)
    assert "Plan 1" in await say(f"lineplans:{line}:2:0", club.bob)
    assert "cleared already" in await say(f"linedrop:{line}:2:1", club.bob)
    assert "You move for both sides" in await say(f"linepresent:{line}", club.bob)


async def test_sharing_and_the_history_of_an_event(club, finished, manager, say):
    for custom_id in ("shareposition:m1:1", "sharegif:m1"):
        post = answer(await club.press(club.ann, custom_id))
        assert "match #1" in await say(ids(post)[0], club.cat)
    assert "out of date" in await say("sharemoment:m1:999")
    assert "no longer kept" in await say("shareline:1:0:0")
    assert "no longer kept" in await say("openshare:1")
    assert "puzzle is closed" in await say("sharepuzzle:1")
    assert "Start here" in answer(await club.press(manager, "starthere")).content
    assert "waiting for an opponent" in await say("lobby")
    assert "no such tournament" in await say("eventhistory:1:0:0:0:0:")
