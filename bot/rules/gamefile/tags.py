"""How tags are spelled, such as ``[White "Ann"]``, and the times in the TimeLeft tag."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

_QUOTE = "[\"“”„‟«»＂″'‘’]"
_NAME = r"\s*+\[\s*+(?P<name>[A-Za-z][\w-]{0,39}+(?: [12](?=\s*+\"))?)\s*+(?:[:=]\s*+)?"
# Strictest first, so that a quote or bracket inside a well-formed value is never taken for its end.
_SPELLINGS = (
    re.compile(_NAME + r'"(?P<value>(?:[^"\\]|\\.)*+)"\s*+\]'),
    re.compile(_NAME + rf"{_QUOTE}(?P<value>(?:[^\\]|\\.)*?){_QUOTE}\s*+\]"),
    re.compile(_NAME + rf"(?<=[\s:=])(?!{_QUOTE})(?P<value>[^\[\]]++)\]"),
)
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"}
# Also whatever else would end a line, pass for binary data or a byte-order mark, or not encode.
_NEEDS_ESCAPE = re.compile(r'[\\"\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]')
# A word processor curls an escaped quote along with the others.
_ESCAPED = re.compile(r'\\(u[0-9a-fA-F]{4}|[\\"“”nr])')
_UNESCAPES = {"\\": "\\", "n": "\n", "r": "\r"}
_SURROGATE = re.compile(r"[\ud800-\udfff]")

_TIME = re.compile(r"([0-9]{1,6}):([0-5][0-9]):([0-5][0-9])")


class Tag(NamedTuple):
    name: str
    value: str
    line: int


def format_tag(name: str, value: str) -> str:
    escaped = _NEEDS_ESCAPE.sub(lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04x}"), value)
    return f'[{name} "{escaped}"]'


def match_tag(text: str, start: int, line: int) -> tuple[Tag, int] | None:
    """Return the tag that begins at `start` and the index of its end, or None if no tag begins there."""
    for spelling in _SPELLINGS:
        if found := spelling.match(text, start):
            value = _SURROGATE.sub("\ufffd", _ESCAPED.sub(_unescape, found["value"]))
            return Tag(found["name"], value, line), found.end()
    return None


def loosely(name: str) -> str:
    """Return a name without its case, spaces and punctuation, so that different spellings compare equal."""
    return "".join(filter(str.isalnum, name.casefold()))


def _unescape(found: re.Match[str]) -> str:
    code = found[1]
    return chr(int(code[1:], 16)) if code[0] == "u" else _UNESCAPES.get(code, '"')


def format_times(times: Sequence[timedelta]) -> str:
    return " ".join(_format(time // timedelta(seconds=1)) for time in times)


def parse_times(text: str, seats: int) -> tuple[timedelta, ...] | None:
    """Return one time for each seat, or None if the text is anything else."""
    words = text.split()
    found = [each for each in map(_TIME.fullmatch, words) if each]
    if not len(words) == len(found) == seats:
        return None
    return tuple(timedelta(hours=int(each[1]), minutes=int(each[2]), seconds=int(each[3])) for each in found)


def _format(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
