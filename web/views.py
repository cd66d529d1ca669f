"""What the page is sent: a view of one position, with its legal moves, its buttons and all of its words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import pydantic_core

from bot.rules import PASS, Form, Game, Move, Side
from bot.rules.squares import square_name, squares_between, squares_in
from bot.text import Language, msg, plain
from rendering.boards.parts import piece_scale
from rendering.boards.status import latest_turns
from rendering.looks import look_of
from web.requests import Play, Request

Json = dict[str, object]


class Button(NamedTuple):
    """A button sends its request, after asking its `question` if it has one."""

    label: str
    request: Request
    question: str | None = None
    is_main: bool = False
    # What it does can't be undone, so its question is answered with a red button.
    is_grave: bool = False


class Seat(NamedTuple):
    name: str
    detail: str
    is_to_move: bool
    milliseconds: int | None = None
    is_running: bool = False
    is_own: bool = False


class Arrow(NamedTuple):
    """A move, or a single square, that is pointed out. `kind` is "hint" or "wrong"."""

    path: Sequence[int]
    kind: str = "hint"


class Board(NamedTuple):
    """A game's last position, seen from one `side`. If `can_move`, the page gets the legal moves.

    `premover` is the seat whose pieces can be picked up while another seat is to move.
    `is_over` says that a match ended here, though moves may still be tried.
    """

    game: Game
    side: Side | None = None
    can_move: bool = False
    premover: int | None = None
    arrows: Sequence[Arrow] = ()
    is_over: bool = False


@dataclass(kw_only=True)
class View:
    """`static/types.js` describes the fields as the page gets them."""

    address: str
    title: str
    status: str
    bookmark: str | None = None
    spoken: str | None = None
    step: int = 0
    board: Board | None = None
    seats: Sequence[Seat] = ()
    notes: Sequence[str | None] = ()
    buttons: Sequence[Button | None] = ()
    moves: Sequence[str] = ()
    marks: Mapping[int, str] = field(default_factory=dict)
    branch: int | None = None
    chart: Sequence[float] = ()
    is_your_turn: bool = False
    is_playing: bool = False
    confirms: bool = False


def encode(view: View, language: Language) -> str:
    """Put a view into its reader's language, as JSON."""
    say, board = partial(plain, language=language), view.board
    buttons = [*_pass_button(view), *filter(None, view.buttons)]
    return to_json(
        {
            **vars(view),
            "type": "view",
            "title": say(view.title),
            "status": say(view.status),
            "spoken": say(view.spoken or ""),
            "board": _board(board, language) if board else None,
            "shown": len(board.game.moves) if board else 0,
            "seats": [
                seat._replace(name=_name(seat.name, language), detail=say(seat.detail))._asdict()
                for seat in view.seats
            ],
            "notes": [say(note) for note in view.notes if note],
            "buttons": [
                {
                    "label": say(button.label),
                    "request": button.request.model_dump(),
                    "question": button.question and say(button.question),
                    "is_main": button.is_main,
                    "is_grave": button.is_grave,
                }
                for button in buttons
            ],
        }
    )


def to_json(news: Json) -> str:
    # Several times as quick as the standard library, and every move is encoded for each seat and language.
    return pydantic_core.to_json(news).decode()


def _pass_button(view: View) -> list[Button]:
    """A pass is the one move that has no square to touch."""
    if view.board and view.board.can_move and PASS in view.board.game.legal_moves():
        return [Button(msg("Pass"), Play(step=view.step, move=str(PASS)), is_main=True)]
    return []


def _board(board: Board, language: Language) -> Json:
    game, form, size = board.game, board.game.form, board.game.position.size
    legal = [move for move in game.legal_moves() if move.path] if board.can_move else []
    placing = game.placing_side if legal else None
    # Where every move is a capture, it helps to see which pieces can make one, unless arrows say more.
    is_forced = not (board.arrows or board.is_over) and all(move.captured for move in legal)
    return {
        "look": f"{form.kind.key}/{form.variant}",
        "size": size,
        "piece_scale": piece_scale(look_of(game), size),
        "pieces": {square_name(square): seat for square, seat in game.position.owners().items()},
        "piece_names": _piece_names(form, language),
        "last": [_move(game.moves[index]) for turn in latest_turns(game) for index in turn],
        "legal": [_move(move) for move in legal],
        "forced": _names(move.path[0] for move in legal) if is_forced else [],
        "seat": game.seat if legal else board.premover,
        "placing": placing and (game.seat if placing is game.side else (game.seat + 1) % form.seats),
        "is_black": board.side is Side.BLACK,
        "arrows": [{"path": _names(path), "kind": kind} for path, kind in board.arrows if path],
    }


# Wording a name checks it against the reserved ones, and a match's names are shown at every move.
@lru_cache(maxsize=4096, typed=True)
def _name(name: str, language: Language) -> str:
    return plain(name, language)


@cache
def _piece_names(form: Form, language: Language) -> list[str]:
    return [plain(form.seat_name(seat), language) for seat in range(form.seats)]


@lru_cache(maxsize=4096)
def _move(move: Move) -> Json:
    jumped = [square for hop in pairwise(move.path) for square in squares_between(*hop)]
    takes = sorted(squares_in(move.captured), key=lambda square: [*jumped, square].index(square))
    return {"name": str(move), "path": _names(move.path), "takes": _names(takes)}


def _names(squares: Iterable[int]) -> list[str]:
    return [square_name(square) for square in squares]
