"""Sharing: what is posted, the copies that others open, and what holds it back."""

import discord
import pytest

from bot.sharing.shares import MOST_IN_A_PERIOD, PERIOD
from tests.support.club import DAY, answer, id_of, labels, private
from tests.support.games import JULGONU_WHITE_WINS

MOVES = JULGONU_WHITE_WINS.split()
FILE = f'[Game "julgonu"]\n[White "@everyone"]\n[Black "Kim"]\n[Site "Home"]\n\n{" ".join(MOVES)}'.encode()
OPEN = "Open my own copy"


async def share(member, message):
    post = answer(await member.click(message, label="Share"))
    assert not post.ephemeral, post.content
    assert post.content.startswith(member.mention)
    return post


async def opened(member, post):
    copy = answer(await member.click(post, label=OPEN))
    assert copy.ephemeral
    return copy


async def imported(club):
    return answer(await club.cat.slash(club.channel, "import", file=("game.txt", FILE)))


async def replay_of_a_match(club, channel=None, shown_in=None):
    table = await club.start(channel=channel)
    await table.play(*MOVES[:3])
    return answer(await club.ann.slash(shown_in or club.channel, "match replay", match="1", move=2))


async def test_a_finished_match_is_shared_whole_from_its_result_and_from_the_history(club):
    table = await club.start()
    await table.play(*MOVES[:3])
    assert "Share" not in labels(answer(await club.press(club.ann, "summary:1")))
    await table.resign(club.bob)
    for message in (club.public(table.home)[-1], answer(await club.press(club.ann, "summary:1"))):
        post = await share(club.ann, message)
        assert post.attachments[0].filename.endswith(".gif")


async def test_a_position_is_posted_without_a_ping_and_opens_after_a_restart(club):
    replay = await replay_of_a_match(club)
    mark = club.mark()
    post = await share(club.ann, replay)
    assert "Move 2 of 3" in post.content
    assert (labels(post), club.pings(mark)) == ([OPEN], [])
    assert await post.attachments[0].read() == await replay.attachments[0].read()
    await club.restart()
    copy = await opened(club.dan, post)
    await club.dan.click(copy, label="Next")
    assert "Move 3 of 3" in copy.content
    assert "Move 2 of 3" in post.content


async def test_a_gif_is_posted_and_opens_as_a_replay(club):
    gif = answer(await club.ann.click(await replay_of_a_match(club), label="GIF"))
    post = await share(club.ann, gif)
    assert await post.attachments[0].read() == await gif.attachments[0].read()
    assert "The start" in (await opened(club.dan, post)).content


async def test_a_finished_game_is_shared_whole_from_its_start(club):
    table = await club.start()
    await table.play(*MOVES)
    post = await share(club.ann, answer(await club.ann.click(table.board, label="Replay")))
    assert "shared a game" in post.content
    assert post.attachments[0].filename == "replay.gif"


async def test_a_copy_opens_only_from_the_channel_of_its_post(club):
    control = id_of(await share(club.cat, await imported(club)), OPEN)
    elsewhere = club.server.create_text_channel("elsewhere")
    assert "no longer kept" in private(await club.press(club.dan, control, elsewhere))


async def test_an_imported_game_is_copied_once_and_outlives_the_original(club):
    replay = await imported(club)
    assert "Site" in replay.content
    post = await share(club.cat, replay)
    assert "Kim" in post.content
    assert "Site" not in post.content
    assert "@everyone" not in post.content
    await club.env.advance_time(31 * DAY)
    await opened(club.dan, post)
    copy = await opened(club.dan, post)
    await club.dan.click(copy, label="Back")
    assert "Move 12 of 13" in copy.content
    assert len((await club.env.bot.services.privacy.export(club.dan.id))["imports"]) == 1


async def test_a_line_is_shared_without_the_computers_view_and_each_copy_is_separate(club):
    board = answer(await club.cat.click(await imported(club), label="Explore"))
    await club.cat.click(board, label="Back")
    plain, control_id = await board.attachments[0].read(), id_of(board, "Share")
    await club.cat.click(board, label="Computer's view")
    post = answer(await club.press(club.cat, control_id))
    assert f"12. {MOVES[11]}" in post.content
    assert MOVES[12] not in post.content
    assert await post.attachments[0].read() == plain != await board.attachments[0].read()
    copy = await opened(club.dan, post)
    assert "Move 12 of 13" in copy.content
    await club.dan.click(copy, label="Back")
    assert "Move 12 of 13" in board.content


@pytest.mark.parametrize("variant", ["standard", "parachute", "four-player"])
async def test_a_crowded_analysis_board_has_room_for_share(club, variant):
    table = await club.start("loa", variant=variant)
    await table.let_everyone_move()
    board = answer(await table.command(club.cat, "explore"))
    assert "match #1" in (await opened(club.dan, await share(club.cat, board))).content


async def test_a_shared_variation_stays_a_variation_of_its_match(club):
    board = answer(await club.ann.click(await replay_of_a_match(club), label="Explore"))
    await club.ann.click(board, label=next(move for move in labels(board) if move != MOVES[2]))
    assert "your variation" in board.content
    assert "your variation" in (await opened(club.dan, await share(club.ann, board))).content


async def test_a_key_moment_is_not_shared_while_a_match_is_at_it(club):
    moment = answer(await club.cat.click(await imported(club), label="Review"))
    await club.cat.click(moment, label=labels(moment)[1])
    post = await share(club.cat, moment)
    assert post.content.endswith(moment.content)
    assert (await opened(club.dan, post)).content == moment.content

    (shared,) = (await club.env.bot.services.privacy.export(club.cat.id))["shares"]
    table = await club.start()
    await table.play(*MOVES[: shared["shown"]])
    assert "too close to a match" in private(await club.cat.click(moment, label="Share"))
    assert "too close to a match" in (await opened(club.ann, post)).content


async def test_a_private_match_is_shared_only_where_it_is_seen(club):
    staff = club.server.create_role("staff")
    overwrites = {
        club.server.default_role: discord.PermissionOverwrite(view_channel=False),
        staff: discord.PermissionOverwrite(view_channel=True),
        club.server.me: discord.PermissionOverwrite(view_channel=True),
    }
    hidden = club.server.create_text_channel("staff", overwrites=overwrites)
    club.ann, club.bob = (club.join(name, roles=[staff]) for name in ("Eve", "Fay"))
    replay = await replay_of_a_match(club, hidden)
    gif, board = [answer(await club.ann.click(replay, label=label)) for label in ("GIF", "Explore")]
    for message in (replay, gif, board):
        assert "Not everyone here" in private(await club.ann.click(message, label="Share"))
    assert club.public() == []
    await share(club.ann, answer(await club.ann.slash(hidden, "match replay", match="1")))


async def test_sharing_needs_the_right_to_post_and_an_allowed_channel(club):
    overwrites = {
        club.server.default_role: discord.PermissionOverwrite(send_messages=False),
        club.server.me: discord.PermissionOverwrite(send_messages=True),
    }
    news = club.server.create_text_channel("news", overwrites=overwrites)
    replay = await replay_of_a_match(club, shown_in=news)
    assert "You can't post" in private(await club.ann.click(replay, label="Share"))

    chat = club.server.create_text_channel("chat")
    manager = club.join("Max", roles=[club.server.create_role("m", permissions=discord.Permissions(32))])
    panel = answer(await manager.slash(club.channel, "settings"))
    await manager.select(panel, [club.channel], custom_id="channels")
    replay = answer(await club.ann.slash(chat, "match replay"))
    assert "games are shared in" in private(await club.ann.click(replay, label="Share"))
    assert club.public(news) == club.public(chat) == []


async def test_the_rate_limit_outlives_a_restart_and_then_ends(club):
    replay = await imported(club)
    for _ in range(MOST_IN_A_PERIOD):
        await share(club.cat, replay)
    await club.restart()
    assert "You can share again" in private(await club.cat.click(replay, label="Share"))
    await club.env.advance_time(PERIOD.total_seconds())
    await share(club.cat, replay)


async def test_erasure_takes_a_members_posts_down(club):
    post = await share(club.cat, await imported(club))
    asked = answer(await club.cat.slash(club.channel, "privacy delete"))
    await club.cat.click(asked, label=labels(asked)[0])
    await club.env.advance_time(1)
    assert post.content == "The member who shared this has deleted their data."
    assert (list(post.attachments), labels(post)) == ([], [])
    assert (await club.env.bot.services.privacy.export(club.cat.id))["shares"] == []
