"""Input far past the limits, or shaped to be slow, is refused within a cap on memory and CPU time."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

REFUSALS = {
    "long move": "far too long",
    "long position": "at most 200 characters",
    "large file": "at most 256 KiB",
    "many lines": "at most 20,000 lines",
    "many games": "more than 50 games",
    "many tags": "at most 100 tags",
    "many moves": "can't pass",
    "move of brackets": "can't read that",
    "stacked accents": "no game",
    "ligatures": "no game",
    "one endless move": "far too long",
    "open brackets": "no game",
    "open braces": "has no }",
    "closed braces": "no game",
    "open tag": "can't read the tag",
    "backslashes": "can't read the tag",
    "spaces": "no game",
    "digits": "no game",
}


def test_huge_input_is_refused_in_a_few_words():
    child = subprocess.run(
        [sys.executable, "-m", "tests.bot.rules.oversized"],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    assert child.returncode == 0, child.stdout + child.stderr
    messages = dict(map(json.loads, child.stdout.splitlines()))
    assert messages.keys() == REFUSALS.keys()
    for name, message in messages.items():
        assert REFUSALS[name] in message, name
        assert len(message) < 300, name
