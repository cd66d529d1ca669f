"""`parlour demo`, as a process."""

import os
import re
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener


def test_the_demo_needs_no_token_serves_its_page_and_leaves_nothing_behind(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path), "PARLOUR_DATABASE": str(tmp_path / "real.db")}
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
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
