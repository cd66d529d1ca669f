"""`parlour demo`, as a process."""

import os
import re
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

# SimCord's world begins in 2026. A demo that lived through each day since would give up before it opened.
IN_2050 = """
import datetime, runpy, types
from bot.hosting import demo

demo.datetime = types.SimpleNamespace(now=lambda zone: datetime.datetime(2050, 1, 1, tzinfo=zone))
runpy.run_module("bot", run_name="__main__")
"""


def test_the_demo_needs_no_token_serves_its_page_years_from_now_and_leaves_nothing_behind(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path), "PARLOUR_DATABASE": str(tmp_path / "real.db")}
    command = [sys.executable, "-c", IN_2050, "demo", "--no-browser"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(address, timeout=30) as page:
                assert b"<html" in page.read()
            demo.send_signal(signal.SIGINT)
            _, complaints = demo.communicate(timeout=30)
        finally:
            demo.kill()
    assert (demo.returncode, complaints) == (0, "")
    assert list(tmp_path.iterdir()) == []
