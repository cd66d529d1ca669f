"""Starting, stopping and backing up the real process."""

import socket
import sys

import pytest

from bot.cli import NEEDS_MENDING
from bot.storage.files import prepare
from tests.process.helpers import begin, stored_moves
from tests.standin.process import PARLOUR, query
from tests.standin.state import TOKEN
from tests.standin.waiting import until
from tests.standin.world import BOT_ID, RefusalError


async def test_a_process_on_the_stage_can_reach_no_other_port(stage):
    with socket.create_server(("127.0.0.1", 0)) as other:
        script = f"import socket; socket.create_connection({other.getsockname()})"
        process = stage.launch([sys.executable, "-c", script], token="")
        assert await process.exit_code() == 1
    assert "only the stand-in may be reached" in process.log


async def test_the_log_has_the_invite_link_and_no_token(stage):
    bot = await stage.start(log_level="DEBUG")
    table = await begin(stage)
    # An error that repeats the token, as a proxy's might.
    stage.rest.inject("/callback", RefusalError(400, message=f"Bad header: Bot {TOKEN}"))
    table.type("nonsense")
    await until(lambda: "Bad header" in bot.log)
    await table.play()
    stage.discord.gateway.drop()
    await table.play()
    await bot.stop()
    assert f"https://discord.com/oauth2/authorize?client_id={BOT_ID}" in bot.log
    assert "DEBUG" in bot.log
    assert TOKEN not in bot.log
    assert "interaction-secret" not in bot.log


async def test_a_rejected_token_gives_one_plain_message(stage):
    bot = stage.launch(token="some.other.token")
    assert await bot.exit_code() == NEEDS_MENDING
    assert bot.log.splitlines()[-1].startswith("parlour: Discord rejected DISCORD_TOKEN.")
    assert "Traceback" not in bot.log
    assert "some.other.token" not in bot.log
    assert stage.rest.statuses("") == [401]


async def test_a_token_that_is_reset_while_the_bot_runs_is_named_as_the_cause(stage):
    bot = await stage.start()
    stage.discord.gateway.token = "a.new.token"
    stage.discord.gateway.drop()
    assert await bot.exit_code() == NEEDS_MENDING
    assert "Discord rejected DISCORD_TOKEN" in bot.log


async def test_a_start_on_a_full_disk_is_worth_trying_again(stage):
    prepare(stage.database)
    # Room for the log, but not for a page of the database.
    bot = stage.launch(["/bin/sh", "-c", 'ulimit -f 2; PYTHONDONTWRITEBYTECODE=1 exec "$0"', PARLOUR])
    assert await bot.exit_code() == 1
    assert "can't be written just now" in bot.log
    assert stage.rest.statuses("") == []


async def test_it_stops_cleanly_while_it_is_still_starting(stage):
    syncing = stage.rest.inject("PUT .*/commands")
    bot = stage.launch()
    await until(lambda: syncing.hits)
    assert await bot.stop() == 0
    assert "ERROR" not in bot.log


async def test_a_second_parlour_refuses_to_start(stage):
    await stage.start()
    second = stage.launch()
    assert await second.exit_code() == 1
    assert "Another Parlour is running" in second.log
    assert stage.rest.statuses("/users/@me") == [200]
    assert (await begin(stage)).board.step == 0


@pytest.mark.parametrize("how", ["SIGTERM", "Ctrl-C"])
async def test_it_stops_cleanly_while_the_computer_thinks(stage, how):
    bot = await stage.start(workers=1, think_seconds=30)
    await (await begin(stage, level=1, side="black")).await_computer()
    await (await begin(stage, level=5)).play()
    assert len(bot.workers()) == 1
    if how == "Ctrl-C":
        bot.press_ctrl_c()
    else:
        bot.terminate()
    assert await bot.exit_code() == 0
    await until(lambda: not bot.family())
    assert bot.log.splitlines()[-1].endswith("Stopped.")
    assert "Traceback" not in bot.log
    assert query(bot.database, "SELECT kind FROM jobs WHERE kind = 'computer'") == [("computer",)]


async def test_commands_are_synced_only_when_they_changed(stage):
    async def syncs_after_a_start():
        await (await stage.start()).stop()
        return len(stage.rest.statuses("PUT .*/commands"))

    assert await syncs_after_a_start() == 1
    assert await syncs_after_a_start() == 1
    query(stage.database, "UPDATE facts SET value = 'of an older release' WHERE name = 'commands'")
    assert await syncs_after_a_start() == 2


async def test_a_backup_made_during_play_can_be_restored_and_played_on(stage):
    bot = await stage.start(commands_per_minute=10**6)
    quiet, busy = await begin(stage), await begin(stage)
    await quiet.play()
    saved = stored_moves(stage, quiet)
    copy = stage.database.with_name("backup.db")
    backup = stage.launch([PARLOUR, "backup", str(copy)])
    while backup.is_running:
        await busy.take_turn(by_taps=False)
    assert await backup.exit_code() == 0
    await bot.stop()

    copy.replace(stage.database)
    restored = await stage.start()
    await quiet.play()
    assert stored_moves(stage, quiet) == [*saved, *quiet.board.played]
    assert restored.query("PRAGMA integrity_check") == [("ok",)]
