"""The parts of `/lobby`. A feature adds one by defining `lobby_section` on its cog."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from bot.text import Message
from cogs.framework.components import Option
from cogs.framework.request import Request


class Entry(NamedTuple):
    """One line of the lobby."""

    line: Message
    option: Option | None = None


class Section(NamedTuple):
    """`action` labels the control for the entries' options, such as Accept."""

    title: Message
    action: Message
    entries: Sequence[Entry]


@runtime_checkable
class AddsToLobby(Protocol):
    async def lobby_section(self, request: Request, game: str | None) -> Section:
        """Return what the asker sees going on in their server, only in `game` if that is set."""
