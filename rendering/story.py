"""What a picture and its description both tell: the last turn, and how the game stands."""

from math import gcd

from bot.rules import Game
from bot.rules.squares import Square, offset, square_at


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


def standing(game: Game) -> str:
    """Whose turn it is, or the result: "White 2 to move", "Hounds win", "Draw"."""
    if game.outcome is None:
        verb = "place" if game.legal_moves()[0].is_placement else "move"
        return f"{game.form.seat_name(game.seat)} to {verb}"
    if game.outcome.winner is None:
        return "Draw"
    name = game.form.kind.side_name(game.outcome.winner)
    return f"{name} {'win' if name.endswith('s') else 'wins'}"
