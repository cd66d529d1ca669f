"""Beating the computer's levels, and being offered the right one."""

import pytest

from bot.people.model import Actor
from cogs.records.stats_lines import lines_from_features
from tests.support.club import labels, private
from tests.support.games import JULGONU_WHITE_WINS

*ALMOST_WON, WINNING_MOVE = JULGONU_WHITE_WINS.split()


async def win(club, table):
    club.set_moves(table, ALMOST_WON)
    await table.play(WINNING_MOVE)
    assert club.result(table) == "white"


def newest(club):
    terms = club.stored.matches()[-1].terms
    return terms.form.kind.key, terms.form.variant, terms.form.rules, terms.level


async def rules_page(club, game, title=""):
    page = (await club.ann.slash(club.channel, f"{game} rules")).response
    while title not in page.content.splitlines()[0]:
        await club.ann.click(page, label="Next")
    return page


async def stats_lines(club, game=None, server_id=None):
    server_id = club.server.id if server_id is None else server_id
    return await lines_from_features(club.env.bot, Actor(club.ann.id, "", server_id), club.ann.id, game)


async def test_a_win_is_remembered_and_leads_to_the_next_level(club):
    table = await club.against_computer(level=2)
    await club.restart()
    await win(club, table)
    assert labels(table.board) == ["Next level", "Rematch", "Replay", "Review"]
    assert "aren't playing" in private(await club.bob.click(table.board, label="Next level"))
    await club.ann.click(table.board, label="Next level")
    assert newest(club) == ("julgonu", "standard", "house", 3)
    await win(club, club.newest())
    await club.ann.click(await rules_page(club, "julgonu"), label="Play the computer")
    assert newest(club)[-1] == 4
    await club.ann.click(await rules_page(club, "alquerque"), label="Play the computer")
    assert newest(club)[-1] == 1


async def test_levels_are_shown_where_they_were_beaten_and_in_a_dm_until_erased(club):
    await win(club, await club.against_computer(level=5))
    assert (await club.ann.slash(club.channel, "stats")).response.content.endswith("- Jul-Gonu: level 5")
    assert await stats_lines(club, server_id=0) == await stats_lines(club)
    assert await stats_lines(club, server_id=77) == await stats_lines(club, "loa") == []
    await club.ann.click(await rules_page(club, "julgonu"), label="Play the computer")
    assert newest(club)[-1] == 5
    assert len((await club.env.bot.services.privacy.export(club.ann.id))["levels_beaten"]) == 1
    await club.press(club.ann, f"erase:{club.ann.id}")
    assert club.sql("SELECT * FROM levels_beaten") == club.sql("SELECT * FROM unaided_matches") == []


@pytest.mark.parametrize("aid", ["hint", "takeback"])
async def test_a_win_with_help_does_not_count(club, aid):
    table = await club.against_computer()
    await table.play("a1-a2")
    await table.command(club.ann, aid)
    await win(club, table)
    assert await stats_lines(club) == []


async def test_a_refused_takeback_and_a_declined_draw_are_no_help(club):
    table = await club.against_computer()
    assert "no move to take back" in private(await table.command(club.ann, "takeback"))
    assert "declines" in private(await table.command(club.ann, "draw"))
    await win(club, table)
    assert (await stats_lines(club))[1:] == ["- Jul-Gonu: level 2"]


async def test_a_loss_offers_an_easier_level_on_the_same_side_down_to_the_first(club):
    table = await club.against_computer(side="black")
    await table.resign(club.ann)
    await club.ann.click(table.board, label="Easier level")
    easier = club.newest()
    assert newest(club)[-1] == 1
    assert len(club.moves(easier)) == 1
    await easier.resign(club.ann)
    assert labels(easier.board) == ["Retry from my mistake", "Rematch", "Replay", "Review"]
    assert await stats_lines(club) == []
    assert "don't know" in private(await club.press(club.ann, "otherlevel:1:6"))


@pytest.mark.parametrize(
    ("title", "form"), [("Parachute", ("parachute", "house")), ("tournament", ("standard", "tournament"))]
)
async def test_a_rules_page_starts_what_it_teaches_and_stays(club, title, form):
    page = await rules_page(club, "loa", title)
    started = await club.ann.click(page, label="Play the computer")
    assert newest(club) == ("loa", *form, 1)
    assert "Go to the match" in private(started)
    assert title in page.content
    assert "Next" in labels(page)
