"""What chat shows of a match while its players are on the live board, and when they leave it."""

from dataclasses import replace
from itertools import pairwise

import discord
import pytest

from bot.config import FixedSettings
from bot.matches.model import endings
from bot.matches.model.match import OfferKind
from bot.people.model import Actor
from bot.servers.model import Channel
from tests.support import internals
from tests.support.club import MINUTE, answer, choose, labels, options, private
from tests.support.games import JULGONU_WHITE_WINS
from tests.support.group_dm import pass_off_as_group_dm

pytestmark = pytest.mark.live_board
MOVES = JULGONU_WHITE_WINS.split()


class Page:
    """Calls the services as the page's server does. It is in view until it leaves."""

    def __init__(self, club, member, match_id=1):
        self.club, self.member, self.match_id = club, member, match_id
        self.services.attention.arrive(match_id, member.id, self)

    @property
    def services(self):
        return self.club.env.bot.services

    async def do(self, act):
        with internals.as_the_bot(self.club.env):
            match = await self.services.matches.get(self.match_id)
            await act(match, Actor(self.member.id, self.member.name, match.server_id))
        await self.club.env.settle()

    async def move(self, move):
        await self.do(lambda match, actor: self.services.play.move(match, actor, move, match.step))

    async def see(self):
        await self.do(lambda match, _: self.services.clocks.board_seen(match.id, match.step))

    async def offer_draw(self):
        await self.do(lambda match, actor: self.services.play.offer(match, actor, OfferKind.DRAW, match.step))

    async def ask_for_rematch(self):
        channel = Channel(self.club.channel.id)
        await self.do(lambda match, actor: self.services.challenges.rematch(actor, match, channel))

    async def leave(self):
        with internals.as_the_bot(self.club.env):
            self.services.attention.leave(self.match_id, self.member.id, self)
        await self.club.env.settle()


@pytest.fixture(autouse=True)
def pages_need_no_pulse(monkeypatch):
    monkeypatch.setattr("bot.live.attention.LAPSES_AFTER_SECONDS", 10**6)


def calls(club, since):
    return [request.method for request in club.env.http_requests[since:] if request.method != "GET"]


async def both_live(club, **options):
    table = await club.start(**options)
    return table, [Page(club, player) for player in table.players]


async def test_live_moves_post_nothing_and_the_board_is_edited_to_the_true_position(club):
    table, pages = await both_live(club)
    board, mark, edited_at = table.board, club.mark(), []
    for second in range(50):
        if second % 3 == 0 and second < 30:
            await pages[second // 3 % 2].move(MOVES[second // 3])
        await club.env.advance_time(1)
        edited_at += [second] * (len(calls(club, mark)) - len(edited_at))

    assert set(calls(club, mark)) == {"PATCH"}
    assert all(later - earlier >= 15 for earlier, later in pairwise(edited_at))
    assert table.board.id == board.id
    assert MOVES[9] in table.board.content
    assert "out of date" not in private(await club.ann.click(table.board, label=labels(table.board)[0]))


async def test_a_mover_who_leaves_gets_the_board_and_one_ping(club):
    table, (ann, bob) = await both_live(club)
    mark = club.mark()
    await ann.move(MOVES[0])
    await ann.leave()
    await club.env.advance_time(5 * MINUTE)
    assert club.pings(mark) == []

    await bob.leave()
    await club.env.advance_time(2)
    assert club.pings(mark) == [club.bob.id]
    assert MOVES[0] in table.board.content
    await Page(club, club.bob).leave()
    await club.env.advance_time(20 * MINUTE)
    assert club.pings(mark) == [club.bob.id]


@pytest.mark.parametrize("seconds_before", [0, MINUTE])
@pytest.mark.parametrize("comes_back", [False, True])
async def test_after_a_restart_only_a_mover_who_stays_away_is_pinged(club, seconds_before, comes_back):
    _, (ann, _) = await both_live(club)
    await ann.move(MOVES[0])
    await club.env.advance_time(seconds_before)
    mark = club.mark()
    await club.restart()
    if comes_back:
        Page(club, club.bob)
    await club.env.advance_time(9)
    assert club.pings(mark) == ([] if comes_back else [club.bob.id])


async def test_between_chat_and_a_page_only_the_player_in_chat_is_pinged(club):
    table = await club.start()
    bob, mark = Page(club, club.bob), club.mark()
    assert "You played" in private(await club.ann.slash(table.home, "julgonu move", move=MOVES[0]))
    assert MOVES[0] in table.board.content
    await bob.move(MOVES[1])
    assert club.pings(mark) == [club.ann.id]


async def test_an_offer_reaches_whoever_is_not_looking_and_a_result_is_always_posted(club):
    table, (ann, bob) = await both_live(club)
    await ann.move(MOVES[0])
    await bob.move(MOVES[1])
    mark = club.mark()
    await ann.offer_draw()
    await club.env.advance_time(MINUTE)
    assert "POST" not in calls(club, mark)
    await bob.leave()
    await club.env.advance_time(2)
    assert club.pings(mark) == [club.bob.id]
    assert "offers a draw" in club.public(table.home)[-1].content

    Page(club, club.bob)
    await ann.do(lambda match, actor: ann.services.play.act(match, actor, endings.resign))
    assert "Bob won" in table.board.content
    assert "Bob won" in club.public()[-1].content


async def test_a_mover_in_view_gets_no_reminder_and_no_dm_but_can_lose_on_time(club):
    table, (white, black) = await both_live(club, clock="3m+2s", rated=True)
    await choose_dms(club, table.players[0])
    await white.move(MOVES[0])
    mark = club.mark()
    await black.move(MOVES[1])
    await white.see()
    await club.env.advance_time(3 * MINUTE - 5)
    assert "POST" not in calls(club, mark)
    await club.env.advance_time(10)
    assert club.result(table) == "black"


async def choose_dms(club, member):
    with internals.as_the_bot(club.env):
        await club.env.bot.services.people.change_preferences(
            member.id, lambda old: replace(old, dm_notices=True)
        )


async def test_the_computer_replies_quietly_also_before_the_gateway_is_back(club, monkeypatch):
    table = await club.against_computer()
    ann, mark = Page(club, club.ann), club.mark()
    monkeypatch.setattr(ann.services.scheduler, "_is_ready", lambda server_id: False)
    with internals.as_the_bot(club.env):
        ann.services.scheduler.resume(is_connected=False)
    await ann.move(MOVES[0])
    assert len(club.moves(table)) == 2

    monkeypatch.setattr(ann.services.scheduler, "_is_ready", lambda server_id: True)
    with internals.as_the_bot(club.env):
        ann.services.scheduler.resume()
    await club.env.advance_time(20)
    assert calls(club, mark) == ["PATCH"]
    assert "Computer played" in table.board.content


async def test_in_a_conversation_a_live_move_follows_the_other_players_last_request(club, monkeypatch):
    pass_off_as_group_dm(monkeypatch, club.channel)
    table = await club.start()
    bob = Page(club, club.bob)
    await club.ann.slash(club.channel, "julgonu move", move=MOVES[0])
    mark = club.mark()
    await bob.move(MOVES[1])
    assert club.pings(mark) == [club.ann.id]
    assert MOVES[1] in table.board.content


async def test_in_a_conversation_a_live_move_beyond_the_last_follow_up_waits_for_a_tap(club, monkeypatch):
    pass_off_as_group_dm(monkeypatch, club.channel)
    table = await club.start()
    await table.play(MOVES[0])
    stale = table.board
    club.env.inject_error("POST", "/webhooks/*", status=400, code=40094, times=None)
    await Page(club, club.bob).move(MOVES[1])
    assert not club.match(table).place.lost

    await club.ann.click(stale, label=labels(stale)[0])
    assert MOVES[1] in table.board.content


async def test_a_rematch_from_the_page_gets_a_card_that_chat_can_accept(club):
    await club.win(club.ann, club.bob)
    mark = club.mark()
    await Page(club, club.ann).ask_for_rematch()
    assert calls(club, mark) == []
    await club.env.advance_time(10)
    assert club.pings(mark) == [club.bob.id]
    await club.bob.click(club.public()[-1], label="Accept")
    assert club.newest().number == 2


@pytest.mark.parametrize(("seconds", "cards"), [(1, 0), (10, 1)])
async def test_a_rematch_that_is_accepted_on_the_page_leaves_no_open_card(club, seconds, cards):
    await club.win(club.ann, club.bob)
    await Page(club, club.ann).ask_for_rematch()
    await club.env.advance_time(seconds)
    assert sum("Accept" in labels(message) for message in club.public()) == cards
    await Page(club, club.bob).ask_for_rematch()
    await club.env.advance_time(0 if cards else 10)
    assert [labels(message) for message in club.public() if "match #2" in message.content] == [[]]
    assert not any("Accept" in labels(message) for message in club.public())


def clocks_offered(club):
    commands = [request for request in club.env.http_requests if request.method == "PUT"][-1].json
    offered = [
        {choice["value"] for choice in option["choices"]}
        for group in commands
        for command in group.get("options", [])
        for option in command.get("options", [])
        if option["name"] == "clock"
    ]
    assert len(offered) >= 5
    assert all(each == offered[0] for each in offered)
    return offered[0]


async def test_the_fastest_clocks_are_offered_only_where_the_page_is_on(club):
    role = club.server.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    manager = club.join("Max", roles=[role])
    assert {"3m+2s", "5m+3s", "15m+10s"} <= clocks_offered(club)
    await choose(
        manager, (await manager.slash(club.channel, "settings")).response, "Default clock: 3 minutes"
    )
    card = (await club.cat.slash(club.channel, "loa challenge")).response
    assert "**Live board**" in card.content
    table = await club.start(clock="5m+3s")

    club.settings = FixedSettings(**club.settings.model_dump() | {"web_port": None, "web_url": None})
    await club.restart()
    assert clocks_offered(club) & {"3m+2s", "5m+3s", "15m+10s"} == {"15m+10s"}
    panel = answer(await manager.slash(club.channel, "settings"))
    assert "10 minutes each" in panel.content
    assert not any("3 minutes" in option for option in options(panel))
    await table.play(MOVES[0])
    assert "Black 5:00" in table.board.content


async def test_the_score_sheet_has_one_line_for_the_moves_that_were_played_live(club):
    table, pages = await both_live(club)
    for number, move in enumerate(MOVES[:9]):
        await pages[number % 2].move(move)
    await pages[1].leave()
    await club.env.advance_time(2)
    await pages[0].leave()
    await table.play(MOVES[9])
    assert table.boards[-2].content == f"-# 1. White {MOVES[0]} … 9. White {MOVES[8]}"
