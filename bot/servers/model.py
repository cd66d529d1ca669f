"""What a server has chosen, where in it something is asked for, and who reads which language."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.text.catalogues import ENGLISH_CODE, installed

DEFAULT_CLOCK = "3d"


@dataclass(frozen=True)
class ServerSettings:
    """If `channels` is empty, a match may start in any channel."""

    channels: tuple[int, ...] = ()
    threads: bool = True
    clock: str = DEFAULT_CLOCK


class Channel(NamedTuple):
    """A channel, or a thread and the channel that holds it."""

    id: int
    parent_id: int | None = None


class LanguageSetting(NamedTuple):
    """The language that was `chosen`, if any, and the one that Discord last `reported`."""

    chosen: str | None = None
    reported: str = ENGLISH_CODE
    # A member's DM with the bot, once they have used it.
    dm_channel_id: int | None = None

    @property
    def code(self) -> str:
        """The language to use. One whose catalogue has since been removed is passed over."""
        if self.chosen and self.chosen in installed():
            return self.chosen
        return self.reported if self.reported in installed() else ENGLISH_CODE


@dataclass(frozen=True)
class LobbySettings:
    """`role_id` is pinged by challenges that anyone may accept, and was last pinged at `pinged_at`."""

    results_channel_id: int | None = None
    role_id: int | None = None
    pinged_at: datetime | None = None
