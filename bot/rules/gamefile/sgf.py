"""The Smart Game Format for Lines of Action: https://red-bean.com/sgf/loa.html."""

import re
from collections.abc import Iterator

from bot.rules import loa
from bot.rules.gamefile.errors import GameFileError, check_game_count, excerpt
from bot.rules.gamefile.record import DRAW, result_for
from bot.rules.gamefile.section import Section
from bot.rules.gamefile.tags import Tag
from bot.rules.gamefile.tokens import Forfeit, read_move
from bot.rules.outcome import Side
from bot.text import msg, term

# Text may stand above the first game, such as the head of an e-mail.
_START = re.compile(r"^[ \t]*+\(\s*+;\s*+[A-Za-z]++\s*+\[", re.MULTILINE)
_NEXT_GAME = re.compile(r"\(\s*+;")
_VALUE = r"\[((?:[^\]\\]|\\.)*+)\]"
# A property's values after the first are passed over: none that is used here has several.
_TOKEN = re.compile(rf"(\w++)\s*+{_VALUE}(?:\s*+{_VALUE})*+|[();]|\s++", re.DOTALL)
_SIDES = {"B": Side.BLACK, "W": Side.WHITE}
_TAGS = {"PB": "Black", "PW": "White", "DT": "Date", "TM": "Clock", "SU": "Variant"}
_LINES_OF_ACTION = "9"
_OTHER_GAMES = {
    "1": term("game", "Go"),
    "2": term("game", "Othello"),
    "3": term("game", "chess"),
    "4": term("game", "Gomoku"),
    "6": term("game", "backgammon"),
    "11": term("game", "Hex"),
}


def is_sgf(text: str) -> bool:
    return bool(_START.search(text))


def scan(text: str) -> list[Section]:
    """Return one section for each game in the file."""
    return [_section(properties, comment_lines) for properties, comment_lines in _main_lines(text)]


def _main_lines(text: str) -> Iterator[tuple[list[Tag], list[int]]]:
    """Yield each game's properties along its first branch, and the lines on which other branches begin."""
    index = games = 0
    line = 1
    while start := (_NEXT_GAME if games else _START).search(text, index):
        games += 1
        check_game_count(games)
        line += text.count("\n", index, start.start())
        index = text.index("(", start.start())
        properties: list[Tag] = []
        branch_lines = []
        depth, on_main_line = 0, True
        while depth or on_main_line:
            token = _TOKEN.match(text, index)
            if not token:
                raise GameFileError(msg("That SGF file is damaged or cut short on line {line}.", line=line))
            if token[0] == "(":
                depth += 1
                if not on_main_line:
                    branch_lines.append(line)
            elif token[0] == ")":
                depth, on_main_line = depth - 1, False
            elif token[1] and on_main_line:
                properties.append(Tag(token[1].upper(), _unescape(token[2]), line))
            index = token.end()
            line += token[0].count("\n")
        yield properties, branch_lines


def _unescape(value: str) -> str:
    # A backslash at the end of a line joins it to the next.
    return " ".join(re.sub(r"\\(?:\n|(.))", r"\1", value).split())


def _section(properties: list[Tag], branch_lines: list[int]) -> Section:
    values = {name: value for name, value, _ in properties}
    moves = [each for each in properties if each.name in _SIDES]
    _check_game(values, moves)
    section = Section(comment_lines=branch_lines + [each.line for each in properties if each.name == "C"])
    section.first_side = _SIDES[moves[0].name] if moves else Side.BLACK
    section.set_tag("Game", loa.KIND.key, 1)
    section.set_tag("Variant", "standard", 1)
    for name, value, line in properties:
        if name in _TAGS:
            section.set_tag(_TAGS[name], value, line)
        elif name == "RE":
            _read_result(section, value, line)
    for name, value, line in moves:
        if value.lower().startswith("resign"):
            section.forfeit = Forfeit(_SIDES[name])
        else:
            section.words += read_move(value or "pass", line)
    return section


def _check_game(values: dict[str, str], moves: list[Tag]) -> None:
    # Without GM the game is Go, whose moves are letters only.
    is_go = bool(moves) and moves[0].value.isalpha()
    number = values.get("GM", "1" if is_go else _LINES_OF_ACTION)
    if number != _LINES_OF_ACTION:
        game = _OTHER_GAMES.get(number) or excerpt(f"GM[{number}]")
        raise GameFileError(
            msg("That is an SGF file of {game}. I read SGF only for Lines of Action.", game=game)
        )
    if values.get("SZ", "8") not in ("8", "8:8"):
        raise GameFileError(msg("That game is on another board. I play Lines of Action only on 8×8 squares."))
    if values.keys() & {"AB", "AW", "AE"}:
        raise GameFileError(msg("That SGF file sets up a position of its own, which I can't read."))
    if not moves:
        raise GameFileError(
            msg("I found no moves in that SGF file. They look like {move}.", move=";B[b1-b3]")
        )


def _read_result(section: Section, text: str, line: int) -> None:
    """Read a result such as B+, W+Resign, B+Time or Draw."""
    colour, plus, how = text.upper().partition("+")
    if plus and (winner := _SIDES.get(colour)):
        section.set_tag("Result", result_for(winner), line)
        if how.startswith(("R", "T")):
            section.forfeit = Forfeit(winner.other, on_time=how.startswith("T"))
    elif colour not in ("?", "VOID"):
        section.set_tag("Result", DRAW if colour in ("0", "DRAW") else text, line)
