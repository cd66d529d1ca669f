"""How a control names a game: m and a match's number, or i and an imported game's."""

from bot.records.archive import Source
from cogs.framework.control_ids import UnknownControlError, parse_number


def match_source(match_id: int) -> str:
    return f"m{match_id}"


def import_source(import_id: int) -> str:
    return f"i{import_id}"


def parse_source(source: str) -> Source:
    """Read a source from a control's id. Raises UnknownControlError."""
    if not source.startswith(("m", "i")):
        raise UnknownControlError
    return Source(source.startswith("m"), parse_number(source[1:]))
