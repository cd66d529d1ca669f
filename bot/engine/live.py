"""Whether a position is so close to a running game that analysing it would help in that game.

Only the pieces' pattern is compared. It is the same whoever is to move, in any variant or rule set, in any
mirror image, with the colours swapped, and wherever on the board it has been shifted.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from bot.engine.player import has_usual_start
from bot.rules import Game, Position
from bot.rules.squares import bits_of, file_of, rank_of, square_at, squares_in, symmetries

NEAR_MOVES = 2
# Every game from the usual start shares its first moves with many others.
OPENING_MOVES = 4
# The Fox and the Hounds move differently, and the Hounds only downwards. So that board can be mirrored from
# left to right, but not turned, and its colours can't be swapped.
_UPRIGHT_GAMES = frozenset({"foxhounds"})

# White's squares in the low 64 bits, and Black's above them.
Board = int


def is_opening(game: Game) -> bool:
    """Return whether a game is within its first four moves from the usual start."""
    return len(game.moves) <= OPENING_MOVES and has_usual_start(game)


def is_at_live(game: Game, running: Iterable[Game]) -> bool:
    """Return whether the game's present position is that of a running game which has left the usual start."""
    return _any_at(game, [game.position], running)


def is_near_live(game: Game, running: Iterable[Game]) -> bool:
    """Return whether the game's present position is within two moves of that of a running game.

    That is before it by any route, after it, or another choice for its last move.
    """
    return _any_near(game, [game.position], running)


def passes_near_live(game: Game, running: Iterable[Game]) -> bool:
    """Return whether `is_near_live` holds for any position of the game.

    All games pass close to each other in the opening, so there only `is_at_live` counts.
    """
    running, opening = list(running), OPENING_MOVES + 1 if has_usual_start(game) else 0
    shared, own = game.positions[:opening], game.positions[opening:]
    return _any_at(game, shared, running) or _any_near(game, own, running)


def _any_at(game: Game, positions: Sequence[Position], running: Iterable[Game]) -> bool:
    asked = _images(game, positions)
    return any(
        _board(live.position) in asked and live.position != live.form.parse_position()
        for live in running
        if live.form.kind == game.form.kind
    )


def _any_near(game: Game, positions: Sequence[Position], running: Iterable[Game]) -> bool:
    lives = [live for live in running if live.form.kind == game.form.kind]
    if not lives or not positions:
        return False
    present = {live.position for live in lives}
    previous = {live.positions[-2] for live in lives if live.moves}
    asked_images, live_images = _images(game, positions), _images(game, present)
    return (
        any(_either_side_reaches(position, asked_images) for position in present)
        or any(_reaches(position, asked_images, NEAR_MOVES - 1) for position in previous)
        or any(_either_side_reaches(position, live_images) for position in set(positions))
    )


def _either_side_reaches(position: Position, targets: set[Board]) -> bool:
    targets = _within_reach(position, targets, NEAR_MOVES)
    return any(_reaches(replace(position, seat=seat), targets, NEAR_MOVES) for seat in range(position.seats))


def _reaches(position: Position, targets: set[Board], moves: int) -> bool:
    """Return whether one of the targets can arise within so many moves."""
    if _board(position) in targets:
        return True
    targets = _within_reach(position, targets, moves) if moves else set()
    if not targets or position.outcome():
        return False
    return any(_reaches(position.after(move), targets, moves - 1) for move in position.moves())


def _within_reach(position: Position, targets: set[Board], moves: int) -> set[Board]:
    """Rule out nearly every target at once, because a move brings a piece to one new square at most."""
    vacant = ~_board(position)
    return {target for target in targets if (target & vacant).bit_count() <= moves}


def _board(position: Position) -> Board:
    return position.white | position.black << 64


def _images(game: Game, positions: Iterable[Position]) -> set[Board]:
    """Return every board that shows the same pattern as one of these positions of the game."""
    size, is_upright = game.position.size, game.form.kind.key in _UPRIGHT_GAMES
    turns = symmetries(size)
    if is_upright:
        turns = [turn for turn in turns if all(rank_of(old) == rank_of(new) for old, new in turn.items())]
    images: set[Board] = set()
    for position, turn in product(positions, turns):
        whites = [turn[square] for square in squares_in(position.white)]
        blacks = [turn[square] for square in squares_in(position.black)]
        files, ranks = [*map(file_of, whites + blacks)], [*map(rank_of, whites + blacks)]
        corner = square_at(min(files), min(ranks))
        white, black = bits_of(whites) >> corner, bits_of(blacks) >> corner
        boards = [white | black << 64] if is_upright else [white | black << 64, black | white << 64]
        shifts = product(range(size - max(files) + min(files)), range(size - max(ranks) + min(ranks)))
        images.update(board << square_at(*shift) for shift in shifts for board in boards)
    return images
