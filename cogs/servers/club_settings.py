"""The page of `/settings` for the referee role and the time zone."""

from zoneinfo import ZoneInfo

import discord

from bot.servers.time_zones import DEFAULT_ZONE, city_of, zones_in
from bot.text import bold, bullet, lines, msg, verbatim
from bot.text.markup import role_mention
from cogs.base import ParlourCog, Parts, handles
from cogs.framework.components import MOST_OPTIONS, Button, Menu, Option, RoleMenu
from cogs.framework.control_ids import Control, UnknownControlError, parse_number
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.servers.settings import back_button, managed_server

PAGE = Control("clubsettings")
REFEREE_ROLE = Control("refereerole")  # on a menu of roles
REGION = Control("zoneregion")  # region, page
ZONE = Control("zone")  # key

_REGIONS = {
    "Africa": msg("Africa"),
    "America": msg("The Americas"),
    "Asia": msg("Asia"),
    "Atlantic": msg("Atlantic Ocean"),
    "Australia": msg("Australia"),
    "Europe": msg("Europe"),
    "Indian": msg("Indian Ocean"),
    "Pacific": msg("Pacific Ocean"),
}
# A message has five rows, and the last is for buttons.
_CITIES_ON_A_PAGE = 4 * MOST_OPTIONS


class ClubSettingsCog(ParlourCog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        parts.settings_pages.append(Button(msg("Referees and time zone"), PAGE.id()))

    @handles(PAGE)
    async def show_page(self, request: Request) -> None:
        server_id = managed_server(request).id
        role_id = await self.services.referees.role(server_id)
        await request.show_private(_page(role_id, await self.services.time_zones.of(server_id)))

    @handles(REFEREE_ROLE)
    async def choose_role(self, request: Request) -> None:
        role_id = next(map(parse_number, request.chosen), None)
        await self.services.referees.choose_role(managed_server(request).id, role_id)
        await self.show_page(request)

    @handles(REGION)
    async def show_cities(self, request: Request, region: str, page: int) -> None:
        managed_server(request)
        await request.show_private(_cities(region, page))

    @handles(ZONE)
    async def choose_zone(self, request: Request, key: str) -> None:
        await self.services.time_zones.choose(managed_server(request).id, key)
        await self.show_page(request)


def _page(role_id: int | None, zone: ZoneInfo) -> Post:
    if role_id:
        referees = msg("Referees are {role} and members with Manage Server", role=role_mention(role_id))
    else:
        referees = msg("Referees are the members with Manage Server")
    text = lines(
        bold(msg("Referees and time zone")),
        bullet(referees),
        bullet(
            msg(
                "Typed times are in **{zone}** time, where it is {time} now",
                zone=city_of(zone.key),
                time=_time_in(zone),
            )
        ),
    )
    regions = [Option(name, REGION.id(region, 0)) for region, name in _REGIONS.items()]
    regions.append(Option(verbatim(DEFAULT_ZONE), ZONE.id(DEFAULT_ZONE)))
    roles = RoleMenu(msg("Referee role: none"), REFEREE_ROLE.id(), role_id)
    return Post(text, [[roles], [Menu(msg("Change the time zone"), regions)], [back_button()]])


def _cities(region: str, page: int) -> Post:
    remaining = zones_in(region)[page * _CITIES_ON_A_PAGE :]
    if not remaining:
        raise UnknownControlError
    shown = remaining[:_CITIES_ON_A_PAGE]
    menus = [
        [_menu(shown[first : first + MOST_OPTIONS], first)] for first in range(0, len(shown), MOST_OPTIONS)
    ]
    buttons = [Button(msg("Back"), REGION.id(region, page - 1) if page else PAGE.id())]
    if len(remaining) > len(shown):
        buttons.append(Button(msg("More cities"), REGION.id(region, page + 1)))
    return Post(msg("Choose a city that keeps the same time as this server's members."), [*menus, buttons])


def _menu(keys: list[str], number: int) -> Menu:
    options = [
        Option(verbatim(city_of(key)), ZONE.id(key), msg("It is {time} there", time=_time_in(ZoneInfo(key))))
        for key in keys
    ]
    return Menu(msg("{first} to {last}", first=city_of(keys[0]), last=city_of(keys[-1])), options, number)


def _time_in(zone: ZoneInfo) -> str:
    return f"{discord.utils.utcnow().astimezone(zone):%H:%M}"
