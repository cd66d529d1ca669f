"""The choices that slash commands offer, and where they are offered."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice, Command, CommandTree, choices, locale_str

from bot.matches.clocks.model import CLOCKS, Clock
from bot.rules import GAMES, GameKind, Side
from bot.servers.service import Servers
from bot.text import msg

T = TypeVar("T")

RANDOM = "random"

GAME_CHOICES = [Choice(name=kind.title, value=key) for key, kind in GAMES.items()]
CLOCK_CHOICES = [Choice(name=clock.description, value=key) for key, clock in CLOCKS.items()]
LEVEL_CHOICES = [
    Choice(name=msg("1: beginner"), value=1),
    Choice(name=msg("2: easy"), value=2),
    Choice(name=msg("3: fair"), value=3),
    Choice(name=msg("4: strong"), value=4),
    Choice(name=msg("5: full strength"), value=5),
]


def reusable(make_decorator: Callable[..., Callable[[T], T]], **options: Any) -> Callable[[T], T]:
    """Make a `describe` or `choices` decorator that several commands can share.

    discord.py's own lends its dict to the first command, whose other decorators then add their options to it.
    """
    return lambda command: make_decorator(**options)(command)


def offered_clocks(servers: Servers) -> dict[str, Clock]:
    return {key: clock for key, clock in CLOCKS.items() if servers.offered_clock(key) == key}


def limit_clock_choices(tree: CommandTree[Any], servers: Servers) -> None:
    """Have the `clock` option of every command offer only the clocks that this host does."""
    offered = [
        Choice(name=locale_str(clock.description), value=key)
        for key, clock in offered_clocks(servers).items()
    ]
    for command in tree.walk_commands():
        if isinstance(command, Command) and command.get_parameter("clock"):
            choices(clock=offered)(command)


def side_choices(kind: GameKind) -> list[Choice[str]]:
    first, second = kind.side_names
    names = {
        Side.WHITE.value: msg("{side} (usually moves first)", side=first),
        Side.BLACK.value: second,
        RANDOM: msg("Random"),
    }
    # These are added to a finished command, and discord.py then no longer marks them for translation itself.
    return [Choice(name=locale_str(name), value=value) for value, name in names.items()]


def variant_choices(*kinds: GameKind) -> list[Choice[str]]:
    titles = {key: variant.title for kind in kinds for key, variant in kind.variants.items()}
    titles["standard"] = msg("Standard")
    return [Choice(name=title, value=key) for key, title in titles.items()]


def read_side(choice: str) -> Side | None:
    """Return the side that was chosen, or None for a random one."""
    return None if choice == RANDOM else Side(choice)


def only_in_servers(command: T) -> T:
    """Offer a command only in the servers that have added the app."""
    # `guild_only` would keep the other places, which the bot's commands have by default.
    app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)
    return app_commands.allowed_installs(guilds=True, users=False)(command)
