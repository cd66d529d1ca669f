"""A policy's limit on each player's first move."""

from datetime import timedelta

import pytest

from bot.matches.clocks import deadlines
from bot.matches.clocks.turn_clock import Lateness
from bot.matches.model.match import OnDeadline, Origin, Place, Policy, Terms
from bot.rules import Side, find_form
from bot.servers import servers_sql
from cogs.presenter.clock_lines import clock_lines
from tests.bot.helpers import play, show

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


async def start(services, clock_key, limit):
    async with services.transactions.begin() as transaction:
        servers_sql.remember(transaction.db, 9)
        match = await services.matches.start(
            transaction,
            server_id=9,
            terms=Terms(find_form("julgonu"), clock_key),
            user_ids=[1, 2],
            place=Place(5),
            origin=Origin("test"),
            policy=Policy(takebacks=False, abort=False, on_deadline=OnDeadline.LOSE, first_move=limit),
        )
    return await show(services, match)


@pytest.mark.parametrize(
    ("clock_key", "limit", "first", "later"),
    [
        ("10m", 3 * MINUTE, 3 * MINUTE, 10 * MINUTE),
        ("2m", 3 * MINUTE, 2 * MINUTE, 2 * MINUTE),
        ("7d+1d", 2 * DAY, 2 * DAY, 7 * DAY),
        ("1d", 2 * DAY, DAY, DAY),
    ],
)
async def test_it_holds_for_each_first_move_and_never_lengthens_a_turn(
    services, clock, clock_key, limit, first, later
):
    match = await start(services, clock_key, limit)
    for move in ("a1-a2", "a4-a3"):
        assert match.deadline == clock.now + first
        assert ("A first move is due within" in clock_lines(match)) == (first < later)
        match = await play(services, match, move)
    assert match.deadline == clock.now + later
    assert "first move" not in clock_lines(match)


async def test_a_player_is_reminded_and_then_loses(services, clock):
    match = await start(services, "7d", 2 * DAY)
    assert match.turn.next_tick == clock.now + timedelta(hours=32)
    match = deadlines.tick(match, match.turn.next_tick)
    assert match.turn.lateness is Lateness.REMINDED
    assert deadlines.tick(match, clock.now + 2 * DAY).result.winner is Side.BLACK


async def test_a_referees_time_counts_from_now_once_the_limit_has_passed(services, clock):
    match = await start(services, "10m+10s", 3 * MINUTE)
    clock.now += 4 * MINUTE
    assert deadlines.grant_time(match, MINUTE, clock.now).deadline == clock.now + MINUTE
