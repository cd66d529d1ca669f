"""What a member has shared."""

from enum import StrEnum
from typing import NamedTuple

from bot.records.model import FileDetails
from bot.rules import Form


class Kind(StrEnum):
    """These are stored."""

    POSITION = "position"
    GIF = "gif"
    MOMENT = "moment"
    LINE = "line"
    PUZZLE = "puzzle"


class Copy(NamedTuple):
    """A line or an imported game as it was when it was shared. Only an imported game has `details`."""

    form: Form
    start: str
    moves: tuple[str, ...]
    details: FileDetails | None = None


class Share(NamedTuple):
    """One post, which shows the position after `shown` moves. A line from a match has both sources."""

    kind: Kind
    shown: int = 0
    match_id: int | None = None
    copy: Copy | None = None
    id: int = 0


class Posted(NamedTuple):
    """Where a share's post is."""

    share_id: int
    server_id: int
    channel_id: int
    message_id: int
