"""Finding an opponent: `/lobby`, the context menu, the role ping and the results channel."""

import discord
import pytest

from tests.support.club import HOUR, choose, controls, labels, options, private


@pytest.fixture
def manager(club):
    return club.join(
        "Max", roles=[club.server.create_role("M", permissions=discord.Permissions(manage_guild=True))]
    )


async def lobby(club, member, **filters):
    return (await member.slash(club.channel, "lobby", **filters)).response


async def choose_setting(club, manager, control, choice):
    page = (await manager.slash(club.channel, "settings")).response
    await manager.click(page, label="Results and pings")
    await manager.select(page, [choice], custom_id=control)
    return page


def roles_pinged(club):
    bodies = [
        request.json.get("data") or request.json
        for request in club.env.http_requests
        if isinstance(request.json, dict)
    ]
    return [int(role) for body in bodies for role in body.get("allowed_mentions", {}).get("roles", [])]


async def test_an_open_challenge_is_accepted_and_then_watched_from_the_lobby(club):
    assert "Nobody is waiting" in (await lobby(club, club.bob)).content
    card = (await club.ann.slash(club.channel, "loa challenge")).response
    await club.ann.slash(club.channel, "alquerque challenge", opponent=club.cat)
    assert labels(await lobby(club, club.ann)) == []
    assert labels(await lobby(club, club.bob, game="julgonu")) == ["Post a challenge"]
    await club.bob.click(await lobby(club, club.bob), label="Accept")
    assert (labels(card), club.newest().game) == ([], "loa")
    watching = await lobby(club, club.dan)
    await club.dan.click(watching, label="Watch")
    assert "match #1" in watching.content
    assert watching.attachments
    for member in (club.ann, club.bob):
        await member.slash(club.channel, "loa move", move="b1-b3")
    assert "b1-b3" not in watching.content
    await club.dan.click(watching, label="Refresh")
    assert "b1-b3" in watching.content


async def test_a_lobby_where_nobody_waits_posts_a_challenge(club):
    await club.start()
    page = await lobby(club, club.cat)
    assert "Nobody is waiting" in page.content
    await choose(club.cat, page, "Alquerque")
    await club.dan.click(await lobby(club, club.dan), label="Accept")
    assert club.newest().game == "alquerque"
    await club.dan.click(await lobby(club, club.dan, game="loa"), label="Post a challenge")
    assert "Lines of Action" in club.public()[-1].content
    assert "Accept" in labels(club.public()[-1])


async def test_nothing_is_shown_from_a_channel_that_the_reader_cannot_see(club):
    hidden = {club.dan: discord.PermissionOverwrite(view_channel=False)}
    staff = club.server.create_text_channel("staff", overwrites=hidden)
    await club.start(channel=staff)
    await club.ann.slash(staff, "loa challenge")
    assert labels(await lobby(club, club.cat)) == ["Accept", "Watch"]
    page = await lobby(club, club.dan)
    assert "Ann" not in page.content
    assert [each.get("placeholder") for each in controls(page)] == ["Post a challenge"]


async def test_a_crowded_lobby_fits_and_its_menu_reaches_further_than_its_lines(club):
    for number in range(30):
        await club.join(f"{number:02}" + "_" * 30).slash(club.channel, "loa challenge", variant="four-player")
    page = await lobby(club, club.bob)
    assert ("There are 26 more" in page.content, len(options(page))) == (True, 25)
    assert "You have your seat" in private(await choose(club.bob, page, "10_"))


async def test_cards_and_the_lobby_show_ratings(club):
    await club.win(club.ann, club.bob, rated=True)
    card = (await club.ann.slash(club.channel, "julgonu challenge")).response
    assert f"Ratings: {club.ann.mention} 1605?" in card.content
    assert "Ann (1605?)" in (await lobby(club, club.cat)).content
    assert "Ratings" not in (await club.ann.slash(club.channel, "loa challenge")).response.content


async def test_a_member_is_challenged_from_their_context_menu(club):
    asked = (await club.ann.context_menu(club.channel, "Challenge", club.bob)).response
    await club.ann.click(asked, label="Rated: off")
    mark = club.mark()
    await club.ann.click(asked, label="Alquerque")
    assert club.pings(mark) == [club.bob.id]
    await club.bob.click(club.public()[-1], label="Accept")
    assert [(match.form.kind.key, match.terms.rated) for match in club.stored.matches()] == [
        ("alquerque", True)
    ]


async def test_open_challenges_ping_the_role_once_an_hour(club, manager):
    role = club.server.create_role("Players", mentionable=True)
    assert "once an hour" in (await choose_setting(club, manager, "challengerole", role)).content
    await club.ann.slash(club.channel, "loa challenge", opponent=club.bob)
    assert roles_pinged(club) == []
    card = (await club.ann.slash(club.channel, "loa challenge")).response
    await club.restart()
    await club.cat.slash(club.channel, "loa challenge")
    assert (f"<@&{role.id}>" in card.content, roles_pinged(club)) == (True, [role.id])
    await club.env.advance_time(HOUR)
    await club.dan.slash(club.channel, "loa challenge")
    assert roles_pinged(club) == [role.id] * 2


async def test_results_between_members_go_to_the_results_channel(club, manager):
    results = club.server.create_text_channel("results")
    await choose_setting(club, manager, "resultschannel", results)
    await (await club.against_computer()).resign(club.ann)
    await club.win(club.cat, club.dan)
    (posted,) = results.history()
    assert "Cat won" in posted.content
    assert "Manage Server" in private(await club.press(club.ann, "resultschannel"))
