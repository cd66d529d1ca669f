"""Tournaments on a real database, with the real scheduler."""

import asyncio
from datetime import timedelta

import pytest

from bot.matches.model import endings
from bot.people.model import DELETED, Actor
from bot.refusals import LimitError, NotFoundError, OutdatedError, RefusedError
from bot.rules import find_form
from bot.servers import suspensions_sql
from bot.servers.model import Channel
from bot.storage.connection import to_millis
from bot.tournaments import jobs
from bot.tournaments.model import Departure, Format, Repeat, Status
from bot.tournaments.service import Proposal
from tests.bot.helpers import jobs_of

SERVER = 9
REFEREE = Actor(99, "Ref", SERVER)


def member(user_id):
    return Actor(user_id, f"P{user_id}", SERVER)


class Organiser:
    def __init__(self, services, clock):
        self.services, self.clock = services, clock
        self.tournaments, self.entries = services.tournaments, services.tournament_entries

    async def create(self, kind, players, by=REFEREE, **options):
        proposal = Proposal("Cup", Format(kind), find_form("julgonu"), **{"clock": "10m"} | options)
        tournament = await self.tournaments.create(by, Channel(5), proposal)
        for user_id in range(1, players + 1):
            await self.entries.join(member(user_id), tournament.id)
        return tournament.id

    async def start(self, kind, players, **options):
        await self.tournaments.start(REFEREE, await self.create(kind, players, **options))
        return await self.settled()

    async def settled(self, tournament_id=1):
        """Run the tournaments' jobs that are due, and return the tournament as they leave it."""
        kinds = (jobs.START_JOB, jobs.RESULT_JOB, jobs.ADVANCE_JOB)
        statement = "SELECT count(*) FROM jobs WHERE kind IN (?, ?, ?) AND due_at <= ?"
        self.services.scheduler.resume()
        async with asyncio.timeout(60):
            while True:
                await asyncio.sleep(0.005)
                if not await self.services.database.reader.value(
                    statement, (*kinds, to_millis(self.clock.now))
                ):
                    break
        self.services.scheduler.pause()
        return await self.tournaments.get(tournament_id)

    async def finish_round(self, event):
        """Black resigns every running match."""
        for pairing in event.pairings:
            if pairing.is_running:
                match = await self.services.matches.get(pairing.match_id)
                await self.services.play.act(match, member(match.players[1].id), endings.resign)
        return await self.settled()


@pytest.fixture
def club(services, clock):
    return Organiser(services, clock)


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
    async with club.services.transactions.begin() as transaction:
        await suspensions_sql.add(transaction.db, SERVER, 2)
    event = await club.finish_round(await club.settled())
    playing = {event.by_number[n].user_id for each in event.pairings if each.round == 2 for n in each.players}
    assert playing == {3, 4, 5, 6, 7}
    departures = {each.user_id: each.departure for each in event.entrants if each.departure}
    assert departures == {DELETED: Departure.ERASED, 2: Departure.SUSPENDED}
    with pytest.raises(RefusedError, match="suspended"):
        await club.entries.join(member(2), 1)


async def test_a_withdrawal_loses_the_running_match_and_gives_walkovers(club):
    await club.start("round-robin", 4)
    assert not await club.entries.withdraw(REFEREE, 1, 4, confirmed=False)
    assert await club.entries.withdraw(REFEREE, 1, 4, confirmed=True)
    event = await club.settled()
    while event.tournament.status is Status.RUNNING:
        event = await club.finish_round(event)
    gone = event.entrant_for(4).number
    against = event.pairings_of[gone]
    assert [each.is_played for each in against] == [True, False, False]
    assert [event.points_from(each, each.opponent_of(gone)) for each in against] == [1, 1, 1]
    assert await club.tournaments.titles(SERVER, event.by_number[event.winners[0]].user_id, None) == ["Cup"]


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
    second = (await club.tournaments.get(2)).tournament
    assert (second.status, second.starts_at) == (Status.OPEN, club.clock.now + timedelta(weeks=1))
    assert 2 in {job.subject_id for job in await jobs_of(club.services, jobs.CARD_JOB, club.clock.now)}
    await club.tournaments.cancel(REFEREE, 1)
    await club.entries.join(member(1), 2)
    for tournament_id in (2, 3):
        club.clock.now += timedelta(weeks=1)
        assert (await club.settled(tournament_id)).tournament.status is Status.CALLED_OFF
    assert await club.tournaments.current(SERVER) == []


async def test_cancelling_voids_the_running_matches_and_pairs_no_more(club):
    await club.start("knockout", 4)
    await club.tournaments.cancel(REFEREE, 1)
    event = await club.settled()
    assert [each.outcome for each in event.pairings] == ["void", "void"]
    assert (event.tournament.status, event.winners) == (Status.CANCELLED, ())


async def test_a_server_has_ten_current_tournaments_at_most(club):
    for _ in range(10):
        last = await club.create("swiss", 0)
    with pytest.raises(LimitError, match="10 tournaments"):
        await club.create("swiss", 0)
    await club.create("swiss", 0, by=REFEREE._replace(server_id=SERVER + 1))
    await club.tournaments.cancel(REFEREE, last)
    await club.create("swiss", 0)
