"""What a member sees privately while choosing a move, on any board."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.people.model import Preferences
from bot.rules import Game, Move, Side, choosing
from bot.rules.move import Path
from bot.rules.squares import square_name
from bot.rules.wording import capture_key, prompt
from bot.text import Message, lines, msg, small, transform
from cogs.framework.components import Button
from cogs.framework.control_ids import UnknownControlError
from cogs.framework.post import Post
from cogs.shared import move_controls
from cogs.shared.move_controls import Pick
from cogs.shared.pictures import board_picture, board_text


async def picker(
    game: Game,
    preferences: Preferences,
    chosen: Path,
    pick: Pick,
    *,
    caption: Message | None = None,
    own_side: Side | None = None,
    note: Message | None = None,
    wrong: Move | None = None,
) -> Post:
    """Show the squares that are chosen so far, and offer the next tap. `caption` says which board it is.

    The board is drawn for `own_side`, or else for the side to move. `note` is drawn under it, and a
    `wrong` try on it until a piece is chosen.
    """
    own_side = own_side or game.side
    if not chosen:
        tried = None if wrong is None else msg("You tried {move}.", move=wrong)
        picture = await board_picture(game, preferences, own_side, caption=note, wrong=wrong, marks=tried)
        text = lines(transform(prompt(game), _as_sentence), caption, board_text(game, preferences))
        return Post(text, move_controls.first_choice(game, pick), [picture])
    ways = choosing.branches(game.legal_moves(), chosen)
    if not ways:
        raise UnknownControlError
    targets = [path[len(chosen)] for path in ways]
    route = " → ".join(map(square_name, chosen))
    if len(chosen) == 1:
        question = msg("Where does the {piece} on **{square}** go?", piece=game.form.kind.piece, square=route)
    else:
        question = msg("**{route}**: where next? Nothing is played until the last jump.", route=route)
    marks = msg(
        "Chosen: {route}. It can go to {squares}.", route=route, squares=", ".join(map(square_name, targets))
    )
    drawn = lines(note, question) if note else None
    picture = await board_picture(
        game, preferences, own_side, selected=chosen, targets=targets, marks=marks, caption=drawn
    )
    rows = move_controls.next_choice(game, chosen, pick)
    has_capture = any(move.captured and move.path in ways for move in game.legal_moves())
    key = small(capture_key(move_controls.CAPTURE_SIGN)) if has_capture else None
    return Post(lines(question, key, caption, board_text(game, preferences)), rows, [picture])


async def confirm_move(
    game: Game,
    preferences: Preferences,
    move: str | Move,
    pick: Pick,
    confirm: Callable[[str], str],
    *,
    caption: Message | None = None,
    note: Message | None = None,
) -> Post:
    """Show the board as a move would leave it. `confirm` gives the control to play it. Raises MoveError."""
    after = game.play(move)
    moves = after.moves[len(game.moves) :]
    notation = " ".join(map(str, moves))
    buttons = [
        Button(msg("Confirm"), confirm(notation), ButtonStyle.success),
        move_controls.back_button(game, moves[0].path, pick),
    ]
    question = msg("**Pass**?") if moves[0].is_pass else msg("Play **{move}**?", move=notation)
    text = lines(question, caption, board_text(after, preferences))
    picture = await board_picture(
        after, preferences, game.side, caption=lines(note, question) if note else None
    )
    return Post(text, [buttons], [picture])


def _as_sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."
