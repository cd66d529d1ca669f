"""Obfuscated channels, and what happens if discord.py's private parts change."""

import random
from types import SimpleNamespace

import discord
import pytest
from discord.gateway import KeepAliveHandler

from cogs.delivery.gateway_adapter import Link, adapt_gateway
from tests.standin.servers import furnished_server
from tests.standin.world import BOT_ID, Channel, new_id, user_payload

KINDS = [0, 2, 4, 5, 13, 15, 16]
NULLED = dict.fromkeys(["topic", "bitrate", "available_tags", "permission_overwrites", "parent_id"])


@pytest.fixture
def client():
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), shard_count=1)
    client._connection.user = discord.ClientUser(state=client._connection, data=user_payload(BOT_ID))
    adapt_gateway(client)
    return client


def send(client, event, data):
    client._connection.parsers[event](data)


@pytest.mark.parametrize("rest", [{}, NULLED | {"name": "___hidden___", "flags": 1 << 17}])
@pytest.mark.parametrize("event", ["GUILD_CREATE", "CHANNEL_CREATE", "CHANNEL_UPDATE"])
def test_an_obfuscated_channel_is_kept_and_hidden_until_discord_shows_it(client, event, rest):
    data = furnished_server(new_id(), random.Random(1))
    bare = [{"id": str(new_id()), "guild_id": data["id"], "type": kind, "position": 1} for kind in KINDS]
    shown = [each | {"name": "club", "permission_overwrites": []} for each in bare]
    obfuscated = [each | rest for each in bare]
    at_first = {"GUILD_CREATE": obfuscated, "CHANNEL_CREATE": [], "CHANNEL_UPDATE": shown}[event]
    send(client, "GUILD_CREATE", data | {"channels": at_first})
    for channel in obfuscated if event != "GUILD_CREATE" else ():
        send(client, event, channel)
    server = client.get_guild(int(data["id"]))

    def visible():
        return [channel.permissions_for(server.me).view_channel for channel in server.channels]

    assert visible() == [False] * len(KINDS)
    for channel in shown:
        send(client, "CHANNEL_UPDATE", channel)
    assert visible() == [True] * len(KINDS)


def test_a_channel_that_was_deleted_during_an_outage_is_gone_with_its_thread(client):
    data = furnished_server(new_id(), random.Random(2))
    gone, *kept = data["channels"]
    thread = Channel(int(data["id"]), parent=Channel(int(data["id"]), int(gone["id"])))
    send(client, "GUILD_CREATE", data | {"threads": [thread.payload()]})
    send(client, "GUILD_DELETE", {"id": data["id"], "unavailable": True})
    send(client, "GUILD_CREATE", data | {"channels": kept})
    server = client.get_guild(int(data["id"]))
    assert {str(each.id) for each in [*server.channels, *server.threads]} == {each["id"] for each in kept}


def shard_on(socket):
    return SimpleNamespace(_parent=SimpleNamespace(ws=socket))


def connected_socket():
    socket = SimpleNamespace(thread_id=0, _max_heartbeat_timeout=60, send_heartbeat=None)
    socket._keep_alive = KeepAliveHandler(ws=socket)
    return socket


@pytest.mark.parametrize("part", ["_keep_alive", "send_heartbeat", "_last_recv"])
def test_a_login_fails_if_a_private_part_is_missing(client, monkeypatch, part):
    socket = connected_socket()
    delattr(socket if hasattr(socket, part) else socket._keep_alive, part)
    monkeypatch.setattr(discord.AutoShardedClient, "shards", {0: shard_on(socket)})
    with pytest.raises(AttributeError, match=part):
        send(client, "READY", {})


def test_a_connection_that_has_closed_already_hears_nothing_more(monkeypatch):
    socket = connected_socket()
    socket._keep_alive = None
    monkeypatch.setattr("time.perf_counter", lambda: 100)
    link = Link.of(shard_on(socket))
    monkeypatch.setattr("time.perf_counter", lambda: 160)
    assert link.seconds_silent == 60
