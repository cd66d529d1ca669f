"""One line of a move list as move numbers, results and words. Needs no board."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.gamefile.record import BLACK_WINS, DRAW, UNFINISHED, WHITE_WINS
from bot.rules.notation import ARROWS, CAPTURE_SIGNS, DASHES, normalise

_SQUARE = r"[a-wyz] ?[0-9]{1,2}+"
_LINK = rf"(?:to|[{DASHES}{ARROWS}{CAPTURE_SIGNS}]{{1,3}})"
_VERSUS = rf" ?[{DASHES}:] ?"
_HALF = r"(?:1[/⁄]2|0[.,]5)"
_RESULTS = {
    WHITE_WINS: rf"1{_VERSUS}0",
    BLACK_WINS: rf"0{_VERSUS}1",
    DRAW: rf"{_HALF}(?:{_VERSUS}{_HALF})?",
    # A star between two squares links them.
    UNFINISHED: rf"(?<!\S)\*(?!\S| (?:{_SQUARE}|@|pass))",
}
_TOKEN = re.compile(
    # A link with spaces round it joins only two squares: `b1-b3 - a2-c2` is two moves.
    rf"(?P<squares>{_SQUARE}(?:(?:{_LINK}?{_SQUARE})++| ?{_LINK} ?{_SQUARE})?)"
    rf"|@ ?(?P<placement>{_SQUARE})"
    r"|(?P<pass>pass)"
    rf"|(?P<result>(?:{'|'.join(_RESULTS.values())})(?![0-9]))"
    r"|(?P<number>[0-9]{1,4}+(?![0-9]))[.)]*"
    # Signs of praise, PGN's numbered ones too, and what a spreadsheet or a table puts between cells.
    rf"|\$[0-9]+|{_LINK}|[ ,;+!?#./|\"'“”‘’•]"
)
_LIKE_A_MOVE = re.compile(
    rf"\b[a-h][1-8] ?{_LINK}? ?[a-h][1-8]|^[0-9. )]*+@?[a-h][1-8]\b"
    # After a move number, one square is enough: the other may be mistyped.
    r"|^[0-9]++[.)].*[a-h][1-8]\b"
)


@dataclass(frozen=True)
class Word:
    """Squares that are written as one, so belong to one move. No squares is a pass.

    `number` is the move number that the file last gave.
    """

    squares: tuple[str, ...]
    line: int
    has_at_sign: bool = False
    number: int | None = None

    def __str__(self) -> str:
        return ("@" if self.has_at_sign else "") + "-".join(self.squares) or "pass"


class Result(NamedTuple):
    text: str


Token = Word | Result | int


def tokenise(text: str, line: int) -> tuple[list[Token], str]:
    """The tokens that the line begins with, and the rest of it, which could not be read."""
    text = _tidy(text)
    tokens: list[Token] = []
    index = 0
    while found := _TOKEN.match(text, index):
        index = found.end()
        if squares := found["squares"] or found["placement"]:
            names = re.findall(r"[a-wyz][0-9]+", squares.replace(" ", ""))
            tokens.append(Word(tuple(names), line, bool(found["placement"])))
        elif found["pass"]:
            tokens.append(Word((), line))
        elif found["number"]:
            tokens.append(int(found["number"]))
        elif found["result"] and (result := parse_result(found["result"])):
            tokens.append(Result(result))
    # From the start of the word, which the player can find in the file.
    return tokens, text[text.rfind(" ", 0, index) + 1 :] if index < len(text) else ""


def parse_result(text: str) -> str | None:
    """The result as we write it, from any of its usual spellings."""
    text = _tidy(text)
    return next((result for result, pattern in _RESULTS.items() if re.fullmatch(pattern, text)), None)


def holds_a_move(text: str) -> bool:
    """Whether a line that could not be read seems meant as moves, so that skipping it would lose some."""
    return bool(_LIKE_A_MOVE.search(_tidy(text)))


def _tidy(text: str) -> str:
    # A star that begins a line of text is a bullet, not a result.
    return " ".join(normalise(text).split()).removeprefix("* ")
