import gc

import pytest

from tests.support import head_start


def pytest_addoption(parser):
    parser.addoption("--walk-steps", type=int, default=120, help="the random steps of each walk")
    parser.addoption("--walk-seeds", type=int, nargs="+", default=[1], help="one random walk for each")
    parser.addoption("--walk-broken-guards", action="store_true", help="show that the walk can fail")


def pytest_collection_finish():
    # Each test leaves a bot behind, and collecting those would look through all that was imported too.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def forked_workers(monkeypatch):
    head_start.fork_workers(monkeypatch)
