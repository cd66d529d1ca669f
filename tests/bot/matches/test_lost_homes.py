"""A home that is opened again while something else is being recorded about its match."""

import pytest

from bot.matches import matches_sql
from bot.matches.posts import Posted, Posts
from tests.bot.helpers import start_unseen


@pytest.fixture
async def lost(services):
    """A match whose board could not be posted. The notice that says so is pending."""
    match = await start_unseen(services, clock="10m")
    _, _, (board,) = await services.announcements.showing(match.id)
    await record(services, board, match, home_id=5, lost=True)
    return await services.matches.get(match.id)


async def record(services, job, match, board_id=None, **changes):
    await services.announcements.mark_posted(
        job, match, Posted(match.place._replace(**changes), Posts(board_id=board_id))
    )


async def reopen(services, match):
    await services.announcements.retry_lost_homes(match.server_id, lambda channel_id: True)


async def assert_board_will_be_tried(services, match_id):
    match, _, pending = await services.announcements.showing(match_id)
    assert "board" in [job.kind for job in pending]
    assert not match.place.lost


@pytest.mark.parametrize("kind", ["board", "no board"])
async def test_a_message_that_was_under_way_does_not_undo_the_reopening(services, lost, kind):
    await services.announcements.ask_for_board(lost)
    match, _, pending = await services.announcements.showing(lost.id)
    await reopen(services, lost)
    await record(services, next(job for job in pending if job.kind == kind), match, lost=True)
    await assert_board_will_be_tried(services, lost.id)


async def test_the_reopening_does_not_undo_a_move_to_another_channel(services, lost, monkeypatch):
    await services.announcements.ask_for_board(lost)
    _, _, (board, _) = await services.announcements.showing(lost.id)
    with_lost_home = matches_sql.with_lost_home

    async def read_and_be_overtaken(*arguments):
        monkeypatch.undo()
        found = await with_lost_home(*arguments)
        await record(services, board, lost, home_id=6, board_id=60, lost=False)
        return found

    monkeypatch.setattr(matches_sql, "with_lost_home", read_and_be_overtaken)
    await reopen(services, lost)
    match, posts, pending = await services.announcements.showing(lost.id)
    assert (match.place.home_id, posts.board_id) == (6, 60)
    assert "board" not in [job.kind for job in pending]
