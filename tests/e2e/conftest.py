import asyncio
import logging

import pytest

from tests.support import head_start, internals
from tests.support.club import open_club
from tests.support.languages import read_language
from tests.support.live_club import open_live_club
from tests.support.translated_limits import watch_posts


@pytest.fixture
async def club(request, tmp_path, monkeypatch, caplog):
    """Settings come from `@pytest.mark.settings(...)`. A logged error or an overlong translation fails it."""
    internals.hurry(monkeypatch)
    monkeypatch.setattr("cogs.framework.translator.read_language", read_language)
    head_start.remember_translated_commands(monkeypatch)
    too_long = watch_posts(monkeypatch)
    marker = request.node.get_closest_marker("settings")
    opener = open_live_club if request.node.get_closest_marker("live_board") else open_club
    opened, finished = asyncio.Future(), asyncio.Event()

    # SimCord has to be entered and left by one task, and a fixture's two halves are two.
    async def keep_open():
        async with opener(tmp_path / "parlour.db", **(marker.kwargs if marker else {})) as club:
            opened.set_result(club)
            await finished.wait()

    keeper = asyncio.create_task(keep_open())
    await asyncio.wait([keeper, opened], return_when=asyncio.FIRST_COMPLETED)
    yield opened.result() if opened.done() else keeper.result()
    finished.set()
    await keeper
    assert too_long == []
    if not request.node.get_closest_marker("logs_errors"):
        records = caplog.get_records("call")
        assert [r.getMessage() for r in records if r.levelno >= logging.ERROR or r.exc_info] == []
