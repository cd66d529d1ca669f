"""Longer walks: `pytest tests/e2e/walk -s --walk-steps 3000 --walk-seeds 1 2 3`."""

import random

import pytest

from bot.tournaments.model import Decision, Reason
from tests.e2e.walk.oracle import MOST_OPEN, Oracle
from tests.e2e.walk.walker import Walker
from tests.e2e.walk.world import World

pytestmark = pytest.mark.settings(max_open_matches=MOST_OPEN, think_seconds=0.01)


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", metafunc.config.getoption("walk_seeds"))


async def walker_in(club, monkeypatch, seed):
    # The bot draws lots for sides.
    random.seed(seed)
    world = World(club, random.Random(seed))
    await world.build()
    return Walker(world, Oracle(world, monkeypatch))


async def test_the_five_rules_hold_on_a_random_walk(club, monkeypatch, seed, pytestconfig):
    walker = await walker_in(club, monkeypatch, seed)
    commands = walker.commands()
    await walker.walk(pytestconfig.getoption("walk_steps"))
    print(
        f"\nControls and commands used: {' '.join(sorted(walker.used))}\nJudged: {dict(walker.oracle.judged)}"
    )
    assert {f"/{name}" for name in commands} <= walker.used.keys()
    assert walker.oracle.judged.keys() >= {"showed a match", "showed a tournament", "a move", "a search"}


async def always(*_, **__):
    return True


async def never(*_, **__):
    return False


async def wherever_wanted(servers, actor, wanted):
    return wanted


def by_seeding(event, tie, earlier=None):
    return None if any(leg.is_running for leg in tie) else Decision(min(tie[0].players), Reason.SCORE)


BROKEN_GUARDS = [
    ("Who sees", "bot.servers.sight.Sight.sees", always),
    ("Who sees", "bot.servers.sight.Sight.may_repeat", always),
    ("Who sees", "bot.servers.service.Servers.channel_for_match", wherever_wanted),
    ("Who sees", "bot.servers.sight.Sight.is_member", always),
    ("Who acts", "bot.servers.referees.Referees.is_referee", always),
    ("When a clock runs", "bot.servers.sight.Sight.can_view", always),
    ("Why someone went through", "bot.tournaments.knockout._decide", by_seeding),
    ("When the computer helps", "bot.matches.computer.fair_play.FairPlay._holds", never),
]


@pytest.mark.skipif("not config.getoption('walk_broken_guards')", reason="pass --walk-broken-guards")
@pytest.mark.parametrize(("rule", "guard", "broken"), BROKEN_GUARDS)
async def test_the_walk_notices_a_broken_guard(club, monkeypatch, rule, guard, broken):
    monkeypatch.setattr(guard, broken)
    walker = await walker_in(club, monkeypatch, 1)
    with pytest.raises(AssertionError, match=f"^{rule}"):
        await walker.walk(3000)
    print(f"\n{guard} was noticed at step {walker.steps}.")
