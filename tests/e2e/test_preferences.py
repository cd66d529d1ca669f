"""`/preferences` and `/settings`."""

from datetime import timedelta

import discord
import pytest

from bot.rules import new_game
from bot.servers.model import ServerSettings
from rendering import THEMES, render_board
from tests.support import internals
from tests.support.club import answer, choose, labels, private


async def switch(club, member, label):
    panel = (await member.slash(club.channel, "preferences")).response
    await member.click(panel, label=label)
    return panel


async def test_a_text_board_comes_to_whoever_asked_for_it(club):
    panel = await switch(club, club.bob, "Text board: off")
    assert "Text board: on" in labels(panel)
    table = await club.start()
    assert "a4, b4" not in table.board.content
    assert "a4, b4" in private(await table.command(club.bob, "board"))
    await table.play("a1-a2")
    assert "a4, b4" in table.board.content


async def test_colours_and_the_own_side_below_but_the_shared_board_never_turns(club):
    theme = next(key for key, title in THEMES.items() if "blind" in title.lower())
    panel = await switch(club, club.bob, "My side below: off")
    await choose(club.bob, panel, f"Colours: {THEMES[theme]}")
    await club.restart()
    table = await club.start()
    await table.play("a1-a2")
    game, own = new_game("julgonu").play("a1-a2"), (await table.command(club.bob, "board")).response
    assert await own.attachments[0].read() == render_board(game, theme=theme, flipped=True)
    assert await table.board.attachments[0].read() == render_board(game, theme=theme)


async def test_confirming_moves_typed_or_tapped(club):
    await switch(club, club.ann, "Confirm moves: off")
    table = await club.start()
    typed = await club.ann.slash(table.home, "julgonu move", move="a1a2")
    tapped = await club.ann.click(table.board, label="b1-b2")
    assert [private(each).splitlines()[0] for each in (typed, tapped)] == [
        "Play **a1-a2**?",
        "Play **b1-b2**?",
    ]
    assert club.moves(table) == []
    await club.ann.click(answer(tapped), label="Confirm")
    assert "out of date" in private(await club.ann.click(typed.response, label="Confirm"))
    assert club.moves(table) == ["b1-b2"]


async def test_turn_notices_by_dm_replace_the_ping_and_only_when_asked_for(club):
    await switch(club, club.bob, "Turn notices by DM: off")
    table = await club.start()
    mark = club.mark()
    await table.play("a1-a2", "a4-a3")
    assert "Your move in Jul-Gonu against Ann" in club.bob.user.dm_channel.last_message.content
    assert club.ann.user.dm_channel.last_message is None
    assert club.pings(mark) == [club.ann.id]


async def test_closed_dms_fall_back_to_the_mention(club):
    await switch(club, club.bob, "Turn notices by DM: off")
    table = await club.start()
    club.env.inject_error("POST", f"/channels/{club.bob.user.dm_channel.id}/messages", status=403, code=50007)
    mark = club.mark()
    await table.play("a1-a2")
    assert club.pings(mark) == [club.bob.id]
    assert "Turn notices by DM: off" in labels((await club.bob.slash(club.channel, "preferences")).response)


async def test_refusing_challenges_from_one_member_or_from_all(club):
    async def is_refused(challenger):
        answer = await challenger.slash(club.channel, "julgonu challenge", opponent=club.bob)
        return "isn't taking challenges" in answer.response.content

    panel = (await club.bob.slash(club.channel, "preferences")).response
    await club.bob.select(panel, [club.ann], custom_id="block")
    assert club.ann.mention in panel.content
    assert (await is_refused(club.ann), await is_refused(club.cat)) == (True, False)
    open_to_all = (await club.bob.slash(club.channel, "julgonu challenge")).response
    assert "can't take a seat" in private(await club.ann.click(open_to_all, label="Accept"))
    await club.bob.click(panel, label="Clear the refused list")
    assert not await is_refused(club.ann)
    await club.bob.click(panel, label="Take challenges: on")
    assert await is_refused(club.cat)


@pytest.fixture
def manager(club):
    role = club.server.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    return club.join("Meg", roles=[role])


async def test_each_page_of_settings_leads_back_for_managers_only(club, manager):
    panel = (await manager.slash(club.channel, "settings")).response
    for page in ("Results and pings", "Daily puzzle", "Referees and time zone"):
        await manager.click(panel, label=page)
        assert panel.content.startswith(f"**{page}**")
        await manager.click(panel, label="Back")
        assert panel.content.startswith("**Server settings**")
    assert "Manage Server" in private(await club.press(club.ann, "settings"))


async def test_settings_choose_channels_threads_and_the_default_clock(club, manager):
    arena = club.server.create_text_channel("arena")
    panel = (await manager.slash(club.channel, "settings")).response
    assert "every permission" in panel.content
    await manager.select(panel, [arena], custom_id="channels")
    await manager.click(panel, label="Threads: on")
    await choose(manager, panel, "Default clock: 1 hour")
    assert "Tournaments default to **30 minutes" in panel.content
    for command in ("julgonu challenge", "julgonu computer"):
        assert arena.mention in private(await club.ann.slash(club.channel, command))
    assert (await club.start(channel=arena)).home is arena
    assert [match.terms.clock for match in club.stored.matches()] == ["1h"]
    await manager.click(panel, label="Allow all channels")
    assert not (await club.ann.slash(club.channel, "julgonu challenge")).ephemeral


async def test_a_thread_of_an_allowed_channel_is_allowed(club, manager):
    table = await club.start()
    await manager.select(
        (await manager.slash(club.channel, "settings")).response, [club.channel], custom_id="channels"
    )
    assert not (await club.cat.slash(table.home, "loa challenge")).ephemeral


async def test_manage_server_is_checked_on_every_click(club, manager):
    panel = (await manager.slash(club.channel, "settings")).response
    internals.remove_role(club.env, manager, club.server.roles["Manager"])
    assert "Manage Server" in private(await manager.click(panel, label="Threads: on"))
    assert club.stored.ask(lambda services: services.servers.settings(club.server.id)) == ServerSettings()


async def test_settings_name_each_missing_permission_and_where(club, manager):
    def channel_without(**denied):
        overwrites = {club.server.me: discord.PermissionOverwrite(**denied)}
        return club.server.create_text_channel("x", overwrites=overwrites).mention

    plain, hidden = channel_without(attach_files=False), channel_without(view_channel=False)
    warnings = [
        line for line in private(await manager.slash(club.channel, "settings")).split("\n") if "⚠️" in line
    ]
    assert warnings == [f"⚠️ I lack **View Channel** in {hidden}.", f"⚠️ I lack **Attach Files** in {plain}."]


@pytest.mark.logs_errors
async def test_a_board_that_keeps_failing_sends_one_dm(club, monkeypatch):
    monkeypatch.setattr("bot.jobs.scheduler.FIRST_RETRY", timedelta(minutes=1))
    await switch(club, club.bob, "Turn notices by DM: off")
    table = await club.start()
    club.env.inject_error("POST", f"/channels/{table.home.id}/messages", status=503, times=4)
    await club.ann.slash(club.channel, "julgonu move", move="a1-a2")
    await club.env.advance_time(3600)
    assert len(table.boards) == 2
    assert len(club.bob.user.dm_channel.history()) == 1


async def test_erasure_forgets_the_preferences_that_are_held_in_memory(club):
    await switch(club, club.ann, "Confirm moves: off")
    await club.ann.click((await club.ann.slash(club.channel, "privacy delete")).response, label="Confirm")
    table = await club.start()
    await table.play("a1-a2")
    assert club.moves(table) == ["a1-a2"]
