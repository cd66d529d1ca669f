"""Every released control id still does what it did, since controls stay in old messages for good.

Each test presses literal ids, with arguments that differ, so that a change in their order shows.
"""

import json

import discord
import pytest

from bot.rules.gamefile import read_game
from tests.support.club import DAY, controls, labels, private


def ids(message):
    """The ids of a message's buttons, and those that its menus' options stand for."""
    found = [control.get("custom_id") for control in controls(message)]
    return found + [option["value"] for control in controls(message) for option in control.get("options", [])]


@pytest.fixture
async def table(club):
    """Match 1 at step 2, with Ann to move."""
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    return table


@pytest.fixture
async def finished(club, table):
    await table.play("b1-b2")
    await table.resign(club.bob)
    return table


@pytest.fixture
def manager(club):
    role = club.server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    return club.join("Eve", roles=[role])


async def test_accept_decline_and_withdraw(club):
    for guest in (club.bob, club.cat, club.dan):
        await club.ann.slash(club.channel, "julgonu challenge", opponent=guest)
    await club.press(club.cat, "decline:2")
    await club.press(club.ann, "withdraw:3")
    for member, challenge in ((club.cat, 2), (club.dan, 3)):
        assert private(await club.press(member, f"accept:{challenge}"))
    assert club.sql("SELECT count(*) FROM matches") == [(0,)]
    await club.press(club.bob, "accept:1")
    assert {player.id for player in club.newest().players} == {club.ann.id, club.bob.id}


async def test_rematch(club, finished):
    await club.press(club.ann, "rematch:1")
    await club.press(club.bob, "rematch:1")
    assert [player.id for player in club.newest().players] == [club.bob.id, club.ann.id]


@pytest.mark.parametrize("custom_id", ["pick:1:2:b1b2", "typed:1:2:b1 b2", "play:1:2:b1-b2"])
async def test_pick_typed_and_play(club, table, custom_id):
    await club.press(club.ann, custom_id)
    assert club.moves(table) == ["a1-a2", "a4-a3", "b1-b2"]


async def test_pick_with_part_of_a_move(club):
    await club.start("loa")
    assert "c1" in labels((await club.press(club.ann, "pick:1:0:")).response)
    assert "c3" in labels((await club.press(club.ann, "pick:1:0:c1")).response)


async def test_only_play_counts_as_confirmed(club, table):
    await club.press(club.ann, "prefer:confirm_moves:1")
    assert "play:1:2:b1-b2" in ids((await club.press(club.ann, "typed:1:2:b1-b2")).response)
    assert len(club.moves(table)) == 2
    await club.press(club.ann, "play:1:2:b1-b2")
    assert len(club.moves(table)) == 3


async def test_board(club, table):
    board = (await club.press(club.cat, "board:1")).response
    assert "match #1" in board.content
    assert board.attachments


async def open_offer(club):
    """Return the start of the ids that answer the open offer."""
    match = await club.env.bot.services.matches.get(1)
    (number,) = (offer.number for offer in match.offers if offer.open)
    return f"answer:1:{number}"


async def test_draw_and_answer(club, table):
    await club.press(club.ann, "draw:1:2")
    offer = await open_offer(club)
    assert {f"{offer}:1", f"{offer}:0"} <= set(ids(club.public(table.home)[-1]))
    await club.press(club.bob, f"{offer}:0")
    assert club.result(table) is None
    await club.press(club.bob, "draw:1:2")
    await club.press(club.ann, f"{await open_offer(club)}:1")
    assert club.result(table) == "draw"


async def test_takeback(club, table):
    await club.press(club.bob, "takeback:1:2")
    await club.press(club.ann, f"{await open_offer(club)}:1")
    assert club.moves(table) == ["a1-a2"]


@pytest.mark.parametrize(("verb", "result"), [("resign", "black"), ("abort", "void")])
async def test_resign_and_abort(club, verb, result):
    await club.start("loa")
    table = await club.start()
    if verb == "resign":
        await table.let_everyone_move()
    assert "Confirm" in labels((await club.press(club.ann, f"{verb}:2:0")).response)
    assert club.result(table) is None
    await club.press(club.ann, f"{verb}:2:1")
    assert club.result(table) == result


@pytest.mark.parametrize("control", ["moretime:1", "claim:1"])
async def test_a_button_that_names_no_turn_changes_nothing_and_says_where_to_go(club, table, control):
    await club.env.advance_time(3 * DAY + 1)
    assert "`/match board`" in private(await club.press(club.bob, control))
    board = (await club.bob.slash(table.home, "match board")).response
    await club.bob.click(board, label="Claim win")
    assert club.result(table) == "black"


async def test_computer_and_hint(club):
    assert "level 2" in (await club.press(club.ann, "computer:alquerque:2")).response.content
    assert club.newest(members=[club.ann]).game == "alquerque"
    hint = (await club.press(club.ann, "hint:1:0")).response
    assert any(label.startswith("Play ") for label in labels(hint))


async def test_cancel(club):
    assert "Cancelled" in private(await club.press(club.ann, "cancel"))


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


async def test_leaders(club):
    first = (await club.press(club.ann, "leaders:loa:parachute:0")).response
    assert "Parachute" in first.content
    assert "Back" not in labels(first)
    assert "leaders:loa:parachute:1" in ids((await club.press(club.ann, "leaders:loa:parachute:2")).response)


async def test_prefer(club):
    for name in ("text_board", "own_side_below", "confirm_moves", "dm_notices", "takes_challenges"):
        assert f"prefer:{name}:0" in ids((await club.press(club.ann, f"prefer:{name}:1")).response)
        assert f"prefer:{name}:1" in ids((await club.press(club.ann, f"prefer:{name}:0")).response)
    for theme in ("meadow", "slate", "contrast", "classic"):
        await club.press(club.ann, f"prefer:theme:{theme}")
        (file,) = (await club.ann.slash(club.channel, "privacy export")).response.attachments
        assert json.dumps(theme).encode() in await file.read()


async def test_block_and_unblockall(club):
    panel = (await club.ann.slash(club.channel, "preferences")).response
    await club.ann.select(panel, [club.bob], custom_id="block")
    assert club.bob.mention in panel.content
    await club.press(club.ann, "unblockall")
    assert club.bob.mention not in private(await club.ann.slash(club.channel, "preferences"))


async def test_set_and_menu(club, manager):
    for clock in ("2m", "10m", "1d", "3d", "7d"):
        panel = (await club.press(manager, f"set:clock:{clock}")).response
        options = [option for control in controls(panel) for option in control.get("options", [])]
        assert f"set:clock:{clock}" in [option["value"] for option in options if option.get("default")]
    await manager.select(panel, ["set:clock:1h"], custom_id="menu:0")
    assert "**1 hour**" in panel.content
    await club.press(manager, "set:threads:0")
    assert (await club.start()).home.id == club.channel.id
    await club.press(manager, "set:threads:1")
    assert (await club.start("loa")).home.id != club.channel.id


async def test_channels_and_allchannels(club, manager):
    arena = club.server.create_text_channel("arena")
    panel = (await manager.slash(club.channel, "settings")).response
    await manager.select(panel, [arena], custom_id="channels")
    assert arena.mention in private(await club.ann.slash(club.channel, "julgonu challenge"))
    await club.press(manager, "allchannels")
    assert "Accept" in labels((await club.ann.slash(club.channel, "julgonu challenge")).response)


async def test_erase(club, finished):
    await club.press(club.ann, f"erase:{club.ann.id}")
    assert "Deleted player" in private(await club.bob.slash(club.channel, "history"))
