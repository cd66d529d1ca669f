from datetime import UTC, datetime

import pytest

from bot.config import FixedSettings
from bot.services import Services
from cogs.lessons.exercises import EXERCISES
from tests.support.head_start import new_database


class Clock:
    now = datetime(2026, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def services(tmp_path, clock):
    """All that the bot does without Discord, on a real file. Its scheduler is not started."""
    settings = FixedSettings(database=new_database(tmp_path / "parlour.db"))
    services = Services(settings, lambda: clock.now, exercises=EXERCISES)
    await services.database.open()
    yield services
    await services.stop()
    await services.close()
