"""The bot's Prometheus metrics. No label is ever a member, a server, a channel or a match.

Nothing else in the bot counts for them. Replies are measured by watching the HTTP client, and the gauges
are read when the metrics are asked for.
"""

import asyncio
import math
import re
from contextlib import suppress
from types import SimpleNamespace

import aiohttp
import discord
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from bot.app import Parlour
from bot.storage import jobs
from bot.storage.errors import StorageUnavailableError

_FIRST_REPLY = re.compile(r"/interactions/(?P<id>\d+)/[^/]+/callback$")
# A request is deferred at 2 seconds, and Discord gives up on it at 3.
_DELAY_BUCKETS = (0.05, 0.1, 0.25, 0.5, 1, 2, 3)
_LIMIT_SCOPES = ("user", "global", "shared")
_SECONDS_TO_READ = 5


def shards_up(bot: Parlour) -> dict[int, bool]:
    """Return whether each shard is connected, including those that have yet to start."""
    connected = {shard.id for shard in bot.shards.values() if not shard.is_closed()}
    return {shard_id: shard_id in connected for shard_id in range(bot.shard_count or 1)}


class Metrics:
    """Build it before the bot logs in, because aiohttp takes no new listeners after that."""

    def __init__(self, bot: Parlour) -> None:
        self._bot = bot
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(name, meaning, labels, registry=registry)

        self._reply_delay = Histogram(
            "parlour_reply_delay_seconds",
            "From Discord's timestamp on an interaction until Discord answered the bot's first reply to it.",
            buckets=_DELAY_BUCKETS,
            registry=registry,
        )
        self._responses = Counter(
            "parlour_discord_responses", "Discord's responses, by HTTP status.", ["status"], registry=registry
        )
        self._rate_limits = Counter(
            "parlour_rate_limits", "Responses with status 429, by scope.", ["scope"], registry=registry
        )
        for scope in _LIMIT_SCOPES:
            self._rate_limits.labels(scope)
        self._queue_depth = gauge("parlour_queue_depth", "How much is waiting in each queue.", "queue")
        self._overdue = gauge("parlour_overdue_jobs", "Jobs that are due and not yet done.", "kind")
        self._oldest = gauge("parlour_oldest_job_seconds", "How long the oldest job has been due.", "kind")
        self._shard_up = gauge("parlour_shard_up", "1 if the shard is connected, or else 0.", "shard")
        self._latency = gauge("parlour_shard_latency_seconds", "The last heartbeat's round trip.", "shard")
        self._servers = gauge("parlour_servers", "How many servers the bot is in.")
        # First, because the outbox's own listener raises on a long rate limit.
        bot.outbox.trace.on_request_end.insert(0, self._count_response)

    async def report(self) -> bytes:
        """Return every metric, in Prometheus's text format."""
        await self._read_jobs()
        self._read_queues()
        self._read_shards()
        return generate_latest(self._registry)

    async def _count_response(
        self, session: aiohttp.ClientSession, context: SimpleNamespace, params: aiohttp.TraceRequestEndParams
    ) -> None:
        response = params.response
        self._responses.labels(response.status).inc()
        if response.status == 429:
            scope = response.headers.get("X-RateLimit-Scope")
            if "X-RateLimit-Global" in response.headers:
                scope = "global"
            self._rate_limits.labels(scope if scope in _LIMIT_SCOPES else "user").inc()
        elif reply := _FIRST_REPLY.search(params.url.path):
            delay = discord.utils.utcnow() - discord.utils.snowflake_time(int(reply["id"]))
            # This machine's clock may be behind Discord's.
            self._reply_delay.observe(max(delay.total_seconds(), 0))

    def _read_queues(self) -> None:
        bot = self._bot
        self._queue_depth.labels("requests").set(bot.limits.unanswered)
        self._queue_depth.labels("workers").set(bot.services.workers.unfinished)
        for priority, count in bot.outbox.count_waiting().items():
            self._queue_depth.labels(priority.name.lower()).set(count)

    def _read_shards(self) -> None:
        bot = self._bot
        self._servers.set(len(bot.guilds))
        for shard_id, up in shards_up(bot).items():
            self._shard_up.labels(shard_id).set(up)
        for shard_id, seconds in bot.latencies:
            # It is infinite until the first heartbeat is answered.
            self._latency.labels(shard_id).set(seconds if math.isfinite(seconds) else math.nan)

    async def _read_jobs(self) -> None:
        """Leave the jobs out while they can't be read. The other metrics matter most just then."""
        services, due = self._bot.services, []
        now = services.transactions.now()
        if self._bot.is_ready():
            with suppress(StorageUnavailableError, TimeoutError):
                reading = jobs.backlog(services.database.reader, services.scheduler.kinds, now)
                due = await asyncio.wait_for(reading, _SECONDS_TO_READ)
        self._overdue.clear()
        self._oldest.clear()
        for each in due:
            self._overdue.labels(each.kind).set(each.jobs)
            self._oldest.labels(each.kind).set((now - each.oldest_due_at).total_seconds())
