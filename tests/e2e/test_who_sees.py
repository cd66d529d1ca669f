"""A match is seen by its players, and by those who can see its channel."""

import re

import discord
import pytest

from tests.support import internals
from tests.support.club import labels, options, private

NO_MATCH = "There is no match"


class Staff:
    """#staff is for a role that Ann, Bob and Cat hold. Dan does not, and nor does the referee Meg."""

    def __init__(self, club):
        self.role = club.server.create_role("Staff")
        allowed, denied = (discord.PermissionOverwrite(view_channel=each) for each in (True, False))
        overwrites = {club.server.default_role: denied, self.role: allowed, club.server.me: allowed}
        self.channel = club.server.create_text_channel("staff", overwrites=overwrites)
        for member in (club.ann, club.bob, club.cat):
            internals.add_role(club.env, member, self.role)
        self.managers = club.server.create_role("M", permissions=discord.Permissions(manage_guild=True))
        self.meg = club.join("Meg", roles=[self.managers])


@pytest.fixture
async def staff(club):
    return Staff(club)


async def listed(club, member, command="history", channel=None, **filters):
    text = private(await member.slash(channel or club.channel, command, **filters))
    return [int(number) for number in re.findall(r"#(\d+)", text)]


async def abort(club, channel):
    """The quickest way to a finished match between Ann and Bob."""
    table = await club.start(channel=channel)
    await table.command(club.ann, "abort")
    return table.number


async def test_no_command_list_or_control_shows_a_match_in_a_hidden_channel(club, staff):
    await club.win(club.ann, club.bob, channel=staff.channel, rated=True)
    await club.start(channel=staff.channel)
    public = await abort(club, club.channel)
    for filters in (
        {},
        {"player": club.ann},
        {"game": "julgonu"},
        {"player": club.ann, "opponent": club.bob},
    ):
        assert await listed(club, club.dan, **filters) == [public]
        assert await listed(club, club.cat, **filters) == [public, 1]
    assert await listed(club, club.dan, "games", player=club.ann) == []
    assert await listed(club, club.cat, "games", player=club.ann) == [2]
    for command in ("board", "replay", "export", "explore", "review"):
        assert NO_MATCH in private(await club.dan.slash(club.channel, f"match {command}", match="1"))
    for control in (
        "summary:1",
        "replay:m1:0:open",
        "gif:m1",
        "export:1",
        "review:1",
        "board:2",
        "rematch:1",
    ):
        assert NO_MATCH in private(await club.press(club.dan, control))
    assert (await club.cat.slash(club.channel, "match replay", match="1")).response.attachments
    assert "Ann" in (await club.dan.slash(club.channel, "leaderboard")).response.content


async def test_a_referee_neither_reads_nor_rules_on_what_they_cannot_see(club, staff):
    hidden, public = await abort(club, staff.channel), await abort(club, club.channel)
    meg, ruling = staff.meg, {"match": str(hidden), "result": "draw", "reason": "A secret"}
    suggested = await meg.autocomplete(club.channel, "referee result", "match", "")
    assert [choice["value"] for choice in suggested] == [str(public)]
    table, _ = internals.uploads_of(club.env, (await meg.slash(club.channel, "referee export")).response)
    assert re.findall(rb"\n(\d+),", table) == [b"%d" % public]
    assert NO_MATCH in private(await meg.slash(club.channel, "referee result", **ruling))

    rex = club.join("Rex", roles=[staff.managers, staff.role])
    await internals.overwrite(club.env, staff.channel, club.server.me, view_channel=False)
    await rex.click((await rex.slash(club.channel, "referee result", **ruling)).response, label="Confirm")
    assert not any("secret" in message.content for message in club.public())
    assert "A secret" in private(await rex.slash(club.channel, "referee log"))
    log = private(await meg.slash(club.channel, "referee log"))
    assert ("you can't see" in log, "secret" in log, "#" + str(hidden) in log) == (True, False, False)


async def test_a_suspension_is_not_announced_where_its_referee_cannot_see(club, staff):
    await club.start(channel=staff.channel)
    await club.ann.slash(club.channel, "loa challenge")
    assert "Accept" in labels((await club.dan.slash(club.channel, "lobby")).response)
    before = len(club.public(staff.channel))
    await staff.meg.slash(club.channel, "referee suspend", member=club.ann, reason="Rude")
    assert ("Rude" in club.public()[-1].content, len(club.public(staff.channel))) == (True, before)
    assert "Nobody is waiting" in private(await club.dan.slash(club.channel, "lobby"))


async def test_a_player_who_loses_the_channel_keeps_the_match_but_starts_nothing_there(club, staff):
    table = await club.win(club.ann, club.bob, channel=staff.channel)
    await club.bob.slash(staff.channel, "loa challenge")
    stale_lobby = (await club.ann.slash(club.channel, "lobby")).response
    internals.remove_role(club.env, club.ann, staff.role)
    before = len(club.public(staff.channel)), len(staff.channel.threads)
    assert await listed(club, club.ann) == [table.number]

    board = (await club.ann.slash(club.channel, "match explore", match="1")).response
    await club.ann.click(board, label="Play from here")
    await club.press(club.ann, f"rematch:{table.number}")
    await club.bob.click(club.public()[-1], label="Accept")
    assert "can't see" in private(await club.ann.click(stale_lobby, label="Accept"))
    assert (len(club.public(staff.channel)), len(staff.channel.threads)) == before
    assert len(club.channel.threads) == 2


async def test_the_results_channel_repeats_only_what_all_its_readers_can_see(club, staff):
    results = club.server.create_text_channel("results")
    page = (await staff.meg.slash(club.channel, "settings")).response
    await staff.meg.click(page, label="Results and pings")
    await staff.meg.select(page, [results], custom_id="resultschannel")
    await club.win(club.ann, club.bob, channel=staff.channel)
    assert results.history() == []
    await internals.overwrite(club.env, results, club.server.me, view_channel=True)
    await internals.overwrite(club.env, results, staff.role, view_channel=True)
    await internals.deny(club.env, results, view_channel=True)
    await club.win(club.bob, club.ann, channel=staff.channel)
    assert ["Bob won" in message.content for message in results.history()] == [True]


@pytest.mark.parametrize("while_away", [False, True])
async def test_a_deleted_channel_keeps_the_audience_that_it_last_had(club, staff, while_away):
    old, made_private = (club.server.create_text_channel(name) for name in ("old", "later"))
    hidden, public, _ = [await abort(club, each) for each in (staff.channel, old, made_private)]
    await internals.deny(club.env, made_private, view_channel=True)
    if while_away:
        await club.env.bot.remove_cog("ChannelsCog")
    for channel in (staff.channel, old, made_private):
        internals.delete_channel(club.env, channel)
    await club.restart()
    assert await listed(club, club.dan) == [public]
    assert await listed(club, club.cat) == [public, hidden]
    assert len(await listed(club, club.ann)) == 3


@pytest.mark.parametrize("is_upgraded", [False, True])
async def test_an_archived_thread_is_seen_with_its_channel_unless_it_is_private(club, staff, is_upgraded):
    members = [club.ann, club.bob, club.cat]
    threads = [
        await internals.create_thread(club.env, channel, members, private=is_private)
        for channel, is_private in ((club.channel, False), (staff.channel, False), (club.channel, True))
    ]
    public, for_staff, secret = [await abort(club, thread) for thread in threads]
    assert await listed(club, club.cat, channel=threads[2]) == [secret, for_staff, public]
    gone = club.server.create_text_channel("gone")
    await abort(club, gone)
    await internals.deny(club.env, gone, view_channel=True)
    internals.delete_channel(club.env, gone)
    for thread in threads:
        internals.archive(club.env, thread)
    await club.env.settle()
    if is_upgraded:
        # An earlier release stored nothing about channels.
        club.sql("DELETE FROM channels")
        club.sql("UPDATE matches SET parent_id = NULL")
    await club.restart()
    assert await listed(club, club.dan) == [public]
    assert await listed(club, club.cat) == [for_staff, public]
    assert len(await listed(club, club.bob)) == 4


async def test_a_channel_that_is_hidden_from_the_bot_is_seen_only_from_inside_until_it_is_back(club, staff):
    number = await abort(club, staff.channel)
    await internals.obfuscate(club.env, staff.channel)
    assert await listed(club, club.dan) == await listed(club, club.cat) == []
    assert await listed(club, club.cat, channel=staff.channel) == [number]
    await internals.overwrite(club.env, staff.channel, club.server.me, view_channel=True)
    assert await listed(club, club.cat) == [number]


async def test_a_match_that_moves_to_a_hidden_channel_is_hidden_with_it(club, staff):
    table = await club.start()
    internals.delete_channel(club.env, table.home)
    await club.ann.slash(staff.channel, "match board")
    assert await listed(club, club.dan, "games", player=club.ann) == []
    await club.ann.slash(staff.channel, "match abort", match="1")
    assert (await listed(club, club.dan), await listed(club, club.cat)) == ([], [1])
    assert options((await club.dan.slash(club.channel, "history")).response) == []


async def test_someone_who_has_left_plays_no_more_from_the_dm(club):
    table = await club.start()
    await club.ann.user.slash("julgonu move", move="a1-a2")
    await table.play("a4-a3")
    club.server.remove_member(club.ann)
    before = len(club.public(table.home))
    for command, given in (("julgonu move", {"move": "b1-b2"}), ("match draw", {}), ("match takeback", {})):
        assert "no longer in the server" in private(await club.ann.user.slash(command, match="1", **given))
    assert len(club.public(table.home)) == before
    club.server.add_member(club.ann.user)
    assert "You played" in private(await club.ann.user.slash("julgonu move", move="b1-b2"))


async def test_a_private_match_whose_home_is_shut_is_posted_only_where_it_can_go_on(club, staff):
    table = await club.start(channel=staff.channel)
    no_bob = club.server.create_text_channel("no-bob")
    await internals.overwrite(club.env, no_bob, club.bob, view_channel=False)
    await internals.overwrite(club.env, staff.channel, club.server.me, view_channel=False)
    assert (await club.ann.slash(no_bob, "match board")).response.attachments
    await club.ann.slash(no_bob, "julgonu move", move="a1-a2", match="1")
    await club.bob.slash(club.channel, "match draw", match="1")
    assert (club.public(no_bob), club.public(), club.moves(table)) == ([], [], ["a1-a2"])
    await club.bob.slash(club.channel, "match board", match="1")
    assert any(message.attachments for message in club.public())
