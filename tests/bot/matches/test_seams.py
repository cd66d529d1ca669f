"""What other features build on: origins, start positions, and hearing of results."""

import pytest

from bot.matches.model import endings
from bot.matches.model.match import COMPETITIVE, Origin, Place, Terms
from bot.rules import find_form
from tests.bot.helpers import ANN, BOB, jobs_of, play, start

# Black is to move, and d3-d2 wins.
NEARLY_OVER = "4/3b/1bw1/w3 b"


async def start_for(services, origin, position=None):
    async with services.transactions.begin() as transaction:
        return await services.matches.start(
            transaction,
            server_id=ANN.server_id,
            terms=Terms(find_form("julgonu"), "1d", start=position),
            user_ids=[ANN.id, BOB.id],
            place=Place(5),
            origin=origin,
            policy=COMPETITIVE,
        )


async def test_a_match_keeps_its_origin_policy_start_times_and_ending(services):
    await start(services)
    match = await start_for(services, Origin("tournament", 3), NEARLY_OVER)
    assert match.mover.id == BOB.id
    over = await play(services, match, "d3-d2")
    assert await services.matches.get(match.id) == over
    assert (over.origin, over.policy, over.move_times) == (Origin("tournament", 3), COMPETITIVE, (0,))
    assert (over.result.code, over.result.reason) == ("one-piece", "White has one stone left")
    assert (
        await services.database.reader.value("SELECT reason FROM matches WHERE id = ?", (match.id,)) is None
    )


async def test_a_subscriber_gets_a_job_for_each_result_of_its_origin(services, clock):
    services.matches.subscribe("tournament result", origin="tournament")
    services.matches.subscribe("any result")
    friendly, tagged = await start(services), await start_for(services, Origin("tournament", 3))
    for match in (friendly, tagged):
        await services.play.act(match, ANN, endings.resign)
    (job,) = await jobs_of(services, "tournament result", clock.now)
    assert (job.subject_id, job.payload) == (tagged.id, {"origin_id": 3})
    assert len(await jobs_of(services, "any result", clock.now)) == 2


async def test_a_result_and_its_jobs_commit_together_or_not_at_all(services, clock):
    async def fail(transaction, match, result):
        transaction.db.queue("SELECT 1 WHERE FALSE", if_no_row=LookupError())
        return match

    services.matches.subscribe("any result")
    services.matches.record_results_with(fail)
    match = await start(services)
    with pytest.raises(LookupError):
        await services.play.act(match, ANN, endings.resign)
    assert (await services.matches.get(match.id)).result is None
    assert await jobs_of(services, "any result", clock.now) == []


async def test_a_rated_seat_keeps_the_whole_rating_from_before_its_match(services):
    db, ratings = services.database.reader, []
    for _ in range(2):
        match = await play(services, await start(services, rated=True), "a1-a2", "a4-a3")
        await services.play.act(match, ANN, endings.resign)
        ratings.append(tuple(await db.first("SELECT mu, sigma, games FROM ratings WHERE user_id = 1")))
    statement = "SELECT mu_before, sigma_before, games_before FROM seats WHERE user_id = 1 ORDER BY match_id"
    assert list(map(tuple, await db.run(statement))) == [(25, pytest.approx(25 / 3), 0), ratings[0]]
