"""Sorting the lines of a file into games, and each game's into tags, moves, comments and the rest."""

import re
from dataclasses import replace

from bot.rules.gamefile.errors import MAX_TAGS, GameFileError, check_game_count, excerpt, first_few
from bot.rules.gamefile.section import Prose, Section
from bot.rules.gamefile.tags import Tag, loosely, match_tag
from bot.rules.gamefile.tokens import Forfeit, Result, Token, Word, holds_a_move, tokenise
from bot.text import msg, plural

_CLOSED_BRACES = re.compile(r"(?:\s*+\{[^}]*+\})++")
_BROKEN_TAG = re.compile(r"\s*\[\s*\w+\s*[\"“”]")
_FIRST_NUMBER_WITH_ELLIPSIS = re.compile(r"\s*+1\.?\s*+(?:\.\.|…)")

_COMMENT_LINE = re.compile(r"\s*(?:[;%#]|//)")
_BRACES = re.compile(r"\{[^}]*+(?P<end>\})?")
_PLAIN_WORD = re.compile(r"\b[^\W\d]{3,}\b")

# Moves as the bot words them in Discord, from where people copy them.
_NOTATION = r"(?:@?[a-h][1-8](?:[-x][a-h][1-8])*+|pass)"
_MOVE = rf"\**({_NOTATION})\**"
_SUMMARY = re.compile(r"\s*+\**Moves:\**(?=\s*+(?:[0-9@]|[a-h][1-8]))", re.IGNORECASE)
_REPLAY_STEP = re.compile(rf"Move ([0-9,]++) of [0-9,]++: [\w ]++, {_MOVE}")
# Boards have worded a placement both as "placed the Fox on e1" and as "placed the Fox (@e1)".
_PLACED_ON = re.compile(r" placed (?:\w++ ){2,3}on \**([a-h][1-8])")
_NEWS = re.compile(
    rf" (?:played |placed (?:\w++ ){{2,3}}\(|chose to |had to )\**({_NOTATION}(?: {_NOTATION})?)\**\)?"
    r"(?:\.|, and| in match #)"
)


def scan(lines: list[str]) -> list[Section]:
    """Return one section for each game in the file. There is always at least one."""
    if not any(match_tag(text, 0, 0) for text in lines):
        # Where there are tags, "Ann played b1-b3." is a title or a remark.
        lines = [reported_moves(text) for text in lines]
    scanner = _Scanner()
    for number, text in enumerate(lines, start=1):
        scanner.read_line(text, number)
    return scanner.finish()


class _Scanner:
    def __init__(self) -> None:
        self._sections = [Section()]
        self._comments = Comments()

    @property
    def _section(self) -> Section:
        return self._sections[-1]

    def read_line(self, text: str, line: int) -> None:
        text = self._read_tags(self._comments.after_open_brace(text), line)
        if _BROKEN_TAG.match(text):
            raise GameFileError(
                msg(
                    "I can't read the tag on line {line}. A tag looks like {tag}.",
                    line=line,
                    tag='[White "Ann"]',
                )
            )
        if (moves := _summary_moves(text)) is not None:
            self._take_prose_as_title()
            text = moves
        kept = self._comments.remove(text, line)
        if kept != text:
            self._section.comment_lines.append(line)
        self._read_moves(kept, line)
        if not self._section.words:
            self._section.title.append(text)

    def finish(self) -> list[Section]:
        self._comments.check_closed()
        for section in self._sections:
            if trouble := next((prose.trouble for prose in section.prose if prose.trouble), None):
                raise GameFileError(trouble)
        if not self._section.has_game:
            last = self._sections.pop()
            if not self._sections:
                raise GameFileError(msg("I found no game in that file: it has neither tags nor moves."))
            self._section.prose += last.prose
            self._section.comment_lines += last.comment_lines
        check_game_count(len(self._sections))
        return self._sections

    def _read_tags(self, text: str, line: int) -> str:
        """Take the tags that the line begins with, and return the rest of it."""
        start = 0
        while True:
            comments = _CLOSED_BRACES.match(text, start)
            found = match_tag(text, comments.end() if comments else start, line)
            if not found:
                return text[start:]
            tag, start = found
            self._add_tag(tag)
            if comments:
                self._section.comment_lines.append(line)

    def _read_moves(self, text: str, line: int) -> None:
        tokens, unread = tokenise(text, line)
        if unread or self._is_heading(tokens):
            self._add_prose(text, line, unread)
        else:
            for index, token in enumerate(tokens):
                self._add_token(token)
                if index == 0 and not self._section.words and _FIRST_NUMBER_WITH_ELLIPSIS.match(text):
                    self._section.opens_with_ellipsis = True

    def _is_heading(self, tokens: list[Token]) -> bool:
        """Return whether a line is a date, or a score above the game, which only looks like part of it."""
        if any(isinstance(token, Result | Forfeit) for token in tokens):
            return not self._section.has_game and not any(isinstance(token, Word) for token in tokens)
        return len(tokens) > 1 and all(isinstance(token, int) for token in tokens)

    def _add_prose(self, text: str, line: int, unread: str) -> None:
        if self._section.result:
            self._begin_section()
        trouble = msg(
            "I can't read {text} on line {line} as a move. Put remarks in {{braces}}.",
            text=excerpt(unread),
            line=line,
        )
        self._section.prose.append(Prose(line, text, trouble if holds_a_move(text) else None))

    def _take_prose_as_title(self) -> None:
        """Let the text above a game be skipped, even if it names a move."""
        section = self._section
        if not section.has_game:
            section.prose = [prose._replace(trouble=None) for prose in section.prose]
            section.last_number = None

    def _add_tag(self, tag: Tag) -> None:
        self._comments.check_closed()
        key = loosely(tag.name)
        if self._section.words or self._section.has_ended:
            self._begin_section()
        section = self._section
        self._take_prose_as_title()
        earlier = section.tags.setdefault(key, tag)
        if earlier.value != tag.value:
            lines = sorted({earlier.line, tag.line})
            raise GameFileError(
                plural(
                    "The {tag} tag is given twice, differently, on line {lines}.",
                    "The {tag} tag is given twice, differently, on lines {lines}.",
                    len(lines),
                    tag=tag.name,
                    lines=first_few(lines),
                )
            )
        if len(section.tags) > MAX_TAGS:
            raise GameFileError(
                plural("A game has at most {count} tag.", "A game has at most {count} tags.", MAX_TAGS)
            )

    def _add_token(self, token: Token) -> None:
        section = self._section
        if isinstance(token, Result):
            self._add_result(token.text)
            return
        if isinstance(token, Forfeit):
            section.forfeit = token
            return
        starts_again = token == 1 and section.words and (section.last_number or 0) > 1
        if section.has_ended or starts_again:
            self._begin_section()
        if isinstance(token, int):
            self._section.last_number = token
        else:
            self._section.words.append(replace(token, number=self._section.last_number))

    def _add_result(self, result: str) -> None:
        if self._section.result not in (None, result):
            raise GameFileError(
                msg(
                    "The moves end with two results, {first} and {second}.",
                    first=self._section.result,
                    second=result,
                )
            )
        self._section.result = result

    def _begin_section(self) -> None:
        check_game_count(len(self._sections))
        self._sections.append(Section())


class Comments:
    """Removes comments, and remembers those that are still open at the end of a line."""

    def __init__(self) -> None:
        self._brace_line: int | None = None
        self._parenthesis_line = 0
        self._depth = 0

    def after_open_brace(self, text: str) -> str:
        """Return what is left of the line after a {comment} that began on an earlier one."""
        if self._brace_line:
            _, closed, text = text.partition("}")
            if closed:
                self._brace_line = None
        return text

    def remove(self, text: str, line: int) -> str:
        """Return the line without its comments."""
        if _COMMENT_LINE.match(text):
            return ""
        if any(not found["end"] for found in _BRACES.finditer(text)):
            self._brace_line = line
        return _before_remark(self._outside_parentheses(_BRACES.sub(" ", text), line), line)

    def check_closed(self) -> None:
        """Refuse the file if a comment is still open, because it would hide moves."""
        if line := self._brace_line:
            raise GameFileError(msg("The comment that opens with {{ on line {line} has no }}.", line=line))
        if self._depth:
            line = self._parenthesis_line
            raise GameFileError(msg("The comment that opens with ( on line {line} has no ).", line=line))

    def _outside_parentheses(self, text: str, line: int) -> str:
        kept = []
        start = 0
        for found in re.finditer(r"[()]", text):
            if found[0] == "(":
                if not self._depth:
                    kept.append(text[start : found.start()])
                    start, self._parenthesis_line = found.start(), line
                self._depth += 1
            elif self._depth:
                self._depth -= 1
                if not self._depth:
                    start = found.end()
        before, rest = " ".join(kept), text[start:]
        if self._depth and (self._parenthesis_line < line or _opens_side_line(before, rest, line)):
            return before
        separator = " " if kept and not self._depth else ""
        self._depth = 0
        return before + separator + rest


def _opens_side_line(before: str, rest: str, line: int) -> bool:
    """Return whether an unclosed ( stands among moves. In other text it may be a slip or a sad face."""
    if tokenise(before, line)[1] or before.endswith(":"):
        return False
    return holds_a_move(before) or not tokenise(rest[1:], line)[1] or holds_a_move(rest[1:])


def _before_remark(text: str, line: int) -> str:
    """Cut the line where a semicolon starts a remark, as in PGN. People also put one between moves."""
    parts = text.split(";")
    for index, part in enumerate(parts[1:], start=1):
        tokens, unread = tokenise(part, line)
        if not unread:
            continue
        # In `b1-b3; a2-c2 wins` the second move may have been played, so that line is left to be refused.
        continues_list = any(isinstance(token, Word) for token in tokens) and not parts[index - 1].endswith(
            " "
        )
        is_remark = not holds_a_move(part) or (_PLAIN_WORD.search(part) and not continues_list)
        return ";".join(parts[:index]) if is_remark else text
    return text


def _summary_moves(text: str) -> str | None:
    """Return the list of moves if the line is a summary's "Moves: 1. b1-b3, 2. h7-f7"."""
    found = _SUMMARY.match(text)
    return text[found.end() :] if found else None


def reported_moves(text: str) -> str:
    """Reduce a board's "Ann played b1-b3." or a replay's step to its moves. Other lines stay as they are."""
    if step := _REPLAY_STEP.fullmatch(text.strip()):
        return f"{step[1].replace(',', '')}. {step[2]}"
    return " ".join(_NEWS.findall(_PLACED_ON.sub(r" played @\1", text))) or text
