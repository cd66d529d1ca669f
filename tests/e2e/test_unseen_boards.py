"""Ways in which a player could be left without the board that their clock runs for."""

import asyncio

import discord
import pytest

from tests.support import internals
from tests.support.club import HOUR, MINUTE, private


async def test_a_board_is_public_although_discord_took_a_deferral_that_seemed_to_fail(club, monkeypatch):
    table, play = await club.start(), club.env.bot.services.play
    move = play.move

    async def move_slowly(*arguments):
        await asyncio.sleep(MINUTE)
        return await move(*arguments)

    monkeypatch.setattr(play, "move", move_slowly)
    internals.lose_the_reply_to_deferrals(monkeypatch)
    await club.ann.slash(table.home, "julgonu move", move="a1-a2")
    await club.env.advance_time(MINUTE + 1)
    assert "a1-a2" in table.board.content


async def test_a_board_that_discord_shows_only_to_the_mover_is_sent_again_for_everyone(club, monkeypatch):
    table = await club.start()
    monkeypatch.setattr(discord.InteractionCallbackResponse, "is_ephemeral", lambda response: True)
    hidden = (await club.ann.slash(table.home, "julgonu move", move="a1-a2")).response
    assert "a1-a2" in table.board.content
    assert table.board.id != hidden.id
    assert await club.env.bot.services.announcements.board_ids(club.stored.matches()) == {
        table.number: table.board.id
    }


async def test_a_board_in_words_keeps_them_when_its_deadline_is_corrected(club):
    table = await club.start()
    await internals.deny(club.env, club.channel, attach_files=True)
    await club.ann.slash(club.channel, "julgonu move", move="a1-a2", match=str(table.number))
    words = club.public(table.home)[-1].content.splitlines()[-1]
    assert "Black to move" in words
    await club.restart(down_for=HOUR)
    assert "The deadline has moved" in club.public(table.home)[-1].content
    assert words in club.public(table.home)[-1].content


@pytest.mark.parametrize("trouble", ["shut", "deleted"])
async def test_no_clock_is_started_from_the_dm_while_the_opponent_could_not_be_told(club, trouble):
    table = await club.start()
    await table.play("a1-a2")
    await table.command(club.ann, "takeback")
    if trouble == "shut":
        await internals.deny(club.env, club.channel, send_messages=True, send_messages_in_threads=True)
    else:
        for channel in (table.home, club.channel):
            internals.delete_channel(club.env, channel)
    board = (await club.bob.user.slash("match board")).response
    assert "would not see" in private(await club.bob.user.click(board, label="Accept"))
    assert "would not see" in private(await club.bob.user.slash("julgonu move", move="a4-a3"))
    assert club.moves(table) == ["a1-a2"]

    elsewhere = club.server.create_text_channel("other")
    await club.bob.slash(elsewhere, "match board")
    await club.bob.user.slash("julgonu move", move="a4-a3")
    assert "a4-a3" in club.public(elsewhere)[-1].content


async def test_a_move_from_the_dm_is_refused_plainly_if_discord_does_not_answer(club, monkeypatch):
    async def time_out(server_id, channel_id):
        raise TimeoutError

    table = await club.start()
    monkeypatch.setattr(club.env.bot.parts.presence, "is_open", time_out)
    assert "Please try again" in private(await club.ann.user.slash("julgonu move", move="a1-a2"))
    assert club.moves(table) == []


async def test_a_first_board_that_automod_rejects_leaves_the_match_its_one_thread(club):
    club.env.inject_error("POST", "/channels/*/messages", status=400, code=200000, times=2)
    await club.ann.slash(club.channel, "julgonu computer", level=1)
    (thread,) = club.channel.threads
    assert [match.place.home_id for match in club.stored.matches()] == [thread.id]


async def test_in_the_dm_a_reader_of_text_boards_gets_the_computers_reply_in_a_new_message(club):
    await club.press(club.ann, "prefer:text_board:1")
    await club.against_computer(level=1)
    answer = await club.ann.user.slash("julgonu move", move="a1-a2")
    (reply,) = answer.followups
    assert "Computer played" in reply.content
