"""Who reads which language."""

import re

import discord
import pytest

from bot.rules import new_game
from bot.text import word
from bot.text.catalogues import code_for
from cogs.account.privacy import _STATEMENT
from rendering import render_board
from tests.support import internals
from tests.support.club import DAY, controls, labels, private
from tests.support.languages import read_language
from tests.support.locales import control_locales


@pytest.fixture
def locales(monkeypatch):
    return control_locales(monkeypatch)


@pytest.fixture
def manager(club):
    role = club.server.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    return club.join("Meg", roles=[role])


def language_of(message):
    text = message if isinstance(message, str) else message.content
    if re.search("[가-힣]", text):
        return "ko"
    return "es" if re.search(r"(?i)[áéíóúñ¿]|\b(partida|turno|tus?)\b", text) else "en"


async def choose_language(member, panel, code):
    for menu in controls(panel):
        for option in menu.get("options", []):
            if option["value"].endswith(f"language:{code}"):
                return await member.select(panel, [option["value"]], custom_id=menu["custom_id"])
    raise AssertionError(f"{code} is not offered")


async def start(club):
    asked = await club.ann.slash(club.channel, "julgonu challenge", opponent=club.bob, side="white")
    await club.bob.click(asked.response, custom_id="accept:1")
    return club.newest()


@pytest.mark.parametrize(("locale", "code"), [("ko", "ko"), ("es-419", "es"), ("fr", "en")])
async def test_private_answers_follow_the_member_and_shared_ones_do_not(club, locales, locale, code):
    locales[club.ann.id] = locale
    assert language_of(private(await club.ann.slash(club.channel, "games"))) == code
    assert club.stored.exported("member_languages") == []
    table = await start(club)
    assert language_of(private(await club.ann.slash(table.home, "julgonu move", move="a1-a3"))) == code
    assert language_of((await table.play("a1-a2")).response) == "en"


@pytest.mark.settings(commands_per_minute=5)
async def test_a_preference_overrides_discord_until_it_is_dropped(club, locales):
    locales[club.ann.id] = "es-ES"
    panel = (await club.ann.slash(club.channel, "preferences")).response
    await choose_language(club.ann, panel, "ko")
    assert language_of(panel) == "ko"
    await club.restart()
    panel = (await club.ann.slash(club.channel, "preferences")).response
    assert language_of(panel) == "ko"
    await choose_language(club.ann, panel, "auto")
    assert language_of(panel) == "es"
    await choose_language(club.ann, panel, "ko")
    await club.env.advance_time(1)
    answers = [private(await club.ann.slash(club.channel, "games")) for _ in range(11)]
    assert any("<t:" in answer for answer in answers), "none was refused as one too many"
    assert set(map(language_of, answers)) == {"ko"}


async def test_a_manager_is_offered_their_own_language_for_the_server(club, locales, manager):
    locales[manager.id] = "ko"
    panel = (await manager.slash(club.channel, "settings")).response
    assert "Manage Server" in private(await club.press(club.ann, "serverlanguage:ko"))
    await manager.click(panel, custom_id="serverlanguage:ko")
    assert not any("한국어" in label for label in labels(panel))

    earlier = len(club.public())
    table = await start(club)
    await club.ann.slash(table.home, "julgonu move", move="a1-a2")
    assert language_of(private(await club.ann.slash(table.home, "julgonu move", move="a2-a3"))) == "en"
    await club.restart()
    await club.env.advance_time(2.9 * DAY)
    shared = [*club.public()[earlier:], *club.public(table.home)]
    assert len(shared) >= 4
    assert [message.content for message in shared if language_of(message) != "ko"] == []
    assert language_of(table.home.name) == "ko"


async def test_a_community_server_has_discords_language_even_after_a_restart(club, locales):
    locales[club.server.id] = "ko"
    table = await start(club)
    await club.restart()
    mark = len(club.public(table.home))
    await club.env.advance_time(2.9 * DAY)
    assert {language_of(message) for message in club.public(table.home)[mark:]} == {"ko"}


async def test_a_server_that_has_english_keeps_it_whatever_discord_reports(club, locales, manager):
    await club.press(manager, "serverlanguage:en")
    locales[club.server.id] = "ko"
    assert language_of(club.public((await start(club)).home)[-1]) == "en"


async def test_a_turn_notice_is_in_its_readers_language_after_a_restart(club, locales):
    locales[club.bob.id] = "ko"
    await club.press(club.bob, "prefer:dm_notices:1")
    table = await start(club)
    await club.restart()
    await club.ann.slash(table.home, "julgonu move", move="a1-a2")
    assert language_of(club.bob.user.dm_channel.last_message) == "ko"
    assert language_of(table.board) == "en"


async def test_a_match_in_the_bots_dm_is_in_its_members_language(club, locales):
    locales[club.ann.id] = "ko"
    dm = club.ann.user.dm_channel
    await club.ann.user.slash("julgonu computer", side="black")
    await club.restart()
    await club.env.advance_time(30 * DAY)
    assert len(dm.history()) >= 2
    assert {language_of(message) for message in dm.history()} == {"ko"}


async def test_erasure_forgets_a_members_language(club, locales):
    await club.press(club.ann, "mylanguage:ko")
    asked = (await club.ann.slash(club.channel, "privacy delete")).response
    await club.ann.click(asked, custom_id=controls(asked)[0]["custom_id"])
    assert language_of(private(await club.ann.slash(club.channel, "games"))) == "en"
    assert club.sql("SELECT * FROM member_languages") == []


async def test_a_language_that_is_gone_is_refused_or_passed_over(club):
    assert "no longer speak" in private(await club.press(club.ann, "mylanguage:xx"))
    club.sql("INSERT INTO member_languages (user_id, language) VALUES (?, 'xx')", club.bob.id)
    assert language_of(private(await club.bob.slash(club.channel, "preferences"))) == "en"


@pytest.mark.parametrize("locale", ["es-ES", "ko"])
async def test_a_suggestions_label_works_in_place_of_its_value(club, locales, locale):
    first, second = await club.start("alquerque"), await club.start("alquerque", black=club.cat)
    await second.play("b2-c3", "d4xb2")
    locales[club.ann.id] = locale
    offered = await club.ann.autocomplete(club.channel, "alquerque move", "move", "")
    capture = next(choice["name"] for choice in offered if "x" in choice["name"][:3])
    assert "takes" not in capture
    await club.ann.slash(club.channel, "alquerque move", move=capture)
    assert len(club.moves(second)) == 3

    matches = await club.ann.autocomplete(club.channel, "alquerque move", "match", "Bob")
    assert "your move" not in matches[0]["name"]
    typed = "b2 a c3" if locale == "es-ES" else "ㅠ2ㅊ3"
    await club.ann.slash(club.channel, "alquerque move", move=typed, match=matches[0]["name"])
    assert club.moves(first) == ["b2-c3"]


async def test_a_shared_picture_is_in_the_servers_language_and_a_private_one_in_the_members(club, locales):
    locales[club.server.id], locales[club.ann.id] = "ko", "es-ES"
    table = await start(club)
    own = (await club.ann.slash(club.channel, "julgonu explore")).response
    for message, code in ((club.public(table.home)[-1], "ko"), (own, "es")):
        drawn = render_board(new_game("julgonu"), language=read_language(code))
        assert internals.uploads_of(club.env, message) == [drawn]
        assert drawn != render_board(new_game("julgonu"))


@pytest.mark.parametrize("locale", ["en-US", "es-ES", "ko"])
async def test_a_page_that_is_too_long_goes_on_in_a_second_message(club, locales, locale):
    locales[club.ann.id] = locale
    await club.ann.slash(club.channel, "privacy info")
    sent = "\n".join(message.content for message in club.channel.history(viewer=club.ann))
    assert sent.split() == word(_STATEMENT, read_language(code_for(locale))).split()


async def test_discords_language_takes_the_place_of_one_that_is_gone(club, locales):
    locales[club.bob.id] = "ko"
    club.sql("INSERT INTO member_languages (user_id, language) VALUES (?, 'xx')", club.bob.id)
    assert language_of(private(await club.bob.slash(club.channel, "games"))) == "ko"
