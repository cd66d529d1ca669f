"""A long season with the longest names fits Discord's messages, and its pages leave nothing out."""

import random
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from bot.matches.model.match import Player
from bot.text import ENGLISH, word
from bot.text.catalogues import read_language
from bot.tournaments.model import LONGEST_NAME
from bot.tournaments.seasons.service import Crowning
from bot.tournaments.seasons.table import Competitor, Placing, Score, Season, SeasonTable, add_up
from cogs.tournaments import messages, season_messages
from cogs.tournaments.drawn_tables import drawn_page
from tests.bot.tournaments.fields import begin, play_out, table
from tests.cogs.test_tournament_messages import with_long_names
from tests.support.translated_limits import too_long


def finished(kind, size):
    return play_out(with_long_names(begin(kind, size)), random.Random(2))[0]


@pytest.fixture(scope="module")
def season():
    last = finished("knockout", 4).tournament
    weeks = [replace(last, id=number) for number in range(52)]
    players = [Competitor(number, Player(number, "*" * 32), number < 4) for number in range(1, 31)]
    scores = [Score(each, week.id, Placing(each.id, 3, True)) for each in players for week in weeks]
    return SeasonTable(
        Season(1, 9, "*" * LONGEST_NAME, last.created_at), weeks, add_up(scores), is_whole=False
    )


def test_the_pages_fit_and_have_every_player_and_tournament_once(season):
    pages = [season_messages.page_of(season, page, is_referee=True) for page in range(11)]
    champions = [row.competitor for row in season.rows[:3]]
    for post in (*pages, season_messages.crowned(Crowning(champions, [5], season))):
        assert list(too_long(post)) == []
    text = "\n".join(page.text for page in pages)
    assert (text.count("points · 52 tournaments"), len(re.findall("^- ", text, re.MULTILINE))) == (30, 52)


@pytest.mark.parametrize("kind", ["swiss", "round-robin", "double-round-robin", "knockout"])
async def test_a_result_has_room_for_how_the_season_stands(season, kind):
    ranked = table(finished(kind, 16))
    result = messages.ending(ranked, await drawn_page(ranked, ENGLISH))
    assert list(too_long(messages.with_season(result, season))) == []


@pytest.mark.parametrize(
    ("places", "ending"),
    [
        ((1, 2, 3, 3), ": P0 10 · P1 7 · …"),
        ((1, 2, 2, 4), "P2 6 · …"),
        ((1, 1, 1, 1), "4 players share the lead."),
    ],
)
def test_the_line_on_a_season_never_cuts_between_tied_players(season, places, ending):
    scores = [
        Score(
            Competitor(number, Player(number + 1, f"P{number}"), False),
            1,
            Placing(place, places.count(place), True),
        )
        for number, place in enumerate(places)
    ]
    tied = SeasonTable(season.season, season.tournaments, add_up(scores), is_whole=True)
    assert season_messages.how_it_stands(tied).endswith(ending)


def test_points_have_their_readers_decimal_sign():
    shown = [season_messages.points(each) for each in (Fraction(22, 3), Fraction(17, 2), Fraction(10))]
    assert shown == ["7.33", "8.5", "10"]
    assert [word(each, read_language("es")) for each in shown] == ["7,33", "8,5", "10"]
