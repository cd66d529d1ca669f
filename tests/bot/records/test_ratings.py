"""How results change ratings, the daily limits, and the order of a leaderboard."""

import asyncio
from datetime import timedelta

import pytest

from bot.hosting.check import audit
from bot.matches.model import endings
from bot.matches.model.match import Result
from bot.people.model import Actor
from bot.records.ratings.model import Rating, Unrated, rate, why_unrated
from bot.refusals import LimitError
from bot.rules import Side, find_form
from tests.bot.helpers import ANN, BOB, play, start

CAT = Actor(3, "Cat", 9)
DRAW = Result(None, "agreed", "", None)
OPENINGS = {"julgonu": ("a1-a2", "a4-a3"), "loa": ("b1-b3", "a2-c2")}


async def win(services, winner=ANN, loser=BOB, game="julgonu", rated=True):
    match = await play(
        services, await start(services, winner, loser, game=game, rated=rated), *OPENINGS[game]
    )
    return await services.play.act(match, loser, endings.resign)


async def abort(services, member=ANN, rated=True):
    return await services.play.act(await start(services, rated=rated), member, endings.abort)


async def problems(services):
    return await audit(services.database.reader, lambda done, total: None)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("equal", [Rating(), Rating(30, 3, 40)])
def test_a_draw_between_equals_moves_no_rating(equal, seats):
    for after in rate([equal] * seats, DRAW):
        assert after.mu == pytest.approx(equal.mu)
        assert after.sigma < equal.sigma


@pytest.mark.parametrize("step", [1, -1], ids=["stronger first", "weaker first"])
def test_a_draw_between_unequals_brings_them_closer_by_less_than_an_upset(step):
    before = [Rating(30, 5), Rating(20, 5)]
    stronger, weaker = rate(before[::step], DRAW)[::step]
    upset = rate(before, DRAW._replace(winner=Side.BLACK))[1]
    assert 20 < weaker.mu < upset.mu
    assert 30 - stronger.mu == pytest.approx(weaker.mu - 20)


async def test_a_pair_gets_five_rated_results_in_any_day_in_each_game(services, clock):
    await win(services, rated=False)
    await abort(services)
    first = await win(services)
    clock.now += timedelta(hours=23)
    later = [await win(services) for _ in range(5)]
    assert [why_unrated(match) for match in (first, *later)] == [None] * 5 + [Unrated.PAIR_LIMIT]
    assert why_unrated(await win(services, BOB, ANN)) is Unrated.PAIR_LIMIT
    for other in (await win(services, loser=CAT), await win(services, game="loa")):
        assert all(player.rating for player in other.players)
    clock.now += timedelta(hours=1)
    assert [why_unrated(await win(services)) for _ in range(2)] == [None, Unrated.PAIR_LIMIT]
    record = await services.statistics.of(9, BOB.id, "julgonu", None)
    assert record.ratings[0][1].games == 6
    assert sum(tally.losses for tally in record.tallies) == 9


async def test_results_at_the_same_moment_do_not_slip_past_the_pair_limit(services):
    matches = [
        await play(services, await start(services, rated=True), *OPENINGS["julgonu"]) for _ in range(7)
    ]
    ended = await asyncio.gather(*(services.play.act(match, BOB, endings.resign) for match in matches))
    assert [why_unrated(match) for match in ended].count(None) == 5


async def test_the_audit_tells_an_unrated_result_from_a_missing_rating(services):
    for _ in range(6):
        await win(services)
    assert await problems(services) == []
    async with services.transactions.begin() as transaction:
        transaction.db.queue("UPDATE seats SET rating_before = NULL WHERE match_id = 2")
    assert await problems(services) == ["Match 2: it is rated, but a rating change is missing."]


async def test_only_a_members_own_aborts_of_rated_matches_are_limited(services):
    await abort(services, BOB)
    await abort(services, rated=False)
    matches = [await start(services, rated=True) for _ in range(6)]
    aborts = (services.play.act(match, ANN, endings.abort) for match in matches)
    outcomes = await asyncio.gather(*aborts, return_exceptions=True)
    assert [isinstance(outcome, LimitError) for outcome in outcomes].count(True) == 1
    (still_open,) = await services.play.open_of(ANN)
    with pytest.raises(LimitError):
        await services.ratings.check_abort_limit(still_open, ANN.id)
    assert (await abort(services, rated=False)).result.void
    assert (await abort(services, BOB)).result.void


async def test_the_abort_limit_does_not_stop_an_erasure(services):
    for _ in range(5):
        await abort(services)
    match = await start(services, rated=True)
    await services.privacy.erase(ANN)
    assert (await services.matches.get(match.id)).result.void


@pytest.mark.parametrize("size", [1, 2, 3, 5, 10])
async def test_equal_ratings_share_a_rank_and_the_provisional_follow_on_any_page(services, size):
    # Members 2, 3 and 4 are all shown as 1700.
    rows = [(1, 31, 10), (2, 30.01, 12), (3, 30, 11), (4, 29.99, 50), (5, 29.98, 10), (6, 40, 9), (7, 20, 1)]
    await start(services)
    async with services.transactions.begin() as transaction:
        for row in rows:
            transaction.db.queue("INSERT INTO ratings VALUES (?, 9, 'loa', 'standard', ?, 2, ?)", row)
    expected = [(1, 1), (2, 2), (3, 2), (4, 2), (5, 5), (6, None), (7, None)]
    form, listed = find_form("loa"), []
    for page in range(8):
        board = await services.ratings.leaderboard(ANN, form, page, size)
        listed += [(standing.player.id, standing.rank) for standing in board.standings]
        assert board.has_more == (len(listed) < len(rows))
    assert listed == expected
    for user_id, rank in expected:
        assert (await services.ratings.leaderboard(Actor(user_id, "", 9), form, 0, size)).own.rank == rank
