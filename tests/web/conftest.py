import logging

import pytest

from tests.support.live import open_site


@pytest.fixture
async def site(tmp_path, caplog):
    async with open_site(tmp_path) as site:
        yield site
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def ann(site):
    return site.member("Ann")


@pytest.fixture
def bob(site, ann):
    return site.member("Bob")


@pytest.fixture
async def match(site, ann, bob):
    return await site.match([ann, bob])
