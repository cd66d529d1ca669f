"""Who goes through in a knockout and why, through withdrawals, corrections and suspensions."""

import random

import pytest

from bot.referee.model import Effect, Verdict
from bot.tournaments.model import Reason, Slot, Status
from bot.tournaments.standings import Table
from cogs.tournaments.tables import Pages
from tests.bot.referee.helpers import CALL, REFEREE
from tests.bot.tournaments.organiser import running

SEMI, FINAL = Slot(1, 0), Slot(2, 0)


def bracket(event):
    return Pages(Table(event, [])).text(0)


async def leave(club, event, number):
    leaver = club.player(event, number)
    await club.entries.withdraw(leaver, 1, leaver.id, confirmed=True)
    return await club.settled()


async def to_the_final(club):
    """Return the first semi-final, which White won, and the final."""
    event = await club.finish_round(await club.start("knockout", 4))
    return event.pairings[0], event.pairings[-1]


@pytest.mark.parametrize("by_erasure", [False, True])
async def test_a_withdrawal_between_two_legs_is_the_reason_and_is_marked(club, by_erasure):
    first = (await club.start("knockout", 4, game="foxhounds")).pairings[0]
    event = await club.win(first, first.white)
    if by_erasure:
        await club.services.privacy.erase(club.player(event, first.white))
    event = await club.settled() if by_erasure else await leave(club, event, first.white)
    assert event.decisions[SEMI] == (first.black, Reason.WITHDRAWAL)
    assert f"(seed {first.white}, withdrawn) · a withdrawal decided it" in bracket(event)


@pytest.mark.parametrize("is_job_late", [False, True])
async def test_a_finished_tie_stands_when_its_winner_withdraws(club, monkeypatch, is_job_late):
    event = await club.rule((await club.start("knockout", 4)).pairings[0], "draw")
    with monkeypatch.context() as patch:
        if is_job_late:
            patch.setattr(club.services.scheduler, "resume", lambda: None)
            patch.setattr(club, "settled", lambda: club.lookup.get(1))
        await club.rule(event.ties[SEMI][1], "draw")
    event = await club.finish_round(await leave(club, event, 1))
    assert event.decisions[SEMI] == (1, Reason.HIGHER_SEED)
    assert event.decisions[FINAL].reason is Reason.BYE


async def test_a_cancelled_tie_has_no_winner(club):
    first = (await club.start("knockout", 4)).pairings[0]
    await club.time_out(first)
    await club.tournaments.cancel(REFEREE, 1, confirmed=True)
    event = await club.settled()
    assert list(event.decisions.values()) == [(first.black, Reason.NO_SHOW), (None, Reason.CANCELLED)]
    assert "(seed 2) · cancelled before it was decided" in bracket(event)


async def test_a_void_tie_is_replayed_and_then_goes_by_seeding_but_a_void_final_gives_no_title(club):
    event = await club.start("knockout", 4)
    await club.move(event.pairings[0])
    while event.tournament.is_current:
        event = await club.rule(running(event)[0], "void")
    assert list(event.decisions.values()) == [(1, Reason.VOID), (2, Reason.VOID), (None, Reason.VOID)]
    assert (len(event.pairings), event.winners) == (6, ())
    assert "higher seed" not in bracket(event)


async def test_a_correction_pairs_the_next_round_again_if_nobody_has_moved_there(club):
    semi, final = await to_the_final(club)
    event = await club.rule(semi, "black")
    assert club.effects == (Effect.PAIRS_AGAIN, Effect.PAIRS_AGAIN)
    assert set(running(event)[0].players) == {semi.black, final.opponent_of(semi.white)}
    dropped = (await club.services.matches.get(final.match_id)).result
    assert (dropped.void, dropped.code) == (True, "paired-again")
    assert len((await club.finish(event)).winners) == 1


async def test_a_correction_to_a_draw_is_replayed_before_the_next_round(club):
    semi, final = await to_the_final(club)
    (replay,) = running(await club.rule(semi, "draw"))
    assert (replay.slot, replay.white) == (SEMI, semi.black)
    (again,) = running(await club.win(replay, semi.black))
    assert (again.slot, set(again.players)) == (FINAL, {semi.black, final.opponent_of(semi.white)})


async def test_a_replay_that_nobody_has_begun_goes_when_the_first_match_gets_a_winner(club):
    semi = (await club.start("knockout", 4)).pairings[0]
    await club.rule(semi, "draw")
    event = await club.rule(semi, "black")
    assert (len(event.ties[SEMI]), event.decisions[SEMI]) == (1, (semi.black, Reason.SCORE))


async def test_a_move_before_confirm_makes_the_next_round_stand(club):
    semi, final = await to_the_final(club)
    asked = await club.services.refereeing.propose_result(CALL, semi.match_id, Verdict.BLACK)
    await club.move(final)
    done = await club.services.refereeing.confirm(REFEREE, asked.id)
    event = await club.settled()
    assert (asked.effect, done.effect) == (Effect.PAIRS_AGAIN, Effect.STANDS)
    assert [each.match_id for each in running(event)] == [final.match_id]
    assert event.decisions[SEMI] == (semi.white, Reason.STANDS)
    assert (await club.rule(semi, "white")).decisions[SEMI] == (semi.white, Reason.SCORE)
    assert club.effects == (None, None)


@pytest.mark.parametrize("kind", ["knockout", "round-robin", "swiss"])
async def test_a_suspension_voids_a_casual_title_which_never_returns(club, kind):
    event = await club.start(kind, 4)
    while event.tournament.is_current:
        event = await club.win(running(event)[0], min(running(event)[0].players))
    champion = club.player(event, 1)
    assert await club.titles(champion.id) == 1
    event = await club.suspend_and_void(champion.id)
    assert {each.outcome for each in event.pairings_of[1]} == {"void"}
    assert event.winners == (() if kind == "knockout" else (2,))
    await club.services.refereeing.reinstate(CALL, champion.id)
    for pairing in event.pairings:
        await club.rule(
            pairing, "draw" if 1 not in pairing.players else ["black", "white"][pairing.white == 1]
        )
        assert await club.titles(champion.id) == 0


async def test_a_champion_keeps_the_title_when_the_runner_up_is_disqualified(club):
    _, final = await to_the_final(club)
    event = await club.win(final, max(final.players))
    event = await club.suspend_and_void(club.player(event, min(final.players)).id)
    assert event.winners == (max(final.players),)


async def test_a_disqualified_finalist_gives_way_to_the_player_whom_they_beat(club):
    semi, final = await to_the_final(club)
    event = await club.suspend_and_void(club.player(await club.settled(), semi.white).id)
    assert event.tournament.status is Status.RUNNING
    assert set(running(event)[0].players) == {semi.black, final.opponent_of(semi.white)}


async def do_something(club, event, chance):
    playing, pairing = chance.choice(running(event)), chance.choice(event.pairings)
    action = chance.choice(["win"] * 4 + ["rule"] * 6 + ["move", "time out", "leave", "void"])
    match action:
        case "win":
            await club.win(playing, chance.choice(playing.players))
        case "rule" if pairing.is_played:
            await club.rule(pairing, chance.choice([each for each in Verdict if each != pairing.outcome]))
        case "move":
            await club.move(playing)
        case "time out":
            await club.time_out(playing)
        case "leave":
            await leave(club, event, chance.choice(event.active))
        case "void":
            await club.suspend_and_void(club.player(event, chance.choice(event.active)).id)
    return await club.settled()


@pytest.mark.parametrize("seed", range(4))
async def test_a_bracket_stays_whole_whatever_happens(club, caplog, seed):
    chance = random.Random(seed)
    event = await club.start("knockout", chance.randint(5, 9), game=["julgonu", "foxhounds"][seed % 2])
    while event.tournament.is_current:
        event = await do_something(club, event, chance)
        assert bool(running(event)) is event.tournament.is_current
        open_matches = await club.services.database.reader.run(
            "SELECT id FROM matches WHERE ended_at IS NULL"
        )
        assert {row["id"] for row in open_matches} == {each.match_id for each in running(event)}
        assert {number for each in running(event) for number in each.players} <= set(event.active)
        for slot, tie in event.ties.items():
            before = [event.decisions.get(Slot(slot.round - 1, 2 * slot.board + side)) for side in (0, 1)]
            assert slot.round == 1 or set(tie[0].players) <= {each.winner for each in before if each}
    assert event.decisions.keys() == event.ties.keys()
    assert caplog.records == []
