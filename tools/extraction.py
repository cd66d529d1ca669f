"""Finding the messages that the source code marks with `msg`, `plural` and `term`."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
_PACKAGES = ("bot", "cogs", "rendering", "web")
# The literal arguments that each marking function starts with.
_FIELDS = {"msg": ("english",), "plural": ("english", "plural"), "term": ("context", "english")}
_NOTE = "# Translators: "


class Marked(NamedTuple):
    """One marked message. `note` is from a comment for translators on the lines above it."""

    path: str
    note: str
    english: str
    plural: str | None = None
    context: str | None = None


def marked_messages() -> Iterator[Marked]:
    """Yield the messages in the order of the code. Raises ValueError for one that is no literal."""
    for path in sorted(path for package in _PACKAGES for path in (ROOT / package).rglob("*.py")):
        yield from _marked_in(path.read_text(encoding="utf-8"), path.relative_to(ROOT).as_posix())


def _marked_in(source: str, path: str) -> Iterator[Marked]:
    lines = source.splitlines()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and (fields := _FIELDS.get(call.func.id)):
            try:
                literals = [ast.literal_eval(argument) for argument in call.args[: len(fields)]]
            except ValueError:
                raise ValueError(f"{path}:{call.lineno}: {call.func.id} needs a string literal") from None
            yield Marked(path, _note(lines[: call.lineno - 1]), **dict(zip(fields, literals, strict=True)))


def _note(lines_above: list[str]) -> str:
    comment = ""
    for line in map(str.strip, reversed(lines_above)):
        if line.startswith(_NOTE):
            return line.removeprefix(_NOTE) + comment
        if not line.startswith("#"):
            break
        comment = line.removeprefix("#") + comment
    return ""
