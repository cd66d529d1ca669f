"""One game as a file gives it, before its moves are played. The reader of every format builds these."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from bot.rules.catalogue import GAMES
from bot.rules.gamefile.errors import excerpt, first_few
from bot.rules.gamefile.tags import Tag, loosely
from bot.rules.gamefile.tokens import Forfeit, Word
from bot.rules.outcome import Side
from bot.text import plural


class Prose(NamedTuple):
    """A line that is neither tags nor moves. If it is not safe to skip, `trouble` is the error to report."""

    line: int
    text: str
    trouble: str | None


@dataclass
class Section:
    """The part of a file that belongs to one game. `tags` is keyed by loose name, in the file's order."""

    tags: dict[str, Tag] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)
    result: str | None = None
    forfeit: Forfeit | None = None
    last_number: int | None = None
    # The colour that the file gives to whoever moves first, where its format leaves no doubt.
    first_side: Side | None = None
    opens_with_ellipsis: bool = False
    # The rule set of the place that the game comes from, for when none is named.
    likely_rules: str | None = None
    # The lines above the moves, which may name the game.
    title: list[str] = field(default_factory=list)
    comment_lines: list[int] = field(default_factory=list)
    prose: list[Prose] = field(default_factory=list)

    @property
    def has_game(self) -> bool:
        return bool(self.tags or self.words)

    @property
    def has_ended(self) -> bool:
        return bool(self.result or self.forfeit)

    def set_tag(self, name: str, value: str | None, line: int) -> None:
        """Set a tag from what another format says, unless that is nothing."""
        if value:
            self.tags[loosely(name)] = Tag(name, value, line)

    def notes(self) -> list[str]:
        """Return notes on what was skipped, or seems to be missing."""
        notes: list[str] = []
        skipped = [prose for prose in self.prose if not _is_only_a_title(prose.text)]
        if lines := sorted({prose.line for prose in skipped}):
            notes.append(
                plural(
                    "I skipped text that is neither a tag nor a move on line {lines}: {text}.",
                    "I skipped text that is neither a tag nor a move on lines {lines}: {text}.",
                    len(lines),
                    lines=first_few(lines),
                    text=excerpt(skipped[0].text),
                )
            )
        if lines := sorted(set(self.comment_lines)):
            notes.append(
                plural(
                    "I skipped comments on line {lines}.",
                    "I skipped comments on lines {lines}.",
                    len(lines),
                    lines=first_few(lines),
                )
            )
        if lines := sorted(
            {word.line for before, word in pairwise(self.words) if _skips_a_number(before, word)}
        ):
            notes.append(
                plural(
                    "The move numbers jump on line {lines}. Check that no move is missing.",
                    "The move numbers jump on lines {lines}. Check that no move is missing.",
                    len(lines),
                    lines=first_few(lines),
                )
            )
        return notes


def _skips_a_number(before: Word, word: Word) -> bool:
    return before.number is not None and word.number not in (before.number, before.number + 1)


def _is_only_a_title(text: str) -> bool:
    """Return whether the line is a game's name and nothing else."""
    return any(loosely(text) in (kind.key, loosely(kind.title)) for kind in GAMES.values())
