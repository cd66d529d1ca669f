"""The stand-in's limits can refuse. Otherwise a bot that passes under them would prove nothing."""

import pytest

from tests.standin.clock import CLOCK
from tests.standin.limits import Limits, check_components
from tests.standin.state import Discord
from tests.standin.world import RefusalError

BUTTON = {"type": 2, "custom_id": "a", "label": "A"}
MENU = {"type": 3, "custom_id": "m", "options": [{"label": "B", "value": "b"}]}


def row(*items):
    return {"components": list(items)}


@pytest.mark.parametrize(
    ("most", "call"),
    [
        (5, lambda limits, number: limits.admit("POST /channels/1/messages", 1)),
        (50, lambda limits, number: limits.admit("GET /channels/1", number)),
        (3, lambda limits, number: limits.admit_edit(1, CLOCK.monotonic() - 3601)),
    ],
    ids=["sends", "global", "old edits"],
)
def test_the_call_after_a_limit_is_refused(monkeypatch, most, call):
    monkeypatch.setattr(CLOCK, "monotonic", lambda: 10_000)
    limits = Limits()
    for number in range(most):
        call(limits, number)
    with pytest.raises(RefusalError) as refused:
        call(limits, most)
    assert refused.value.status == 429


def test_the_gateway_counts_frames_and_logins():
    limits = Limits()
    assert sum(limits.admits_frame(1) for _ in range(200)) == 120
    assert sum(limits.admits_login() for _ in range(1100)) == 1000


@pytest.mark.parametrize(
    "rows",
    [
        [row(BUTTON, BUTTON)],
        [row(BUTTON, MENU)],
        [row(BUTTON | {"label": "x" * 81})],
        [row(MENU | {"options": MENU["options"] * 26})],
        [row(BUTTON | {"custom_id": str(number)}) for number in range(6)],
    ],
)
def test_controls_past_a_limit_are_refused(rows):
    check_components([row(BUTTON), row(MENU)])
    with pytest.raises(RefusalError):
        check_components(rows)


def test_a_menu_sends_nothing_for_the_choice_that_it_holds_until_it_is_changed():
    discord = Discord()
    message = discord.post(discord.add_channel(), {"components": [row(MENU)]})
    discord.click(1, message, "b")
    discord.write(message, {"components": [row(MENU)]})
    with pytest.raises(LookupError, match="still holds"):
        discord.click(1, message, "b")
    discord.write(message, {"components": [row(MENU | {"placeholder": "Choose"})]})
    discord.click(1, message, "b")
