"""Whether a position is so close to a running game that analysing it would help in that game.

Mirror images, swapped colours and other variants always count. A position that a member chooses may also be
*disguised*: shifted across the board, or with the other side to move. Games reach such look-alikes by chance
so often that, in play, a disguise counts only for the running game's very position.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from bot.engine.player import has_usual_start
from bot.rules import Game, Position, Side
from bot.rules.squares import Square, bits_of, file_of, rank_of, square_at, squares_in, symmetries

NEAR_MOVES = 2
# Every game from the usual start shares its first moves with many others.
OPENING_MOVES = 4
# The Fox and the Hounds move differently, and the Hounds only downwards. So that board can be mirrored from
# left to right, but not turned, and its colours can't be swapped.
_UPRIGHT_GAMES = frozenset({"foxhounds"})

# White's squares in the low 64 bits and Black's above them, and the side to move.
Board = tuple[int, Side]


def is_opening(game: Game) -> bool:
    """Return whether a game is within its first four moves from the usual start."""
    return len(game.moves) <= OPENING_MOVES and has_usual_start(game)


def is_near_live(game: Game, running: Iterable[Game]) -> bool:
    """Return whether the game's present position is within two moves of a running game's, in any disguise.

    That is before it by any route, after it, or another choice for its last move.
    """
    return _any_near(game, [game.position], running, disguised=True)


def is_at_live(game: Game, running: Iterable[Game], *, disguised: bool = False) -> bool:
    """Return whether the game's present position is that of a running game which has left the usual start."""
    return _any_at(game, [game.position], running, disguised=disguised)


def positions_at_live(game: Game, positions: Iterable[Position], running: Iterable[Game]) -> set[Position]:
    """Return those of these positions of the game that are a running game's, in any disguise."""
    images = _images_of_running(game, running, disguised=True)
    return {position for position in positions if _board(position) in images}


def has_come_near_live(game: Game, running: Iterable[Game]) -> bool:
    """Return whether play has brought the game near a running one, or to its position in disguise."""
    return _any_has_come_near(game, [game.position], list(running))


def is_reply_near(game: Game, running: Iterable[Game]) -> bool:
    """Return `has_come_near_live`, or in the opening, where all games are near each other, `is_at_live`."""
    return is_at_live(game, running) if is_opening(game) else has_come_near_live(game, running)


def passes_near_live(game: Game, running: Iterable[Game]) -> bool:
    """Return whether `is_reply_near` holds for any position of the game."""
    running, opening = list(running), OPENING_MOVES + 1 if has_usual_start(game) else 0
    shared, own = game.positions[:opening], game.positions[opening:]
    return _any_at(game, shared, running, disguised=False) or _any_has_come_near(game, own, running)


def _any_has_come_near(game: Game, positions: Sequence[Position], running: list[Game]) -> bool:
    is_at = _any_at(game, positions, running, disguised=True)
    return is_at or _any_near(game, positions, running, disguised=False)


def _any_at(game: Game, positions: Sequence[Position], running: Iterable[Game], *, disguised: bool) -> bool:
    return not _images_of_running(game, running, disguised=disguised).isdisjoint(map(_board, positions))


def _images_of_running(game: Game, running: Iterable[Game], *, disguised: bool) -> set[Board]:
    lives = [live for live in running if live.form.kind == game.form.kind]
    moved_on = [live.position for live in lives if live.position != live.form.parse_position()]
    return _images(game, moved_on, disguised=disguised)


def _any_near(game: Game, positions: Sequence[Position], running: Iterable[Game], *, disguised: bool) -> bool:
    lives = [live for live in running if live.form.kind == game.form.kind]
    asked, present = set(positions), {live.position for live in lives}
    previous = {live.positions[-2] for live in lives if live.moves}
    if disguised:
        asked, present = _with_each_seat_to_move(asked), _with_each_seat_to_move(present)
    asked_images, live_images = (_images(game, each, disguised=disguised) for each in (asked, present))
    return (
        any(_reaches(position, asked_images, NEAR_MOVES) for position in present)
        or any(_reaches(position, asked_images, NEAR_MOVES - 1) for position in previous)
        or any(_reaches(position, live_images, NEAR_MOVES) for position in asked)
    )


def _with_each_seat_to_move(positions: set[Position]) -> set[Position]:
    return {replace(position, seat=seat) for position in positions for seat in range(position.seats)}


def _reaches(position: Position, targets: set[Board], moves: int) -> bool:
    """Return whether one of the targets can arise within so many moves."""
    board = _board(position)
    if board in targets:
        return True
    if not moves:
        return False
    # A move brings a piece to one new square at most, which rules out nearly every target at once.
    vacant = ~board[0]
    targets = {target for target in targets if (target[0] & vacant).bit_count() <= moves}
    if not targets or position.outcome():
        return False
    return any(_reaches(position.after(move), targets, moves - 1) for move in position.moves())


def _board(position: Position) -> Board:
    return position.white | position.black << 64, position.side


def _images(game: Game, positions: Iterable[Position], *, disguised: bool) -> set[Board]:
    """Return every board that stands for one of these positions of the game."""
    size, is_upright = game.position.size, game.form.kind.key in _UPRIGHT_GAMES
    turns = symmetries(size)
    if is_upright:
        turns = [turn for turn in turns if all(rank_of(old) == rank_of(new) for old, new in turn.items())]
    images: set[Board] = set()
    for position, turn in product(positions, turns):
        white = bits_of(turn[square] for square in squares_in(position.white))
        black = bits_of(turn[square] for square in squares_in(position.black))
        boards = [(white | black << 64, position.side)]
        if not is_upright:
            boards.append((black | white << 64, position.side.other))
        if disguised:
            corner, shifts = _shifts(white | black, size)
            boards = [
                (pieces >> corner << to, side) for pieces, _ in boards for to in shifts for side in Side
            ]
        images.update(boards)
    return images


def _shifts(occupied: int, size: int) -> tuple[Square, list[Square]]:
    """Return the lower left corner of the box around the pieces, and each square that it fits on."""
    files, ranks = [*map(file_of, squares_in(occupied))], [*map(rank_of, squares_in(occupied))]
    corners = product(range(size - max(files) + min(files)), range(size - max(ranks) + min(ranks)))
    return square_at(min(files), min(ranks)), [square_at(file, rank) for file, rank in corners]
