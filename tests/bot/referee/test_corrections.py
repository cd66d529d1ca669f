"""Correcting a result leaves what playing it that way would have left."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.hosting.check import audit
from bot.matches.model import endings
from bot.matches.model.match import Terms
from bot.people.model import Actor
from bot.referee.corrections import RECALCULATION_JOB, Corrections
from bot.referee.model import Verdict
from bot.rules import Side, find_form
from bot.servers.model import Channel
from tests.bot.helpers import ANN, jobs_of
from tests.bot.referee.helpers import CALL, REFEREE, SERVER, finish, rows, rule, settle

OTHER_SERVER = 10
FORM = find_form("julgonu")
RECORDS = (
    "user_id, game, variant, round(mu, 7), round(sigma, 7), games FROM ratings",
    "user_id, game, variant, games, at, rating FROM rating_points",
    "user_id, opponent_id, game, variant, side, wins, draws, losses FROM tallies",
    "user_id, game, current, best FROM streaks",
    "ended_at, winner, void, past_pair_limit FROM matches",
    """ended_at, seat, rating_before, rating_after, provisional,
       round(mu_before, 7), round(sigma_before, 7), games_before FROM seats""",
)


async def records(services, server_id):
    return [
        await rows(services, f"SELECT {record} WHERE server_id = ? ORDER BY 1, 2, 3, 4", server_id)
        for record in RECORDS
    ]


async def rating(services, user_id):
    return await services.ratings.of(SERVER, FORM, user_id)


@pytest.fixture
def play_out(services, clock):
    """Finish matches an hour apart, each given as its players and its result."""

    async def play(*results, server_id=SERVER):
        finished = []
        for user_ids, verdict in results:
            clock.now += timedelta(hours=1)
            finished.append(await finish(services, user_ids, verdict, server_id=server_id))
        return finished

    return play


def random_match(chance):
    """Members 1 and 2 meet so often that they reach the daily limit."""
    user_ids = chance.choice([[1, 2], [2, 1], [1, 2], chance.sample(range(1, 6), chance.choice([2, 2, 4]))])
    terms = {"game": chance.choice(["julgonu"] * 6 + ["loa"]), "rated": chance.random() < 0.9}
    return {"user_ids": user_ids, "verdict": chance.choice(list(Verdict)), **terms}


@pytest.mark.parametrize("seed", range(6))
async def test_correcting_equals_having_played_it_that_way(services, refereeing, clock, monkeypatch, seed):
    """Matches end, and further corrections arrive, while earlier ones are only partly worked through."""
    monkeypatch.setattr("bot.referee.corrections.BATCH", 3)
    monkeypatch.setattr("bot.referee.corrections.PAGE", 7)
    chance, history = random.Random(seed), []
    for _ in range(45):
        clock.now += timedelta(minutes=chance.choice([1, 30, 30, 240]))
        plan = random_match(chance)
        history.append((clock.now, plan, await finish(services, **plan)))
        while chance.random() < 0.3:
            _, plan, match = chance.choice(history)
            plan["verdict"] = chance.choice([each for each in Verdict if each is not plan["verdict"]])
            await rule(refereeing, match, plan["verdict"])
        for _ in range(chance.randrange(4)):
            await refereeing.corrections.do_some(SERVER)
    assert await audit(services.database.reader, lambda *_: None) == []
    await settle(refereeing)

    for clock.now, plan, _ in history:
        await finish(services, **plan, server_id=OTHER_SERVER)
    assert await records(services, SERVER) == await records(services, OTHER_SERVER)
    assert await rows(services, "SELECT * FROM matches WHERE past_pair_limit")
    assert await rows(services, "SELECT * FROM rating_shifts") == []


async def test_voiding_a_members_matches_equals_their_having_had_no_result(
    services, refereeing, clock, play_out, monkeypatch
):
    monkeypatch.setattr("bot.referee.corrections.BATCH", 2)
    results = [([1, 2], "white"), ([2, 3], "white"), ([3, 1], "black"), ([1, 4], "draw"), ([4, 2], "black")]
    began = clock.now
    await play_out(*results)
    proposal = await refereeing.propose_voiding(CALL, 1)
    act = await refereeing.confirm(REFEREE, proposal.id)
    assert proposal.matches_voided == act.matches_voided == 3
    assert sorted((await refereeing.log.notice_of(act.id)).players) == [1, 2, 3, 4]
    await settle(refereeing)
    clock.now = began
    await play_out(
        *[(ids, "void" if 1 in ids else result) for ids, result in results], server_id=OTHER_SERVER
    )
    assert await records(services, SERVER) == await records(services, OTHER_SERVER)


async def test_the_stored_job_finishes_what_a_failed_batch_left(
    services, refereeing, clock, play_out, monkeypatch
):
    monkeypatch.setattr("bot.referee.corrections.BATCH", 2)
    later = [([2, 3], "white"), ([3, 1], "white"), ([1, 4], "draw"), ([4, 2], "black")]
    began = clock.now
    first, *_ = await play_out(([1, 2], "white"), *later)
    await rule(refereeing, first, "black")
    (job,) = await jobs_of(services, RECALCULATION_JOB, clock.now)
    run_batch, steps = Corrections._run_batch, iter(range(3))

    async def die_in_the_second_batch(self, step, server_id):
        async def counted(*arguments):
            if next(steps, None) is None:
                raise SystemError
            return await step(*arguments)

        await run_batch(self, counted, server_id)

    with monkeypatch.context() as patch:
        patch.setattr(Corrections, "_run_batch", die_in_the_second_batch)
        with pytest.raises(SystemError):
            await refereeing.corrections.recalculate(job)
    await refereeing.corrections.recalculate(job)
    clock.now = began
    await play_out(([1, 2], "black"), *later, server_id=OTHER_SERVER)
    assert await records(services, SERVER) == await records(services, OTHER_SERVER)


async def test_a_new_result_keeps_the_history_that_is_being_renumbered(
    services, refereeing, clock, play_out, monkeypatch
):
    """The third match already has the number that the stored rating gives to the fifth."""
    monkeypatch.setattr("bot.referee.corrections.BATCH", 3)
    began, results = clock.now, ["white", "black", "white", "draw", "black"]
    played = await play_out(*[([1, 2], result) for result in ["void", "void", *results[2:4]]])
    for match, result in zip(played[:2], results, strict=False):
        await rule(refereeing, match, result)
    while await rows(services, "SELECT * FROM matches_to_rerate WHERE match_id = ?", played[0].id):
        await refereeing.corrections.do_some(SERVER)
    await play_out(([1, 2], results[4]))
    await settle(refereeing)
    clock.now = began
    await play_out(*[([1, 2], result) for result in results], server_id=OTHER_SERVER)
    assert await records(services, SERVER) == await records(services, OTHER_SERVER)


async def test_a_later_match_against_an_erased_player_keeps_its_change(services, refereeing, play_out):
    first, second = await play_out(([1, 2], "white"), ([1, 3], "white"))
    gain = second.players[0].rating.after - second.players[0].rating.before
    await rule(refereeing, first, "void")
    await services.privacy.erase(Actor(3, "Cat", SERVER))
    await settle(refereeing)
    change = (await services.matches.get(second.id)).players[0].rating
    assert (change.before, change.after) == (1500, 1500 + gain)
    assert (await rating(services, 1)).shown == pytest.approx(1500 + gain, abs=1)
    assert await rows(services, "SELECT user_id, games FROM ratings") == [(1, 1)]


async def test_a_match_with_an_erased_player_has_only_its_change_reversed(services, refereeing, play_out):
    first, _ = await play_out(([1, 2], "black"), ([1, 3], "white"))
    await services.privacy.erase(Actor(2, "Bob", SERVER))
    assert (await rule(refereeing, first, "white")).only_reverses
    await settle(refereeing)
    await play_out(([1, 3], "white"), server_id=OTHER_SERVER)
    assert await rating(services, 1) == pytest.approx(await services.ratings.of(OTHER_SERVER, FORM, 1))
    statistics = await services.statistics.of(SERVER, 1, None, None)
    assert [(tally.wins, tally.losses) for tally in statistics.tallies] == [(2, 0)]
    assert await rows(services, "SELECT * FROM tallies WHERE user_id < 0 OR opponent_id < 0") == []
    assert await audit(services.database.reader, lambda *_: None) == []


async def test_a_format_1_match_has_only_its_own_change_reversed(services, refereeing, play_out):
    _, wrong, _ = await play_out(([1, 4], "draw"), ([1, 2], "white"), ([1, 3], "white"))
    async with services.transactions.begin() as transaction:
        transaction.db.queue("UPDATE seats SET mu_before = NULL, sigma_before = NULL, games_before = NULL")
    await play_out(([3, 1], "white"))
    gain = wrong.players[0].rating.after - wrong.players[0].rating.before
    ann, cat = await rating(services, 1), await rating(services, 3)
    for verdict in ("black", "draw"):
        assert (await rule(refereeing, wrong, verdict)).only_reverses
        await settle(refereeing)
        now = await rating(services, 1)
        assert (now.shown, now.games) == (ann.shown - gain, 3)
        assert await rating(services, 3) == cat
        assert (await rating(services, 2)).games == 0
    points = await rows(services, "SELECT games, rating FROM rating_points WHERE user_id = 1")
    assert [games for games, _ in points] == [0, 1, 2, 3]
    assert points[-1][1] == now.shown
    assert await audit(services.database.reader, lambda *_: None) == []


async def test_subscribers_hear_of_a_changed_result_again(services, refereeing, clock, play_out):
    services.matches.subscribe("standings", origin="test")
    (match,) = await play_out(([1, 2], "white"))
    (first,) = await jobs_of(services, "standings", clock.now)
    await rule(refereeing, match, "draw")
    (second,) = await jobs_of(services, "standings", clock.now)
    assert second.version > first.version
    assert second.payload == {"origin_id": 3}


async def test_the_results_channel_never_gets_the_old_results_ratings(services, refereeing, play_out):
    await services.lobby.change_settings(SERVER, lambda old: replace(old, results_channel_id=6))
    (match,) = await play_out(([1, 2], "white"))
    await rule(refereeing, match, "black")
    posted, _ = await services.lobby.result_to_post(match.id)
    assert (posted.result.winner, [player.rating for player in posted.players]) == (Side.BLACK, [None, None])


async def test_a_level_stays_beaten_only_while_an_unaided_win_stands(services, refereeing):
    async def resigned():
        match = await services.computer.start_match(ANN, Channel(5), Terms(FORM, None, level=3), Side.WHITE)
        return await services.play.act(match, ANN, endings.resign)

    first, second = await resigned(), await resigned()
    aided = await services.computer.start_match(ANN, Channel(5), Terms(FORM, None, level=3), Side.WHITE)
    await services.levels.note_help(aided.id)
    await services.play.act(aided, ANN, endings.resign)
    rulings = [(aided, "white"), (first, "white"), (second, "white"), (first, "void"), (second, "draw")]
    for (match, verdict), is_beaten in zip(rulings, [False, True, True, True, False], strict=True):
        await rule(refereeing, match, verdict)
        assert await services.levels.beaten_by(ANN.id, SERVER) == ({FORM: [3]} if is_beaten else {})
