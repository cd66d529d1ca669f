"""Solving puzzles by taps."""

import re

import pytest

from bot.puzzles import Difficulty, Puzzle, wording
from bot.puzzles.collection import puzzles_of
from bot.puzzles.model import Progress
from bot.puzzles.puzzles_sql import set_progress
from cogs.shared.controls import puzzle_button
from tests.support import internals
from tests.support.club import controls, id_of, labels, private
from tests.support.languages import use_pseudo_language
from tests.support.puzzles import latest_attempt, solve, tap

# Black wins with a4-a3, and after the reply a2-b2, with d3xc3.
FORK = Puzzle("julgonu", "b3/1w1b/w3/1b2 b", 2, Difficulty.EASY)
# The Hounds win with e3-d2 or with d4-c3.
TWO_WAYS = Puzzle("foxhounds", "8/8/8/8/1b1b3b/4b3/8/w7 b", 3, Difficulty.MEDIUM)
# The Fox wins with g3-f2, where it blocks the Hounds' last move.
BLOCK = Puzzle("foxhounds", "8/8/8/8/8/6w1/3b3b/b1b5 w", 2, Difficulty.EASY)
# Only e3-f2 wins. After g3-h2 the Fox gets away.
CORNER = Puzzle("foxhounds", "8/8/8/8/8/4b1b1/1b6/4b1w1 b", 2, Difficulty.EASY)


@pytest.fixture
def only(monkeypatch):
    return lambda *puzzles: monkeypatch.setattr("bot.puzzles.service.puzzles_of", lambda _: puzzles)


async def start(club, game="julgonu", **options):
    result = await club.ann.slash(club.channel, f"{game} puzzle", **options)
    assert result.response.ephemeral
    return result.response


def progress(club):
    return [
        (each["skill"], each["streak"], each["best_streak"])
        for each in club.stored.exported("puzzle_progress")
    ]


@pytest.mark.parametrize("game", ["julgonu", "alquerque", "loa", "foxhounds"])
async def test_a_hard_puzzle_is_solved_by_taps_and_leads_to_another(club, game):
    board = await start(club, game, difficulty=3)
    first = latest_attempt(club).puzzle
    assert wording.task(first, first.game) in board.content
    board = await solve(club, club.ann, board)
    assert "Solved" in board.content
    assert "The idea: " in board.content
    assert "1 solved · streak 1 (best 1)" in board.content
    assert "Hard" in private(await club.ann.click(board, label="Next puzzle"))
    assert latest_attempt(club).puzzle != first
    assert club.public() == []


@pytest.mark.parametrize("move", ["e3-d2", "d4-c3"])
async def test_every_quickest_move_is_accepted(club, only, move):
    only(TWO_WAYS)
    board = await tap(club.ann, await start(club, "foxhounds"), move)
    assert f"**{move}** is right. The reply is **a1-b2**" in board.content
    assert "win in 2 turns" in board.content


async def test_a_slower_win_is_called_that_and_costs_nothing(club, only):
    only(TWO_WAYS)
    board = await tap(club.ann, await start(club, "foxhounds"), "h4-g3")
    assert "**h4-g3** wins too, but takes 5 turns" in board.content
    assert "streak 1" in (await solve(club, club.ann, board)).content


async def test_a_miss_shows_its_refutation_and_ends_the_streak_once(club, only):
    only(CORNER)
    board = await start(club, "foxhounds")
    async with club.env.bot.services.database.transaction() as db:
        set_progress(db, club.ann.id, "foxhounds", Progress(2, 5, 5))
    for _ in range(2):
        board = await tap(club.ann, board, "g3-h2")
        assert (
            "**g3-h2** isn't it. The reply is **g1-f2**. Your opponent can now force a win" in board.content
        )
        assert "Last move: Fox moved g1 to f2" in board.attachments[0].description
        board = (await club.ann.click(board, label="Try again")).response
    assert "1 solved · streak 0 (best 5)" in (await solve(club, club.ann, board)).content
    assert progress(club) == [(1, 0, 5)]


async def test_a_hint_names_the_piece_and_leaves_the_streak_as_it_is(club, only):
    only(FORK)
    board = (await club.ann.click(await start(club), label="Hint")).response
    assert "Move from **a4**" in board.content
    board = (await club.ann.click(board, label="a3")).response
    assert "1 solved · streak 0" in (await solve(club, club.ann, board)).content


async def test_a_hint_for_the_fox_rules_out_a_wrong_move(club, only):
    only(BLOCK)
    hinted = private(await club.ann.click(await start(club, "foxhounds"), label="Hint"))
    assert re.search(r"It isn't \*\*g3-[fh]4\*\*", hinted)


async def test_the_solution_is_stepped_through_and_does_not_count_as_solved(club, only):
    only(FORK)
    board = await start(club)
    move_id = id_of(board, "a4-a3")
    board = (await club.ann.click(board, label="Solution")).response
    assert "Solution: **a4-a3**, a2-b2, d3xc3" in board.content
    for _ in range(3):
        board = (await club.ann.click(board, label="Forward")).response
    assert "That wins: White has one stone left" in board.content
    assert labels(board) == ["Back", "Next puzzle"]
    assert "earlier board" in private(await club.press(club.ann, move_id))
    assert club.stored.exported("puzzles_seen", "solved") == [False]


async def test_a_puzzle_survives_a_restart_and_the_command_resumes_it(club, only):
    only(FORK)
    board = await tap(club.ann, await start(club), "a4-a3")
    await club.restart()
    assert "win in 1 turn*" in (await start(club)).content
    assert "Solved" in (await tap(club.ann, board, "d3xc3")).content


async def test_double_taps_and_a_second_message_count_once(club, only):
    only(FORK)
    await tap(club.ann, await start(club), "a4-a3")
    boards = [await start(club), await start(club)]
    winning = id_of(boards[0], "d3xc3")
    first, second = (internals.snapshot(club.env, board) for board in boards)
    await internals.deliver(
        club.env, *(internals.prepare_click(club.env, club.ann, first, winning) for _ in "12")
    )
    for late_id in (winning, id_of(boards[1], "b1-a1"), id_of(boards[1], "Solution")):
        (late,) = await internals.deliver(
            club.env, internals.prepare_click(club.env, club.ann, second, late_id)
        )
        assert "Solved" in private(late)
    assert progress(club) == [(1, 1, 1)]


async def test_two_taps_on_skip_use_up_one_puzzle(club):
    board = await start(club)
    seen = internals.snapshot(club.env, board)
    taps = [internals.prepare_click(club.env, club.ann, seen, id_of(board, "Skip")) for _ in range(2)]
    await internals.deliver(club.env, *taps)
    assert len(club.stored.exported("puzzles_seen")) == 2


async def test_controls_are_alike_for_right_and_wrong_moves_and_serve_only_their_owner(club, only):
    only(FORK)
    board = await start(club)
    moves = [control for control in controls(board) if "-" in control["label"]]
    assert [each["label"] for each in moves] == sorted(map(str, FORK.game.legal_moves()))
    for each in moves:
        assert (each["custom_id"], each["style"]) == (f"puzzlepick:1:0:{each['label'].replace('-', '')}", 1)
    assert "closed" in private(await club.press(club.bob, id_of(board, "a4-a3")))
    assert "don't know that control" in private(await club.press(club.ann, "puzzleline:1:0"))


async def test_bad_arguments_are_refused_and_change_nothing(club):
    await start(club)
    before = club.stored.exported("puzzle_attempts")
    for control_id in (
        "puzzle:chess:0",
        "puzzle:../loa:0",
        "puzzle:loa:4",
        "dailypuzzle:0",
        "dailypuzzle:3652059",
        f"dailypuzzle:{'9' * 18}",
        "puzzlepick:1:0:h8",
        "puzzlepick:1:7:a1",
        "puzzleplay:1:0:pass",
        "puzzlehint:9:0",
    ):
        assert "went wrong" not in private(await club.press(club.ann, control_id))
    assert club.stored.exported("puzzle_attempts") == before


async def test_the_difficulty_follows_results_and_stats_show_them(club):
    board = (await club.press(club.ann, puzzle_button("julgonu").control_id)).response
    for _ in range(3):
        assert "Easy" in board.content
        board = (await club.ann.click(await solve(club, club.ann, board), label="Next puzzle")).response
    assert "Medium" in board.content
    stats = await club.bob.slash(club.channel, "stats", player=club.ann)
    assert "Jul-Gonu: 3 solved · streak 3 (best 3)" in stats.response.content
    assert "solved" not in (await club.ann.slash(club.channel, "stats", game="loa")).response.content
    board = (await club.ann.click(board, label="Solution")).response
    assert "Easy" in private(await club.ann.click(board, label="Next puzzle"))


async def test_none_repeats_until_all_are_seen(club, only):
    pool = puzzles_of("julgonu")[::64]
    only(*pool)
    board, seen = await start(club), []
    for _ in range(2 * len(pool)):
        seen.append(latest_attempt(club).puzzle)
        board = (await club.ann.click(board, label="Skip")).response
    assert set(seen[: len(pool)]) == set(seen[len(pool) :]) == set(pool)
    assert len(club.stored.attempts()) == 1


async def test_text_boards_and_confirmation_are_honoured(club, only):
    only(FORK)
    for name in ("text_board", "confirm_moves"):
        await club.press(club.ann, f"prefer:{name}:1")
    board = await start(club)
    assert "Black: a4, b1, d3." in board.content
    board = await tap(club.ann, board, "a4-a3")
    assert latest_attempt(club).moves == ()
    assert "White: b2, b3." in private(await club.ann.click(board, label="Confirm"))


async def test_a_puzzle_gives_no_help_with_a_live_match(club, only):
    only(FORK)
    board = await start(club)
    table = await club.start()
    club.forge(table, terms=club.match(table).terms._replace(start=FORK.position), seat=1)
    for label in ("Hint", "Solution", "a4-a3", "b1-a1"):
        assert "too close to a match" in private(await club.ann.click(board, label=label))
    assert (latest_attempt(club).moves, progress(club)) == ((), [])
    other = puzzles_of("julgonu")[-1]
    only(FORK, other)
    for _ in range(2):
        board = (await club.ann.click(board, label="Skip")).response
        assert latest_attempt(club).puzzle == other


async def test_everything_is_exported_and_erased(club):
    await solve(club, club.ann, (await club.ann.slash(club.channel, "puzzle")).response)
    tables = ("puzzle_attempts", "puzzles_seen", "puzzle_progress", "puzzle_solvers")
    exported = await club.env.bot.services.privacy.export(club.ann.id)
    assert [len(exported[table]) for table in tables] == [1] * 4
    assert (await club.ann.slash(club.channel, "privacy export")).response.attachments
    await club.ann.click((await club.ann.slash(club.channel, "privacy delete")).response, label="Confirm")
    assert [club.sql(f"SELECT * FROM {table}") for table in tables] == [[]] * 4


async def test_all_that_is_said_is_marked_for_translation(club, only, monkeypatch):
    use_pseudo_language(monkeypatch)
    only(CORNER)
    said = []
    for control_id in (
        "puzzle:foxhounds:0",
        "puzzlehint:1:0",
        "puzzlepick:1:0:g3h2",
        "puzzlepick:1:0:b2a1",
        "puzzlepick:1:0:e3f2",
        "puzzlereveal:1:2",
        "puzzlehint:1:0",
    ):
        message = (await club.press(club.ann, control_id)).response
        said += [message.content, *labels(message)]
    assert [text for text in said if re.search("[A-Za-z]", re.sub("[a-h][1-8]", "", text))] == []


async def test_a_shared_puzzle_opens_for_anyone_and_adds_to_a_streak_only_once(club, only):
    only(FORK, puzzles_of("julgonu")[0])
    for _ in range(2):
        board = (await club.press(club.ann, f"sharedpuzzle:julgonu:{FORK.position}")).response
        board = await tap(club.ann, await tap(club.ann, board, "a4-a3"), "d3xc3")
        assert "1 solved · streak 1 (best 1)" in board.content
        await club.ann.click(board, label="Next puzzle")
    assert "no such puzzles" in private(await club.press(club.ann, "sharedpuzzle:julgonu:4/4/4/4 w"))
    assert "Daily puzzle" in private(await club.press(club.ann, "todayspuzzle"))
