"""A member's limits hold in the services, with no front end to check them."""

import asyncio
from contextlib import ExitStack, suppress
from datetime import timedelta

import pytest

from bot.people.model import Actor, Preferences
from bot.refusals import LimitError
from bot.rules import new_game
from tests.bot.helpers import ANN, BOB, play, start


async def test_a_member_past_the_limit_changes_nothing_until_the_next_minute(services, clock):
    match = await start(services)
    with suppress(LimitError):
        for _ in range(10_000):
            services.limits.admit(ANN)
    with pytest.raises(LimitError, match="too many commands"):
        await play(services, match, "a1-a2")
    services.limits.admit(BOB)
    clock.now += timedelta(minutes=1)
    assert (await play(services, match, "a1-a2")).moves == ("a1-a2",)


async def test_an_interaction_counts_once(services):
    for _ in range(10_000):
        services.limits.admit(ANN._replace(interaction_id=7))
    assert await start(services)


async def test_a_member_has_one_long_task_which_may_hold_others(services):
    async def another():
        with services.limits.long_task(ANN):
            pass

    with services.limits.long_task(ANN):
        await another()
        with pytest.raises(LimitError, match="still working"):
            await asyncio.create_task(another())
    await asyncio.create_task(another())


async def test_sixteen_queued_gifs_refuse_neither_a_hint_nor_another_server(services):
    limits = services.limits
    with ExitStack() as tasks:
        for member in range(1, 17):
            tasks.enter_context(limits.long_task(Actor(member, "", server_id=1)))
        with pytest.raises(LimitError, match="too busy"):
            tasks.enter_context(limits.long_task(Actor(17, "", server_id=1)))
        tasks.enter_context(limits.long_task(Actor(17, "", server_id=1), quick=True))
        tasks.enter_context(limits.long_task(Actor(18, "", server_id=2)))


async def test_a_gif_is_a_long_task(services):
    said = []

    async def say_so():
        said.append("drawing")

    draw = services.archive.animate(
        ANN, new_game("julgonu"), Preferences(), most_bytes=10**6, on_start=say_so
    )
    with services.limits.long_task(ANN), pytest.raises(LimitError, match="still working"):
        await asyncio.create_task(draw)
    assert not said
