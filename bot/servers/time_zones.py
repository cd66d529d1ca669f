"""The time zone in which a server's members type times, and the zones that it can choose from."""

from collections.abc import Awaitable, Callable
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.refusals import NotFoundError
from bot.servers import servers_sql
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg

DEFAULT_ZONE = "UTC"

# Is told a server's id and its new zone, inside the transaction that stores it.
ZoneListener = Callable[[Transaction, int, ZoneInfo], Awaitable[None]]


class TimeZones:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._listeners: list[ZoneListener] = []

    def on_change(self, listener: ZoneListener) -> None:
        self._listeners.append(listener)

    async def of(self, server_id: int) -> ZoneInfo:
        key = await servers_sql.time_zone(self._transactions.reader, server_id)
        try:
            return ZoneInfo(key or DEFAULT_ZONE)
        except ZoneInfoNotFoundError:
            # The database came from a host that had a newer list of zones.
            return ZoneInfo(DEFAULT_ZONE)

    async def choose(self, server_id: int, key: str) -> None:
        if key != DEFAULT_ZONE and key not in _zone_keys():
            raise NotFoundError(msg("I don't know that time zone. Choose one in `/settings`."))
        async with self._transactions.begin() as transaction:
            servers_sql.set_time_zone(transaction.db, server_id, key)
            for listener in self._listeners:
                await listener(transaction, server_id, ZoneInfo(key))


def zones_in(region: str) -> list[str]:
    """Return the keys of the zones in a region such as "Europe", in the order of their cities."""
    return sorted((key for key in _zone_keys() if key.startswith(f"{region}/")), key=city_of)


def city_of(key: str) -> str:
    return key.rpartition("/")[2].replace("_", " ")


@cache
def _zone_keys() -> frozenset[str]:
    """Return the zones in use today. `zoneinfo.available_timezones` would add some 200 former names."""
    table = resources.files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8")
    return frozenset(line.split("\t")[2] for line in table.splitlines() if not line.startswith("#"))
