"""Sharing a solved puzzle, and the card that tells newcomers where to start."""

from tests.e2e.test_daily_puzzle import manager, turn_on
from tests.e2e.test_sharing import share
from tests.support.club import DAY, HOUR, answer, controls, labels, private
from tests.support.puzzles import latest_attempt, solve

__all__ = ["manager"]


async def test_a_puzzle_is_shared_without_its_answer_and_others_get_the_same_one(club):
    board = (await club.ann.slash(club.channel, "julgonu puzzle")).response
    attempt = latest_attempt(club)
    assert "once you have solved it" in private(await club.press(club.ann, f"sharepuzzle:{attempt.id}"))
    post = await share(club.ann, await solve(club, club.ann, board))
    shown = f"{post.content} {post.attachments[0].description}"
    assert not any(move in shown for move in latest_attempt(club).moves)
    await club.restart()
    private(await club.bob.click(post, label="Solve in private"))
    assert (latest_attempt(club).user_id, latest_attempt(club).puzzle) == (club.bob.id, attempt.puzzle)


async def test_the_next_daily_post_names_only_the_solver_who_shared(club, manager):
    await turn_on(club, manager, hour=1)
    await club.env.advance_time(HOUR)
    for member in (club.bob, club.ann):
        board = await solve(club, member, (await member.slash(club.channel, "puzzle")).response)
    await share(club.ann, board)
    await club.env.advance_time(DAY)
    assert club.ann.mention in club.public()[-1].content
    assert club.bob.mention not in club.public()[-1].content


async def test_a_manager_posts_a_card_whose_buttons_answer_in_private(club, manager):
    panel = (await manager.slash(club.channel, "settings")).response
    label = "Post a “start here” card"
    assert "Pin that card" in (await manager.click(panel, label=label)).followups[0].content
    (card,) = club.public()
    await club.restart()
    assert len(labels(card)) == 6
    for label in labels(card):
        reply = answer(await club.dan.click(card, label=label))
        assert reply.ephemeral
        assert controls(reply)
    assert [message.content for message in club.public()] == [card.content]
    assert "Manage Server" in private(await club.press(club.ann, "starthere"))
