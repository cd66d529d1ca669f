"""What a club's channel shows of a season, and of the evenings in it."""

import re

import discord

from tests.e2e.test_tournaments import Cup
from tests.support import internals
from tests.support.club import DAY, MINUTE, id_of, labels, private


async def play_out(cup, channel=None, winner=None):
    """White wins every match, except against `winner`."""
    while running := cup.running():
        number, white, black = running[0]
        threads = (channel or cup.club.channel).threads
        (thread,) = (each for each in threads if f"#{number}:" in each.name)
        await cup.resign(number, white if black is winner else black, thread)


async def play_knockout(cup, channel, winner):
    await cup.open("knockout", channel=channel, season="Autumn")
    await cup.referee.slash(channel, "tournament start")
    await play_out(cup, channel, winner)


async def test_an_evening_of_eight_leaves_one_message_a_round_and_the_next_card_last(club):
    cup = Cup(club, 8)
    await cup.open("swiss", clock="10m", starts="in 2 hours", repeat="weekly")
    mark = club.mark()
    await club.env.advance_time(110 * MINUTE)
    await club.restart()
    await club.env.advance_time(5 * MINUTE)
    pinged = club.pings(mark)
    await club.env.advance_time(6 * MINUTE)
    await play_out(cup)
    shown = [each.content for each in club.public()]
    rounds = [f"round {number} of 4 has begun" for number in range(1, 5)]
    expected = ["8 players", "⏰", rounds[0], "**Spring Cup** · finished", *rounds[1:], "🏆", "It starts on"]
    assert len(shown) == len(expected)
    assert [words for words, text in zip(expected, shown, strict=True) if words not in text] == []
    assert labels(cup.posts(rounds[1])[0]) == ["My place and match"]
    assert sorted(pinged) == sorted(cup.members)
    assert "Season **Spring Cup** after 1 tournament: " in shown[-2]
    assert "You have joined" in private(await club.ann.click(club.public()[-1], label="Join"))


async def test_a_season_is_shown_exported_and_ended_and_its_titles_are_dated(club):
    cup = Cup(club, 3)
    assert "no season yet" in private(await cup.command("season"))
    await play_knockout(cup, club.channel, club.ann)
    own = await cup.command("season", club.bob, season="AUTUMN")
    assert "**1.** Ann · **10** points · 1 tournament" in private(own)
    assert re.search(r"- Spring Cup · <t:\d+:d> · finished", private(own))
    assert labels(own.response) == ["Export"]
    (file,) = internals.uploads_of(club.env, (await club.bob.click(own.response, label="Export")).response)
    assert '1,"Ann",10,1,10' in file.decode("utf-8-sig")

    asked = await cup.referee.click((await cup.command("season")).response, label="End season")
    assert "for referees" in private(await club.press(club.bob, id_of(asked.response, "Confirm")))
    await cup.referee.click(asked.response, label="Confirm")
    await club.restart()
    assert len(cup.posts("**Ann** is the champion of the season **Autumn**!")) == 1
    stats = (await club.ann.slash(club.channel, "stats")).response.content
    assert "**2 titles**" in stats
    assert sorted(re.findall(r"([\w ]+) \(<t:\d+:d>\)", stats)) == [" Spring Cup", " the season Autumn"]

    await cup.rule(2, "black" if club.stored.match(2).result.winner == "white" else "white")
    _, corrected = cup.posts("is the champion of the season")
    assert "Ann" not in corrected.content.split("\n")[0]
    assert "title" not in (await club.ann.slash(club.channel, "stats")).response.content


async def test_a_referee_is_told_how_to_start_a_season_and_offered_a_new_name(club):
    cup = Cup(club, 0)
    await cup.open("swiss", season="Winter")
    assert "To start a season" in private(await cup.command("season"))
    assert "To start a season" not in private(await cup.command("season", club.bob))
    known, new = ("Winter", "Winter"), ("New season: Win", "Win")
    for typed, expected in ((" ", [known]), ("winter", [known]), ("Win ", [known, new])):
        offered = await cup.referee.autocomplete(club.channel, "tournament create", "season", typed)
        assert [(each["name"], each["value"]) for each in offered] == expected


async def test_a_season_shows_only_the_tournaments_that_its_readers_see(club):
    hidden = {club.dan: discord.PermissionOverwrite(view_channel=False)}
    staff, cup = club.server.create_text_channel("staff", overwrites=hidden), Cup(club, 3)
    await play_knockout(cup, staff, club.bob)
    for control in ("tseason:1:0", "tseasonexport:1"):
        assert "no such season" in private(await club.press(club.dan, control))
    assert "no season yet" in private(await cup.command("season", club.dan))
    await play_knockout(cup, club.channel, club.ann)
    assert "after 1 tournament: Ann 10 · " in cup.posts("🏆")[0].content
    assert "2 tournaments" not in private(await cup.command("season", club.dan))
    assert "2 tournaments" in private(await cup.command("season", club.bob))

    await cup.command("edit", tournament="#1", channel=club.channel)
    exported = await cup.command("export", club.dan, tournament="#1")
    assert len(internals.uploads_of(club.env, exported.response)) == 1, "its games were played in private"


async def test_joining_a_tournament_that_has_moved_opens_none_of_its_private_games(club):
    hidden = {club.dan: discord.PermissionOverwrite(view_channel=False)}
    staff, cup = club.server.create_text_channel("staff", overwrites=hidden), Cup(club, 3)
    await cup.open("swiss", channel=staff)
    await cup.referee.slash(staff, "tournament start")
    await cup.command("edit", channel=club.channel)
    assert "You have joined" in private(await club.dan.click(club.public()[0], label="Join"))
    for reader, files in ((club.dan, 1), (club.ann, 2)):
        assert len(internals.uploads_of(club.env, (await cup.command("export", reader)).response)) == files


async def test_commands_take_the_tournament_of_their_channel(club):
    cup, other = Cup(club, 3), club.server.create_text_channel("other")
    await cup.open("swiss")
    await cup.referee.slash(other, "tournament create", name="Other", game="loa", format="swiss")
    assert "**Spring Cup** has started" in private(await cup.command("start"))
    assert "**Other**" in private(await club.ann.slash(other, "tournament standings"))
    assert "**Spring Cup**" in private(await club.ann.slash(club.channel.threads[0], "tournament standings"))
    assert "Call off **Other**?" in private(await cup.referee.slash(other, "tournament cancel"))


async def test_a_running_tournament_is_renamed_and_moves_only_to_where_its_players_can_follow(club):
    hidden = {club.cat: discord.PermissionOverwrite(view_channel=False)}
    staff = club.server.create_text_channel("staff", overwrites=hidden)
    cup, other = Cup(club, 3), club.server.create_text_channel("other")
    await cup.open("knockout")
    assert "for referees" in private(await cup.command("edit", club.ann, name="Mine"))
    await cup.command("edit", clock="3d", starts="in 2 hours")
    assert "It starts on" in cup.card.content
    await cup.command("start")
    assert "only its `name` and `channel`" in private(await cup.command("edit", clock="1d"))
    assert f"{club.cat.mention} plays in it" in private(await cup.command("edit", channel=staff))
    await cup.command("edit", name="Winter Cup", channel=other)
    assert f"has moved to <#{other.id}>" in cup.card.content
    assert len(club.public()) == 2
    ((number, _, black),) = cup.running()
    await cup.resign(number, black, club.channel.threads[0])
    await play_out(cup, other)
    await club.env.advance_time(DAY)
    assert len(club.public(other)) == 4
    assert all("**Winter Cup**" in each.content for each in club.public(other))
    await cup.command("edit", name="Winter Cup")
    log = private(await cup.referee.slash(other, "referee log"))
    assert re.findall(r"\*\*edited\*\* the tournament (.*)\.", log) == ["Winter Cup", "Spring Cup"]


async def test_a_suspension_from_a_league_is_one_notice(club):
    cup = Cup(club, 6)
    await cup.open("round-robin", clock="3d")
    await cup.command("start")
    before, mark = len(club.public()), club.mark()
    await cup.referee.slash(club.channel, "referee suspend", member=club.ann, reason="A test")
    assert len(cup.running()) == 10
    assert len(club.public()) == before + 1
    assert club.pings(mark).count(club.ann.id) == 1
