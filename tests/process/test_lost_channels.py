"""A match's thread, channel or board goes away, or is shut to the bot."""

import pytest

from tests.process.helpers import begin, nothing_left_to_post, stored_moves
from tests.standin.waiting import until
from tests.standin.world import RefusalError
from tests.support.stored import Stored

pytestmark = pytest.mark.asyncio(loop_scope="module")


def refused_calls(stage, channel):
    return [status for status in stage.rest.statuses(f"/channels/{channel.id}") if status != 200]


async def test_a_match_goes_on_in_the_channel_when_its_thread_is_deleted(live):
    table = await begin(live)
    thread = table.home
    live.discord.delete_channel(thread)
    for _ in range(3):
        await table.play(table.channel)
    assert table.home is table.channel
    # The first move can overtake the news of the deletion.
    assert refused_calls(live, thread) in ([], [404])


async def test_a_deleted_channel_is_left_alone_until_a_player_calls_the_match_up_elsewhere(live):
    table = await begin(live, level=1)
    thread, first_board = table.home, table.board
    stalled = live.rest.inject(f"/channels/{thread.id}/messages", times=100, with_tokens=True)
    await table.type("b1-b3").answer()
    await until(lambda: stalled.hits)
    live.discord.delete_channel(table.channel)
    stalled.end()
    await nothing_left_to_post(live, table)
    assert len(stored_moves(live, table)) == 2
    assert len(refused_calls(live, thread)) <= 2

    elsewhere = live.discord.add_channel()
    await live.discord.command(table.members[0], elsewhere, "match board").answer()
    assert (await live.boards.reach(first_board.match_id, 2)).message.channel is elsewhere


async def test_a_deleted_board_does_not_stop_the_next_move(live):
    table = await begin(live)
    del live.discord.messages[table.board.message.id]
    await table.play()
    await table.play()
    assert await until(lambda: refused_calls(live, table.home)) == [404]


async def test_an_archived_thread_is_reopened_and_a_locked_one_is_left(live):
    table = await begin(live)
    thread = table.home
    live.discord.set_thread(thread, archived=True)
    await table.play(table.channel)
    assert table.home is thread
    assert not thread.archived

    live.discord.set_thread(thread, archived=True, locked=True)
    await table.play(table.channel)
    assert table.home is table.channel


@pytest.mark.parametrize("permission", ["view_channel", "send_messages_in_threads"])
async def test_without_a_permission_play_goes_on_through_replies_with_no_refused_call(live, permission):
    table = await begin(live)
    live.discord.deny(table.channel, permission)
    for _ in range(3):
        await table.play()
    await table.resign()
    await until(lambda: table.board.is_last)
    await nothing_left_to_post(live, table)
    assert refused_calls(live, table.home) + refused_calls(live, table.channel) == []


def is_lost(stage, table):
    return Stored(stage.bot.database).match(table.match_id).place.lost


def move_with_nowhere_to_post(stage, table):
    stage.discord.deny(table.channel, "send_messages_in_threads")
    expired = table.type("b1-b3")
    expired.sent_at -= 60


async def test_a_board_that_could_not_be_posted_comes_when_the_permission_is_back(live):
    table = await begin(live)
    move_with_nowhere_to_post(live, table)
    await until(lambda: is_lost(live, table))
    await nothing_left_to_post(live, table)
    live.discord.deny(table.channel)
    await table.reach(1)


async def test_that_board_comes_too_if_the_permission_is_back_while_its_loss_is_announced(live):
    table = await begin(live)
    notice = live.rest.inject(f"POST /channels/{table.channel.id}/messages")
    move_with_nowhere_to_post(live, table)
    await until(lambda: notice.hits)
    live.discord.deny(table.channel)
    await until(lambda: not is_lost(live, table))
    notice.end()
    await table.reach(1)


async def test_without_attach_files_the_board_is_posted_in_words(live):
    table = await begin(live)
    live.discord.deny(table.channel, "attach_files")
    await table.play(table.channel)
    assert table.board.message.attachments == []
    assert "Black to move" in table.board.message.text


async def test_a_channel_that_is_forbidden_without_notice_is_tried_once(live):
    table = await begin(live)
    thread = table.home
    live.rest.inject(f"/channels/{thread.id}", RefusalError(403, 50013), times=100)
    for _ in range(3):
        await table.play(table.channel)
    await nothing_left_to_post(live, table)
    assert table.home is table.channel
    assert refused_calls(live, thread) == [403]
