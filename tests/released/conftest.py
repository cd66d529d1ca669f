import discord
import pytest

from tests.e2e.conftest import club
from tests.support.club import controls, private

__all__ = ["club"]


def ids(message):
    """The ids of a message's buttons, and those that its menus' options stand for."""
    found = [control.get("custom_id") for control in controls(message)]
    return found + [option["value"] for control in controls(message) for option in control.get("options", [])]


@pytest.fixture
async def table(club):
    """Match 1 at step 2, with Ann to move."""
    table = await club.start()
    await table.play("a1-a2", "a4-a3")
    return table


@pytest.fixture
async def finished(club, table):
    await table.play("b1-b2")
    await table.resign(club.bob)
    return table


@pytest.fixture
def manager(club):
    role = club.server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    return club.join("Eve", roles=[role])


@pytest.fixture
def say(club):
    """Press an id, as Ann unless someone else is named, and return the private answer's text."""

    async def press(custom_id, member=None):
        return private(await club.press(member or club.ann, custom_id))

    return press
