"""The controls that make a move: whole moves where they are few, and otherwise a piece and then its way."""

import re
from collections.abc import Callable
from functools import partial

from discord import ButtonStyle

from bot.rules import Game, Move, choosing
from bot.rules.move import Path
from bot.rules.squares import file_of, parse_square, square_name
from bot.text import msg, verbatim
from cogs.framework.components import Button, Menu, Option, Row, in_rows
from cogs.framework.control_ids import UnknownControlError

# Returns the id of the control that makes a choice, such as "b1" or "b1b3", on one particular board.
Pick = Callable[[str], str]

_PASS = "pass"
# Follows a square on a button, if going there captures.
CAPTURE_SIGN = "×"
# Three files fit a menu, and a square is then always found in the same one.
_FILES_PER_MENU = 3

_choice_button = partial(Button, style=ButtonStyle.primary)


def first_choice(game: Game, pick: Pick) -> list[Row]:
    """Offer the first tap of a move. It takes four rows at most, which leaves one for other buttons."""
    origins, placements, whole = choosing.first_step(game.legal_moves())
    return [
        *in_rows([_choice_button(verbatim(name), pick(name)) for name in map(square_name, origins)]),
        *_placement_menus(placements, pick),
        *in_rows([_whole_move(move, pick) for move in whole], 4),
    ]


def next_choice(game: Game, chosen: Path, pick: Pick) -> list[Row]:
    """Offer the ways on from the squares that are chosen so far, and a way back."""
    moves = game.legal_moves()
    by_path = {move.path: move for move in moves}
    buttons = []
    for path in choosing.branches(moves, chosen):
        label = " → ".join(map(square_name, path[len(chosen) :]))
        if path not in by_path:
            label += " …"
        elif by_path[path].captured:
            label += f" {CAPTURE_SIGN}"
        buttons.append(_choice_button(verbatim(label), pick(encode(path))))
    return [*in_rows(buttons, 4), [back_button(game, chosen, pick)]]


def back_button(game: Game, chosen: Path, pick: Pick) -> Button:
    return Button(msg("Back"), pick(encode(choosing.step_back(game.legal_moves(), chosen))))


def _whole_move(move: Move, pick: Pick) -> Button:
    # A placement loses its @, which would look like a mention.
    label = msg("Pass") if move.is_pass else verbatim(str(move).lstrip("@"))
    return _choice_button(label, pick(encode_move(move)))


def _placement_menus(placements: list[Move], pick: Pick) -> list[Row]:
    groups: dict[int, list[str]] = {}
    for move in placements:
        groups.setdefault(file_of(move.path[0]) // _FILES_PER_MENU, []).append(square_name(move.path[0]))
    rows: list[Row] = []
    for number, names in groups.items():
        placeholder = msg("Place on {first} to {last}", first=names[0], last=names[-1])
        rows.append([Menu(placeholder, [Option(verbatim(name), pick(name)) for name in names], number)])
    return rows


def encode(path: Path) -> str:
    return "".join(map(square_name, path))


def encode_move(move: Move) -> str:
    return encode(move.path) or _PASS


def decode(text: str) -> Path:
    if not re.fullmatch(r"([a-h][1-8])*", text):
        raise UnknownControlError
    return tuple(parse_square(text[index : index + 2]) for index in range(0, len(text), 2))


def whole_move(game: Game, text: str) -> Move | None:
    """Return the legal move that a choice spells out, if it has got that far."""
    return next((move for move in game.legal_moves() if encode_move(move) == text), None)
