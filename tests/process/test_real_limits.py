"""The bot under the limits and the surprises of the real Discord."""

import math
import re

import pytest

from tests.process.bad_days import HOUR, move_now
from tests.standin.table import Table
from tests.standin.world import ENTRY_POINT, RefusalError, new_id

on_the_shared_bot = pytest.mark.asyncio(loop_scope="module")


async def tournament(stage, players):
    """Start a round-robin in a server of its own, and return its card."""
    discord, referee = stage.discord, new_id()
    channel = discord.add_channel(discord.add_server())
    discord.managers.add(referee)
    options = {"name": "Cup", "game": "julgonu", "format": "round-robin", "clock": "3d"}
    (card,) = (await discord.command(referee, channel, "tournament create", **options).answer()).replies
    for _ in range(players):
        await discord.click(new_id(), card, card.controls("tjoin")[0]).answer()
    await discord.command(referee, channel, "tournament start").answer()
    return card


def boards_under(stage, channel):
    newest = [shown[-1] for shown in stage.boards.of_match.values() if shown]
    return [each for each in newest if channel in (each.message.channel, each.message.channel.parent)]


@on_the_shared_bot
async def test_every_match_of_a_large_round_robin_gets_one_thread_with_its_board_and_no_card(sharded):
    earlier = len(sharded.bot.log)
    channel = (await tournament(sharded, 12)).channel
    await sharded.time.until(lambda: len(boards_under(sharded, channel)) >= 60, 600)
    await sharded.time.advance(30)
    boards = boards_under(sharded, channel)
    threads = {each for each in sharded.discord.channels.values() if each.parent is channel}
    assert {board.message.channel for board in boards} == threads
    assert len(threads) == len(boards)
    # The tournament's card, its rounds and its standings.
    assert len(sharded.discord.shown_in(channel)) == 3
    assert 429 not in sharded.rest.statuses("/threads$")
    assert not re.findall("Traceback| failed", sharded.bot.log[earlier:])


@on_the_shared_bot
async def test_a_tournaments_thread_is_not_made_twice_when_the_answer_is_lost(sharded):
    sharded.rest.inject("/threads$", RefusalError(503), afterwards=True)
    channel = (await tournament(sharded, 3)).channel
    await sharded.time.until(lambda: len(boards_under(sharded, channel)) == 3, 300)
    assert sum(each.parent is channel for each in sharded.discord.channels.values()) == 3


@on_the_shared_bot
@pytest.mark.parametrize("refusal", [RefusalError(503), RefusalError(429, retry_after=250), None])
async def test_a_thread_that_fails_for_a_passing_reason_is_made_later(sharded, refusal):
    earlier = len(sharded.bot.log)
    table = Table(sharded, "julgonu", server_id=sharded.discord.add_server())
    sharded.rest.inject("/threads$", refusal)
    await sharded.discord.command(table.members[0], table.channel, "julgonu computer").answer()
    await sharded.time.until(lambda: table.match_id, 300)
    assert table.home.parent is table.channel
    assert len(sharded.discord.shown_in(table.channel)) == 1
    assert "Traceback" not in sharded.bot.log[earlier:]


@on_the_shared_bot
async def test_a_finished_tournament_is_shown_as_such_although_its_edits_are_refused(sharded):
    card = await tournament(sharded, 3)
    await sharded.time.until(lambda: boards_under(sharded, card.channel), 60)
    await sharded.time.advance(10)
    await sharded.time.leap(2 * HOUR)
    under_way = [each for each in sharded.discord.shown_in(card.channel) if "under way" in each.text.lower()]
    assert under_way
    refusing = sharded.rest.inject(f"PATCH /channels/{card.channel.id}/", RefusalError(503), times=math.inf)
    for board in boards_under(sharded, card.channel):
        asked = await sharded.discord.command(board.mover, board.message.channel, "match resign").answer()
        assert asked.replies[0].controls("resign"), asked.text
        await sharded.discord.click(
            board.mover, asked.replies[0], asked.replies[0].controls("resign")[0]
        ).answer()
    await sharded.time.advance(20)
    assert refusing.hits
    refusing.end()
    await sharded.time.until(lambda: not any("under way" in each.text.lower() for each in under_way), 300)


@on_the_shared_bot
async def test_old_cards_are_all_edited_at_three_in_six_seconds(sharded):
    discord = sharded.discord
    channel = discord.add_channel(discord.add_server())
    cards = [
        (await discord.command(new_id(), channel, "loa challenge").answer()).replies[0] for _ in range(12)
    ]
    await sharded.time.settle()
    sharded.rest.inject(f"PATCH .*/messages/{cards[0].id}", RefusalError(503))
    await sharded.time.leap(7 * 24 * HOUR)
    await sharded.time.until(lambda: all("has expired" in card.text for card in cards), 180)
    assert 429 in sharded.rest.statuses(f"PATCH /channels/{channel.id}/")


@on_the_shared_bot
async def test_an_accepted_card_is_replaced_even_if_the_answer_to_the_tap_is_lost(sharded):
    discord = sharded.discord
    channel = discord.add_channel(discord.add_server())
    (card,) = (await discord.command(new_id(), channel, "julgonu challenge").answer()).replies
    tap = discord.click(new_id(), card, card.controls("accept")[0])
    sharded.rest.inject(tap.token, RefusalError(404, 10062))
    sharded.rest.inject(f"PATCH /channels/{channel.id}/messages/{card.id}", RefusalError(503))
    await sharded.time.until(lambda: "Started" in card.text and not card.controls(), 60)


@on_the_shared_bot
@pytest.mark.parametrize("denied", ["everyone", "a player", "someone else"])
async def test_a_match_gets_a_thread_only_if_its_players_may_write_there(sharded, denied):
    table = Table(sharded, "julgonu", server_id=sharded.discord.add_server())
    target = {"everyone": table.channel.server_id, "a player": table.members[0], "someone else": new_id()}
    sharded.discord.deny_to(table.channel, target[denied], "send_messages_in_threads")
    await table.begin()
    assert (table.home is table.channel) == (denied != "someone else")


@on_the_shared_bot
async def test_settings_claims_no_permission_in_a_server_without_the_bot(sharded):
    discord = sharded.discord
    discord.managers.add(manager := new_id())
    for with_bot in (True, False):
        channel = discord.add_channel(discord.add_server(with_bot=with_bot))
        (panel,) = (await discord.command(manager, channel, "settings").answer()).replies
        assert ("I have every permission" in panel.text) == with_bot
        assert ("invite me" in panel.text) != with_bot
        page = await discord.click(manager, panel, "lobbysettings").answer()
        assert ("invite me" in page.text) != with_bot


@on_the_shared_bot
async def test_a_refused_member_can_be_allowed_and_refused_again_in_one_panel(sharded):
    discord, member, other = sharded.discord, new_id(), new_id()
    (panel,) = (await discord.command(member, discord.add_channel(), "preferences").answer()).replies
    for chosen in ([other], [], [other]):
        await discord.pick(member, panel, "block", *chosen).answer()
        assert (f"<@{other}>" in panel.text) == bool(chosen)
    for _ in range(2):
        assert "yourself" in (await discord.pick(member, panel, "block", other, member).answer()).text


async def test_an_entry_point_and_an_obfuscated_channel_do_not_keep_the_bot_from_working(stage):
    discord = stage.discord
    entry_point = {"id": "7", "type": ENTRY_POINT, "name": "launch", "description": "Launch", "handler": 2}
    discord.commands = [entry_point]
    discord.deny(discord.add_channel(), "view_channel")
    bot = await stage.start()
    commands = {each["name"]: each for each in discord.commands}
    assert "loa" in commands
    assert commands["launch"].items() >= entry_point.items()
    discord.deny(discord.add_channel(), "view_channel")
    await move_now(await Table(stage).begin(), "b1-b3")

    await bot.stop()
    await stage.start()
    assert stage.rest.statuses("PUT /applications") == [200]
