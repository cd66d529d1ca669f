"""Games set up from boards drawn in text, and played from text or at random."""

import random

from bot.rules import Form, Game, Move, new_game
from bot.rules.position import format_board
from bot.rules.squares import square_at

# Lines of Action with 84 legal moves, the most known.
CROWDED_LOA = "8/3ww3/1w6/3ww2b/2w2w2/2www3/2w3w1/b7 w"
# Alquerque with 3,692 chains for one piece.
TANGLED_ALQUERQUE = "1b1b1/bbbbb/1bwb1/1bbb1/5 w"


def diagram(game: str, board: str, turn: str = "w", variant: str = "standard", rules: str = "house") -> Game:
    """`board` has the top rank first and `.` for an empty square. `turn` is the rest of the position text."""
    ranks = [line.split() for line in reversed(board.strip().splitlines())]
    assert all(len(cells) == len(ranks) for cells in ranks), "the diagram is not square"
    letters = {
        square_at(file, rank): cell
        for rank, cells in enumerate(ranks)
        for file, cell in enumerate(cells)
        if cell != "."
    }
    return new_game(game, variant, rules, f"{format_board(letters, len(ranks))} {turn}")


def play(game: Game, moves: str) -> Game:
    """The game after `moves`, which are split by spaces."""
    for move in moves.split():
        game = game.play(move)
    return game


def legal(game: Game) -> set[str]:
    return {str(move) for move in game.legal_moves()}


def random_game(form: Form, seed: int, most_moves: int = 1000) -> Game:
    """Random moves from the start, until the game ends or has `most_moves`."""
    rng = random.Random(seed)
    game = Game.begin(form, form.parse_position())
    while not game.outcome and len(game.moves) < most_moves:
        game = game.play(rng.choice(game.legal_moves()))
    return game


def quiet_game(form: Form, length: int) -> Game:
    """`length` random moves that capture nothing, repeat nothing and win nothing."""
    rng = random.Random(0)
    game = Game.begin(form, form.parse_position())
    while len(game.moves) < length:
        moves = game.legal_moves()
        rng.shuffle(moves)
        game = game.play(next(move for move in moves if _is_quiet(game, move)))
    return game


def _is_quiet(game: Game, move: Move) -> bool:
    after = game.position.after(move)
    return not (move.captured or after in game.occurrences or after.outcome())


def form_id(form: Form) -> str:
    """A name for a parametrised test."""
    return f"{form.kind.key}-{form.variant}-{form.rules}"
