"""What a match leaves in chat: a line for each old board, and no notes that its boards repeat."""

from dataclasses import replace

from tests.support import internals
from tests.support.club import labels, private
from tests.support.games import JULGONU_WHITE_WINS

MOVES = JULGONU_WHITE_WINS.split()


def sheet(table):
    *old, newest = table.club.public(table.home)
    assert not any(message.attachments or message.components for message in old)
    assert newest.attachments
    return [message.content.removeprefix("-# ") for message in old]


def notes(table):
    return [message.content for message in table.home.history() if message.flags.ephemeral]


async def test_a_thread_reads_as_a_score_sheet_and_keeps_its_last_board(club):
    table = await club.start()
    await table.play(*MOVES[:5])
    await club.restart()
    await table.play(*MOVES[5:])
    lines = [f"{i + 1}. {('White', 'Black')[i % 2]} {move}" for i, move in enumerate(MOVES[:-1])]
    assert sheet(table) == ["**Jul-Gonu** · match #1 · Ann vs Bob", *lines]
    assert f"Move {len(MOVES)} · " in table.board.content


async def test_a_takeback_and_a_gift_of_time_leave_the_sheet_true(club):
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    await table.command(club.bob, "takeback")
    await club.ann.click(club.public(table.home)[-1], label="Accept")
    await table.play("d4-d3")
    await table.command(club.bob, "time")
    await table.play("d1-d2")
    assert [board.content.removeprefix("-# ") for board in table.boards[1:-1]] == [
        "1. White a1-a2",
        "2. Black a4-a3",
        "Taken back: **a4-a3**.",
        "2. Black d4-d3",
        "The board after move 2",
    ]


async def test_a_round_against_the_computer_is_one_line_that_names_its_match_outside_a_thread(club):
    with internals.as_the_bot(club.env):
        await club.env.bot.services.servers.change_settings(
            club.server.id, lambda old: replace(old, threads=False)
        )
    table = await club.against_computer("loa")
    await table.play("b1-b3")
    assert "Moves 1 to 2 · " in table.board.content
    await table.play(str(club.game(table).legal_moves()[0]))
    assert sheet(table)[1] == f"1. White b1-b3 · 2. Black {club.moves(table)[1]} · match #1"


async def test_the_picker_goes_only_when_the_board_is_beside_it(club):
    table = await club.start("loa")
    picker = (await club.ann.click(table.board, label="b1")).response
    await club.ann.click(picker, label="b3")
    assert club.moves(table) == ["b1-b3"]
    assert notes(table) == []

    own = (await club.bob.slash(club.channel, "match board")).response
    picker = (await club.bob.click(own, label="a2")).response
    assert "Go to the match" in private(await club.bob.click(picker, label=labels(picker)[0]))
