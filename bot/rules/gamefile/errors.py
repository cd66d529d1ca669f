"""Telling the player what is wrong with a file, without repeating much of it."""

from collections.abc import Sequence


class GameFileError(ValueError):
    """A file was not read. The message is written for the player."""


def excerpt(text: str, most: int = 40) -> str:
    """Text from the file in quotes: short, printable and on one line."""
    text = " ".join(text.split())
    shown = "".join(character if character.isprintable() else "?" for character in text[:most])
    return f"“{shown}{'…' if len(text) > most else ''}”"


def first_few(items: Sequence[object], most: int = 3) -> str:
    """A list that stays short: "2, 5, 9 and 4 more"."""
    names = [str(item) for item in items[:most]]
    if len(items) > most:
        names.append(f"{len(items) - most:,} more")
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def name_lines(numbers: Sequence[int]) -> str:
    """Line numbers as words: "line 3", or "lines 3 and 8"."""
    distinct = sorted(set(numbers))
    return f"{'line' if len(distinct) == 1 else 'lines'} {first_few(distinct)}"
