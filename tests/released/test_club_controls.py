"""The released controls of tournaments, the lobby and settings, pressed by their literal ids."""

import json

import discord

from tests.released.conftest import ids
from tests.support.club import answer, controls, labels, private


async def test_leaders(club):
    first = (await club.press(club.ann, "leaders:loa:parachute:0")).response
    assert "Parachute" in first.content
    assert "Back" not in labels(first)
    assert "leaders:loa:parachute:1" in ids((await club.press(club.ann, "leaders:loa:parachute:2")).response)


async def test_tournaments(club, manager, say):
    await manager.slash(
        club.channel, "tournament create", name="Cup", game="julgonu", format="swiss", season="S"
    )
    assert "Nobody has scored" in await say("tseason:1:0")
    assert "season's table" in await say("tseasonexport:1")
    assert "has finished yet" in await say("tseasonend:1:0", manager)
    for member in (club.ann, club.bob, club.cat, club.dan, manager):
        assert "You have joined" in await say("tjoin:1", member)
    assert "You have left" in await say("twithdraw:1:0:0", manager)
    assert "has started" in await say("tstart:1", manager)
    assert "place **1** of 4" in await say("tstandings:1")
    assert "place **1** of 4" in await say("tpage:1:0")
    assert (await club.press(club.ann, "texport:1")).response.attachments[0].filename.endswith(".csv")
    assert "is withdrawn" in await say(f"twithdraw:1:{club.bob.id}:1", manager)
    assert "Call off" in await say("tcancel:1:0", manager)
    assert "is cancelled" in await say("tcancel:1:1", manager)


async def test_referees(club, finished, manager, say):
    await manager.slash(club.channel, "referee result", match="1", result="draw", reason="Agreed")
    await say("referee-confirm:1", manager)
    assert club.result(finished) == "draw"
    assert "Agreed" in await say("referee-log:0", manager)
    assert "Agreed" not in await say("referee-log:1", manager)
    assert "1 finished match" in await say("referee-export:0", manager)
    assert "no finished matches" in await say("referee-export:1", manager)


async def test_a_challenge_from_the_lobby(club):
    await club.press(club.ann, "postchallenge:loa")
    await club.press(club.bob, "accept:1")
    assert [(match.form.kind.key, match.terms.rated) for match in club.stored.matches()] == [("loa", False)]


async def test_a_challenge_from_a_members_menu(club):
    games = (await club.press(club.ann, f"choosegame:{club.bob.id}:1")).response
    assert f"challengemember:{club.bob.id}:1:loa" in ids(games)
    await club.press(club.ann, f"challengemember:{club.bob.id}:1:loa")
    await club.press(club.bob, "accept:1")
    assert [(match.form.kind.key, match.terms.rated) for match in club.stored.matches()] == [("loa", True)]


async def test_sharing_and_the_history_of_an_event(club, finished, manager, say):
    for custom_id in ("shareposition:m1:1", "sharegif:m1"):
        post = answer(await club.press(club.ann, custom_id))
        assert "match #1" in await say(ids(post)[0], club.cat)
    assert "out of date" in await say("sharemoment:m1:999")
    assert "no longer kept" in await say("shareline:1:0:0")
    assert "no longer kept" in await say("openshare:1")
    assert "puzzle is closed" in await say("sharepuzzle:1")
    assert "Start here" in answer(await club.press(manager, "starthere")).content
    assert "waiting for an opponent" in await say("lobby")
    assert "no such tournament" in await say("eventhistory:1:0:0:0:0:")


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


async def test_the_pages_of_settings(club, manager, say):
    role = club.server.create_role("Players", permissions=discord.Permissions())
    menus = {
        "clubsettings": {"refereerole": role},
        "lobbysettings": {"resultschannel": club.channel, "challengerole": role},
        "puzzlesettings": {"puzzlechannel": club.channel},
    }
    for page, choices in menus.items():
        panel = (await club.press(manager, page)).response
        for custom_id, choice in choices.items():
            await manager.select(panel, [choice], custom_id=custom_id)
            assert choice.mention in panel.content
    await say("puzzlehour:17", manager)
    await say("puzzlegame:loa", manager)
    await say("puzzleoff", manager)
    schedule = await club.env.bot.services.daily_posts.schedule(club.server.id)
    assert (schedule.channel_id, schedule.hour, schedule.game_key) == (None, 17, "loa")
    assert "zone:America/Toronto" in ids((await club.press(manager, "zoneregion:America:1")).response)
    assert "**Seoul**" in await say("zone:Asia/Seoul", manager)


async def test_languages(club, manager, say):
    for code, stored in (("es", "es"), ("ko", "ko"), ("en", "en"), ("auto", None)):
        await say(f"mylanguage:{code}")
        await say(f"serverlanguage:{code}", manager)
        assert club.stored.exported("member_languages", "language") == [stored]
        server = club.stored.ask(lambda services: services.languages.servers.get(club.server.id))
        assert server.chosen == stored


async def test_erase(club, finished):
    await club.press(club.ann, f"erase:{club.ann.id}")
    assert "Deleted player" in private(await club.bob.slash(club.channel, "history"))
