"""Where a match is played, and what happens when that place shuts."""

import asyncio

import discord
import pytest

from tests.support import internals
from tests.support.club import labels, private


async def test_the_channel_gets_one_start_card_and_one_result(club):
    table = await club.start()
    mark = club.mark()
    await table.play("a1-a2", "a4-a3", "b1-b2")
    assert table.home.is_thread
    assert table.home.name == "Jul-Gonu #1: Ann vs Bob"
    assert club.pings(mark) == [club.bob.id, club.ann.id, club.bob.id]
    assert [bool(labels(board)) for board in table.boards] == [False, False, False, True]
    await table.resign(club.bob)
    start, result = club.public()
    assert "Started" in start.content
    assert "Ann won" in result.content
    assert labels(result) == ["Rematch", "Replay", "Review", "Share"]


async def test_a_turn_of_two_moves_notifies_once(club):
    table = await club.start("foxhounds")
    mark = club.mark()
    await table.play("@e1", "e1-d2")
    assert club.pings(mark) == [club.bob.id]


@pytest.mark.parametrize("permission", ["create_public_threads", "send_messages_in_threads"])
async def test_without_the_permission_a_match_is_played_in_the_channel(club, permission):
    overwrites = {club.server.me: discord.PermissionOverwrite(**{permission: False})}
    channel = club.server.create_text_channel("plain", overwrites=overwrites)
    table = await club.start(channel=channel)
    await table.play("a1-a2")
    assert channel.threads == []
    assert len(table.boards) == 2


async def test_at_the_thread_cap_a_match_is_played_in_the_channel(club):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    table = await club.start()
    await table.resign(club.ann)
    assert table.home is club.channel
    assert sum("Bob won" in message.content for message in club.public()) == 1


async def test_an_archived_thread_is_reopened(club):
    table = await club.start()
    internals.edit_thread(club.env, table.home, archived=True)
    await club.restart()
    await club.ann.slash(club.channel, "julgonu move", move="a1-a2")
    assert not internals.is_archived(club.env, table.home)
    assert table.mover is club.bob


def lock(club, table):
    internals.edit_thread(club.env, table.home, archived=True, locked=True)


def delete(club, table):
    internals.delete_channel(club.env, table.home)


def forbid(club, table):
    club.env.inject_error("*", f"/channels/{table.home.id}*", status=403, code=50001, times=None)


@pytest.mark.parametrize("shut", [lock, delete, forbid])
async def test_a_match_whose_home_is_shut_goes_on_where_the_next_move_is_made(club, shut):
    table = await club.start()
    shut(club, table)
    elsewhere = table._replace(home=club.server.create_text_channel("chat"))
    asked = await club.ann.slash(elsewhere.home, "julgonu move", move="a1-a2")
    await club.ann.click(asked.response, label="Confirm")
    await club.bob.click(elsewhere.board, label="a4-a3")
    assert elsewhere.mover is club.ann
    assert club.moves(table) == ["a1-a2", "a4-a3"]


@pytest.mark.parametrize("shut", [lock, delete])
async def test_a_player_can_call_up_a_match_whose_home_is_shut_but_a_bystander_only_looks(club, shut):
    table = await club.start()
    shut(club, table)
    elsewhere = table._replace(home=club.channel)
    assert "match #1" in private(await elsewhere.command(club.cat, "board"))
    assert not (await elsewhere.command(club.bob, "board")).ephemeral
    await club.ann.click(elsewhere.board, label="a1-a2")
    assert elsewhere.mover is club.bob


async def test_a_deleted_board_can_be_done_without(club):
    table = await club.start()
    internals.delete_message(club.env, table.board)
    own = (await club.ann.slash(table.home, "match board")).response
    await club.ann.click(own, label="a1-a2")
    assert table.mover is club.bob


async def test_a_board_that_discord_refused_is_posted_later_and_once(club):
    table = await club.start()
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    assert "It is saved" in private(await club.ann.slash(club.channel, "julgonu move", move="a1-a2"))
    await club.restart()
    assert len(table.boards) == 2
    assert table.mover is club.bob


async def test_without_leave_to_attach_files_the_board_comes_in_words(club):
    overwrites = {club.server.me: discord.PermissionOverwrite(attach_files=False)}
    table = await club.start(channel=club.server.create_text_channel("plain", overwrites=overwrites))
    assert table.home.last_message.attachments == []
    assert "a1, b1, c1" in table.home.last_message.content


@pytest.mark.parametrize(
    "name", ["@everyone", "**b**", "[x](https://e.co)", "\u202eabc", "<@123456789012345678>"]
)
async def test_names_stay_text(club, name):
    member = club.join("plain", nick=name)
    table = await club.start(white=member, rated=True)
    await member.slash(club.channel, "games")
    await table.resign(club.bob)
    for command in ("history", "stats", "leaderboard"):
        await member.slash(club.channel, command)
    sent = [
        request.json.get("data") or request.json
        for request in club.env.http_requests[3:]
        if isinstance(request.json, dict)
    ]
    assert [body["content"] for body in sent if name in body.get("content", "")] == []
    assert any(
        word in body.get("content", "")
        for body in sent
        for word in ("everyone", "b\\*", "e.co", "abc", "1234")
    )
    for live in ("@everyone", "\u202e", "://", "<@"):
        assert live not in table.home.name


async def test_when_automod_blocks_a_name_the_board_goes_without_it(club):
    table = await club.start()
    club.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    await club.ann.slash(club.channel, "julgonu move", move="a1-a2")
    assert "White played **a1-a2**" in table.board.content
    assert "Ann" not in table.board.content


async def test_a_slow_move_is_deferred_privately_and_its_board_still_pings(club, monkeypatch):
    table = await club.start()
    members = club.env.bot.services.people
    preferences = members.preferences

    async def slowly(user_id):
        await asyncio.sleep(3.2 if user_id == club.ann.id else 0)
        return await preferences(user_id)

    monkeypatch.setattr(members, "preferences", slowly)
    mark = club.mark()
    assert "You played **a1-a2**" in private(await club.ann.slash(table.home, "julgonu move", move="a1-a2"))
    assert club.pings(mark) == [club.bob.id]


def gagged_channel(club):
    denied = discord.PermissionOverwrite(send_messages=False, create_public_threads=False)
    return club.server.create_text_channel("quiet", overwrites={club.server.me: denied})


async def test_where_the_bot_may_not_post_the_computers_reply_follows_the_answer(club):
    channel = gagged_channel(club)
    await club.ann.slash(channel, "julgonu computer")
    table = club.newest(channel)
    await table.play("a1-a2")
    assert "Computer played" in table.board.content


async def test_calling_up_the_board_pings_nobody(club):
    channel = gagged_channel(club)
    table = await club.start(channel=channel)
    mark = club.mark()
    assert (await table.command(club.bob, "board")).ephemeral
    assert not (await table._replace(home=club.channel).command(club.bob, "board")).ephemeral
    assert club.pings(mark) == []
