"""Whatever restarts it, the bot does not use up Discord's logins."""

import shlex
import subprocess
import sys
from pathlib import Path

from bot.hosting.logins import FREE_CRASHES
from tests.process.helpers import begin
from tests.standin.waiting import until

UNIT = Path(__file__).parents[2] / "docs" / "parlour.service"


async def test_it_waits_after_several_crashes_in_a_row_until_it_has_been_of_use(timed):
    crashes = timed.database.with_name("parlour.db.crashes")
    crashes.write_text(str(FREE_CRASHES))
    (await timed.start()).kill()
    timed.rest.calls.clear()

    bot = timed.launch()
    await until(lambda: "The last 5 starts failed. Waiting 10 s" in bot.log)
    assert timed.rest.statuses("") == []
    await timed.time.until(lambda: "Ready" in bot.log, 60)
    await begin(timed)
    assert not crashes.exists()


async def test_it_waits_when_discord_says_that_few_logins_are_left_and_can_be_stopped_meanwhile(stage):
    stage.rest.logins = {"remaining": 40, "reset_after": 3_600_000}
    bot = stage.launch()
    await until(lambda: "Only 40 of Discord's 1000 logins a day are left. Waiting 3600 s" in bot.log)
    assert not stage.discord.gateway.is_connected(0)
    assert await bot.stop() == 0
    assert not list(stage.database.parent.glob("*.crashes"))


def test_the_units_database_is_not_overridden_by_its_environment_file(tmp_path):
    (line,) = (each for each in UNIT.read_text().splitlines() if each.startswith("ExecStart="))
    *wrapper, _ = shlex.split(line.removeprefix("ExecStart="))
    command = [*wrapper, sys.executable, "-c", "from bot.config import Settings; print(Settings().database)"]
    shown = subprocess.check_output(command, env={"PARLOUR_DATABASE": "~/copied.db"}, cwd=tmp_path, text=True)
    assert shown.strip() == "/var/lib/parlour/parlour.db"
