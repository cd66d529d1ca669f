"""Seasons and moves between channels that not everyone can see."""

import discord
import pytest

from bot.people.model import Actor, Rights
from bot.refusals import RefusedError
from bot.servers.model import Channel
from bot.tournaments.editing import Edit
from tests.e2e.test_seasons import play_knockout
from tests.e2e.test_tournaments import Cup
from tests.support.club import private


def hidden_from(club, member):
    overwrites = {member: discord.PermissionOverwrite(view_channel=False)}
    return club.server.create_text_channel("staff", overwrites=overwrites)


async def test_a_partly_private_season_is_ended_and_named_only_where_it_is_all_seen(club):
    cup = Cup(club, 3)
    role = club.server.create_role("Others", permissions=discord.Permissions(manage_guild=True))
    outsider = club.join("Oz", roles=[role])
    staff = hidden_from(club, outsider)
    await play_knockout(cup, staff, club.ann)
    await play_knockout(cup, club.channel, club.ann)
    assert "who sees all" in private(await club.press(outsider, "tseasonend:1:1"))
    await club.press(cup.referee, "tseasonend:1:1")
    assert "is the champion of the season" in club.public(staff)[-1].content
    assert cup.posts("is the champion of the season") == []
    for channel, is_named in ((club.channel, False), (staff, True)):
        stats = (await club.ann.slash(channel, "stats")).response.content
        assert ("**3 titles**" in stats, "Autumn" in stats) == (True, is_named)


async def test_a_tournament_moves_only_to_where_its_referee_sees_and_the_bot_can_post(club):
    cup = Cup(club, 3)
    await cup.open("swiss")
    assert "I can't post in" in private(await cup.command("edit", channel=hidden_from(club, club.server.me)))
    # Discord offers no such channel, but the rule is the service's.
    referee = Actor(cup.referee.id, "Meg", club.server.id, rights=Rights(manages_server=True))
    edit = Edit(channel=Channel(hidden_from(club, cup.referee).id))
    with pytest.raises(RefusedError, match="that you can see"):
        await club.env.bot.services.tournament_editor.edit(referee, 1, edit)
