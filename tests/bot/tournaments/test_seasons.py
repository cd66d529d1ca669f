"""Seasons and leagues, through `Services`."""

import csv
import io
from datetime import timedelta
from fractions import Fraction

import pytest

from bot.refusals import NotYoursError, OutdatedError, RefusedError
from bot.tournaments.editing import Edit
from bot.tournaments.model import Departure, Pace, Repeat, Status
from bot.tournaments.seasons.table import Placing
from tests.bot.referee.helpers import CALL, REFEREE
from tests.bot.tournaments.organiser import member, running

WEEK = timedelta(weeks=1)


async def play(club, kind="round-robin", players=3, **options):
    """Play a tournament of the season Spring, in which the lower member id wins every match."""
    event = await club.start(kind, players, **{"season": "Spring"} | options)
    while pairings := running(event):
        event = await club.win(
            pairings[0], min(pairings[0].players, key=lambda n: event.by_number[n].user_id)
        )
    return event


async def points(club, season_id=1):
    table = await club.services.seasons.table(REFEREE, season_id)
    return {row.competitor.player.id: row.points for row in table.rows}


async def champions(club):
    return [each for each in range(1, 5) if await club.services.seasons.titles(REFEREE, each, None)]


async def reverse(club, event, *user_ids):
    """Give the match between two members to the second."""
    numbers = [event.entrant_for(each).number for each in user_ids]
    pairing = next(each for each in event.pairings if set(each.players) == set(numbers))
    await club.rule(pairing, "white" if pairing.white == numbers[1] else "black")
    await club.settled(event.tournament.id)


@pytest.mark.parametrize(
    ("place", "sharers", "worth"),
    [(1, 1, 10), (6, 1, 2), (7, 1, 1), (1, 2, 8.5), (1, 3, Fraction(22, 3)), (5, 4, 1.75), (9, 8, 1)],
)
def test_shared_places_share_their_points(place, sharers, worth):
    assert Placing(place, sharers, True).points == worth


async def test_a_name_in_any_case_adds_up_and_a_correction_carries_through(club):
    first = await play(club, season="Été  2030")
    await play(club, season=" éTÉ 2030")
    assert await points(club) == {1: 20, 2: 14, 3: 10}
    await reverse(club, first, 1, 3)
    third = Fraction(22, 3)
    assert await points(club) == {1: 10 + third, 2: 7 + third, 3: 5 + third}
    async with club.services.transactions.begin() as transaction:
        transaction.db.queue("UPDATE names SET name = '=' || user_id")
    data = await club.services.seasons.export(REFEREE, 1)
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [(row["player"], row["points"]) for row in rows] == [
        ("'=1", "17.3333"),
        ("'=2", "14.3333"),
        ("'=3", "12.3333"),
    ]


async def test_a_knockouts_beaten_semi_finalists_share_third_place_and_its_final_can_be_reversed(club):
    event = await play(club, "knockout", 4)
    assert sorted((await points(club)).values()) == [4.5, 4.5, 7, 10]
    (runner_up,) = {event.by_number[number].user_id for number in event.pairings[-1].players} - {1}
    await reverse(club, event, 1, runner_up)
    assert (await points(club)).items() >= {runner_up: 10, 1: 7}.items()


async def test_a_finalist_who_withdraws_stays_above_the_player_they_beat(club):
    event = await club.start("knockout", 4, season="Spring")
    first, second = running(event)
    await club.win(first, first.white)
    leaver, beaten = (club.player(event, number) for number in first.players)
    await club.entries.withdraw(leaver, 1, leaver.id, confirmed=True)
    await club.win(second, second.white)
    found = await points(club)
    assert (found[leaver.id], found[beaten.id]) == (7, 4.5)


async def test_a_final_that_is_won_without_a_title_is_still_first_place(club):
    event = await club.start("knockout", 3, season="Spring")
    (semi_final,) = running(event)
    (final,) = running(await club.win(semi_final, semi_final.white))
    event = await club.rule(final, "white" if final.white == 1 else "black")
    assert event.winners == ()
    assert list((await points(club)).values()) == [10, 7, 5]


async def play_with_a_cheat(club):
    """Play a knockout in which both players move in every match, and member 1 beats everyone."""
    event = await club.start("knockout", 4, season="Spring")
    while pairings := running(event):
        await club.move(pairings[0])
        event = await club.win(
            pairings[0], min(pairings[0].players, key=lambda n: event.by_number[n].user_id)
        )
    await club.suspend_and_void(1)


async def test_whoever_played_only_a_cheat_keeps_their_points(club):
    await play_with_a_cheat(club)
    found = await points(club)
    assert (sorted(found), list(found.values())) == ([2, 3, 4], [10, 6, 6])


async def test_a_cheats_erasure_changes_nobodys_points(club):
    await play_with_a_cheat(club)
    before = await points(club)
    await club.services.privacy.erase(member(1))
    await club.settled()
    assert await points(club) == before


async def test_a_corrected_no_show_does_not_bring_back_a_suspended_member(club):
    event = await club.start("double-round-robin", 3, clock="3d")
    missed = [each for each in running(event) if each.white == 1]
    for pairing in missed:
        event = await club.time_out(pairing)
    assert event.by_number[1].departure is Departure.NO_SHOWS
    await club.services.refereeing.suspend(CALL, event.by_number[1].user_id)
    assert (await club.rule(missed[0], "draw")).by_number[1].departure is Departure.SUSPENDED


async def test_a_season_whose_tournaments_were_all_cancelled_is_not_offered(club):
    await play(club)
    await club.tournaments.cancel(REFEREE, await club.create("swiss", 0, season="Sprnig"), confirmed=True)
    assert [each.name for each in await club.services.seasons.newest(REFEREE)] == ["Spring"]


async def test_a_no_show_scores_nothing_and_an_empty_evening_scores_for_nobody(club):
    event = await club.start("swiss", 4, rounds=1, season="Spring")
    missed, played = running(event)
    await club.win(played, played.white)
    await club.time_out(missed)
    before = await points(club)
    assert before.keys() == {1, 2, 3, 4} - {event.by_number[missed.white].user_id}
    for pairing in running(await club.start("swiss", 4, rounds=1, season="Spring")):
        event = await club.time_out(pairing)
    assert event.tournament.status is Status.FINISHED
    assert await points(club) == before


async def test_the_title_follows_corrections_but_once_voided_never_returns(club):
    seasons, event = club.services.seasons, await play(club)
    with pytest.raises(NotYoursError):
        await seasons.end(member(1), 1, confirmed=True)
    await seasons.end(REFEREE, 1, confirmed=False)
    assert await champions(club) == []
    await seasons.end(REFEREE, 1, confirmed=True)
    assert await champions(club) == [1]
    with pytest.raises(OutdatedError):
        await seasons.end(REFEREE, 1, confirmed=True)
    await reverse(club, event, 1, 2)
    assert await champions(club) == [2]
    assert (await club.suspend_and_void(2)).tournament.corrections == 1
    assert await points(club) == {1: 10, 3: 7}
    await club.services.refereeing.reinstate(CALL, 2)
    await reverse(club, event, 1, 2)
    assert await champions(club) == [1]


async def test_a_season_without_a_move_has_no_champion(club):
    for pairing in running(await club.start("swiss", 4, rounds=1, season="Spring")):
        await club.rule(pairing, "white")
    await club.services.seasons.end(REFEREE, 1, confirmed=True)
    assert len(await points(club)) == 4
    assert await champions(club) == []


@pytest.mark.parametrize("has_ended", [False, True])
async def test_an_erased_leader_drops_out_but_an_erased_champion_has_no_heir(club, has_ended):
    first, _ = await play(club), await play(club)
    if has_ended:
        await club.services.seasons.end(REFEREE, 1, confirmed=True)
    await club.services.privacy.erase(member(1))
    await reverse(club, first, 2, 3)
    found = await points(club)
    assert (found.pop(2), found.pop(3)) == (12, 12)
    assert list(found.values()) == [20] * has_ended
    assert 1 not in found
    assert await champions(club) == []


async def test_a_series_is_a_season_and_goes_on_in_a_new_one(club):
    await play(club, season=None, repeat=Repeat.WEEKLY)
    await club.services.seasons.end(REFEREE, 1, confirmed=True)
    new, old = await club.services.seasons.newest(REFEREE)
    assert (new.name, old.name) == ("Cup", "Cup")
    assert [each.id for each in (await club.services.seasons.table(REFEREE, new.id)).tournaments] == [2]
    with pytest.raises(RefusedError, match="has finished yet"):
        await club.services.seasons.end(REFEREE, new.id, confirmed=True)


@pytest.mark.parametrize(("pace", "wait"), [(Pace.WEEKLY, WEEK), (Pace.FORTNIGHTLY, 2 * WEEK)])
async def test_a_league_opens_a_round_on_time_whether_or_not_the_last_has_finished(club, pace, wait):
    event = await club.start("double-round-robin", 4, pace=pace, clock=None)
    assert (await club.finish_round(event)).tournament.round == 1
    for number in range(2, 7):
        club.clock.now += wait - timedelta(seconds=1)
        assert (await club.settled()).tournament.round == number - 1
        club.clock.now += timedelta(seconds=1)
        event = await club.settled()
        assert len(running(event)) == 2 * (number - 1)
    assert sorted(each.players for each in event.pairings) == [
        (white, black) for white in range(1, 5) for black in range(1, 5) if white != black
    ]
    assert (await club.finish_round(event)).tournament.status is Status.FINISHED


async def test_half_of_a_double_round_robin_is_one_whole_cycle(club):
    event = await club.start("double-round-robin", 4)
    for _ in range(2):
        event = await club.finish_round(event)
    await club.entries.withdraw(club.player(event, 1), 1, club.player(event, 1).id, confirmed=True)
    assert (await club.settled()).uncounted == {1}


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
async def test_only_round_robins_take_a_pace(club, kind):
    with pytest.raises(RefusedError, match="Only round-robins"):
        await club.create(kind, 0, pace=Pace.WEEKLY)


@pytest.mark.parametrize("found_at", ["pairing", "deadline"])
async def test_a_leaver_is_withdrawn_from_every_tournament(club, monkeypatch, found_at):
    await club.start("round-robin", 4, clock="3d")
    event = await club.start("round-robin", 4, clock="3d", pace=Pace.WEEKLY)
    late = running(event)[0]
    leaver = event.by_number[late.white].user_id

    async def is_member(server_id, user_id):
        return user_id != leaver

    monkeypatch.setattr(club.services.sight, "is_member", is_member)
    if found_at == "deadline":
        await club.time_out(late)
    else:
        club.clock.now += WEEK
    for tournament_id in (1, 2):
        event = await club.settled(tournament_id)
        entrant = event.entrant_for(leaver)
        assert entrant.departure is Departure.LEFT_SERVER
        assert not any(entrant.number in each.players for each in running(event))


async def test_a_round_does_not_wait_to_hear_who_has_left(club, monkeypatch):
    async def is_member(server_id, user_id):
        raise TimeoutError

    monkeypatch.setattr(club.services.sight, "is_member", is_member)
    assert len(running(await club.start("swiss", 4))) == 2


async def test_an_edit_keeps_the_entrants_and_is_made_whole_or_not_at_all(club):
    edit = club.services.tournament_editor.edit
    await club.create("swiss", 4, starts="in 2 hours", clock="1d", vacations=True)
    with pytest.raises(NotYoursError):
        await edit(member(1), 1, Edit(name="Mine"))
    for refused in (Edit(), Edit(name=" "), Edit(name="New", clock="10m"), Edit(name="New", starts="soon")):
        with pytest.raises(RefusedError):
            await edit(REFEREE, 1, refused)
    await edit(REFEREE, 1, Edit(starts="in 5 hours", clock="3d", rounds=2))
    club.clock.now += timedelta(hours=4)
    assert (await club.settled()).tournament.status is Status.OPEN
    club.clock.now += timedelta(hours=1)
    started = (await club.settled()).tournament
    assert (started.name, started.clock, started.rounds, started.entrants) == ("Cup", "3d", 2, 4)
    with pytest.raises(OutdatedError):
        await edit(REFEREE, 1, Edit(rounds=3))
    assert (await edit(REFEREE, 1, Edit(name="New"))).name == "New"
