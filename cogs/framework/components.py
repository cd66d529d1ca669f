"""Buttons and menus as plain data. They hold no state: all that they mean is in their ids."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.servers.model import LanguageSetting
from bot.text import Language, Message, msg, word
from bot.text.catalogues import installed
from cogs.framework.control_ids import CANCEL, MENU

ROW_WIDTH = 5
MOST_ROWS = 5
MOST_OPTIONS = 25
# Discord would refuse the whole message for one translation that is too long, so those are cut.
_LONGEST_LABEL = 80
_LONGEST_OPTION = 100
# One less than Discord's limit, which leaves room for the mark that resets a menu.
_LONGEST_PLACEHOLDER = 149
# This stands in a control's id for choosing no language.
_AS_IN_DISCORD = "auto"
_INVISIBLE_MARK = "\N{ZERO WIDTH SPACE}"


@dataclass(frozen=True)
class Button:
    label: Message
    control_id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True

    def build(self, language: Language) -> ui.Item[Any]:
        label = word(self.label, language)[:_LONGEST_LABEL]
        return ui.Button(label=label, custom_id=self.control_id, style=self.style, disabled=not self.enabled)


@dataclass(frozen=True)
class LinkButton:
    label: Message
    address: str

    def build(self, language: Language) -> ui.Item[Any]:
        return ui.Button(label=word(self.label, language)[:_LONGEST_LABEL], url=self.address)


@dataclass(frozen=True)
class LiveButton:
    """`Live board` where the host has that page on, and elsewhere `otherwise` or nothing.

    Like the language, that is settled when a message is sent, so nothing that builds one has to know.
    """

    control_id: str
    otherwise: Button | None = None

    def settled(self, has_live_board: bool) -> Button | None:
        return Button(msg("Live board"), self.control_id) if has_live_board else self.otherwise


class Option(NamedTuple):
    label: Message
    control_id: str
    note: Message | None = None
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    """Choosing an option is like pressing a button. The menus of one message must differ in `number`."""

    placeholder: Message
    options: Sequence[Option]
    number: int = 0

    def build(self, language: Language) -> ui.Item[Any]:
        options = [
            discord.SelectOption(
                label=word(option.label, language)[:_LONGEST_OPTION],
                value=option.control_id,
                description=word(option.note, language)[:_LONGEST_OPTION] if option.note else None,
                default=option.chosen,
            )
            for option in self.options
        ]
        placeholder = word(self.placeholder, language)[:_LONGEST_PLACEHOLDER]
        return ui.Select(placeholder=placeholder, options=options, custom_id=MENU.id(self.number))


@dataclass(frozen=True)
class MemberMenu:
    """Discord's own list of members. The handler finds the choice in `Request.chosen`."""

    placeholder: Message
    control_id: str
    chosen: Sequence[int] = ()

    def build(self, language: Language) -> ui.Item[Any]:
        return ui.UserSelect(
            custom_id=self.control_id,
            placeholder=word(self.placeholder, language)[:_LONGEST_PLACEHOLDER],
            min_values=0,
            max_values=MOST_OPTIONS,
            default_values=[discord.Object(user_id) for user_id in self.chosen],
        )


@dataclass(frozen=True)
class ChannelMenu:
    """Discord's own list of channels. The handler finds the choice in `Request.chosen`."""

    placeholder: Message
    control_id: str
    types: Sequence[ChannelType]
    chosen: Sequence[int] = ()
    most: int = MOST_OPTIONS

    def build(self, language: Language) -> ui.Item[Any]:
        return ui.ChannelSelect(
            custom_id=self.control_id,
            placeholder=word(self.placeholder, language)[:_LONGEST_PLACEHOLDER],
            channel_types=list(self.types),
            min_values=0,
            max_values=self.most,
            default_values=[discord.Object(channel_id) for channel_id in self.chosen],
        )


@dataclass(frozen=True)
class RoleMenu:
    """Discord's own list of roles, of which one or none is chosen. The choice is in `Request.chosen`."""

    placeholder: Message
    control_id: str
    chosen: int | None = None

    def build(self, language: Language) -> ui.Item[Any]:
        return ui.RoleSelect(
            custom_id=self.control_id,
            placeholder=word(self.placeholder, language)[:_LONGEST_PLACEHOLDER],
            min_values=0,
            default_values=[discord.Object(self.chosen)] if self.chosen else [],
        )


Row = Sequence[Button | LinkButton | LiveButton | Menu | MemberMenu | ChannelMenu | RoleMenu]


def confirmation(control_id: str) -> Row:
    return [Button(msg("Confirm"), control_id, ButtonStyle.danger), Button(msg("Cancel"), CANCEL.id())]


def switch(label: Message, control_id: str, *, is_on: bool) -> Button:
    """Make a button that shows whether something is on."""
    if is_on:
        return Button(msg("{switch}: on", switch=label), control_id, ButtonStyle.success)
    return Button(msg("{switch}: off", switch=label), control_id)


def language_menu(setting: LanguageSetting, control_for: Callable[[str], str]) -> Menu:
    """Build the menu, as the second of its message. Each language is listed under its own name."""
    is_automatic = setting.chosen not in installed()
    options = [Option(msg("Language: as in Discord"), control_for(_AS_IN_DISCORD), chosen=is_automatic)]
    for code, language in installed().items():
        label = msg("Language: {name}", name=language.name)
        options.append(Option(label, control_for(code), chosen=code == setting.chosen))
    return Menu(msg("Language"), options[:MOST_OPTIONS], number=1)


def read_language_choice(value: str) -> str | None:
    return None if value == _AS_IN_DISCORD else value


def in_rows(buttons: Row, width: int = ROW_WIDTH) -> list[Row]:
    """Spread buttons evenly over as few rows as will hold them."""
    if not buttons:
        return []
    rows = ceil(len(buttons) / width)
    edges = [ceil(len(buttons) * row / rows) for row in range(rows + 1)]
    return [buttons[start:stop] for start, stop in pairwise(edges)]


def view_of(rows: Sequence[Row], language: Language, has_live_board: bool = False) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for component in row:
            shown = component.settled(has_live_board) if isinstance(component, LiveButton) else component
            if shown:
                item = shown.build(language)
                item.row = number
                view.add_item(item)
    # discord.py stores a running view for good, and unregisters shared handlers when one times out.
    view.stop()
    return view


def members_shown(message: discord.Message | None) -> set[int]:
    """Return the members who were chosen in a message's MemberMenu when it was posted."""
    items = ui.View.from_message(message).children if message else []
    return {each.id for item in items if isinstance(item, ui.UserSelect) for each in item.default_values}


def with_menus_reset(message: discord.Message) -> ui.View:
    """Return a message's controls with an unseen change, since Discord resets only a menu that differs."""
    view = ui.View.from_message(message, timeout=None)
    for item in view.children:
        if isinstance(item, ui.Select | ui.UserSelect | ui.ChannelSelect | ui.RoleSelect):
            text = item.placeholder or ""
            item.placeholder = text[:-1] if text.endswith(_INVISIBLE_MARK) else text + _INVISIBLE_MARK
    view.stop()
    return view
