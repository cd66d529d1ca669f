"""Discord refuses, stalls, repeats itself or hangs up."""

import time

import pytest

from tests.process.helpers import begin, nothing_left_to_post, steps_shown, stored_moves
from tests.standin.waiting import until
from tests.standin.world import RefusalError

pytestmark = pytest.mark.asyncio(loop_scope="module")


def sending_to(channel):
    return f"POST /channels/{channel.id}/messages$"


@pytest.mark.parametrize(
    "refusal",
    [RefusalError(429, retry_after=0.05), RefusalError(502), RefusalError(403), RefusalError(404, 10062)],
    ids=lambda refusal: str(refusal.status),
)
async def test_a_move_whose_reply_is_refused_still_gets_one_board(live, refusal):
    table = await begin(live)
    typed = table.type("b1-b3")
    fault = live.rest.inject(f"{typed.token}/callback", refusal)
    await table.reach(1)
    await nothing_left_to_post(live, table)
    assert fault.hits == 1
    assert stored_moves(live, table) == ["b1-b3"]
    assert steps_shown(live, table) == [0, 1]


async def test_a_long_rate_limit_is_waited_out(live):
    table = await begin(live)
    fault = live.rest.inject(sending_to(table.home), RefusalError(429, retry_after=600), times=1000)
    typed = await table.type("b1-b3", table.channel).answer()
    await until(lambda: "It is saved" in typed.text)
    statement = "SELECT due_at FROM jobs WHERE subject_id = ? AND kind = 'board' AND due_at / 1000 > ?"
    await until(lambda: live.bot.query(statement, table.match_id, time.time() + 500))
    assert fault.hits == 1


async def test_a_board_that_is_refused_comes_later_while_other_matches_go_on(live):
    live.rest.limits.enforced = False
    table, other = await begin(live), await begin(live)
    live.rest.inject(sending_to(table.home), RefusalError(503), times=3)
    stalled = live.rest.inject(sending_to(table.home))
    typed = await table.type("b1-b3", table.channel).answer()
    await until(lambda: "It is saved" in typed.text)
    await until(lambda: stalled.hits)
    await other.play()

    stalled.end()
    await table.reach(1)
    await nothing_left_to_post(live, table)
    assert steps_shown(live, table) == [0, 1]


async def test_a_board_that_arrived_despite_an_error_is_not_shown_twice(live):
    table = await begin(live)
    live.rest.inject(sending_to(table.home), RefusalError(503), afterwards=True)
    await table.play(table.channel)
    await nothing_left_to_post(live, table)
    assert live.rest.statuses(sending_to(table.home))[-2:] == [503, 200]
    assert steps_shown(live, table) == [0, 1]


async def test_a_board_is_tried_for_as_long_as_discord_fails(live):
    live.rest.limits.enforced = False
    table = await begin(live)
    fault = live.rest.inject(sending_to(table.home), RefusalError(503), times=1000)
    await table.type("b1-b3", table.channel).answer()
    await until(lambda: fault.hits > 35)
    fault.end()
    await table.reach(1)


async def test_a_global_limit_that_is_met_while_looking_for_a_home_blocks_no_later_call(live):
    table = await begin(live)
    live.discord.set_thread(table.home, archived=True)
    limit = RefusalError(429, retry_after=1.5, **{"global": True})
    fault = live.rest.inject(f"GET /channels/{table.home.id}$", limit)
    await live.discord.command(table.mover, table.channel, "match board").answer()
    assert fault.hits == 1
    await table.play(table.channel)


async def test_a_stalled_edit_of_the_old_board_does_not_hold_up_the_next_move(live):
    table = await begin(live)
    stalled = live.rest.inject(f"PATCH /channels/{table.home.id}/messages")
    await table.play()
    await until(lambda: stalled.hits)
    await table.play()
    assert steps_shown(live, table) == [0, 1, 2]


async def test_an_answer_does_not_wait_for_a_stalled_board(live):
    table = await begin(live)
    stalled = live.rest.inject(sending_to(table.home))
    typed = await table.type("b1-b3", table.channel).answer()
    assert "You played **b1-b3**" in typed.text
    assert not typed.deferred
    await until(lambda: stalled.hits)
    stalled.end()
    await table.reach(1)


async def test_an_expired_interaction_is_tried_once_and_its_board_is_posted(live):
    table = await begin(live)
    typed = table.type("b1-b3")
    typed.sent_at -= 60
    await table.reach(1)
    await table.play()
    assert live.rest.statuses(typed.token) == [404]
    assert steps_shown(live, table) == [0, 1, 2]


async def test_an_interaction_that_arrives_twice_acts_and_answers_once(live):
    table = await begin(live)
    typed = live.discord.deliver(table.type("b1-b3"))
    await table.reach(1)
    await table.play()
    live.discord.deliver(typed)
    await table.play()
    assert len({reply.id for reply in typed.replies}) == 1
    assert len(stored_moves(live, table)) == 3


async def test_a_move_sent_while_the_gateway_is_down_is_played_after_the_resume(live):
    table, gateway = await begin(live, level=1), live.discord.gateway
    identifies, resumes = gateway.identifies, gateway.resumes
    gateway.drop()
    table.type("b1-b3")
    # The computer's reply shows that the scheduler is back as well.
    await table.reach(2)
    assert (gateway.identifies, gateway.resumes) == (identifies, resumes + 1)
    assert stored_moves(live, table)[0] == "b1-b3"
