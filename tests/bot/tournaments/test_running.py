"""Tournaments on a real database, with the real scheduler."""

import asyncio
from datetime import timedelta

import pytest

from bot.people.model import DELETED, Actor
from bot.refusals import LimitError, NotFoundError, NotYoursError, OutdatedError, RefusedError
from bot.tournaments import jobs
from bot.tournaments.editing import Edit
from bot.tournaments.model import Departure, Repeat, Status
from tests.bot.helpers import jobs_of
from tests.bot.referee.helpers import CALL, REFEREE, SERVER
from tests.bot.tournaments.organiser import member, running

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


async def test_entries_and_their_refusals(club):
    await club.create("knockout", 2)
    with pytest.raises(RefusedError, match="already"):
        await club.entries.join(member(1), 1)
    with pytest.raises(RefusedError, match="at least 3 players, and this one has 2"):
        await club.tournaments.start(REFEREE, 1)
    with pytest.raises(NotFoundError):
        await club.entries.join(Actor(7, "Stranger", SERVER + 1), 1)
    assert await club.entries.withdraw(member(1), 1, 1, confirmed=False)
    for user_id in range(3, 130):
        await club.entries.join(member(user_id), 1)
    with pytest.raises(LimitError, match="full"):
        await club.entries.join(member(1), 1)
    await club.tournaments.start(REFEREE, 1)
    assert len((await club.settled()).pairings) == 64
    with pytest.raises(OutdatedError, match="too late"):
        await club.entries.join(member(1), 1)
    with pytest.raises(RefusedError, match="Only a Swiss"):
        await club.create("knockout", 0, rounds=3)


async def test_a_control_from_before_a_restore_does_not_reach_a_new_tournament(club):
    await club.create("swiss", 0, by=REFEREE._replace(interaction_id=500))
    with pytest.raises(OutdatedError, match="backup"):
        await club.entries.join(member(1)._replace(message_stamp=400), 1)
    await club.entries.join(member(1)._replace(message_stamp=600), 1)


async def test_a_swiss_takes_late_entries_and_drops_the_erased_and_the_suspended(club):
    event = await club.start("swiss", 6, rounds=3)
    await club.entries.join(member(7), 1)
    await club.services.privacy.erase(member(1))
    await club.services.refereeing.suspend(CALL, 2)
    event = await club.finish_round(await club.settled())
    playing = {event.by_number[n].user_id for each in event.pairings if each.round == 2 for n in each.players}
    assert playing == {3, 4, 5, 6, 7}
    departures = {each.user_id: each.departure for each in event.entrants if each.departure}
    assert departures == {DELETED: Departure.ERASED, 2: Departure.SUSPENDED}
    with pytest.raises(RefusedError, match="suspended"):
        await club.entries.join(member(2), 1)


async def test_a_withdrawal_loses_the_running_match_and_gives_walkovers(club):
    event = await club.start("round-robin", 6)
    for _ in range(3):
        event = await club.finish_round(event)
    assert not await club.entries.withdraw(REFEREE, 1, 4, confirmed=False)
    assert await club.entries.withdraw(REFEREE, 1, 4, confirmed=True)
    event = await club.settled()
    while event.tournament.status is Status.RUNNING:
        event = await club.finish_round(event)
    gone = event.entrant_for(4).number
    against = event.pairings_of[gone][3:]
    assert [each.is_played for each in against] == [True, False]
    assert [event.points_from(each, each.opponent_of(gone)) for each in against] == [1, 1]
    assert await club.titles(event.by_number[event.winners[0]].user_id) == 1


async def test_a_round_that_fails_halfway_leaves_nothing_and_is_started_once(club, monkeypatch):
    start, calls = club.services.matches.start, []

    async def fail_the_second(*args, **options):
        calls.append(args)
        if len(calls) == 2:
            raise OSError("The disk went away.")
        return await start(*args, **options)

    monkeypatch.setattr(club.services.matches, "start", fail_the_second)
    assert (await club.start("knockout", 8)).pairings == ()
    club.clock.now += timedelta(seconds=10)
    assert len((await club.settled()).pairings) == 4
    assert await club.services.database.reader.value("SELECT count(*) FROM matches") == 4


async def test_a_withdrawal_during_pairing_has_the_round_paired_again(club, monkeypatch):
    run = club.services.workers.run

    async def withdraw_meanwhile(work, server_id):
        monkeypatch.undo()
        await club.entries.withdraw(member(1), 1, 1, confirmed=True)
        return await run(work, server_id)

    monkeypatch.setattr(club.services.workers, "run", withdraw_meanwhile)
    event = await club.start("swiss", 5)
    assert len(event.pairings) == 2
    assert event.pairings_of[event.entrant_for(1).number] == []


async def test_a_series_repeats_until_nobody_joins(club):
    await club.create("knockout", 3, starts="in 1 hour", repeat=Repeat.WEEKLY, clock="7d")
    club.clock.now += timedelta(hours=1)
    assert (await club.settled()).tournament.round == 1
    second = (await club.lookup.get(2)).tournament
    assert (second.status, second.starts_at) == (Status.OPEN, club.clock.now + timedelta(weeks=1))
    assert 2 in {job.subject_id for job in await jobs_of(club.services, jobs.CARD_JOB, club.clock.now)}
    await club.tournaments.cancel(REFEREE, 1, confirmed=True)
    await club.entries.join(member(1), 2)
    for tournament_id in (2, 3):
        club.clock.now += timedelta(weeks=1)
        assert (await club.settled(tournament_id)).tournament.status is Status.CALLED_OFF
    assert await club.lookup.current(REFEREE) == []


async def test_cancelling_voids_the_running_matches_and_pairs_no_more(club):
    await club.start("knockout", 4)
    await club.tournaments.cancel(REFEREE, 1, confirmed=True)
    event = await club.settled()
    assert [each.outcome for each in event.pairings] == ["void", "void"]
    assert (event.tournament.status, event.winners) == (Status.CANCELLED, ())


async def test_a_server_has_ten_current_tournaments_at_most(club):
    for _ in range(10):
        last = await club.create("swiss", 0)
    with pytest.raises(LimitError, match="10 tournaments"):
        await club.create("swiss", 0)
    await club.create("swiss", 0, by=REFEREE._replace(server_id=SERVER + 1))
    await club.tournaments.cancel(REFEREE, last, confirmed=True)
    await club.create("swiss", 0)


async def test_the_service_checks_who_is_a_referee(club):
    await club.create("swiss", 3)
    for attempt in (
        lambda: club.create("swiss", 0, by=member(1)),
        lambda: club.tournaments.start(member(1), 1),
        lambda: club.tournaments.cancel(member(1), 1, confirmed=True),
        lambda: club.entries.withdraw(member(1), 1, 2, confirmed=True),
    ):
        with pytest.raises(NotYoursError):
            await attempt()


async def test_a_script_runs_a_tournament_corrects_it_and_erases_its_winner(club):
    event = await club.finish(await club.start("knockout", 4))
    final = event.pairings[-1]
    assert event.winners == (final.white,)
    event = await club.rule(final, "black")
    winner = club.player(event, final.black)
    assert (event.winners, await club.titles(winner.id)) == ((final.black,), 1)
    files = await club.services.tournament_exports.files(winner, 1)
    assert "parlour-tournament-1.csv" in files
    await club.services.privacy.erase(winner)
    assert (await club.settled()).by_number[final.black][1:5] == (DELETED, "", None, True)
    assert not any((await club.services.privacy.export(winner.id)).values())


@pytest.mark.parametrize(
    ("kind", "pace", "limit"),
    [
        ("swiss", "10m+10s", 3 * MINUTE),
        ("round-robin", "30m+30s", 3 * MINUTE),
        ("knockout", "2m", 2 * MINUTE),
        ("knockout", "1h", 60 * MINUTE),
        ("knockout", "7d+1d", 2 * DAY),
        ("swiss", "3d", 2 * DAY),
        ("knockout", "1d", DAY),
        ("round-robin", "7d+1d", 7 * DAY),
    ],
)
async def test_when_a_first_move_is_due(club, kind, pace, limit):
    match = await club.show(running(await club.start(kind, 3, clock=pace))[0])
    assert match.deadline == club.clock.now + limit


async def test_a_quick_swiss_pairs_a_no_show_again_only_after_they_join(club):
    event = await club.start("swiss", 8, rounds=5, clock="10m+10s")
    missed = running(event)[0]
    absentee = club.player(event, missed.white)
    event = await club.finish_round(await club.time_out(missed))
    assert [each.round for each in event.pairings_of[missed.white]] == [1]
    assert event.by_number[missed.white].departure is None, "they keep their place in the table"
    await club.entries.join(absentee, 1)
    with pytest.raises(RefusedError, match="already"):
        await club.entries.join(absentee, 1)
    event = await club.finish_round(await club.settled())
    assert [each.round for each in event.pairings_of[missed.white]] == [1, 3]


async def test_a_corrected_no_show_is_paired_again(club):
    missed = running(await club.start("swiss", 4))[0]
    assert (await club.time_out(missed)).by_number[missed.white].is_absent
    assert not (await club.rule(missed, "draw")).by_number[missed.white].is_absent


@pytest.mark.parametrize("cause", ["choice", "referee", "suspension", "erasure", "no-shows"])
async def test_every_kind_of_withdrawal_ends_that_players_running_matches(club, cause):
    event = await club.start("round-robin", 6, clock="3d")
    leaver = club.player(event, 1)
    match cause:
        case "choice" | "referee":
            await club.entries.withdraw(
                leaver if cause == "choice" else REFEREE, 1, leaver.id, confirmed=True
            )
        case "suspension":
            await club.services.refereeing.suspend(CALL, leaver.id)
        case "erasure":
            await club.services.privacy.erase(leaver)
        case "no-shows":
            for pairing in [each for each in event.pairings if each.white == 1][:2]:
                await club.time_out(pairing)
    event = await club.settled()
    assert event.tournament.entrants == 5
    assert [each.score_of(each.opponent_of(1)) for each in event.pairings_of[1]] == [1] * 5
    assert sum(each.ending == "withdrawn" for each in event.pairings) == (3 if cause == "no-shows" else 5)


async def test_a_suspended_member_is_taken_off_an_open_card(club):
    await club.create("swiss", 4)
    await club.services.refereeing.suspend(CALL, 2)
    assert [each.user_id for each in (await club.settled()).entrants] == [1, 3, 4]


async def test_a_swiss_gets_the_rounds_that_its_late_entrants_allow(club):
    event = await club.start("swiss", 4, rounds=5)
    assert event.tournament.rounds == 3
    for user_id in range(5, 9):
        await club.entries.join(member(user_id), 1)
    event = await club.finish(await club.settled())
    assert (event.tournament.round, event.tournament.rounds) == (5, 5)


@pytest.mark.parametrize("kind", ["knockout", "round-robin"])
async def test_a_title_needs_a_move_played(club, kind):
    event = await club.start(kind, 4)
    while event.tournament.is_current:
        event = await club.time_out(running(event)[0])
    assert (event.tournament.status, event.winners) == (Status.FINISHED, ())


async def test_a_member_is_shown_one_table_at_a_time(club):
    await club.start("knockout", 4)
    first, second, other = await asyncio.gather(
        *(club.lookup.table(member(user_id), 1) for user_id in (1, 1, 2)), return_exceptions=True
    )
    assert sorted(type(each).__name__ for each in (first, second)) == ["LimitError", "Table"]
    assert len(other.rows) == 4


async def test_a_large_table_is_read_whole_and_kept_until_it_changes(club):
    await club.start("round-robin", 84, clock="3d")
    table = await club.lookup.table(member(1), 1)
    assert len(set(table.event.pairings)) == 420
    assert [sum(map(len, row.results.values())) for row in table.rows] == [10] * 84
    assert await club.lookup.table(member(2), 1) is table
    first = table.event.pairings[0]
    await club.win(first, first.black)
    assert (await club.lookup.table(member(2), 1)).rows[0].entrant.number == first.black


async def test_a_name_is_found_in_any_letter_case(club):
    for name in ("Copa de Otoño", "Ábaco", "Cup"):
        await club.services.tournament_editor.edit(REFEREE, await club.create("swiss", 0), Edit(name))
    for typed, found in (("OTOÑO", [1]), ("ábaco", [2]), ("c", [3, 2, 1]), ("%", [])):
        assert [each.id for each in await club.lookup.newest(REFEREE, [Status.OPEN], named=typed)] == found
