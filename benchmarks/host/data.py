"""The servers of a large host, on the stand-in and in the database. Call this before the bot starts."""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from benchmarks.scripted import ScriptedMatch, open_matches
from bot.config import FixedSettings
from bot.jobs import Job
from bot.puzzles import puzzles_sql
from bot.puzzles.daily import POST_JOB
from bot.puzzles.model import Schedule
from bot.servers import servers_sql
from bot.services import Services
from bot.storage.transactions import record_activity
from tests.standin.servers import CHANNELS, furnished_server
from tests.standin.stage import Stage
from tests.standin.world import Channel, Payload, new_id, server_payload

SERVERS_PER_SLOW_MATCH = 5
SERVERS_PER_DAILY_POST = 10
# Servers share these layouts, which saves the stand-in gigabytes. The bot can't tell.
_LAYOUTS = 20
_MOVES_TO_COME = 6


class Host(NamedTuple):
    server_ids: list[int]
    slow_matches: list[ScriptedMatch]


async def build_host(stage: Stage, size: int, shards: int, chance: random.Random) -> Host:
    """Store every server, with matches on three-day clocks in some, and a daily puzzle in some."""
    lengths = [chance.randrange(2, 10) for _ in range(size // SERVERS_PER_SLOW_MATCH)]
    slow_matches = await open_matches(stage, chance, lengths, _MOVES_TO_COME)
    server_ids = list({match.thread.server_id for match in slow_matches})
    # The bits above the 22nd decide the shard.
    server_ids += [new_id() - (chance.getrandbits(30) << 22) for _ in range(size - len(server_ids))]
    chance.shuffle(server_ids)
    puzzle_channels = [stage.discord.add_channel(each) for each in server_ids[::SERVERS_PER_DAILY_POST]]
    await _store(stage, server_ids, puzzle_channels)
    payloads = _payloads(stage, server_ids, chance)
    stage.discord.gateway.shard_count = shards
    stage.discord.gateway.servers = lambda: payloads
    return Host(server_ids, slow_matches)


async def _store(stage: Stage, server_ids: list[int], puzzle_channels: list[Channel]) -> None:
    services = Services(FixedSettings(database=stage.database), lambda: datetime.now(UTC))
    await services.database.open()
    async with services.transactions.begin() as transaction:
        db, now = transaction.db, transaction.now
        # The start is then a restart, which gives every clock its time back.
        record_activity(db, now)
        for server_id in server_ids:
            servers_sql.remember(db, server_id)
        for channel in puzzle_channels:
            server_id = channel.server_id
            puzzles_sql.set_schedule(db, server_id, Schedule(channel.id, now.hour))
            transaction.schedule(Job(POST_JOB, server_id, now + timedelta(days=1), server_id=server_id))
    await services.close()


def _payloads(stage: Stage, server_ids: list[int], chance: random.Random) -> list[Payload]:
    layouts = [furnished_server(new_id(), chance) for _ in range(_LAYOUTS)]
    in_use = defaultdict(list)
    for channel in stage.discord.channels.values():
        in_use[channel.server_id].append(channel)
    payloads = []
    for server_id in server_ids:
        layout, own = chance.choice(layouts), server_payload(server_id, in_use[server_id])
        channels = [*own["channels"], *layout["channels"]][:CHANNELS]
        roles = [*own["roles"], *layout["roles"][1:]]
        payloads.append(
            layout | {"id": own["id"], "roles": roles, "channels": channels, "threads": own["threads"]}
        )
    return payloads
