"""What any board says about a move, and about the one that is to be made."""

from bot.rules.choosing import are_few
from bot.rules.endings import MOVE_LIMIT
from bot.rules.form import Form
from bot.rules.game import Game
from bot.rules.move import PASS, Move
from bot.rules.outcome import Side
from bot.rules.squares import square_name
from bot.text import Message, msg, plural, term

# A board warns of a draw by a limit on moves when it is at most this many moves away.
WARN_OF_DRAW_WITHIN = 20


def prompt(game: Game) -> Message:
    """Say what the first tap is for, as a clause that follows "your turn:"."""
    moves = game.legal_moves()
    if piece := game.piece_to_place:
        if PASS in moves:
            return msg("choose where to place {piece}, or pass", piece=piece)
        return msg("choose where to place {piece}", piece=piece)
    if game.must_capture:
        return msg("you must capture")
    if are_few(moves):
        if shows_capture(game):
            return msg("choose a move (`x` is a capture)")
        return msg("choose a move")
    return msg("choose a {piece}", piece=game.form.kind.piece)


def shows_capture(game: Game) -> bool:
    """Say whether the first tap offers whole moves, and one of them is a capture."""
    moves = game.legal_moves()
    return are_few(moves) and any(move.captured for move in moves)


def capture_key(sign: str) -> Message:
    return msg("`{sign}` marks a capture.", sign=sign)


def play_label(move: Move) -> Message:
    """Label a button that makes this move: "Play b1-b3", "Place on e1" or "Pass"."""
    if move.is_pass:
        return msg("Pass")
    if move.is_placement:
        return msg("Place on {square}", square=square_name(move.path[0]))
    return msg("Play {move}", move=move)


def draw_warning(game: Game) -> Message | None:
    """Warn of the nearer limit on moves, or return None if the game is over or neither limit is near."""
    if game.outcome:
        return None
    left, quiet_limit = MOVE_LIMIT - len(game.moves), game.form.kind.quiet_limit
    quiet_left = left if quiet_limit is None else quiet_limit - game.quiet_moves
    if min(left, quiet_left) > WARN_OF_DRAW_WITHIN:
        return None
    if quiet_left < left:
        return plural(
            "⚠️ Without a capture, the game is drawn in {count} move.",
            "⚠️ Without a capture, the game is drawn in {count} moves, counting both sides.",
            quiet_left,
        )
    return plural(
        "⚠️ The game is drawn at move {limit:,}, in {count} move.",
        "⚠️ The game is drawn at move {limit:,}, in {count} moves.",
        left,
        limit=MOVE_LIMIT,
    )


def describe_move(form: Form, player: Message, move: Move, placed: Side | None = None) -> Message:
    """Say who made a move, in a whole sentence. `placed` is the colour of the piece in a placement."""
    if move.is_pass:
        return msg("{player} chose to **pass**.", player=player)
    if move.is_placement:
        return msg(
            "{player} placed {piece} on **{square}**.",
            player=player,
            piece=placed_piece(form, placed),
            square=square_name(move.path[0]),
        )
    return msg("{player} played **{move}**.", player=player, move=move)


def placed_piece(form: Form, side: Side | None) -> str:
    """Name a placed piece with its article, and with its colour if that is given."""
    return form.kind.placed_name(side) if side else term("what is placed", "a {piece}", piece=form.kind.piece)
