"""Erasing a member who has more rows than one transaction takes."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.hosting.check import audit
from bot.matches.model import endings
from bot.people import people_sql
from bot.people.model import DELETED, NO_SERVER, Actor
from bot.people.personal_data import member_hash
from bot.refusals import LimitError
from bot.storage.database import Database
from bot.storage.errors import StorageUnavailableError
from tests.bot.helpers import BOB, jobs_of, play, start

ZED = Actor(10**17, "Zed", 9)
MATCHES = 12


@pytest.fixture(autouse=True)
async def history(services, clock, monkeypatch):
    monkeypatch.setattr("bot.people.privacy.BATCH", 3)
    for number in range(MATCHES):
        clock.now += timedelta(days=1)
        await finish_match(services, ZED, Actor(100 + number % 5, "Opponent", 9))


async def finish_match(services, member, opponent):
    match = await play(services, await start(services, member, opponent, rated=True), "a1-a2", "a4-a3")
    await services.play.act(match, member, endings.resign)


async def tables_naming(services, member):
    db = services.database.reader
    tables = [name for (name,) in await db.run("SELECT name FROM sqlite_master WHERE type = 'table'")]
    rows = {table: await db.run(f"SELECT * FROM {table}") for table in tables}
    return {table for table in tables if any(str(member.id) in str(tuple(row)) for row in rows[table])}


async def seats_of(db, user_id):
    return await db.value("SELECT count(*) FROM seats WHERE user_id = ?", (user_id,))


async def interrupt_erasure(services):
    """Have the disk fail in the erasure's second transaction."""
    calls = 0

    async def fail_once(transaction, user_id):
        nonlocal calls
        calls += 1
        if calls == 2:
            raise StorageUnavailableError("disk I/O error")

    services.privacy.register((), fail_once)
    with pytest.raises(StorageUnavailableError):
        await services.privacy.erase(ZED)


async def test_every_batch_is_erased_and_the_opponents_keep_what_is_theirs(services):
    db = services.database.reader
    theirs = "SELECT * FROM tallies WHERE opponent_id = user_id AND user_id < 1000"
    before = list(map(tuple, await db.run(theirs)))
    await services.privacy.erase(ZED)
    assert await tables_naming(services, ZED) == set()
    assert await seats_of(db, DELETED) == MATCHES
    assert list(map(tuple, await db.run(theirs))) == before != []
    assert await audit(db, lambda done, total: None) == []


async def test_matches_in_dms_are_deleted_whole_however_many(services):
    async with services.transactions.begin() as transaction:
        transaction.db.queue("INSERT OR IGNORE INTO servers (id) VALUES (?)", (NO_SERVER,))
        transaction.db.queue("UPDATE matches SET server_id = ? WHERE id > 4", (NO_SERVER,))
        transaction.db.queue("UPDATE seats SET server_id = ? WHERE match_id > 4", (NO_SERVER,))
    await services.privacy.erase(ZED)
    assert await services.database.reader.value("SELECT count(*) FROM matches") == 4


async def test_other_changes_get_a_turn_after_every_batch(services):
    erasing, seen = asyncio.create_task(services.privacy.erase(ZED)), set()
    while not erasing.done():
        async with services.transactions.begin() as transaction:
            seen.add(await seats_of(transaction.db, ZED.id))
    assert seen >= {9, 6, 3, 0}


async def test_many_open_matches_are_left_in_batches_before_anything_is_erased(services, monkeypatch):
    monkeypatch.setattr("bot.matches.play.MOST_LEFT_AT_ONCE", 2)
    db = services.database.reader
    for number in range(5):
        await start(services, ZED, Actor(200 + number, "Opponent", 9))
    await interrupt_erasure(services)
    assert await db.value("SELECT count(*) FROM matches WHERE ended_at IS NULL") == 3
    assert await seats_of(db, ZED.id) == MATCHES + 5
    await services.privacy.erase(ZED)
    assert await db.value("SELECT count(*) FROM matches WHERE ended_at IS NULL") == 0
    assert await tables_naming(services, ZED) == set()


async def test_a_job_finishes_an_interrupted_erasure_and_holds_no_id(services, clock):
    await interrupt_erasure(services)
    left = await tables_naming(services, ZED)
    assert "seats" in left
    assert not left & {"names", "jobs"}
    await services.privacy.resume(*await jobs_of(services, "erasure", clock.now))
    assert await tables_naming(services, ZED) == set()
    assert len(await jobs_of(services, "scrub", clock.now)) == 1


async def test_the_first_batch_takes_the_member_out_of_their_open_matches(services, clock):
    clock.now += timedelta(days=1)
    match = await play(services, await start(services, ZED, BOB, rated=True), "a1-a2", "a4-a3")
    await interrupt_erasure(services)
    match = await services.matches.get(match.id)
    assert match.result
    assert {(player.id, bool(player.rating)) for player in match.players} == {
        (DELETED, False),
        (BOB.id, True),
    }


async def test_what_is_played_during_an_erasure_goes_too_and_what_is_played_after_it_stays(services, clock):
    await interrupt_erasure(services)
    await finish_match(services, ZED, BOB)
    during = await start(services, ZED, BOB)
    (job,) = await jobs_of(services, "erasure", clock.now)
    await asyncio.gather(services.privacy.resume(job), services.privacy.erase(ZED))
    assert (await services.matches.get(during.id)).result
    assert await tables_naming(services, ZED) == set()
    after = await start(services, ZED, BOB)
    await services.privacy.resume(job)
    assert (await services.matches.get(after.id)).has_player(ZED.id)


async def test_a_refusal_holds_for_that_member_alone_and_counts_towards_the_limit(services, monkeypatch):
    monkeypatch.setattr("bot.people.service.MOST_BLOCKED", 1)
    await services.people.change_blocked(BOB.id, [ZED.id])
    await services.privacy.erase(ZED)
    db = services.database.reader
    assert await people_sql.refuses(db, BOB.id, ZED.id)
    assert not await people_sql.refuses(db, BOB.id, 100)
    assert not await people_sql.refuses(db, 100, ZED.id)
    with pytest.raises(LimitError):
        await services.people.change_blocked(BOB.id, [100])
    assert await services.people.blocked(BOB.id) == ([], 1)


async def test_each_database_hashes_with_its_own_key(services, tmp_path):
    other = Database(tmp_path / "other.db")
    await other.open()
    hashes = {await member_hash(database.reader, ZED.id) for database in (services.database, other)}
    await other.close()
    assert len(hashes) == 2


async def test_an_erasure_that_fails_leaves_the_preferences_and_the_language_in_force(services):
    async def fail(transaction, user_id):
        raise StorageUnavailableError("the disk is full")

    await services.people.change_preferences(ZED.id, lambda old: replace(old, confirm_moves=True))
    await services.languages.members.choose(ZED.id, "es")
    services.privacy.register((), fail)
    with pytest.raises(StorageUnavailableError):
        await services.privacy.erase(ZED)
    assert (await services.people.preferences(ZED.id)).confirm_moves
    assert (await services.languages.members.get(ZED.id)).code == "es"
