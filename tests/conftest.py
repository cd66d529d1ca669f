def pytest_addoption(parser):
    parser.addoption("--walk-steps", type=int, default=120, help="the random steps of each walk")
    parser.addoption("--walk-seeds", type=int, nargs="+", default=[1], help="one random walk for each")
    parser.addoption("--walk-broken-guards", action="store_true", help="show that the walk can fail")
