"""What is hard to bring about through Discord: races and odd instants."""

import asyncio
import random
from datetime import timedelta
from types import SimpleNamespace

import pytest

from bot.matches import games
from bot.matches.clocks import deadlines
from bot.matches.model.match import OfferKind
from bot.refusals import OutdatedError, RepeatedError
from bot.rules import find_form
from tests.bot.helpers import ANN, jobs_of, start


async def test_of_two_racing_moves_exactly_one_is_stored(services):
    match = await start(services)
    racing = (services.play.move(match, ANN, move, 0) for move in ("a1-a2", "b1-b2"))
    won, lost = await asyncio.gather(*racing, return_exceptions=True)
    assert isinstance(lost, OutdatedError)
    assert (await services.matches.get(match.id)).moves == won.moves == ("a1-a2",)


async def test_a_move_that_races_an_offer_keeps_both(services):
    match = await start(services)
    await asyncio.gather(
        services.play.offer(match, ANN, OfferKind.DRAW, 0), services.play.move(match, ANN, "a1-a2", 0)
    )
    stored = await services.matches.get(match.id)
    assert stored.moves == ("a1-a2",)
    assert stored.open_offer(OfferKind.DRAW)


async def test_a_deadline_that_loses_the_race_to_a_move_does_nothing(services, clock):
    match = await start(services, clock="2m")
    clock.now += timedelta(minutes=2)
    await services.play.move(match, ANN, "a1-a2", 0)
    assert (await services.matches.change(match, None, deadlines.tick)).result is None


async def test_an_interaction_is_acted_on_once(services):
    first, second = await start(services), await start(services)
    await services.play.move(first, ANN._replace(interaction_id=7), "a1-a2", 0)
    with pytest.raises(RepeatedError):
        await services.play.move(second, ANN._replace(interaction_id=7), "a1-a2", 0)
    assert (await services.matches.get(second.id)).moves == ()


async def test_a_deadline_is_never_due_before_it_can_act(services, clock):
    due_at = (await start(services, clock="2m")).turn.next_tick
    assert await jobs_of(services, "clock", due_at - timedelta(microseconds=100)) == []
    assert len(await jobs_of(services, "clock", due_at)) == 1


async def test_a_new_display_name_is_remembered_with_the_next_move(services):
    match = await start(services)
    await services.play.move(match, ANN._replace(name="Annie"), "a1-a2", 0)
    assert (await services.matches.get(match.id)).players[0].name == "Annie"


async def test_the_cache_of_games_is_bounded_and_can_be_dropped(services, monkeypatch):
    monkeypatch.setattr(games, "MOST_POSITIONS", 30)
    cache, form = games.GameCache(services.workers), find_form("julgonu")
    first = await cache.get(form, ("a1-a2",))
    assert await cache.get(form, ("a1-a2",)) is first
    await cache.get(form, ("b1-b2",))
    again = await cache.get(form, ("a1-a2",))
    assert again == first
    assert again is not first


async def test_the_cache_keeps_only_the_last_few_games_that_have_ended(services):
    cache, form, ended = games.GameCache(services.workers), find_form("foxhounds"), {}
    for seed in range(12):
        game, chance = games.replay(form, ()), random.Random(seed)
        while not game.outcome:
            game = game.play(str(chance.choice(game.position.moves())))
        moves = tuple(map(str, game.moves))
        match = SimpleNamespace(form=form, moves=moves, terms=SimpleNamespace(start=None))
        cache.advance(match, match, game)
        ended[moves] = game
    kept = [await cache.get(form, moves) is game for moves, game in ended.items()]
    assert kept == [False] * 4 + [True] * 8
