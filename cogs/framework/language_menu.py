"""The menu in which a member or a server chooses a language."""

from collections.abc import Callable

from bot.languages.settings import LanguageSetting
from bot.text import msg
from bot.text.catalogues import installed
from cogs.framework.components import MOST_OPTIONS, Menu, Option

# This stands in a control's id for making no choice.
AUTOMATIC = "auto"


def language_menu(setting: LanguageSetting, control_for: Callable[[str], str]) -> Menu:
    """Build the menu, as the second of its message. Each language is listed under its own name."""
    is_automatic = setting.chosen not in installed()
    options = [Option(msg("Language: as in Discord"), control_for(AUTOMATIC), chosen=is_automatic)]
    for code, language in installed().items():
        label = msg("Language: {name}", name=language.name)
        options.append(Option(label, control_for(code), chosen=code == setting.chosen))
    return Menu(msg("Language"), options[:MOST_OPTIONS], number=1)


def read_language_choice(value: str) -> str | None:
    return None if value == AUTOMATIC else value
