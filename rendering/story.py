"""What a picture and its description both tell: the last turn, and how the game stands."""

from math import gcd
from typing import NamedTuple

from bot.rules import Game, Side
from bot.rules.squares import Square, offset, square_at


class Ending(NamedTuple):
    """How a match ended when its moves do not show it: a resignation, a clock, an agreed draw.

    `reason` is a clause such as "Black resigned". Without a winner it is a draw, unless `is_void`.
    """

    winner: Side | None
    reason: str
    is_void: bool = False


def ending_of(game: Game, ending: Ending | None = None) -> Ending | None:
    """The given ending, or else the one that the rules find. None while play goes on."""
    if ending is None and game.outcome:
        return Ending(game.outcome.winner, game.outcome.reason)
    return ending


def last_turn(game: Game) -> list[int]:
    """Indexes into `game.moves` for the latest turn that changed the board. Passes are left out."""
    turn: list[int] = []
    for index in reversed(range(len(game.moves))):
        if turn and game.positions[index].seat != game.positions[turn[0]].seat:
            break
        if not game.moves[index].is_pass:
            turn.insert(0, index)
    return turn


def between(start: Square, end: Square) -> range:
    """The squares that a straight move passes over."""
    files, ranks = offset(start, end)
    steps = gcd(files, ranks)
    stride = square_at(files // steps, ranks // steps)
    return range(start + stride, end, stride)


def standing(game: Game, ending: Ending | None = None) -> str:
    """Whose turn it is, or the result: "White 2 to move", "Hounds win", "Draw"."""
    ending = ending_of(game, ending)
    if ending is None:
        verb = "place" if game.legal_moves()[0].is_placement else "move"
        return f"{game.form.seat_name(game.seat)} to {verb}"
    if ending.winner is None:
        return "No result" if ending.is_void else "Draw"
    name = game.form.kind.side_name(ending.winner)
    return f"{name} {'win' if name.endswith('s') else 'wins'}"
