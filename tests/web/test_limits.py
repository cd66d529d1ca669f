"""What a page that misbehaves can cost."""

import asyncio
import gzip
import json
import random
import runpy
import socket
import sys
from typing import get_args

import aiohttp
import pytest

from web import limits, requests
from web.files import STATIC


async def still_plays(site, member, match):
    client = await site.visit(member, match)
    moves = client.view["moves"]
    await client.move(client.view["board"]["legal"][0]["name"])
    return len((await client.hear("view"))["moves"]) == len(moves) + 1


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 1000,
        '{"type": "move", "step": "0", "move": "a1-a2"}',
        '{"type": "move", "step": false, "move": "a1-a2"}',
        '{"type": "move", "step": 0, "move": "a1-a2", "seat": 1}',
        '{"type": "show", "moves": -1}',
        '{"type": "__init__"}',
    ],
)
async def test_a_message_of_the_wrong_type_ends_the_socket(site, ann, match, text):
    client = await site.visit(ann, match)
    await client.socket.send_str(text)
    assert "could not read" in await client.refusal()
    assert await client.hear("view") is None
    assert (await site.services.matches.get(match.id)).moves == ()


async def test_a_large_or_binary_message_ends_the_socket(site, ann):
    large, binary = await site.visit(ann), await site.visit(ann)
    await large.send(type="open", address="games" + " " * limits.MOST_BYTES)
    await binary.socket.send_bytes(b"{}")
    assert (await large.hear("view"), await binary.hear("view")) == (None, None)
    assert large.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert (await large.sign_in("x" * limits.MOST_BYTES)).status == 413


async def test_a_flood_is_cut_off_and_others_play_on(site, ann, bob, match):
    client = await site.visit(bob, match)
    for _ in range(20 * limits.MESSAGES_A_SECOND):
        await client.send(type="here", is_visible=True, step=0)
        if (news := await client.socket.receive_json())["type"] == "refused":
            break
    assert "too much at once" in news["text"]
    assert await still_plays(site, ann, match)


async def test_reconnecting_does_not_reset_a_members_rate(site, ann, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 1)
    client = await site.visit(ann)
    with pytest.raises(AssertionError, match="too much at once"):  # noqa: PT012 (any of them may be refused)
        for _ in range(30):
            await client.socket.close()
            await client.open("games")


async def test_a_browser_that_goes_away_in_the_middle_of_a_request_is_no_error(site):
    """The `site` fixture fails if anything is logged as an error."""
    _, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(
        f"POST /sign-in HTTP/1.1\r\nHost: a\r\nOrigin: {site.url}\r\nContent-Length: 9\r\n\r\n".encode()
    )
    assert (await site.browser().sign_in()).status == 401
    writer.close()
    assert (await site.browser().sign_in()).status == 401


async def test_only_so_many_requests_wait_their_turn(site, ann, bob):
    client = await site.visit(ann, await site.match([ann, bob], clock="3d"))
    async with site.directory.answering:
        for _ in range(limits.MOST_WAITING + 1):
            await client.move("a1-a2")
        assert "still working" in await client.refusal()


async def test_sign_ins_and_new_sockets_have_a_rate(site, monkeypatch):
    monkeypatch.setattr(limits, "SIGN_INS_A_SECOND", 0)
    await site.stop()
    await site.start()
    client = site.browser()
    assert (await client.sign_in()).status == 429
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await client.http.ws_connect("/socket")


@pytest.mark.parametrize("ticket", [None, "made-up", "used"])
async def test_failed_sign_ins_keep_no_member_out(site, ann, bob, ticket, monkeypatch):
    monkeypatch.setattr(limits, "SIGN_INS_A_SECOND", 4)
    await site.stop()
    await site.start()
    used = await site.services.sign_ins.issue_ticket(ann)
    member, stranger = site.browser(), site.browser()
    await member.sign_in(used)
    link = await site.link(bob)
    for _ in range(200):
        if (await stranger.sign_in(used if ticket == "used" else ticket)).status == 429:
            break
    else:
        pytest.fail("Failed sign-ins have no rate.")
    assert (await member.sign_in()).status == 200
    assert (await member.open("games")).view
    assert (await site.browser().follow(link)).view


def test_windows_needs_no_limit_on_open_files(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setitem(sys.modules, "resource", None)
        assert runpy.run_path(limits.__file__)["make_room_for_sockets"]() == limits.MOST_SOCKETS


async def test_a_members_sockets_are_counted(site, ann):
    client = await site.visit(ann)
    held = [await client.http.ws_connect("/socket") for _ in range(limits.MOST_SOCKETS_EACH)]
    assert "too many live boards" in (await held[-1].receive_json())["text"]
    for each in held[-2:]:
        await each.close()
    assert (await client.open("games")).view["title"] == "My matches"


async def test_all_sockets_are_counted(site, ann, bob, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SOCKETS", 1)
    await site.stop()
    await site.start()
    await site.visit(ann)
    with pytest.raises(AssertionError, match="The live board is full"):
        await site.visit(bob)


async def test_a_reader_that_stalls_is_dropped(site, ann, bob, match):
    stalled = await site.visit(bob, match)
    (visitor,) = site.board._visitors[bob.id]
    stalled.socket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    for _ in range(5000):
        visitor.send(json.dumps("x" * 20_000))
        await asyncio.sleep(0)
        if bob.id not in site.board._visitors:
            break
    else:
        pytest.fail("The server kept 100 MB for a page that reads nothing.")
    assert await still_plays(site, ann, match)


async def test_a_page_that_admits_to_no_new_board_does_not_have_the_match_in_view(site, bob, match):
    client = await site.visit(bob, await site.play(match, "a1-a2"))
    await client.send(type="here", is_visible=True, step=0)
    await client.hear("here")
    assert not site.services.attention.has_in_view(match.id, bob.id)


def any_request(chance, view):
    """Return a message that is well formed, but need make no sense."""
    step = chance.choice([view["step"]] * 4 + [0, 2**31 - 1])
    legal = [move["name"] for move in (view["board"] or {}).get("legal", [])]
    fields = [
        "1",
        "1",
        "9",
        "0",
        "-1",
        "2",
        "9" * 19,
        "loa",
        "julgonu",
        "",
        "..",
        "\x00",
        "²",
        "a1-a2",
        "pass",
    ]
    kinds = ["match", "explore", "line", "import", "puzzle", "puzzles", "exercise", "games", "x"]
    address = "/".join(
        [chance.choice(kinds), *chance.choices(fields, k=chance.choice([0, 1, 1, 1, 2, 3, 4]))]
    )
    return chance.choice(
        [
            {"type": "open", "address": address},
            {
                "type": "open",
                "address": chance.choice(["match/1", "explore/1", "puzzles/julgonu", "exercise/loa"]),
            },
            {"type": "move", "step": step, "move": chance.choice(legal or fields)},
            {"type": "move", "step": step, "move": chance.choice(fields)},
            {"type": "show", "moves": chance.choice([0, 1, 2, 2**31 - 1])},
            {"type": "answer", "offer": chance.randrange(6), "accept": chance.random() < 0.5},
            {"type": chance.choice(get_args(requests.Action)), "step": step},
            *(button["request"] for button in view["buttons"][:3]),
        ]
    )


async def test_no_message_breaks_the_server(site, ann, bob, match, monkeypatch):
    """The `site` fixture fails if anything is logged as an error."""
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 10_000)
    chance, heard = random.Random(1), set()
    clients = [await site.visit(member, match) for member in (ann, bob, site.member("Eve"))]
    for _ in range(900):
        client = chance.choice(clients)
        await client.send(**any_request(chance, client.view))
        await asyncio.sleep(0.001)
        await client.send(type="here", is_visible=chance.random() < 0.5, step=client.view["step"])
        while (news := await client.socket.receive_json())["type"] != "here":
            if news["type"] == "view":
                client.view = news
            heard.add(news.get("address", news["type"]).partition("/")[0])
    assert heard >= {"refused", "match", "exercise", "puzzle"}


def test_script_and_style_are_under_40_kb_gzipped():
    sizes = [
        len(gzip.compress(path.read_bytes())) for path in STATIC.iterdir() if path.suffix in (".js", ".css")
    ]
    assert 0 < sum(sizes) < 40_000
