"""Playing through a user install, where the bot can only answer."""

import re

import aiohttp
import pytest
import pytest_asyncio

from tests.process.bad_days import MINUTE
from tests.standin.stage import open_stage
from tests.standin.state import TOKEN
from tests.standin.world import BOT_ID, USER_INSTALL, RefusalError, new_id
from tests.support.games import JULGONU_WHITE_WINS
from tests.support.stored import Stored

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _installable():
    async with open_stage(skip_time=True) as stage:
        stage.discord.install_types.add(USER_INSTALL)
        await stage.start(think_seconds=0.01)
        yield stage


class Chat:
    """A group DM, or a server's channel. Ann has installed the app, and Bob and Cat have not."""

    def __init__(self, stage, channel=None):
        self.stage, self.discord = stage, stage.discord
        self.ann, self.bob, self.cat = new_id(), new_id(), new_id()
        self.channel = channel or self.discord.add_private_channel(self.ann, self.bob, self.cat)
        self.discord.installers.add(self.ann)

    @property
    def last(self):
        return self.discord.shown_in(self.channel)[-1]

    @property
    def board(self):
        return [message for message in self.discord.shown_in(self.channel) if message.attachments][-1]

    async def settled(self, interaction):
        await interaction.answer()
        await self.stage.time.settle()
        return interaction

    async def command(self, name, **options):
        return await self.settled(self.discord.command(self.ann, self.channel, name, **options))

    async def press(self, member, message, start):
        control = next(each for each in message.controls() if each.startswith(start))
        return await self.settled(self.discord.click(member, message, control))

    async def begin(self, *moves, **terms):
        await self.command("julgonu challenge", opponent=self.bob, side="white", **terms)
        await self.press(self.bob, self.last, "accept")
        await self.play(*moves)

    async def play(self, *moves):
        """Make moves by the controls alone, in one tap or two."""
        for move in moves:
            mover, message = int(re.search(r"<@(\d+)>, your turn", self.board.text)[1]), self.board
            squares = "".join(re.findall(r"[a-h]\d", move))
            for choice in (squares[:2], squares):
                if found := [each for each in message.controls("pick") if each.endswith(f":{choice}")]:
                    message = (await self.press(mover, message, found[0])).replies[0]
            assert move in self.last.text


@pytest.fixture
def chat(_installable):
    """Afterwards, checks that the bot made no call that Discord would refuse, other than to a closed DM."""
    _installable.rest.calls.clear()
    yield Chat(_installable)
    _installable.end_faults()
    print(_installable.bot.log)
    assert " ERROR " not in _installable.bot.log
    closed = {
        f"POST /channels/{_installable.discord.dm_with(each).id}/messages"
        for each in _installable.discord.closed_dms
    }
    assert {call.line for call in _installable.rest.calls if call.status in (400, 401, 403, 404)} <= closed


def in_server_without_app(chat):
    return Chat(chat.stage, chat.discord.add_channel(chat.discord.add_server_without_app()))


async def test_only_the_installer_is_offered_commands_and_only_those_that_need_no_server(chat):
    assert "integration_type=1" in chat.stage.bot.log
    for name in ("tournament standings", "settings", "referee log", "lobby", "leaderboard"):
        for place in (chat, in_server_without_app(chat)):
            with pytest.raises(LookupError):
                await place.command(name)
    with pytest.raises(LookupError):
        chat.discord.command(chat.bob, chat.channel, "help")
    assert "rated only in a server" in (await chat.command("loa challenge", rated=True)).text
    for name in ("loa learn", "loa puzzle", "puzzle", "loa explore"):
        (reply,) = (await chat.command(name)).replies
        assert reply.attachments, reply.text


async def test_a_whole_match_by_controls_alone_and_the_computers_reply_across_a_restart(chat):
    stage, moves = chat.stage, JULGONU_WHITE_WINS.split()
    await chat.begin(*moves[:5])
    assert "No reminder" in chat.board.text
    assert chat.board.pinged == (chat.bob,)

    # Discord may also refuse the bot's own DM to someone who shares no server with it.
    alone, in_bot_dm = Chat(stage), Chat(stage)
    in_bot_dm.channel = stage.discord.dm_with(in_bot_dm.ann)
    stage.discord.closed_dms.add(in_bot_dm.ann)
    for each in (alone, in_bot_dm):
        await each.command("julgonu computer", level=1)
    # A move and the reply are stored, but no board gets through before the bot stops.
    fault, stale = stage.rest.hang("/(interactions|webhooks|channels)/"), {}
    for each in (alone, in_bot_dm):
        stale[each] = each.board
        each.discord.click(each.ann, each.board, each.board.controls("pick")[0])
    stored = Stored(stage.bot.database)
    await stage.time.until(
        lambda: [each.step for each in stored.matches() if each.terms.level == 1][-2:] == [2, 2], 60
    )
    await stage.time.settle()
    stage.bot.kill()
    stage.rest.faults.remove(fault)
    await stage.start(think_seconds=0.01)
    fault.end()
    await stage.time.advance(16 * MINUTE)

    for each, board in stale.items():
        assert each.board is board
        await each.press(each.ann, board, "hint")
        assert "Computer played" in each.board.text
    recovered = alone.board
    await alone.press(alone.ann, recovered, "pick")
    await stage.time.until(lambda: alone.board is not recovered and "Computer played" in alone.board.text, 60)
    for number, move in enumerate(moves[5:], 5):
        await chat.play(move)
        assert chat.board.pinged == ((chat.ann,) if number % 2 else (chat.bob,))
    assert "won as White" in chat.board.text


async def test_offers_resigning_and_a_rematch_need_no_command(chat):
    await chat.begin("a1-a2", "a4-a3")
    card = chat.discord.shown_in(chat.channel)[0]
    assert "Started" in card.text
    assert not card.controls()
    await chat.press(chat.bob, chat.board, "takeback")
    assert chat.last.pinged == (chat.ann,)
    await chat.press(chat.ann, chat.last, "answer")
    assert "Taken back" in chat.last.text
    await chat.press(chat.bob, chat.board, "draw")
    await chat.press(chat.ann, chat.last, "answer")
    assert "the players agreed" in chat.last.text

    await chat.press(chat.bob, chat.board, "rematch")
    await chat.press(chat.ann, chat.last, "accept")
    await chat.play("a1-a2", "a4-a3")
    (question,) = (await chat.press(chat.bob, chat.board, "resign")).replies
    await chat.press(chat.bob, question, "resign")
    assert "White resigned" in chat.last.text
    assert chat.last.pinged == (chat.ann,)


@pytest.mark.parametrize("refused", ["interactions", "webhooks"])
async def test_a_first_board_that_was_lost_comes_at_a_tap_on_the_card(chat, refused):
    await chat.command("julgonu challenge", opponent=chat.bob, side="white")
    card, fault = chat.last, chat.stage.rest.inject(f"/{refused}/", RefusalError(410, 10015), times=100)
    chat.discord.click(chat.bob, card, card.controls("accept")[0])
    await chat.stage.time.until(lambda: fault.hits, 60)
    await chat.stage.time.settle()
    fault.end()
    await chat.press(chat.bob, chat.last, "accept")
    assert chat.board.pinged == (chat.ann,)
    await chat.play("a1-a2")


async def test_a_deadline_is_settled_at_the_next_tap(chat):
    late, unstarted = Chat(chat.stage), Chat(chat.stage)
    await chat.begin("a1-a2", "a4-a3", clock="10m+10s")
    await late.begin("a1-a2", "a4-a3", clock="2m")
    await unstarted.begin(clock="2m")
    await chat.stage.time.advance(16 * MINUTE)
    assert chat.last is chat.board

    await chat.press(chat.bob, chat.board, "draw")
    assert "out of time" in chat.last.text
    await chat.press(chat.bob, chat.last, "claim")
    assert "White ran out of time" in chat.last.text

    await late.play("b1-b2")
    assert not any("out of time" in each.text for each in chat.discord.shown_in(late.channel))
    await unstarted.press(unstarted.ann, unstarted.board, "pick")
    assert "never moved" in unstarted.last.text


async def test_a_match_is_reached_only_in_its_own_conversation(chat):
    first = in_server_without_app(chat)
    await first.begin("a1-a2")
    number = re.search(r"#(\d+)", first.board.text)[1]
    assert f"/channels/{first.channel.server_id}/{first.channel.id}/" in (await first.command("games")).text
    places = [
        (first.ann, chat.discord.add_channel(first.channel.server_id)),
        (first.ann, chat.discord.dm_with(first.ann)),
        (first.ann, chat.discord.add_channel()),
        (chat.ann, chat.channel),
    ]
    for member, channel in places:
        asked = await chat.discord.command(member, channel, "match replay", match=number).answer()
        assert "There is no match" in asked.text
    assert "aren't playing" in (await first.press(first.cat, first.board, "pick")).text

    chat.discord.add_bot(first.channel.server_id)
    await first.play("a4-a3")
    await first.command("julgonu move", move="b1-b2")
    assert "b1-b2" in first.board.text


async def test_no_match_starts_that_nobody_else_could_see(chat):
    place = in_server_without_app(chat)
    chat.discord.without_external_apps |= {place.ann, place.bob}
    assert "external apps" in (await place.command("julgonu challenge")).text
    assert chat.discord.shown_in(place.channel) == []

    chat.discord.without_external_apps.remove(place.ann)
    await place.command("julgonu challenge", side="white")
    assert "external apps" in (await place.press(place.bob, place.last, "accept")).text
    await place.press(place.cat, place.last, "accept")

    # A permission that is lost later hides a board until the opponent taps, and stops their clock meanwhile.
    chat.discord.without_external_apps.add(place.ann)
    assert "next tap" in (await place.press(place.ann, place.board, "pick")).text
    await place.press(place.cat, place.board, "pick")
    assert place.board.pinged == (place.cat,)

    alone = await place.command("alquerque computer", level=1)
    assert "external apps" in alone.replies[0].text
    assert alone.replies[-1].controls("pick")


async def test_a_card_that_discord_hides_for_a_reason_of_its_own_is_withdrawn(chat):
    asked = chat.discord.command(chat.ann, chat.channel, "julgonu challenge")
    asked.forced_private = True
    (card, *_) = (await chat.settled(asked)).replies
    assert "Nobody else could see" in card.text
    assert card.controls() == []
    assert "challenge of yours" not in (await chat.command("games")).text


async def test_the_stand_in_refuses_what_discord_would(chat):
    answered = await chat.command("stats")
    channel, follow_up = f"/channels/{chat.channel.id}/messages", f"/webhooks/{BOT_ID}/{answered.token}"
    address, headers = f"http://127.0.0.1:{chat.stage.port}/api/v10", {"Authorization": f"Bot {TOKEN}"}
    async with aiohttp.ClientSession(headers=headers) as session:

        async def code_of(method, path, body=None):
            async with session.request(method, address + path, json=body or {"content": "Hi"}) as response:
                return None if response.ok else (await response.json())["code"]

        assert await code_of("POST", channel) == 50001
        assert await code_of("PATCH", f"{channel}/{chat.last.id}") == 50001
        assert await code_of("POST", f"{channel}/{chat.last.id}/threads") == 50001
        assert [await code_of("POST", follow_up) for _ in range(6)] == [None] * 5 + [40094]
        await chat.stage.time.leap(16 * MINUTE)
        assert await code_of("PATCH", f"{follow_up}/messages/@original") == 50027
        chat.discord.install_types.remove(USER_INSTALL)
        assert await code_of("PUT", f"/applications/{BOT_ID}/commands", chat.discord.commands) == 50035
        chat.discord.install_types.add(USER_INSTALL)
    chat.stage.rest.calls.clear()


async def test_a_player_without_commands_sees_a_vacation_and_gives_more_time(chat):
    await chat.begin("a1-a2", "a4-a3", clock="3d")
    await chat.command("vacation", days=2)
    (waiting,) = (await chat.press(chat.bob, chat.board, "pick")).replies
    assert "It isn't your turn" in waiting.text
    assert "is on vacation until" in waiting.text
    await chat.press(chat.bob, waiting, "givetime")
    assert "3 days more for this turn" in chat.board.text
    await chat.play("b1-b2")
    assert "vacation" not in chat.board.text


async def test_a_conversation_speaks_the_language_of_whoever_last_used_a_command(chat):
    chat.discord.locales |= {chat.ann: "es-ES", chat.bob: "ko"}
    await chat.begin()
    assert "te toca" in chat.board.text, "Bob's tap on Accept changed the language"
    await chat.command("julgonu move", move="a1-a2")
    assert "te toca" in chat.board.text
    chat.discord.installers.add(chat.bob)
    await chat.settled(chat.discord.command(chat.bob, chat.channel, "julgonu move", move="a4-a3"))
    assert "차례" in chat.board.text
