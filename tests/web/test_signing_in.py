"""Who is let in, and to what."""

import asyncio
import sqlite3
from contextlib import closing

import aiohttp
import pytest

from bot.live.sign_ins import MOST_EACH
from bot.storage import files
from tests.support.live import SERVER
from web import visitor


def ticket_in(link):
    return link.partition("&ticket=")[2]


async def is_let_in(client):
    """Ask both ways, since a page's script need not be ours."""
    status = (await client.sign_in()).status
    try:
        await (await client.http.ws_connect("/socket")).close()
    except aiohttp.WSServerHandshakeError as error:
        statuses = status, error.status
    else:
        statuses = status, 200
    assert statuses in ((200, 200), (401, 401))
    return status == 200


def copy_of(client, site):
    thief = site.browser()
    thief.http.cookie_jar.update_cookies({each.key: each.value for each in client.http.cookie_jar})
    return thief


async def test_a_link_works_once_even_for_two_at_the_same_moment(site, ann):
    ticket = ticket_in(await site.link(ann))
    answers = await asyncio.gather(*(site.browser().sign_in(ticket) for _ in range(4)))
    assert sorted(answer.status for answer in answers) == [200, 401, 401, 401]
    late = site.browser()
    answer = await late.sign_in(ticket, headers={"Accept-Language": "es-MX,es;q=0.9"})
    assert "/games" in (await answer.json())["text"]
    assert "enlace" in (await answer.json())["text"]
    assert not await is_let_in(late)


@pytest.mark.parametrize(("minutes", "status"), [(9.5, 200), (10, 401)])
async def test_a_link_lasts_ten_minutes(site, ann, minutes, status):
    ticket = ticket_in(await site.link(ann))
    site.skip(minutes=minutes)
    assert (await site.browser().sign_in(ticket)).status == status


async def test_a_members_oldest_link_makes_room_for_a_new_one(site, ann):
    oldest, kept, *_ = [ticket_in(await site.link(ann)) for _ in range(MOST_EACH + 1)]
    assert [(await site.browser().sign_in(each)).status for each in (oldest, kept)] == [401, 200]


async def test_a_ticket_is_no_cookie_and_a_cookie_is_no_ticket(site, ann):
    (cookie,) = (await site.visit(ann)).http.cookie_jar
    other = site.browser()
    assert (await other.sign_in(cookie.value)).status == 401
    other.http.cookie_jar.update_cookies({cookie.key: ticket_in(await site.link(ann))})
    assert not await is_let_in(other)


async def test_scripts_and_other_sites_cannot_use_the_cookie_and_the_database_does_not_hold_it(site, ann):
    ticket = ticket_in(await site.link(ann))
    unused = ticket_in(await site.link(ann))
    (cookie,) = (await site.browser().sign_in(ticket)).cookies.values()
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Strict")
    with closing(sqlite3.connect(site.database)) as db:
        stored = "\n".join(db.iterdump())
    assert "'Ann'" in stored
    assert [secret for secret in (ticket, unused, cookie.value) if secret in stored] == []


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "null", ""])
async def test_another_origin_gets_nothing(site, ann, origin):
    client, forged = await site.visit(ann), {"Origin": origin}
    ticket = ticket_in(await site.link(ann))
    assert (await client.sign_in(ticket, headers=forged)).status == 403
    assert (await client.http.post("/sign-out", json={}, headers=forged)).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await client.http.ws_connect("/socket", headers=forged)
    assert await is_let_in(client)
    assert (await site.browser().sign_in(ticket)).status == 200


async def test_a_sign_in_outlives_a_restart_and_expires(site, ann):
    client = await site.visit(ann)
    await site.stop()
    await site.start()
    site.skip(days=29)
    assert await is_let_in(client)
    site.skip(days=1)
    assert not await is_let_in(client)


async def test_an_open_socket_ends_with_its_sign_in(site, ann, monkeypatch):
    monkeypatch.setattr(visitor, "_SECONDS_BETWEEN_CHECKS", 0.01)
    client = await site.visit(ann)
    site.skip(days=30)
    assert await client.hear("view") is None


async def test_signing_out_ends_that_browsers_sockets_and_cookie_and_no_other(site, ann, match):
    phone, desktop = await site.visit(ann, match), await site.visit(ann, match)
    thief = copy_of(phone, site)
    assert await is_let_in(thief)
    await phone.http.post("/sign-out", json={})
    await site.play(match, "a1-a2")
    assert await phone.hear("view") is None
    assert not await is_let_in(thief)
    assert (await desktop.hear("view"))["moves"] == ["a1-a2"]


async def test_a_sign_out_ends_a_socket_that_was_being_opened(site, ann, monkeypatch):
    client, sign_ins = await site.visit(ann), site.services.sign_ins
    find = sign_ins.find

    async def find_and_sign_out(secret):
        await sign_ins.sign_out(found := await find(secret))
        return found

    monkeypatch.setattr(sign_ins, "find", find_and_sign_out)
    client.socket = await client.http.ws_connect("/socket")
    await client.send(type="open", address="games")
    assert await client.hear("view") is None


async def test_erasure_ends_every_sign_in_and_ticket(site, ann):
    client, ticket = await site.visit(ann), ticket_in(await site.link(ann))
    assert (await site.services.privacy.export(ann.id))["sign_ins"]
    await site.services.privacy.erase(ann)
    assert await client.hear("view") is None
    assert not await is_let_in(client)
    assert (await site.browser().sign_in(ticket)).status == 401


async def test_a_restore_revives_no_sign_in(site, ann, tmp_path):
    client = await site.visit(ann)
    thief = copy_of(client, site)
    files.back_up(site.database, tmp_path / "backup.db")
    await client.http.post("/sign-out", json={})
    await site.stop()
    (tmp_path / "backup.db").replace(site.database)
    await site.start()
    assert not await is_let_in(thief)
    assert await is_let_in(await site.visit(ann))


@pytest.mark.parametrize("address", ["match/1", "match/1/0", "explore/1", "match/2"])
async def test_a_match_by_number_is_as_shut_as_one_that_does_not_exist(site, match, address):
    stranger = await site.visit(site.member("Eve"))
    await stranger.send(type="open", address=address)
    assert "open it in Discord" in await stranger.refusal()
    assert stranger.view["board"] is None


async def test_a_watchers_link_opens_that_match_for_a_day_and_moves_nothing(site, match):
    watcher = await site.visit(site.member("Eve"), match)
    assert watcher.view["board"]["legal"] == []
    for request in ({"type": "move", "move": "a1-a2"}, {"type": "resign"}, {"type": "draw"}):
        await watcher.send(step=0, **request)
        assert "aren't playing" in await watcher.refusal()
    site.skip(days=1, seconds=1)
    await watcher.send(type="open", address="match/1")
    assert "open it in Discord" in await watcher.refusal()


@pytest.mark.parametrize("address", ["match/1", "explore/1"])
async def test_a_watchers_open_page_ends_with_their_day(site, match, address, monkeypatch):
    monkeypatch.setattr(visitor, "_SECONDS_BETWEEN_CHECKS", 0.01)
    watcher = await site.visit(site.member("Eve"), match, address)
    site.skip(days=1, seconds=1)
    assert await watcher.hear("refused") is None


@pytest.mark.parametrize(
    ("server_id", "days", "name"), [(SERVER, 0, "New"), (SERVER, 2, "Ann"), (77, 0, "Ann")]
)
async def test_only_a_recent_link_from_the_matchs_server_renames_its_player(
    site, ann, bob, server_id, days, name
):
    match = await site.match([ann, bob], clock="3d")
    client = await site.visit(ann._replace(name="New", server_id=server_id))
    site.skip(days=days)
    await client.send(type="open", address="match/1")
    await client.hear("view")
    await client.move("a1-a2")
    await client.until(lambda view: view["moves"])
    assert (await site.services.matches.get(match.id)).players[0].name == name


async def test_another_members_puzzle_and_analysis_board_stay_shut(site, ann, bob, match):
    attempt = await site.services.puzzles.start(ann, "loa")
    board = await site.services.lines.open(ann, await site.services.games.of(match), match)
    client = await site.visit(bob)
    for address in (f"puzzle/{attempt.id}", f"line/9/{board.line.id}/0", "import/9/1/0"):
        await client.send(type="open", address=address)
        await client.refusal()
    assert client.view["board"] is None


async def test_someone_who_has_left_cannot_play_but_an_outage_stops_nobody(site, ann, bob):
    match = await site.match([ann, bob], clock="3d")
    client = await site.visit(ann, match)
    site.directory.left.add(ann.id)
    await client.move("a1-a2")
    assert "no longer in the server" in await client.refusal()
    await client.send(type="open", address="match/1")
    assert "no longer in the server" in await client.refusal()
    site.directory.is_down = True
    await client.move("a1-a2")
    assert (await client.hear("view"))["moves"] == ["a1-a2"]


async def test_someone_who_has_left_cannot_start_a_match_there(site, ann):
    client = await site.visit(ann, address="exercise/loa")
    site.directory.left.add(ann.id)
    await client.send(type="play-from", step=0)
    assert "no longer in that server" in await client.refusal()


async def test_a_fast_match_is_checked_for_leavers_between_moves(site, ann, match, monkeypatch):
    monkeypatch.setattr(visitor, "_SECONDS_BETWEEN_CHECKS", 0.01)
    client = await site.visit(ann, match)
    site.directory.left.add(ann.id)
    assert await client.hear("refused") is None


@pytest.mark.parametrize("path", ["/", "/main.js", "/pictures/loa/standard/slate/board.png", "/nothing"])
async def test_every_answer_forbids_framing_and_third_parties(site, path):
    async with site.browser().http.get(path) as answer:
        policy = answer.headers["Content-Security-Policy"]
    assert answer.status == (404 if path == "/nothing" else 200)
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
