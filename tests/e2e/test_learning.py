"""`/GAME learn`, played by taps alone."""

import json

import pytest

from bot.learning.attempt import Attempt
from bot.learning.goals import Miss
from bot.puzzles.collection import puzzles_of
from cogs.learn.controls import PICK
from cogs.lessons.exercises import EXERCISES
from cogs.shared.move_controls import encode_move
from tests.support.club import choose, controls, labels, options, private
from tests.support.exercises import solutions
from tests.support.languages import use_pseudo_language
from tests.support.unmarked import unmarked_words


def solved(club):
    return [(each["game"], each["exercise"]) for each in club.stored.exported("exercises_solved")]


async def learn(club, game="julgonu", member=None):
    page = (await (member or club.ann).slash(club.channel, f"{game} learn")).response
    assert page.ephemeral
    return page


async def tap(club, page, *buttons):
    for label in buttons:
        await club.ann.click(page, label=label)


async def tap_move(club, page, move):
    """Make a move with the controls on the page, in however many taps it takes."""
    wanted, chosen = encode_move(move), ""
    if move.is_placement and options(page)[0] == "a1":
        await choose(club.ann, page, wanted)
        return
    while chosen != wanted:
        offered = {each["custom_id"].rpartition(":")[2]: each["custom_id"] for each in controls(page)}
        chosen = max((choice for choice in offered if choice and wanted.startswith(choice)), key=len)
        await club.ann.click(page, custom_id=offered[chosen])


def alt_text(page):
    return page.attachments[0].description


@pytest.mark.parametrize("game", EXERCISES)
async def test_taps_lead_through_every_exercise_to_level_1_and_a_puzzle(club, game):
    page, exercises = await learn(club, game), EXERCISES[game]
    for exercise in exercises:
        assert exercise.rule in page.content
        assert exercise.task in page.content
        for forbidden in exercise.forbidden:
            await tap(club, page, f"Why not {forbidden.move}?")
            assert forbidden.reason in page.content
            assert f"Not allowed: {forbidden.move}" in alt_text(page)
        for move in next(solutions(Attempt.begin(game, exercise))).own_moves:
            await tap_move(club, page, move)
        assert exercise.lesson in page.content
        if exercise is not exercises[-1]:
            await tap(club, page, "Next")
    assert f"**{len(exercises)} of {len(exercises)}**" in page.content
    assert club.public() == []
    assert "Play level 1" in labels(await learn(club, game))
    await tap(club, page, "Play level 1")
    assert [(match.form.kind.key, match.terms.level) for match in club.stored.matches()] == [(game, 1)]
    assert club.newest().mover is club.ann
    if not puzzles_of(game):
        assert "Solve a puzzle" not in labels(page)
        return
    puzzle = (await club.ann.click(page, label="Solve a puzzle")).response or page
    assert any(each["custom_id"].startswith("puzzlepick:") for each in controls(puzzle))


async def test_help_leads_to_the_exercises_and_those_to_the_rules_and_back(club):
    page = (await club.ann.slash(club.channel, "help")).response
    await tap(club, page, "Fox and Hounds", "e1", "e1-d2", "Next")
    await choose(club.ann, page, "Read the rules")
    assert "Fox and Hounds: The start" in page.content
    await tap(club, page, "Exercises")
    assert "The Fox can go back** (2/8)" in page.content


async def test_a_running_board_has_a_way_to_the_rules(club):
    table = await club.against_computer("alquerque")
    assert "Alquerque: The board" in private(await club.ann.click(table.board, label="Rules"))
    await club.ann.slash(table.home, "alquerque move", move="c2-c3")
    assert labels(table.board)[-4:] == ["Hint", "Undo", "Rules", "Resign"]
    table = await club.start("loa")
    assert "`/loa rules`" in table.board.content
    assert "Rules" not in labels(table.board)


async def test_a_wrong_try_is_shown_with_its_answer_and_tried_again(club):
    page = await learn(club, "alquerque")
    await choose(club.ann, page, "4. Any capture will do")
    await tap(club, page, "c4xa4xa2")
    assert "The reply **a1xa3xc3xc1** captures 3 of yours" in page.content
    assert "capturing a2, b3, c2" in alt_text(page)
    assert solved(club) == []
    await tap(club, page, "Try again", "c4xa4xa2", "Show me")
    assert "Try **b3xb5**" in page.content
    await tap(club, page, "b3xb5")
    assert solved(club) == [("alquerque", "choice")]


async def test_an_attempt_outlives_a_restart_and_a_wrong_later_move(club):
    page = await learn(club, "foxhounds")
    await choose(club.ann, page, "8. Find the gap")
    await tap(club, page, "e5-f6")
    assert "The reply is **d8-e7**." in page.content
    assert "**Win in three moves.** This is move 2 of 3." in page.content
    await club.restart()
    await tap(club, page, "f6-e5", "Try again", "f6-g7", "g7-h8")
    assert "**1 of 8**" in page.content


async def test_a_chosen_piece_can_be_put_back(club):
    page = await learn(club, "loa")
    await tap(club, page, "b1")
    assert "Move a checker to d3" in page.content
    await tap(club, page, "Back", "f1", "d3")
    assert "**f1-d3** does it" in page.content


async def test_progress_is_one_members_in_one_game_and_follows_them_everywhere(club):
    await tap(club, await learn(club), "b1-b2")
    await club.restart()
    assert "(2/8)" in (await learn(club)).content
    assert "(2/8)" in (await club.ann.user.slash("julgonu learn")).response.content
    assert "(1/8)" in (await learn(club, member=club.bob)).content
    assert "(1/8)" in (await learn(club, "loa")).content


async def test_going_back_keeps_progress_and_starting_again_forgets_one_games(club):
    await tap(club, await learn(club, "loa"), "f1", "d3")
    page = await learn(club)
    await tap(club, page, "b1-b2", "Next", "c1xc2", "Next")
    notes = [option.get("description") for option in controls(page)[-1]["options"]]
    assert notes[:4] == [None, "✓ Solved", "✓ Solved", None]
    await choose(club.ann, page, "1. Moving")
    await tap(club, page, "b1-b2")
    page = await learn(club)
    assert "(3/8)" in page.content
    asked = (await choose(club.ann, page, "Start again")).response
    assert len(solved(club)) == 3
    await tap(club, asked, "Confirm")
    assert "(1/8)" in asked.content
    assert [game for game, _ in solved(club)] == ["loa"]


async def test_a_text_board_comes_with_the_task_and_with_each_result(club):
    await club.press(club.ann, "prefer:text_board:1")
    page = await learn(club)
    assert "a1, b1, c1, d1" in page.content
    await tap(club, page, "a1-a2")
    assert "Not **a1-a2**" in page.content
    assert "a1, b1, c1, d1" in page.content
    await tap(club, page, "b1-b2")
    assert "White: a1, b2, c1, d1" in page.content


@pytest.mark.parametrize("game", EXERCISES)
async def test_a_wrong_try_fits_a_message_in_every_exercise(club, game):
    for exercise in EXERCISES[game]:
        attempt = Attempt.begin(game, exercise)
        wrong = next(
            (move for move in attempt.game.legal_moves() if isinstance(attempt.play(move), Miss)), None
        )
        if wrong:
            page = (await club.press(club.ann, PICK.id(game, exercise.key, "", encode_move(wrong)))).response
            assert "Show me" in labels(page)
            assert len(page.components) <= 5


async def test_progress_is_exported_and_erased(club):
    await tap(club, await learn(club), "b1-b2")
    file = (await club.ann.slash(club.channel, "privacy export")).response.attachments[0]
    row = {"member id": str(club.ann.id), "game": "Jul-Gonu", "exercise": "move"}
    assert json.loads(await file.read())["exercises solved"] == [row]
    await tap(club, (await club.ann.slash(club.channel, "privacy delete")).response, "Confirm")
    assert club.sql("SELECT * FROM exercises_solved") == []


async def test_all_that_an_exercise_says_can_be_translated(club, monkeypatch):
    use_pseudo_language(monkeypatch)
    control_ids = [
        "learnpick:foxhounds:start::e1",
        "learnpick:foxhounds:retreat::b4a5",
        "learnwhynot:foxhounds:retreat:b4-d6",
        "learnpick:loa:both::e3c3",
        "learnpick:loa:wall::d5b7",
        "learnhint:loa:wall:d5b7",
        "learnpick:loa:wall:d5b7:b3b6",
        "learnpick:alquerque:sacrifice::d1d2",
    ]
    for control_id in control_ids:
        page = (await club.press(club.ann, control_id)).response
        assert unmarked_words(page.content, alt_text(page), *labels(page), *options(page)) == set()


async def test_a_control_that_fits_no_exercise_is_refused_and_solves_nothing(club):
    changed = [
        "exercise:julgonu:gone",
        "exercise:chess:move",
        "learnpick:julgonu:move:a1a2:b1b2",
        "learnpick:julgonu:move:b1b2:a4a3",
        "learnhint:julgonu:move:💥",
        "learnwhynot:julgonu:move:b1-b2",
    ]
    for control_id in changed:
        assert "has changed" in private(await club.press(club.ann, control_id)), control_id
    for control_id in ("learn:chess", "learnagain:chess:1", "learnpick:julgonu:move::a1b2"):
        assert "don't know that control" in private(await club.press(club.ann, control_id)), control_id
    assert solved(club) == []


async def test_a_game_without_exercises_is_taught_by_its_rules(club, monkeypatch):
    monkeypatch.delitem(EXERCISES, "julgonu")
    page = await learn(club)
    assert "The board and the move" in page.content
    assert labels(page) == ["Next", "Play the computer"]


async def test_an_exercise_explains_x_where_its_buttons_show_one(club):
    for key, has_capture in (("move", False), ("capture", True)):
        board = (await club.press(club.ann, f"exercise:alquerque:{key}")).response
        assert any("x" in label for label in labels(board)) is has_capture
        assert ("`x` marks a capture" in board.content) is has_capture
