"""The released controls of records, analysis, puzzles and lessons, pressed by their literal ids."""

from datetime import date
from zlib import crc32

import pytest

from bot.puzzles import Difficulty, Puzzle
from bot.puzzles.collection import puzzles_of
from bot.rules.gamefile import read_game
from tests.released.conftest import ids
from tests.support.club import answer, id_of, private
from tests.support.games import JULGONU_WHITE_WINS
from tests.support.puzzles import latest_attempt

# Black wins with a4-a3, and after the reply a2-b2, with d3xc3.
FORK = Puzzle("julgonu", "b3/1w1b/w3/1b2 b", 2, Difficulty.EASY)


async def test_rules(club):
    first = (await club.ann.slash(club.channel, "loa rules")).response
    assert private(await club.press(club.ann, "rules:loa:0")) == first.content
    await club.ann.click(first, label="Next")
    assert private(await club.press(club.ann, "rules:loa:1")) == first.content


async def test_games(club, table):
    await club.start("loa")
    await club.start("loa", club.cat, club.dan)
    for game, numbers in (("", {1, 2}), ("loa", {2})):
        text = private(await club.press(club.cat, f"games:{club.ann.id}:0:{game}"))
        assert {number for number in (1, 2, 3) if f"#{number}" in text} == numbers


async def test_history(club):
    await club.win(club.ann, club.bob)
    await club.win(club.ann, club.cat, "loa")
    await club.win(club.cat, club.dan)
    pages = {
        "history:0:0:0:0:": {1, 2, 3},
        f"history:{club.ann.id}:0:0:0:": {1, 2},
        f"history:{club.ann.id}:{club.bob.id}:0:0:": {1},
        "history:0:0:2:0:": {1},
        "history:0:0:2:1:": {3},
        "history:0:0:0:0:loa": {2},
    }
    for custom_id, numbers in pages.items():
        listed = ids((await club.press(club.dan, custom_id)).response)
        assert {number for number in (1, 2, 3) if f"summary:{number}" in listed} == numbers, custom_id


async def test_summary_replay_and_export(club, finished):
    assert "resigned" in private(await club.press(club.cat, "summary:1"))
    for button in ("open", "first", "back", "next", "last", "jump"):
        assert "Move 2 of 3" in private(await club.press(club.cat, f"replay:m1:2:{button}"))
    (file,) = (await club.press(club.cat, "export:1")).response.attachments
    assert list(map(str, read_game(await file.read()).game.moves)) == club.moves(finished)


async def test_gif_and_review(club, finished):
    (gif,) = (await club.press(club.cat, "gif:m1")).response.attachments
    assert (await gif.read()).startswith(b"GIF")
    review = await club.press(club.ann, "review:1")
    assert any("Review" in each.content and each.attachments for each in (review.response, *review.followups))


async def test_reviews_of_imports_and_turning_points(club):
    await club.ann.slash(
        club.channel, "import", file=("game.txt", JULGONU_WHITE_WINS.encode()), game="julgonu"
    )
    review = await club.press(club.ann, "reviewimport:1")
    assert any("Review" in each.content for each in (review.response, *review.followups))
    assert "c4-c3" in answer(await club.press(club.ann, "turningpoint:i1:8")).content
    assert "c4-c3" in answer(await club.press(club.ann, "nextmistake:i1:7")).content
    assert "Review" in answer(await club.press(club.ann, "overview:i1")).content
    punishment = answer(await club.press(club.ann, "punishment:i1:8:1:next"))
    assert "punishment:i1:8:0:back" in ids(punishment)


async def test_the_analysis_board(club, finished, say):
    board = (await club.press(club.cat, "explore:m1:2")).response
    line, checksum = next(each for each in ids(board) if each.startswith("lineview:")).split(":")[1:3]
    for button in ("first", "back", "next", "last"):
        assert "1bbb/b3/w3/1www w" in await say(f"linestep:{line}:2:{button}", club.cat)
    assert await say(f"lineview:{line}:{checksum}:2", club.cat) != board.content
    await club.press(club.cat, f"lineplay:{line}:{checksum}:2")
    assert club.stored.matches()[-1].terms.start == "1bbb/b3/w3/1www w"

    await club.press(club.cat, f"linepick:{line}:{checksum}:2:c1c2")
    (file,) = (await club.press(club.cat, f"lineexport:{line}")).response.attachments
    assert list(map(str, read_game(await file.read()).game.moves)) == ["a1-a2", "a4-a3", "c1-c2"]
    await club.press(club.cat, f"linerestore:{line}")
    assert club.stored.exported("analysis_lines", "moves") == ["a1-a2 a4-a3 b1-b2"]
    await club.press(club.dan, "retrymove:m1:1")
    assert club.stored.matches()[-1].terms.start == "bbbb/4/w3/1www b"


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
    assert [each.day for each in club.stored.attempts() if each.day] == [date(2026, 1, 1)]


async def test_exercises(club, say):
    assert "Move a stone to b2." in await say("learn:julgonu")
    assert "Capture the stone on b2." in await say("exercise:julgonu:capture")
    assert "No line joins a1 to b2." in await say("learnwhynot:julgonu:move:a1-b2")
    assert "**b1-b2**" in await say("learnhint:julgonu:move:")
    await say("learnpick:julgonu:move::b1b2")
    await say("learnagain:julgonu:0")
    assert [(each["game"], each["exercise"]) for each in club.stored.exported("exercises_solved")] == [
        ("julgonu", "move")
    ]
    await say("learnagain:julgonu:1")
    assert club.stored.exported("exercises_solved") == []


async def test_todays_puzzle_and_a_shared_one(club, say):
    assert await say("todayspuzzle") == private(await club.ann.slash(club.channel, "puzzle"))
    shared = puzzles_of("foxhounds")[0]
    await say(f"sharedpuzzle:foxhounds:{shared.position}")
    assert latest_attempt(club).puzzle == shared


@pytest.mark.live_board
async def test_links_to_the_live_board(club, finished, say):
    board = (await club.press(club.ann, "explore:m1:2")).response
    line = id_of(board, "Export").removeprefix("lineexport:")
    await say("puzzle:julgonu:1")
    addresses = {
        "livematch:1": "#match/1",
        "livegame:m1:2": "#match/1/2",
        f"liveline:{line}:1": f"/{line}/1",
        "livepuzzle:1": "#puzzle/1",
        "livelearn:julgonu:capture:": "/julgonu/capture",
        "livegames": "#games",
    }
    for custom_id, address in addresses.items():
        assert f"{address}&ticket=" in await say(custom_id)
