"""`/preferences`: a member's own choices, which are the same in every server."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.people.model import Preferences
from bot.people.service import Blocked
from bot.servers.model import LanguageSetting
from bot.text import Message, bold, bullet, lines, msg, plural
from bot.text.markup import mentions
from cogs.base import ParlourCog, handles, takes_request
from cogs.framework.asker import choose_languages
from cogs.framework.components import (
    Button,
    MemberMenu,
    Menu,
    Option,
    Row,
    in_rows,
    language_menu,
    members_shown,
    read_language_choice,
    switch,
)
from cogs.framework.control_ids import Control, UnknownControlError, parse_number
from cogs.framework.post import Post
from cogs.framework.request import Request
from rendering import THEMES

PREFER = Control("prefer")  # preference, value
BLOCK = Control("block")  # on a menu of members
UNBLOCK_ALL = Control("unblockall")
LANGUAGE = Control("mylanguage")  # code

# Each switch's label, and what it does.
_SWITCHES = {
    "text_board": (msg("Text board"), msg("boards in words too, for screen readers")),
    "own_side_below": (msg("My side below"), msg("flips your private boards, never the shared one")),
    "confirm_moves": (msg("Confirm moves"), msg("shows each move before it is played")),
    "dm_notices": (msg("Turn notices by DM"), msg("in place of the ping")),
    "takes_challenges": (msg("Take challenges"), msg("turn off to refuse them all")),
}


class PreferencesCog(ParlourCog):
    @app_commands.command(
        description=msg("Language, board colours, text boards, notices, and whose challenges you take")
    )
    @takes_request
    async def preferences(self, request: Request) -> None:
        await self._show(request)

    @handles(PREFER)
    async def prefer(self, request: Request, name: str, value: str) -> None:
        change: dict[str, Any]
        if name in _SWITCHES:
            change = {name: value == "1"}
        elif name == "theme" and value in THEMES:
            change = {name: value}
        else:
            raise UnknownControlError
        await self.services.people.change_preferences(request.actor.id, lambda old: replace(old, **change))
        await self._show(request)

    @handles(LANGUAGE)
    async def choose_language(self, request: Request, code: str) -> None:
        languages = self.services.languages
        await languages.members.choose(request.actor.id, read_language_choice(code))
        await choose_languages(languages, request.interaction, request.actor)
        await self._show(request)

    @handles(BLOCK)
    async def change_blocked(self, request: Request) -> None:
        # Only the member's changes count, since another panel may have changed the list meanwhile.
        chosen, shown = set(map(parse_number, request.chosen)), members_shown(request.interaction.message)
        await self.services.people.change_blocked(request.actor.id, chosen - shown, shown - chosen)
        await self._show(request)

    @handles(UNBLOCK_ALL)
    async def unblock_all(self, request: Request) -> None:
        await self.services.people.unblock_all(request.actor.id)
        await self._show(request)

    async def _show(self, request: Request) -> None:
        people, user_id = self.services.people, request.actor.id
        language = await self.services.languages.members.get(user_id)
        await request.show_private(
            _panel(await people.preferences(user_id), await people.blocked(user_id), language)
        )


def _panel(preferences: Preferences, blocked: Blocked, language: LanguageSetting) -> Post:
    text = lines(
        bold(msg("Your preferences")),
        *(
            bullet(msg("**{label}**: {effect}", label=label, effect=effect))
            for label, effect in _SWITCHES.values()
        ),
        *_refusals(blocked),
    )
    buttons = []
    for name, (label, _) in _SWITCHES.items():
        is_on = getattr(preferences, name)
        buttons.append(switch(label, PREFER.id(name, not is_on), is_on=is_on))
    if blocked.members or blocked.erased:
        buttons.append(Button(msg("Clear the refused list"), UNBLOCK_ALL.id()))
    themes = [
        Option(msg("Colours: {theme}", theme=title), PREFER.id("theme", key), chosen=key == preferences.theme)
        for key, title in THEMES.items()
    ]
    rows: list[Row] = [
        *in_rows(buttons, 3),
        [Menu(msg("Board colours"), themes)],
        [language_menu(language, LANGUAGE.id)],
        [_menu_of_refused(blocked)],
    ]
    return Post(text, rows)


def _menu_of_refused(blocked: Blocked) -> MemberMenu:
    # With the count, the menu differs after every change, which makes Discord forget the last choice.
    count = len(blocked.members) + blocked.erased
    title = msg("Refused challengers: {count}", count=count) if count else msg("Choose challengers to refuse")
    return MemberMenu(title, BLOCK.id(), blocked.members)


def _refusals(blocked: Blocked) -> Iterator[Message]:
    if blocked.members:
        yield msg(
            "You refuse challenges from {members}. To allow someone, untick them below.",
            members=mentions(blocked.members),
        )
    if blocked.erased:
        yield plural(
            "You refuse {count} member who has deleted their data. To allow them, pick them below.",
            "You refuse {count} members who have deleted their data. To allow one, pick them below.",
            blocked.erased,
        )
