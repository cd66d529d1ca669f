"""All that a member reads is marked for translation, and is worded only when it is sent."""

import re

import pytest

from bot.rules import GAMES
from bot.text import Message
from bot.text.catalogues import installed
from tests.e2e.test_tournaments import Cup
from tests.support.club import DAY, HOUR, choose, controls
from tests.support.languages import use_pseudo_language

# A new game may be written in plain strings, and its title then stays English.
_PLAIN_TITLES = [kind.title for kind in GAMES.values() if not isinstance(kind.title, Message)]
# Members' names, moves and squares, links, and Discord's markup for times.
_NOT_WORDS = re.compile(
    r"Ann|Bob|Cat|Dan|Meg|([a-h][1-8]x?)+|[a-h]-ø|https://\S+|<t:\d+:\w>|`/\w+( rules)?`|"
    + "|".join([*(language.name for language in installed().values()), *_PLAIN_TITLES])
)
_READ = ("content", "label", "placeholder", "description", "name")


@pytest.fixture(autouse=True)
def pseudo_language(monkeypatch):
    use_pseudo_language(monkeypatch)


def texts_in(value):
    if isinstance(value, dict):
        yield from (value[key] for key in _READ if value.get(key))
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from texts_in(each)


def unmarked(club, mark):
    texts = list(texts_in([request.json for request in club.env.http_requests[mark:]]))
    assert sum("ø" in text for text in texts) > 20
    return [text for text in texts if re.search("[A-Za-z]", _NOT_WORDS.sub("", text))]


async def start(club, game, **options):
    card = (await club.ann.slash(club.channel, f"{game} challenge", opponent=club.bob, **options)).response
    await club.bob.click(card, custom_id=f"accept:{club.stored.challenges()[-1].id}")
    return club.newest()


async def test_a_match_from_challenge_to_history(club):
    mark = club.mark()
    await club.press(club.ann, "prefer:text_board:1")
    table = await start(club, "loa", rated=True)
    white, black = table.players
    await club.press(white, "pick:1:0:b1", table.home)
    await white.slash(table.home, "loa move", move="b1-b5")
    await white.slash(table.home, "loa move", move="b1-b3")
    await black.slash(table.home, "loa move", move="a2-c2")
    for name in ("draw", "takeback", "abort", "board", "resign", "hint"):
        await table.command(white, name)
    await club.ann.slash(club.channel, "games")
    await club.env.advance_time(3 * DAY)
    assert club.result(table) == "black"
    for name in ("stats", "leaderboard", "match replay", "match export"):
        await club.ann.slash(club.channel, name)
    await choose(club.ann, (await club.ann.slash(club.channel, "history")).response, "#1")
    assert unmarked(club, mark) == []


async def test_the_panels_and_a_match_against_the_computer(club):
    mark = club.mark()
    for name in ("help", "preferences", "privacy info", "privacy delete", "alquerque rules"):
        await club.ann.slash(club.channel, name)
    table = await club.against_computer("foxhounds")
    await club.ann.slash(table.home, "foxhounds move", move="@e1 e1-d2")
    await table.command(club.ann, "hint")
    await club.press(club.ann, "resign:1:1")
    await table.command(club.ann, "review")
    assert unmarked(club, mark) == []


async def test_a_tournament_from_its_card_to_its_winner(club):
    cup, mark = Cup(club, 3), club.mark()
    created = await cup.command("create", name="김", game="julgonu", format="swiss", starts="in 2 hours")
    for member in cup.members.values():
        await member.click(created.response, custom_id=controls(created.response)[0]["custom_id"])
    await club.ann.slash(club.channel, "lobby")
    await club.env.advance_time(2 * HOUR)
    while running := cup.running():
        number, white, _ = running[0]
        await cup.command("standings", white)
        await club.press(white, f"resign:{number}:1")
        assert cup.running() != running
    ruling = await cup.referee.slash(club.channel, "referee result", match="1", result="draw", reason="김")
    await cup.referee.click(ruling.response, custom_id=controls(ruling.response)[0]["custom_id"])
    for name in ("tournament standings", "tournament export", "referee log", "settings", "stats"):
        await cup.referee.slash(club.channel, name)
    assert club.stored.tournament(1).tournament.status == "finished"
    assert unmarked(club, mark) == []
