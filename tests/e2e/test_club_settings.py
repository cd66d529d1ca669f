"""The page of `/settings` for the referee role and the time zone."""

import discord
import pytest

from bot.people.model import Actor, Rights
from bot.refusals import NotYoursError
from tests.support import internals
from tests.support.club import choose, options, private


async def test_a_manager_chooses_the_referee_role_and_the_time_zone(club):
    managers = club.server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    role = club.server.create_role("Referees")
    manager = club.join("Meg", roles=[managers])
    referees = club.env.bot.services.referees
    holder = Actor(7, "Rex", club.server.id, rights=Rights(False, {role.id}))
    with pytest.raises(NotYoursError):
        await referees.check(holder)

    panel = (await manager.slash(club.channel, "settings")).response
    page = (await manager.click(panel, label="Referees and time zone")).response
    page = (await manager.select(page, [role], custom_id="refereerole")).response
    assert f"<@&{role.id}>" in page.content
    assert await referees.is_referee(holder)
    assert not await referees.is_referee(holder._replace(rights=Rights(False, {managers.id})))

    cities = (await choose(manager, page, "The Americas")).response
    assert "Vancouver" not in options(cities)
    cities = (await manager.click(cities, label="More cities")).response
    page = (await choose(manager, cities, "Vancouver")).response
    assert "**Vancouver** time" in page.content
    assert "don't know that time zone" in private(await club.press(manager, "zone:Mars/Olympus"))

    internals.remove_role(club.env, manager, managers)
    assert "Manage Server" in private(await choose(manager, page, "UTC"))
    assert club.stored.ask(lambda services: services.time_zones.of(club.server.id)).key == "America/Vancouver"
