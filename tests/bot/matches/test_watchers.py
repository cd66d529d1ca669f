"""What a match's watchers are told, and when."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.matches.clocks import deadlines
from bot.matches.matches_sql import ConflictError
from bot.matches.model import endings
from bot.matches.model.match import OfferKind
from bot.rules import Side
from tests.bot.helpers import ANN, BOB, play, start


async def test_every_kind_of_change_is_told_once_it_is_committed(services):
    told = []

    def note(event):
        with closing(sqlite3.connect(services.database.path)) as other_program:
            ((version,),) = other_program.execute("SELECT version FROM matches")
        told.append((version, event.match.version))

    services.watchers.watch(note)
    match = await play(services, await start(services), "a1-a2", "a4-a3")
    match = await services.play.offer(match, ANN, OfferKind.DRAW, match.step)
    match = await services.play.act(match, BOB, deadlines.give_time)
    match = await services.play.act(match, BOB, endings.resign)
    async with services.transactions.begin() as transaction:
        corrected = replace(match, result=match.result._replace(winner=Side.BLACK))
        services.matches.save_correction(transaction, corrected)
    first = told[0][0]
    # The start and two moves, each with its board being seen. Then the offer, time, result and correction.
    assert told == [(version, version) for version in range(first, first + 10)]


async def test_a_watcher_of_one_match_hears_only_of_that_until_it_stops(services):
    watched, other, told = await start(services), await start(services), []
    stop = services.watchers.watch(told.append, watched.id)
    await play(services, other, "a1-a2")
    watched = await services.play.move(watched, ANN, "a1-a2", 0)
    stop()
    await play(services, watched, "a4-a3")
    assert [event.match for event in told] == [watched]


async def test_a_change_that_is_rolled_back_is_not_told(services, clock):
    match, told = await start(services), []
    await play(services, match, "a1-a2")
    services.watchers.watch(told.append)
    with pytest.raises(ConflictError):
        async with services.transactions.begin() as transaction:
            await services.matches.save(transaction, match, endings.abort(match, ANN.id, clock.now))
    assert told == []


async def test_a_broken_watcher_spoils_neither_the_move_nor_the_next_watcher(services, caplog):
    match, told = await start(services), []
    services.watchers.watch(lambda event: 1 / 0)
    services.watchers.watch(told.append)
    assert await services.play.move(match, ANN, "a1-a2", 0) == told[0].match
    assert "ZeroDivisionError" in caplog.text
