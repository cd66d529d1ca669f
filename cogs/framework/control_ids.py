"""Control ids: the name of a control and its arguments, split by colons.

Controls live on in messages for good, so a released one never changes its name or its arguments.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.refusals import OutdatedError
from bot.text import msg

MAX_ID_LENGTH = 100
_NUMBER = re.compile(r"[0-9]{1,19}")
_LARGEST = 2**63 - 1


@dataclass(frozen=True)
class Control:
    """A kind of button or menu option. Each feature declares its own, and a cog `handles` each."""

    name: str

    def id(self, *arguments: int | str) -> str:
        fields = (str(int(each) if isinstance(each, bool) else each) for each in arguments)
        return ":".join([self.name, *fields])


# A menu, and its number in the message. The value of the chosen option is itself a control id.
MENU = Control("menu")
CANCEL = Control("cancel")


class UnknownControlError(OutdatedError):
    def __init__(self) -> None:
        super().__init__(
            msg(
                "I don't know that control, which may be from an older version. "
                "`/match board` shows a match with buttons that work, and `/help` lists the commands."
            )
        )


def parse_control(text: str) -> Control:
    """Return the control that an id names. Raises UnknownControlError."""
    if len(text) > MAX_ID_LENGTH:
        raise UnknownControlError
    return Control(text.partition(":")[0])


def parse_arguments(text: str, types: Sequence[type]) -> list[int | str]:
    """Return the arguments of a control id. The last may hold colons. Raises UnknownControlError."""
    _, *fields = text.split(":", len(types))
    if len(fields) != len(types):
        raise UnknownControlError
    return [
        field if kind is str else kind(parse_number(field)) for field, kind in zip(fields, types, strict=True)
    ]


def parse_number(field: str) -> int:
    """Read a whole number that SQLite can hold. Raises UnknownControlError."""
    if not _NUMBER.fullmatch(field) or int(field) > _LARGEST:
        raise UnknownControlError
    return int(field)
