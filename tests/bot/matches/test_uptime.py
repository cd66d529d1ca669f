import asyncio
from datetime import timedelta

from tests.bot.matches.test_service import start


async def test_two_beats_side_by_side_give_the_downtime_back_once(service, clock):
    match = await start(service)
    await service.uptime.beat()
    clock.now += timedelta(hours=1)
    await asyncio.gather(service.uptime.beat(), service.uptime.beat())
    assert (await service.play.get(match.id)).deadline == match.deadline + timedelta(hours=1)
