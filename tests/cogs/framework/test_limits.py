import asyncio

from bot.config import FixedSettings
from cogs.framework.limits import Limits


async def test_one_server_that_fills_the_room_turns_away_only_its_own_requests():
    limits, admitted = Limits(FixedSettings(max_in_flight=10), members=None), []

    async def hang(server_id):
        admitted.append(limits.take_on(server_id))
        await asyncio.Future()

    tasks = [asyncio.create_task(hang(server_id)) for server_id in [1] * 11 + [2]]
    await asyncio.sleep(0)
    assert admitted == [True] * 10 + [False, True]
    for task in tasks:
        task.cancel()
