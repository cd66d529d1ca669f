"""The day's puzzle, and its post in a server."""

from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot.puzzles.model import Schedule
from tests.support import internals
from tests.support.club import DAY, HOUR, choose, labels, private
from tests.support.puzzles import latest_attempt, solve


@pytest.fixture
async def manager(club):
    """A member with Manage Server, shortly after midnight in UTC."""
    await club.env.advance_time(DAY - (now(club) - midnight(club)).total_seconds() + 60)
    role = club.server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    return club.join("Meg", roles=[role])


def now(club):
    with club.env.time_context():
        return discord.utils.utcnow()


def midnight(club):
    return datetime.combine(now(club).date(), datetime.min.time(), UTC)


async def open_page(club, manager):
    panel = (await manager.slash(club.channel, "settings")).response
    return (await manager.click(panel, label="Daily puzzle")).response


async def turn_on(club, manager, hour=9, channel=None):
    page = (await choose(manager, await open_page(club, manager), f"{hour:02}:00 UTC")).response
    return (await manager.select(page, [channel or club.channel], custom_id="puzzlechannel")).response


async def test_it_is_off_until_a_manager_turns_it_on_and_then_posted_daily(club, manager):
    assert "**off**" in (await open_page(club, manager)).content
    await club.env.advance_time(DAY)
    page = await turn_on(club, manager)
    assert "**09:00 UTC**" in page.content
    assert f"<t:{int((midnight(club) + timedelta(hours=9)).timestamp())}:f>" in page.content
    await club.env.advance_time(8 * HOUR)
    assert club.public() == []
    await club.env.advance_time(HOUR)
    await club.env.advance_time(DAY)
    first, second = club.public()
    assert first.content != second.content
    await manager.click(await open_page(club, manager), label="Turn off")
    await club.env.advance_time(DAY)
    assert len(club.public()) == 2


async def test_the_hour_is_in_the_servers_zone_and_follows_a_change_of_it(club, manager):
    await turn_on(club, manager, hour=14)
    await club.press(manager, "zone:Asia/Kolkata", club.server.create_text_channel("office"))
    page = await open_page(club, manager)
    assert "**14:00 Kolkata**" in page.content
    assert f"<t:{int((midnight(club) + timedelta(hours=8.5)).timestamp())}:f>" in page.content
    await club.env.advance_time(8 * HOUR)
    assert club.public() == []
    await club.env.advance_time(HOUR)
    assert len(club.public()) == 1
    await club.env.advance_time(22 * HOUR)
    assert len(club.public()) == 1
    await club.env.advance_time(2 * HOUR)
    assert len(club.public()) == 2


async def test_a_server_keeps_its_daily_puzzle_to_one_game(club, manager):
    await choose(manager, await turn_on(club, manager), "Alquerque")
    assert "Alquerque" in private(await club.ann.slash(club.channel, "puzzle"))
    for _ in range(3):
        await club.env.advance_time(DAY)
    assert ["Alquerque" in post.content for post in club.public()] == [True] * 3
    assert "Nobody here solved yesterday's" in club.public()[-1].content
    await choose(manager, await open_page(club, manager), "All games in turn")
    for _ in range(2):
        await club.env.advance_time(DAY)
    assert not all("Alquerque" in post.content for post in club.public())
    assert "don't know that control" in private(await club.press(manager, "puzzlegame:chess"))


async def test_only_a_manager_can_change_it_and_only_to_a_real_hour(club, manager):
    for control_id in ("puzzlesettings", "puzzlehour:3", "puzzlechannel", "puzzlegame:loa", "puzzleoff"):
        assert "Manage Server" in private(await club.press(club.ann, control_id))
    assert "don't know that control" in private(await club.press(manager, "puzzlehour:24"))
    assert await club.env.bot.services.daily_posts.schedule(club.server.id) == Schedule()


async def test_a_post_in_words_keeps_them_when_it_counts_a_solver(club, manager):
    await turn_on(club, manager)
    await internals.deny(club.env, club.channel, attach_files=True)
    await club.env.advance_time(9 * HOUR)
    (post,) = club.public()
    words = post.content.splitlines()[-1]
    assert "on a board of" in words
    await solve(club, club.bob, (await club.bob.click(post, label="Solve in private")).response)
    await club.env.advance_time(60)
    (post,) = club.public()
    assert "1 member has solved it" in post.content
    assert words in post.content


async def test_the_post_counts_each_solver_once_and_spoils_nothing(club, manager):
    await turn_on(club, manager)
    await solve(club, club.ann, (await club.ann.slash(club.channel, "puzzle")).response)
    await club.env.advance_time(9 * HOUR)
    (post,) = club.public()
    assert "1 member has solved it" in post.content
    assert "Solved" in private(await club.ann.click(post, label="Solve in private"))
    await solve(club, club.bob, (await club.bob.click(post, label="Solve in private")).response)
    first_move = latest_attempt(club).moves[0]
    await club.cat.click((await club.cat.click(post, label="Solve in private")).response, label="Solution")
    assert "Solution:" in private(await club.cat.slash(club.channel, "puzzle"))
    await club.env.advance_time(60)
    (after,) = club.public()
    assert "2 members have solved it" in after.content
    assert first_move not in after.content
    assert after.attachments[0].description == post.attachments[0].description
    assert labels(after) == ["Solve in private"]


async def test_a_restart_or_a_later_hour_does_not_post_it_again(club, manager):
    await turn_on(club, manager)
    await club.env.advance_time(9 * HOUR)
    await club.restart()
    await turn_on(club, manager, hour=15)
    await club.env.advance_time(DAY)
    assert len(club.public()) == 1
    await club.env.advance_time(6 * HOUR)
    assert len(club.public()) == 2


@pytest.mark.parametrize(
    ("hour", "down_for", "posts"),
    [(9, 11 * HOUR, 1), (9, 5 * DAY + 23 * HOUR, 1), (23, 25 * HOUR, 1), (9, 5 * DAY + 8 * HOUR, 0)],
)
async def test_an_outage_leaves_no_backlog(club, manager, hour, down_for, posts):
    await turn_on(club, manager, hour)
    await club.restart(down_for=down_for)
    await club.env.advance_time(60)
    assert len(club.public()) == posts
    await club.env.advance_time(DAY)
    assert len(club.public()) == posts + 1


@pytest.mark.parametrize(("minutes_ago", "posts"), [(1, 1), (30, 0)])
async def test_a_send_cut_short_by_a_crash_is_repeated_only_while_discord_drops_repeats(
    club, manager, minutes_ago, posts
):
    await turn_on(club, manager)
    started_at = midnight(club) + timedelta(hours=9, minutes=1 - minutes_ago)
    club.sql(
        "INSERT INTO puzzle_posts (server_id, day, game, channel_id, started_at) VALUES (?, ?, 'loa', ?, ?)",
        *(club.server.id, started_at.date().isoformat(), club.channel.id, int(started_at.timestamp() * 1000)),
    )
    await club.env.advance_time(9 * HOUR)
    assert len(club.public()) == posts


@pytest.mark.logs_errors
async def test_a_send_that_discord_fails_is_tried_again(club, manager, monkeypatch):
    monkeypatch.setattr("bot.jobs.scheduler.FIRST_RETRY", timedelta(minutes=5))
    await turn_on(club, manager)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503)
    await club.env.advance_time(9 * HOUR)
    assert club.public() == []
    await club.env.advance_time(HOUR)
    assert len(club.public()) == 1


async def test_a_deleted_channel_is_reported_and_another_can_be_chosen(club, manager):
    doomed = club.server.create_text_channel("puzzles")
    await turn_on(club, manager, channel=doomed)
    internals.delete_channel(club.env, doomed)
    await club.env.advance_time(10 * HOUR)
    assert "channel is gone" in (await open_page(club, manager)).content
    await turn_on(club, manager, hour=11)
    await club.env.advance_time(HOUR)
    assert len(club.public()) == 1


async def test_an_old_post_keeps_its_puzzle_for_a_week_and_then_all_about_it_is_deleted(club, manager):
    await turn_on(club, manager)
    await club.env.advance_time(9 * HOUR)
    await manager.click(await open_page(club, manager), label="Turn off")
    (post,) = club.public()
    await club.env.advance_time(7 * DAY)
    board = (await club.ann.click(post, label="Solve in private")).response
    assert board.content.splitlines()[:2] == post.content.splitlines()[:2]
    await solve(club, club.ann, board)
    await club.env.advance_time(DAY)
    assert "closed" in private(await club.bob.click(post, label="Solve in private"))
    for table in ("puzzle_attempts", "puzzle_posts", "puzzle_solvers"):
        assert club.sql(f"SELECT * FROM {table}") == []
