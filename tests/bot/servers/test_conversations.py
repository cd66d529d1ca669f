"""What is stored for a conversation: who reaches it, whose clocks it follows, and when it is forgotten."""

import json
from datetime import timedelta

import pytest

from bot.jobs.scheduler import Scheduler
from bot.matches.clocks import clocks_sql, deadlines
from bot.matches.model import endings
from bot.people.model import DELETED, NO_SERVER, Actor, Rights, conversation_in
from bot.records.history_sql import last_played
from bot.records.member_export import export_file
from bot.records.model import HistoryFilter
from bot.refusals import NotFoundError, RefusedError
from bot.servers.presence import Presence
from bot.servers.removal import FORGET_JOB, KEPT_FOR, Removal
from bot.storage import jobs
from tests.bot.helpers import jobs_of, play, start
from tests.bot.jobs.test_scheduler import stored

CHANNEL = 5
DAY = timedelta(days=1)


def member(user_id, channel_id=CHANNEL, host_id=NO_SERVER):
    return Actor(user_id, "Member", conversation_in(channel_id), channel_id=channel_id, host_id=host_id)


ANN, BOB = member(1), member(2)


async def run_retention(services, clock):
    while due := await jobs_of(services, FORGET_JOB, clock.now):
        again = await services.removal.forget_conversation(due[0])
        async with services.transactions.begin() as transaction:
            jobs.record_run(transaction.db, due[0], again, failed=False)


async def test_a_match_is_reached_from_no_other_place_even_by_its_player(services):
    match = await start(services, ANN, BOB)
    assert await services.play.find(member(3), match.id) == match
    for elsewhere in (member(1, 6), Actor(1, "Ann", NO_SERVER, channel_id=7), Actor(1, "Ann", CHANNEL)):
        assert await services.play.open_of(elsewhere) == []
        with pytest.raises(NotFoundError):
            await services.play.find(elsewhere, match.id)


async def test_one_players_erasure_leaves_the_others_record(services):
    await play(services, await start(services, ANN, BOB), "a1-a2", "a4-a3")
    exported = json.loads(export_file(await services.privacy.export(ANN.id)).data)
    assert f"the conversation in channel {CHANNEL}" in exported["matches"][0].values()
    await services.privacy.erase(ANN)
    assert not any((await services.privacy.export(ANN.id)).values())
    (kept,) = (await services.history.page(BOB, HistoryFilter(BOB.id), 5)).matches
    assert [player.id for player in kept.players] == [DELETED, BOB.id]
    assert kept.moves == ("a1-a2", "a4-a3")
    assert kept.result.code == "resigned"


async def test_it_is_forgotten_only_after_the_stated_time_without_play(services, clock):
    db, match = services.database.reader, await start(services, ANN, BOB)
    await services.removal.note_servers([])
    clock.now += 10 * DAY
    await services.play.act(match, ANN, endings.abort)
    clock.now += KEPT_FOR - DAY
    await run_retention(services, clock)
    assert await services.matches.get(match.id)

    clock.now += DAY
    await run_retention(services, clock)
    for table in ("servers", "matches", "seats", "names", "challenges", "meetings", "jobs"):
        assert await db.value(f"SELECT count(*) FROM {table}") == 0, table


@pytest.mark.parametrize("moves", [["a1-a2"], ["a1-a2", "a4-a3"]])
async def test_the_time_counts_from_the_last_move_of_a_match_that_the_clock_ends(services, clock, moves):
    match = await start(services, ANN, BOB)
    clock.now += DAY
    match, last_move = await play(services, match, *moves), clock.now
    while not match.result:
        clock.now = match.turn.next_tick
        match = await services.matches.change(match, None, deadlines.tick)
    clock.now = last_move + KEPT_FOR - DAY / 2
    await run_retention(services, clock)
    assert await services.matches.get(match.id)
    clock.now = last_move + KEPT_FOR
    await run_retention(services, clock)
    assert await services.matches.get(match.id) is None


async def test_an_import_keeps_it_even_from_a_job_that_has_begun(services, clock):
    await start(services, ANN, BOB)
    clock.now += KEPT_FOR
    (begun,) = await jobs_of(services, FORGET_JOB, clock.now)
    (imported,) = await services.imports.add_file(ANN, b"a1-a2 a4-a3", "julgonu")
    assert await services.removal.forget_conversation(begun) == clock.now + KEPT_FOR
    assert await services.imports.find(ANN, imported.id) == imported


async def test_conversations_that_are_due_together_are_deleted_one_at_a_time(services, clock):
    under_way, counts = set(), []

    class Watched(Removal):
        async def forget_conversation(self, job):
            under_way.add(job.subject_id)
            counts.append(len(under_way))
            again = await super().forget_conversation(job)
            under_way.remove(job.subject_id)
            return again

    for channel_id in (5, 6, 7):
        await start(services, member(1, channel_id), member(2, channel_id))
    clock.now += KEPT_FOR
    scheduler = Scheduler(services.database, lambda: clock.now, lambda server_id: True)
    Watched(services.transactions, scheduler, Presence(), last_played)
    scheduler.resume()
    await stored(services, [])
    await scheduler.stop()
    assert set(counts) == {1}


async def test_it_has_no_rated_matches_and_no_referees(services):
    with pytest.raises(RefusedError, match="rated only in a server"):
        await start(services, ANN, BOB, rated=True)
    for server_id in (ANN.server_id, NO_SERVER):
        assert not await services.referees.is_referee(
            Actor(1, "Ann", server_id, rights=Rights(manages_server=True))
        )


async def test_it_is_not_taken_for_a_server_that_removed_the_bot(services, clock):
    await start(services, ANN, BOB)
    await services.removal.note_servers([])
    assert await jobs_of(services, "server", clock.now + KEPT_FOR) == []


async def test_its_clocks_get_time_back_with_the_shard_that_carries_its_taps(services, clock):
    on_shard_1 = 1 << 22
    in_dm = await start(services, member(1, on_shard_1), member(2, on_shard_1))
    in_server = await start(services, member(1, 6, on_shard_1), member(2, 6, on_shard_1))
    since, clock.now = clock.now, clock.now + DAY
    async with services.transactions.begin() as transaction:
        await services.matches.give_back(transaction, clocks_sql.on_shard(1, 2), since, clock.now)
    assert (await services.matches.get(in_dm.id)).deadline == in_dm.deadline
    assert (await services.matches.get(in_server.id)).deadline == in_server.deadline + DAY
