"""Rated matches, `/stats` and `/leaderboard`."""

import re

import pytest

from bot.people.model import Actor
from bot.people.people_sql import remember_name
from tests.support import internals
from tests.support.club import DAY, HOUR, choose, id_of, labels, private


def ratings(club):
    return {rating["user_id"]: rating["mu"] for rating in club.stored.exported("ratings")}


async def test_the_change_is_shown_with_the_result_and_made_once(club):
    table = await club.start(rated=True)
    await table.let_everyone_move()
    asked = (await table.command(club.bob, "resign")).response
    seen, confirm = internals.snapshot(club.env, asked), id_of(asked, "Confirm")
    await internals.deliver(
        club.env, *(internals.prepare_click(club.env, club.bob, seen, confirm) for _ in "12")
    )
    await club.restart()
    gain = re.search(r"Ann 1500 → \*\*(\d+)\?\*\* \(\+(\d+)\)", table.board.content)
    assert int(gain[1]) == 1500 + int(gain[2]) > 1500
    assert f"Bob 1500 → **{1500 - int(gain[2])}?**" in club.public()[-1].content
    assert club.stored.exported("ratings", "games") == [1, 1]


@pytest.mark.logs_errors
async def test_a_result_and_its_ratings_commit_together_or_not_at_all(club):
    table = await club.start(rated=True)
    club.sql("CREATE TRIGGER fault BEFORE INSERT ON rating_points BEGIN SELECT RAISE(ABORT, 'fault'); END")
    assert "went wrong" in (await table.resign(club.bob)).response.content
    assert (club.result(table), ratings(club), club.stored.exported("tallies")) == (None, {}, [])


async def test_ratings_are_kept_apart_by_game_and_variant(club):
    await club.win(club.ann, club.bob, "loa", rated=True)
    second = await club.win(club.ann, club.bob, "loa", variant="parachute", rated=True)
    third = await club.win(club.ann, club.bob, "loa", rules="tournament", rated=True)
    assert "Ann 1500 →" in second.board.content
    assert "Ann 1500 →" not in third.board.content


async def test_four_player_is_rated_by_teams(club):
    await club.win(club.ann, club.bob, "loa", variant="four-player", rated=True)
    mu = ratings(club)
    assert mu[club.ann.id] == mu[club.cat.id] > mu[club.bob.id] == mu[club.dan.id]


async def test_the_same_two_players_alternate_sides(club):
    foxes = []
    for challenger, other in [(club.ann, club.bob)] * 4 + [(club.bob, club.ann)] * 4:
        foxes.append((await club.win(challenger, other, "foxhounds", rated=True)).players[0])
    assert foxes in ([club.ann, club.bob] * 4, [club.bob, club.ann] * 4)


async def test_casual_aborted_and_computer_matches_never_count(club):
    await club.win(club.ann, club.bob)
    await (await club.start(rated=True)).command(club.ann, "abort")
    await (await club.against_computer()).resign(club.ann)
    assert ratings(club) == {}
    assert "1 win, 0 draws, 0 losses" in (await club.ann.slash(club.channel, "stats")).response.content


async def test_stats_by_game_and_side_with_streaks_an_opponent_and_a_chart(club):
    for _ in range(3):
        await club.win(club.ann, club.bob, "foxhounds")
    await club.win(club.cat, club.ann, "foxhounds")
    await club.win(club.ann, club.cat, "loa", rated=True)
    stats = (await club.dan.slash(club.channel, "stats", player=club.ann)).response
    assert "**Ann**: 4 wins, 0 draws, 1 loss" in stats.content
    assert "as Fox: 3 wins, 0 draws, 0 losses" in stats.content
    assert "as Hounds: 0 wins, 0 draws, 1 loss" in stats.content
    assert "Streak: 1 win · best: 3 wins" in stats.content
    assert "from 1500 to" in stats.attachments[0].description
    against = (await club.ann.slash(club.channel, "stats", opponent=club.cat)).response
    assert "**Ann** against **Cat**: 1 win, 0 draws, 1 loss" in against.content
    one_game = (await club.ann.slash(club.channel, "stats", game="foxhounds")).response
    assert "Streak: 1 loss" in one_game.content
    assert "Lines of Action" not in one_game.content


async def test_the_leaderboard_is_paged_shows_ones_own_rank_and_pings_nobody(club):
    for number in range(11):
        await club.win(club.join(f"Member {number}"), club.ann, rated=True)
    mark = club.mark()
    board = (await club.ann.slash(club.channel, "leaderboard")).response
    assert "`1.` Ann" in board.content
    assert "- Member 0" in board.content
    assert re.search(r"Ann \(\d+\) is ranked \*\*1\*\*", board.content), "after 11 she is not provisional"
    assert "<@" not in board.content
    assert club.pings(mark) == []
    second = await club.bob.click(board, label="Next")
    assert "- Member 10" in private(second)
    assert "Bob has no rank" in private(second)
    assert labels(second.response) == ["Back"]
    assert "Nobody is rated" in private(await choose(club.bob, second.response, "Parachute"))
    assert (
        "Parachute"
        in (await club.ann.slash(club.channel, "leaderboard", variant="parachute")).response.content
    )


async def test_aborting_is_no_way_to_keep_the_stronger_side(club):
    firsts = set()
    for member in (club.ann, club.bob) * 3:
        table = await club.start("foxhounds", rated=True)
        firsts.add(table.players)
        await table.command(member, "abort")
    ((fox, hounds),) = firsts
    unwanted, wanted = await club.start("foxhounds", rated=True), await club.start("foxhounds", rated=True)
    await unwanted.command(fox, "abort")
    await wanted.resign(hounds)
    assert [(await club.start("foxhounds", rated=True)).players[0] for _ in range(2)] == [fox, fox]


async def test_the_leaderboard_opens_on_ones_own_game_or_else_on_one_that_has_players(club):
    await club.win(club.ann, club.bob, "loa", variant="parachute", rated=True)
    await club.win(club.cat, club.bob, "foxhounds", rated=True)
    for member, chosen, title in [
        (club.ann, {}, "Parachute"),
        (club.dan, {}, "Fox and Hounds"),
        (club.cat, {"game": "loa"}, "Parachute"),
        (club.ann, {"game": "julgonu"}, "Jul-Gonu"),
    ]:
        assert title in (await member.slash(club.channel, "leaderboard", **chosen)).response.content


async def test_resigning_or_agreeing_a_draw_at_once_earns_nothing(club):
    resigned, drawn = await club.start(rated=True), await club.start(rated=True)
    await resigned.play("a1-a2")
    await resigned.resign_at_once(club.bob)
    offer = (await drawn.command(club.ann, "draw")).response
    assert "accepting aborts the match" in offer.content
    await club.bob.click(offer, label="Accept")
    assert (club.result(resigned), club.result(drawn)) == ("void", "void")
    assert "aborted the match" in resigned.board.content
    assert "before everyone had moved" in drawn.board.content
    assert (ratings(club), club.stored.exported("tallies")) == ({}, [])


async def test_where_aborts_are_not_allowed_resigning_at_once_is_an_unrated_loss(club):
    table = await club.start(rated=True)
    club.forge(table, policy=club.match(table).policy._replace(abort=False))
    await table.resign_at_once(table.players[0])
    assert (club.result(table), ratings(club)) == ("black", {})
    assert "Not rated: the match ended before everyone had moved." in club.public()[-1].content


async def test_a_result_past_the_pair_limit_says_that_it_is_not_rated(club, monkeypatch):
    monkeypatch.setattr("bot.records.ratings.service.MOST_RATED_MEETINGS", 1)
    await club.win(club.ann, club.bob, rated=True)
    assert "Not rated" not in club.public()[-1].content
    await club.win(club.ann, club.bob, rated=True)
    assert "Not rated: the same opponents" in club.public()[-1].content
    await club.restart()
    assert "Not rated: the same opponents" in private(await club.press(club.cat, "summary:2"))


async def test_a_change_of_partners_does_not_get_round_the_pair_limit(club, monkeypatch):
    monkeypatch.setattr("bot.records.ratings.service.MOST_RATED_MEETINGS", 1)
    await club.win(club.ann, club.bob, "loa", variant="four-player", rated=True)
    before = ratings(club)
    await club.win(club.join("Eve"), club.join("Fay"), "loa", variant="four-player", rated=True)
    assert len(before) == 4
    assert ratings(club) == before, "Cat and Dan have met already"


async def test_past_the_abort_limit_a_member_is_told_what_they_can_do(club):
    for _ in range(5):
        await (await club.start(rated=True)).resign_at_once(club.bob)
    await club.env.advance_time(HOUR)
    first, second, third = [await club.start(rated=True) for _ in range(3)]
    refusal = private(await first.command(club.bob, "abort"))
    assert "aborted 5 rated matches" in refusal
    assert "offer a draw" in refusal
    assert "aborted 5 rated matches" in private(await club.press(club.bob, f"resign:{first.number}:1"))
    assert club.result(first) is None
    await first.resign(club.bob)
    for member in (club.bob, club.ann):
        await second.command(member, "draw")
    await club.env.advance_time(DAY - HOUR + 1)
    await third.command(club.bob, "abort")
    assert club.result(first) in ("white", "black")
    assert (club.result(second), club.result(third)) == ("void", "void")


async def test_a_member_who_changed_their_name_has_one_name_on_the_leaderboard(club):
    await club.win(club.ann, club.bob, rated=True)
    async with club.env.bot.services.database.transaction() as db:
        remember_name(db, Actor(club.ann.id, "Old name", club.server.id))
    assert "Old name" in club.stored.exported("names", "name")
    board = (await club.ann.slash(club.channel, "leaderboard")).response.content
    assert board.splitlines() == [
        "**Leaderboard** · Jul-Gonu",
        "**Provisional**, ranked after 10 rated matches",
        "- Ann · **1605?** · 1 match",
        "- Bob · **1395?** · 1 match",
        "",
        "Ann (1605?) needs 9 more rated matches for a rank.",
    ]


async def test_filtered_stats_name_their_filter(club):
    await club.win(club.ann, club.bob)
    for chosen, start in [
        ({"game": "loa"}, "**Ann** in Lines of Action\nNo results"),
        ({"game": "julgonu"}, "**Ann** in Jul-Gonu: 1 win"),
        ({"game": "julgonu", "opponent": club.cat}, "**Ann** against **Cat** in Jul-Gonu\nNo results"),
    ]:
        assert (await club.ann.slash(club.channel, "stats", **chosen)).response.content.startswith(start)
