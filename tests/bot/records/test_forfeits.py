"""A match that is lost without a move counts in no totals or streaks, whenever it was played."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import bot.storage
from bot.matches.model.endings import EndingCode, lose
from bot.matches.model.match import COMPETITIVE, Match, Origin, Place, Terms
from bot.records.model import Streak
from bot.rules import find_form
from bot.servers import servers_sql
from tests.bot.referee.helpers import SERVER, finish, rule, settle

(MIGRATION,) = Path(bot.storage.__file__).parent.glob("migrations/*_forfeits_without_a_move.sql")


async def run_out_of_time(services, user_ids, seat):
    """Everyone before this seat has moved."""
    form = find_form("loa", "four-player") if len(user_ids) == 4 else find_form("julgonu")
    async with services.transactions.begin() as transaction:
        servers_sql.remember(transaction.db, SERVER)
        match = await services.matches.start(
            transaction,
            server_id=SERVER,
            terms=Terms(form, "3d"),
            user_ids=user_ids,
            place=Place(5),
            origin=Origin("test", 3),
            policy=COMPETITIVE,
        )
        waiting = replace(match, seats_moved=frozenset(range(seat)))
        ended = lose(waiting, EndingCode.OUT_OF_TIME, seat, transaction.now)
        return await services.matches.save(transaction, match, ended)


async def play_an_evening(services):
    """Member 1 wins twice over the board, around forfeits both ways."""
    await finish(services, [1, 2], "white", rated=False)
    await run_out_of_time(services, [1, 2], 0)
    await run_out_of_time(services, [1, 3], 1)
    await run_out_of_time(services, [1, 2, 3, 4], 3)
    return await finish(services, [1, 2], "white", rated=False)


async def record(services, user_id, opponent_id=None):
    found = await services.statistics.of(SERVER, user_id, None, opponent_id)
    return [(tally.wins, tally.draws, tally.losses) for tally in found.tallies], found.streak


async def assert_only_two_count(services):
    assert await record(services, 1) == await record(services, 1, 2) == ([(2, 0, 0)], Streak(2, 2))
    assert await record(services, 2) == ([(0, 0, 2)], Streak(-2, 0))
    assert await record(services, 3) == await record(services, 4, 1) == ([], Streak())


async def test_forfeits_stay_out_through_a_correction(services):
    last = await play_an_evening(services)
    await assert_only_two_count(services)
    for verdict in ("draw", "white"):
        await rule(services.refereeing, last, verdict)
    await settle(services.refereeing)
    await assert_only_two_count(services)


async def test_an_upgrade_takes_out_those_that_were_counted(services, monkeypatch):
    with monkeypatch.context() as as_before:
        as_before.setattr(Match, "is_lost_unplayed", False)
        await play_an_evening(services)
    assert (await record(services, 1))[1] == Streak(3, 3)
    (path,) = [row["file"] for row in await services.database.reader.run("PRAGMA database_list")][:1]
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(MIGRATION.read_text())
        assert ("recalculation", SERVER) in connection.execute("SELECT kind, subject_id FROM jobs")
    await settle(services.refereeing)
    await assert_only_two_count(services)
