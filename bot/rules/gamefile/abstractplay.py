"""AbstractPlay's game records, which are JSON: a header, and the moves by rounds."""

import json
import re
from dataclasses import replace
from typing import Any

from bot.rules import loa
from bot.rules.gamefile.errors import GameFileError, check_game_count, excerpt
from bot.rules.gamefile.record import BLACK_WINS, DRAW, PLAYER_TAGS, WHITE_WINS
from bot.rules.gamefile.section import Section
from bot.rules.gamefile.tags import loosely
from bot.rules.gamefile.tokens import Forfeit, read_move
from bot.rules.outcome import Side
from bot.text import msg

_START = re.compile(r'\s*+\[?\s*+\{\s*+"[^"]*+"\s*+:')
# The fence of a code block, or a comment on a line of its own.
_WRAPPING = re.compile(r"^[ \t]*+(?:```|//).*", re.MULTILINE)
# Each winner has a 1, and in a draw both win.
_RESULTS = {(1, 0): WHITE_WINS, (0, 1): BLACK_WINS, (1, 1): DRAW, (0.5, 0.5): DRAW}
_ENDINGS = {"resign": Forfeit(), "timeout": Forfeit(on_time=True), "draw": None, "abandoned": None}
# The site also has larger boards, which show in the variant's name or in the squares.
_OTHER_BOARD = re.compile(r"hex|9 ?[x×] ?9|[a-k]9|[i-k][1-8]", re.IGNORECASE)


def is_json(text: str) -> bool:
    return bool(_START.match(_WRAPPING.sub("", text)))


def scan(text: str) -> list[Section]:
    """Return one section for the file's record, or for each of a list of records."""
    try:
        records = json.loads(_WRAPPING.sub("", text), strict=False)
    except json.JSONDecodeError as error:
        raise GameFileError(
            msg("That JSON file is damaged or cut short on line {line}.", line=error.lineno)
        ) from error
    except (RecursionError, ValueError) as error:
        raise _not_a_record() from error
    records = records if isinstance(records, list) else [records]
    check_game_count(len(records))
    lines = _LineFinder(text)
    return [_section(record, lines) for record in records]


class _LineFinder:
    """Finds the line of each move in turn, since the JSON parser keeps no line numbers."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._index = 0
        self._line = 1

    def line_of(self, move: str) -> int:
        found = self._text.find(f'"{move}"', self._index)
        # A move that is written with escapes is not found. The search ends there, so that it stays quick.
        end = len(self._text) if found < 0 else found + 1
        self._line += self._text.count("\n", self._index, max(found, 0))
        self._index = end
        return self._line


def _section(record: object, lines: _LineFinder) -> Section:
    match record:
        case {"header": {"game": {"name": str(name)} as game} as header, "moves": list(rounds)}:
            moves = [move for each in rounds for move in _moves(each)]
        case _:
            raise _not_a_record()
    if loosely(name) != loosely(loa.KIND.title):
        raise GameFileError(
            msg(
                "That is an AbstractPlay game of {game}. I read its records only for Lines of Action.",
                game=excerpt(name),
            )
        )
    variants = " ".join(each for each in _list(game.get("variants")) if isinstance(each, str))
    if _OTHER_BOARD.search(" ".join([variants, *moves])):
        raise GameFileError(msg("That game is on another board. I play Lines of Action only on 8×8 squares."))
    section = Section(first_side=Side.WHITE)
    section.set_tag("Game", loa.KIND.key, 1)
    section.set_tag("Variant", "scrambled-eggs" if "scrambled" in variants.lower() else "standard", 1)
    _read_header(section, header)
    for index, move in enumerate(moves):
        if move not in _ENDINGS:
            words = read_move(move, lines.line_of(move))
            section.words += [replace(word, number=index // 2 + 1) for word in words]
        elif move == "draw":
            section.result = DRAW
        else:
            section.forfeit = _ENDINGS[move]
    return section


def _moves(one_round: object) -> list[str]:
    if not isinstance(one_round, list):
        raise _not_a_record()
    moves = []
    for entry in one_round:
        match entry:
            case str(move) | {"move": str(move)}:
                moves.append(move)
            case None:
                pass
            case _:
                raise _not_a_record()
    return moves


def _read_header(section: Section, header: dict[str, Any]) -> None:
    players = [each if isinstance(each, dict) else {} for each in _list(header.get("players"))[:2]]
    for tag, player in zip(PLAYER_TAGS, players, strict=False):
        if isinstance(name := player.get("name"), str):
            # JSON can spell half of a surrogate pair, which no text may hold.
            section.set_tag(tag, name.encode(errors="replace").decode(), 1)
    match players:
        case [{"result": int(first) | float(first)}, {"result": int(second) | float(second)}]:
            section.set_tag("Result", _RESULTS.get((first, second)), 1)
    if isinstance(start := header.get("date-start"), str):
        section.set_tag("Date", re.split("[T ]", start)[0], 1)


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _not_a_record() -> GameFileError:
    return GameFileError(msg("That is a JSON file, but not one of AbstractPlay's game records."))
