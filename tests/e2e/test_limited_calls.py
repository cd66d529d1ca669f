"""How many of a move's calls count against Discord's global limit. Those with a token do not."""

import asyncio

import pytest

from cogs.framework.request import Token
from cogs.presenter.routes import Routes
from tests.support.club import MINUTE, answer, labels


def limited_calls(club, since):
    requests = club.env.http_requests[since:]
    return [each.method for each in requests if not each.path.startswith(("/interactions/", "/webhooks/"))]


async def tap_a_move(club, table):
    """Make any legal move in two taps, and return the answer to the first."""
    game, mover = club.game(table), table.mover
    origin, target = str(next(move for move in game.legal_moves() if not move.captured)).split("-")
    first = await mover.click(table.board, label=origin)
    await mover.click(answer(first), label=target)
    assert len(club.moves(table)) > len(game.moves)
    return first


async def type_a_move(club, table):
    await table.play(str(club.game(table).legal_moves()[0]))


def only_the_last_board_has_controls(table):
    return [board for board in table.boards if board.components] == [table.board]


@pytest.mark.parametrize(("move", "calls"), [(type_a_move, []), (tap_a_move, ["POST", "PATCH"])])
async def test_between_members_a_move_keeps_to_its_budget_and_pings_in_a_new_message(club, move, calls):
    table = await club.start("loa")
    await move(club, table)
    for number in range(3, 6):
        mark = club.mark()
        await move(club, table)
        assert limited_calls(club, mark) == calls
        assert club.pings(mark) == [table.mover.id]
        assert len(table.boards) == number
    assert only_the_last_board_has_controls(table)


@pytest.mark.parametrize(("move", "calls"), [(type_a_move, []), (tap_a_move, ["POST", "PATCH", "PATCH"])])
async def test_a_round_against_the_computer_keeps_to_its_budget_and_has_one_board(club, move, calls):
    table = await club.against_computer("loa", level=1)
    await move(club, table)
    for number in range(3, 6):
        mark = club.mark()
        await move(club, table)
        assert limited_calls(club, mark) == calls
        assert len(table.boards) == number
        own, reply = club.moves(table)[-2:]
        assert f"Ann played **{own}**" in table.board.content
        assert f"Computer played **{reply}**" in table.board.content
        assert len(table.board.attachments) == 1
        assert f"Black moved {reply[:2]} to {reply[3:]}" in table.board.attachments[0].description
    assert only_the_last_board_has_controls(table)


async def test_a_tapped_move_uses_the_token_that_the_old_board_has_anyway(club):
    table = await club.start("loa")
    await type_a_move(club, table)
    mark = club.mark()
    await tap_a_move(club, table)
    assert limited_calls(club, mark) == ["POST"]


async def test_the_first_tap_is_answered_at_once_and_is_never_deferred(club):
    for table in (await club.start("loa"), await club.against_computer("loa", level=1)):
        for _ in range(2):
            assert not (await tap_a_move(club, table)).deferred


@pytest.mark.parametrize("cause", ["age", "restart", "refusal"])
async def test_without_a_live_token_the_bot_takes_the_controls_off_as_itself(club, cause):
    table = await club.start("loa")
    await type_a_move(club, table)
    if cause == "age":
        await club.env.advance_time(15 * MINUTE)
    elif cause == "restart":
        await club.restart()
    else:
        club.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027)
    mark = club.mark()
    await type_a_move(club, table)
    assert limited_calls(club, mark) == ["PATCH"]
    assert only_the_last_board_has_controls(table)


async def test_a_reply_that_cannot_be_edited_in_is_a_new_board_with_a_ping(club):
    table = await club.against_computer("loa", level=1)
    club.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
    mark = club.mark()
    await type_a_move(club, table)
    assert len(table.boards) == 3
    assert club.pings(mark) == [club.ann.id]
    assert only_the_last_board_has_controls(table)


async def test_a_move_made_while_a_reply_is_being_edited_in_still_has_its_own_edited_in(club, monkeypatch):
    table, workers = await club.against_computer("loa", level=1), club.env.bot.services.workers
    edit, choose_move, confirmed, posted = Token.edit, workers.choose_move, asyncio.Event(), asyncio.Event()

    async def edit_and_confirm_late(token, post):
        await edit(token, post)
        await club.env.external_wait(confirmed.wait(), reason="Discord has yet to confirm the edit")

    async def choose_late(*arguments):
        await club.env.external_wait(posted.wait(), reason="the computer is thinking")
        return await choose_move(*arguments)

    monkeypatch.setattr(Token, "edit", edit_and_confirm_late)
    await type_a_move(club, table)
    monkeypatch.setattr(workers, "choose_move", choose_late)
    monkeypatch.setattr(Routes, "drop_waiting_board", lambda *arguments: confirmed.set())
    await club.ann.slash(table.home, "loa move", move=str(club.game(table).legal_moves()[0]))
    assert "The computer is thinking" in table.board.content
    posted.set()
    await club.env.settle(idle=0.001)
    assert (len(club.moves(table)), len(table.boards)) == (4, 3)


async def test_a_late_reply_is_a_new_board_with_a_ping(club, monkeypatch):
    table = await club.against_computer("loa", level=1)
    workers = club.env.bot.services.workers
    choose_move = workers.choose_move

    async def choose_slowly(*arguments):
        await asyncio.sleep(MINUTE)
        return await choose_move(*arguments)

    monkeypatch.setattr(workers, "choose_move", choose_slowly)
    await type_a_move(club, table)
    assert "The computer is thinking" in table.board.content
    mark = club.mark()
    await club.env.advance_time(MINUTE + 1)
    assert "Computer played" in table.board.content
    assert len(table.boards) == 3
    assert club.pings(mark) == [club.ann.id]


async def test_with_the_board_in_words_the_reply_is_a_new_message_for_a_screen_reader_to_read(club):
    await club.press(club.ann, "prefer:text_board:1")
    table = await club.against_computer("loa", level=1)
    await type_a_move(club, table)
    assert len(table.boards) == 3
    assert "Hint" in labels(table.board)


async def test_a_move_from_another_channel_gets_its_reply_with_a_ping(club):
    table = await club.against_computer("loa", level=1)
    mark = club.mark()
    await club.ann.slash(club.channel, "loa move", move="b1-b3")
    assert len(club.moves(table)) == 2
    assert club.pings(mark) == [club.ann.id]
