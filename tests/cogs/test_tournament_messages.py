"""The largest tournaments, with the longest names, fit Discord's messages and can be translated."""

import asyncio
import random
import re
from dataclasses import replace

import pytest

from bot.text import ENGLISH, word
from bot.tournaments.model import LONGEST_NAME, MOST_ENTRANTS, Outcome
from cogs.framework.post import MAX_TEXT
from cogs.tournaments import messages, tables
from cogs.tournaments.card import card
from cogs.tournaments.drawn_tables import drawn_page
from tests.bot.tournaments.fields import advance, begin, decide, play_out, table
from tests.support.languages import PSEUDO
from tests.support.translated_limits import too_long


def with_long_names(event):
    entrants = tuple(each._replace(name="*" * 32, user_id=10**19 + each.number) for each in event.entrants)
    return replace(event, tournament=replace(event.tournament, name="*" * LONGEST_NAME), entrants=entrants)


def pages(event):
    found = tables.Pages(table(event))
    return [found.text(page) for page in range(len(found))]


def posts_about(event):
    ranked = table(event)
    drawn, in_words = asyncio.run(drawn_page(ranked, ENGLISH)), tables.page_in_words(ranked)
    own = [messages.own_standings(ranked, event.entrants[0].user_id, [], page) for page in (drawn, in_words)]
    last = messages.new_rounds(event) if event.tournament.is_current else messages.ending(ranked, drawn)
    return [card(event), messages.shared_standings(ranked, drawn), *own, last]


def assert_all_fit(event):
    for post in posts_about(event):
        assert len(post.text) <= MAX_TEXT
        assert list(too_long(post)) == []


@pytest.mark.parametrize(("kind", "size"), [("knockout", 65), ("knockout", 128), ("round-robin", 128)])
def test_a_large_first_round_fits_and_pings_all_whom_no_board_will(kind, size):
    event = advance(with_long_names(begin(kind, size)))
    assert_all_fit(event)
    movers = [event.by_number[each.white].user_id for each in event.pairings if each.is_played]
    assert sorted([*movers, *messages.new_rounds(event).ping]) == [each.user_id for each in event.entrants]


@pytest.mark.parametrize("kind", ["swiss", "round-robin", "knockout"])
@pytest.mark.parametrize("game", ["julgonu", "foxhounds"])
def test_every_page_fits_with_long_names_and_withdrawals(kind, game):
    event, _ = play_out(with_long_names(begin(kind, 16, game)), random.Random(2), leaving=0.1)
    ranked = table(event)
    assert_all_fit(event)
    for number in range(len(tables.Pages(ranked))):
        page = tables.page_in_words(ranked, number)
        assert list(too_long(messages.own_standings(ranked, event.entrants[0].user_id, [], page))) == []


def test_rows_that_share_a_place_all_show_it():
    event = decide(advance(begin("swiss", 6)), lambda each: Outcome.WHITE)
    for text in (*pages(event), asyncio.run(drawn_page(table(event), ENGLISH)).text):
        assert re.findall(r"^\*\*(\d)\.", text, re.MULTILINE) == list("111444")
        assert "no. " not in text


def test_the_longest_cross_table_fits_and_has_every_row_once():
    event = with_long_names(begin("round-robin", MOST_ENTRANTS, clock="3d"))
    while event.tournament.is_current:
        event = advance(decide(event, lambda each: Outcome.DRAW))
    assert_all_fit(event)
    rows = re.findall(r"^\*\*1\..*?(?:no\. (\d+) )?· score", "\n".join(pages(event)), re.MULTILINE)
    assert rows == ["", *(str(number) for number in range(2, MOST_ENTRANTS + 1))]


@pytest.mark.parametrize("kind", ["swiss", "round-robin", "knockout"])
def test_every_word_is_marked_for_translation(kind):
    begun = advance(with_long_names(begin(kind, 7, "foxhounds")))
    for event in (begun, play_out(begun, random.Random(1), leaving=0.1)[0]):
        assert [
            re.findall("[A-Za-z]+", re.sub("<t:.+?>", "", word(post.text, PSEUDO)))
            for post in posts_about(event)
        ] == [[]] * 5


def test_a_row_names_its_opponents_and_shows_a_tie_break_only_where_scores_are_level():
    event = advance(begin("round-robin", 3, clock="3d"))
    event = replace(
        event, entrants=tuple(each._replace(name="ABC"[each.number - 1]) for each in event.entrants)
    )
    (page,) = pages(decide(event, lambda each: Outcome.WHITE if each.white < each.black else Outcome.BLACK))
    assert "**2.** B · score **1**\n-# beat C · lost to A\n" in page
    assert "tie-break" not in page.lower()
    (page,) = pages(decide(event, lambda each: Outcome.DRAW))
    assert page.count("score **1** · tie-break 1") == 3
    assert "Tie-break: the scores of those you beat" in page


@pytest.mark.parametrize(
    ("moves", "why"), [((40, 40), "the higher seed"), ((40, 30), "the win in fewer moves")]
)
def test_a_bracket_says_which_tie_break_decided(moves, why):
    event = decide(advance(begin("knockout", 3, "foxhounds")), lambda each: Outcome.BLACK)
    lengths = iter(moves)
    pairings = tuple(
        each._replace(moves=next(lengths)) if each.is_played else each for each in event.pairings
    )
    (page,) = pages(advance(replace(event, pairings=pairings)))
    assert re.search(rf"\(seed [23]\)\*\* 1–1 .+ \(seed [23]\) · {why} decided it", page)


def test_only_the_loser_of_the_final_came_second():
    ranked = table(play_out(begin("knockout", 4), random.Random(2))[0])
    page = tables.page_in_words(ranked)
    told = [messages.own_standings(ranked, each.user_id, [], page).text for each in ranked.event.entrants]
    places = ("You won the final", "came **second**", "You went out in round 1")
    assert [sum(place in text for text in told) for place in places] == [1, 1, 2]
