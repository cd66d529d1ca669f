"""Results, time and suspensions, and their log."""

from datetime import timedelta

import pytest

from bot.matches.challenges.model import Guest
from bot.matches.clocks import deadlines
from bot.matches.clocks.model import CLOCK_JOB
from bot.matches.clocks.turn_clock import Lateness
from bot.matches.jobs import Announcement
from bot.matches.model import endings
from bot.matches.model.match import Terms
from bot.people.model import DELETED, Actor, Rights
from bot.referee.log import EXPIRY_JOB, KEPT_FOR, UNCONFIRMED_KEPT_FOR
from bot.referee.model import Verdict
from bot.refusals import NotFoundError, NotYoursError, OutdatedError, RefusedError
from bot.rules import Side, find_form
from bot.servers.model import Channel
from tests.bot.helpers import ANN, BOB, jobs_of, play, start
from tests.bot.referee.helpers import CALL, REFEREE, SERVER, finish, rows, rule

FORM = find_form("julgonu")
TERMS = Terms(FORM, "3d")


async def running(services, **terms):
    return await play(services, await start(services, **terms), "a1-a2", "a4-a3")


async def test_a_running_match_ends_only_at_confirm_and_is_rated(services, refereeing):
    match = await running(services, rated=True)
    act = await refereeing.propose_result(CALL, match.id, Verdict.BLACK)
    assert (await services.matches.get(match.id)).result is None
    assert await refereeing.log.latest(REFEREE, 0, 9) == []
    with pytest.raises(NotYoursError):
        await refereeing.confirm(ANN, act.id)
    await refereeing.confirm(REFEREE, act.id)
    ended = await services.matches.get(match.id)
    assert (ended.result.winner, ended.result.code) == (Side.BLACK, "adjudicated")
    assert ended.players[1].rating.after > 1500
    with pytest.raises(OutdatedError, match="done already"):
        await refereeing.confirm(REFEREE, act.id)


async def test_a_result_that_came_after_the_question_is_not_overwritten(services, refereeing):
    match = await running(services)
    act = await refereeing.propose_result(CALL, match.id, Verdict.WHITE)
    await services.play.act(match, ANN, endings.resign)
    with pytest.raises(OutdatedError, match="another result"):
        await refereeing.confirm(REFEREE, act.id)
    assert (await services.matches.get(match.id)).result.winner is Side.BLACK


async def test_pointless_and_foreign_acts_are_refused(services, refereeing):
    match = await finish(services, [1, 2], "draw")
    with pytest.raises(RefusedError, match="that result already"):
        await rule(refereeing, match, "draw")
    with pytest.raises(RefusedError, match="Give a reason"):
        await rule(refereeing, match, "void", CALL._replace(reason=" \n"))
    with pytest.raises(NotFoundError):
        await rule(refereeing, match, "void", CALL._replace(actor=REFEREE._replace(server_id=10)))
    with pytest.raises(OutdatedError, match="is over"):
        await refereeing.give_time(CALL, match.id, None)
    with pytest.raises(RefusedError, match="isn't suspended"):
        await refereeing.reinstate(CALL, ANN.id)
    assert await rows(services, "SELECT * FROM referee_acts") == []


async def test_time_moves_this_turns_deadline_and_no_later_one(services, refereeing, clock):
    match = await running(services)
    await refereeing.give_time(CALL, match.id, timedelta(hours=1))
    await refereeing.give_time(CALL, match.id, None)
    extended = await services.matches.get(match.id)
    assert extended.deadline == match.deadline + timedelta(days=3, hours=1)
    assert (await jobs_of(services, Announcement.BOARD, clock.now))[0].version == extended.version
    assert await jobs_of(services, CLOCK_JOB, match.deadline) == []
    assert (await play(services, extended, "b1-b2")).deadline == clock.now + timedelta(days=3)


async def test_an_overdue_match_runs_again_with_all_of_the_new_time(services, refereeing, clock):
    match = await running(services)
    clock.now += timedelta(days=10)
    assert (await services.matches.change(match, None, deadlines.tick)).turn.lateness is Lateness.OVERDUE
    extended = await refereeing.give_time(CALL, match.id, timedelta(days=1))
    assert extended.deadline == clock.now + timedelta(days=1)
    with pytest.raises(OutdatedError, match="Nobody is out of time"):
        await services.play.act(extended, BOB, deadlines.claim_win)


async def test_a_suspension_shuts_every_way_in_and_outlasts_erasure(services, refereeing):
    challenges, channel = services.challenges, Channel(5)
    finished, open_match = await finish(services, [1, 2], "draw"), await running(services)
    own = (await challenges.make(ANN, channel, TERMS, None, [None])).challenge
    others = (await challenges.make(BOB, channel, TERMS, None, [None])).challenge
    await refereeing.suspend(CALL, ANN.id)
    for attempt, words in [
        (lambda: challenges.make(ANN, channel, TERMS, None, [Guest(BOB.id)]), "suspended you"),
        (lambda: challenges.accept(ANN, others.id), "suspended you"),
        (lambda: challenges.rematch(ANN, finished, channel), "suspended you"),
        (lambda: services.computer.start_match(ANN, channel, Terms(FORM, None, level=1), None), "suspended"),
        (lambda: challenges.accept(BOB, own.id), "can't start a match in this server now"),
        (
            lambda: challenges.make(BOB, channel, TERMS, None, [Guest(ANN.id)]),
            "can't start a match in this server now",
        ),
        (lambda: challenges.rematch(BOB, finished, channel), "can't start a match in this server now"),
    ]:
        with pytest.raises(RefusedError, match=words):
            await attempt()
    assert len((await play(services, open_match, "b1-b2")).moves) == 3
    assert await start(services, ANN._replace(server_id=10), BOB._replace(server_id=10))

    await services.privacy.erase(ANN)
    with pytest.raises(RefusedError, match="suspended you"):
        await start(services)
    assert [name for name, found in (await services.privacy.export(ANN.id)).items() if found] == [
        "suspensions"
    ]
    await refereeing.reinstate(CALL, ANN.id)
    assert await start(services)


async def test_a_suspended_member_is_off_the_leaderboard_and_takes_no_rank(services, refereeing):
    await finish(services, [1, 2], "white")
    async with services.transactions.begin() as transaction:
        transaction.db.queue("UPDATE ratings SET games = 10")

    async def seen_by(reader):
        board = await services.ratings.leaderboard(reader, FORM, 0, 10)
        return [(each.rank, each.player.id) for each in board.standings], board.own and board.own.rank

    await refereeing.suspend(CALL, ANN.id)
    assert await seen_by(ANN) == ([(1, BOB.id)], None)
    assert await seen_by(BOB) == ([(1, BOB.id)], 1)
    await refereeing.reinstate(CALL, ANN.id)
    assert await seen_by(BOB) == ([(1, ANN.id), (2, BOB.id)], 2)


async def test_acts_on_ones_own_match_are_marked(services, refereeing):
    match, own_call = (
        await finish(services, [1, 2], "white"),
        CALL._replace(actor=BOB._replace(rights=REFEREE.rights)),
    )
    assert not (await rule(refereeing, match, "draw")).is_own
    assert (await rule(refereeing, match, "black", own_call)).is_own
    assert (
        await refereeing.confirm(own_call.actor, (await refereeing.propose_voiding(own_call, ANN.id)).id)
    ).is_own
    assert (
        await refereeing.reinstate(CALL._replace(actor=ANN._replace(rights=REFEREE.rights)), ANN.id)
    ).is_own


@pytest.mark.parametrize("erased", [ANN, REFEREE])
async def test_erasure_takes_ids_and_reasons_out_of_the_log(services, refereeing, erased):
    match = await finish(services, [1, 2], "white")
    await rule(refereeing, match, "draw")
    await refereeing.suspend(CALL, ANN.id)
    await refereeing.propose_result(CALL, match.id, Verdict.VOID)
    await refereeing.suspend(CALL._replace(actor=BOB._replace(rights=REFEREE.rights)), 3)
    exported = (await services.privacy.export(erased.id))["referee_acts"]
    assert len(exported) == (3 if erased is REFEREE else 2)
    await services.privacy.erase(erased)
    referee, member = (DELETED, ANN.id) if erased is REFEREE else (REFEREE.id, DELETED)
    assert await rows(services, "SELECT referee_id, member_id, reason FROM referee_acts ORDER BY id") == [
        (referee, None, None),
        (referee, member, None),
        (BOB.id, 3, CALL.reason),
    ]
    assert await rows(services, "SELECT * FROM referee_act_players WHERE user_id = ?", erased.id) == []


async def test_the_log_is_bounded_in_length_and_age(services, refereeing, clock, monkeypatch):
    monkeypatch.setattr("bot.referee.log.KEPT_EACH", 2)
    for member in (1, 2, 3):
        await refereeing.suspend(CALL, member)
    await refereeing.propose_voiding(CALL, 4)
    for wait, left in ((UNCONFIRMED_KEPT_FOR, [(2,), (3,)]), (KEPT_FOR, [])):
        clock.now += wait
        for job in await jobs_of(services, EXPIRY_JOB, clock.now):
            await refereeing.log._expire(job)
        assert await rows(services, "SELECT member_id FROM referee_acts ORDER BY id") == left
    with pytest.raises(RefusedError, match="suspended you"):
        await start(services, Actor(3, "Cat", SERVER), Actor(5, "Eve", SERVER))


async def test_a_confirm_from_before_a_restored_backup_confirms_no_newer_act(services, refereeing):
    match = await start(services)
    call = CALL._replace(actor=REFEREE._replace(interaction_id=500))
    act = await refereeing.propose_result(call, match.id, Verdict.DRAW)
    with pytest.raises(OutdatedError, match="has expired"):
        await refereeing.confirm(REFEREE._replace(message_stamp=499), act.id)
    assert (await refereeing.confirm(REFEREE._replace(message_stamp=501), act.id)).is_done


async def test_the_service_refuses_everything_to_a_member_who_is_no_referee(services, refereeing):
    match, running = await finish(services, [1, 2], "white"), await start(services)
    proposed = await refereeing.propose_result(CALL, match.id, Verdict.DRAW)
    demoted = CALL._replace(actor=REFEREE._replace(rights=Rights(role_ids=frozenset({40}))))
    for act in (
        lambda: refereeing.confirm(demoted.actor, proposed.id),
        lambda: refereeing.propose_result(demoted, match.id, Verdict.DRAW),
        lambda: refereeing.give_time(demoted, running.id, None),
        lambda: refereeing.suspend(demoted, ANN.id),
        lambda: refereeing.propose_voiding(demoted, ANN.id),
        lambda: refereeing.reinstate(demoted, ANN.id),
        lambda: refereeing.page_of_log(demoted.actor, 0, 5),
        lambda: services.referee_exports.part(demoted.actor, None),
    ):
        with pytest.raises(NotYoursError, match="for referees"):
            await act()
    await services.referees.choose_role(SERVER, 40)
    assert (await refereeing.confirm(demoted.actor, proposed.id)).is_done
