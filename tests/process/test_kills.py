"""kill -9. The full trial is `python -m benchmarks kills`."""

import os
import signal

from tests.process.helpers import begin, nothing_left_to_post, steps_shown, stored_moves
from tests.standin.kills import KillTrial
from tests.standin.waiting import until


async def test_nothing_acknowledged_is_lost_or_doubled(stage):
    findings = await KillTrial(stage, matches=8, seed=1).run(kills=3, most_seconds=1)
    assert findings.problems == []
    assert findings.counts["acknowledgements checked"] > 0
    assert findings.counts["moves sent from the live board"] > 0
    assert findings.counts["tournament rounds started"] > 0


async def test_the_trial_catches_a_bot_that_commits_after_its_reply(stage):
    trial = KillTrial(stage, matches=1, seed=1, alterations=("commit_after_reply",))
    findings = await trial.run(kills=4, most_seconds=0)
    assert "is lost" in findings.problems[0]


async def test_a_board_that_was_sent_as_the_bot_died_is_not_sent_again(stage):
    bot = await stage.start()
    table = await begin(stage)
    stage.rest.inject(f"POST /channels/{table.home.id}/messages", afterwards=True)
    table.type("b1-b3", table.channel)
    await table.reach(1)
    bot.kill()

    await stage.start()
    await nothing_left_to_post(stage, table)
    assert steps_shown(stage, table) == [0, 1]


async def test_the_computer_moves_once_despite_a_dead_worker_and_a_restart(stage):
    bot = await stage.start(workers=1, think_seconds=30)
    table = await begin(stage, level=5)
    typed = await table.play()
    (worker,) = await until(bot.workers)
    os.kill(worker, signal.SIGKILL)
    await until(lambda: set(bot.workers()) - {worker})
    bot.kill()
    await until(lambda: not bot.family())

    await stage.start(workers=1, think_seconds=0.05)
    await table.await_computer()
    # By now the same move by the same member would be in turn, and only its id gives it away.
    typed.data["options"][0]["options"][0]["value"] = await table.choose()
    stage.discord.deliver(typed)
    await until(lambda: 400 in stage.rest.statuses(typed.token))
    assert len(stored_moves(stage, table)) == 2

    os.kill(*stage.bot.workers(), signal.SIGKILL)
    await table.play()
    await table.await_computer()
    assert len(stored_moves(stage, table)) == 4
    assert table.board.step == 4
