"""The message that shows one position of a line, with its controls."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.analysis.evaluation import Evaluation
from bot.analysis.model import Board, Line
from bot.analysis.wording import arrow_on, describe_best, describe_evaluation, describe_variations
from bot.people.model import Preferences
from bot.rules import Game, wording
from bot.text import Message, bold, facts, lines, msg, small, verbatim
from cogs.analysis.controls import EVALUATE, EXPORT, PICK, PLAY_FROM, RESTORE, STEP
from cogs.analysis.plans import PlanPart
from cogs.framework.components import MOST_OPTIONS, MOST_ROWS, ROW_WIDTH, Button, Menu, Option, Row
from cogs.framework.post import Post
from cogs.shared import live_buttons, move_controls
from cogs.shared.controls import SHARE_LINE, share_button
from cogs.shared.pictures import board_picture, board_text

# The menu keeps three options for the start, the last move and the way back to the original game.
_NEARBY_MOVES = MOST_OPTIONS - 3
# This many moves of a variation fit on one line under the board. The text has the rest.
_DRAWN_MOVES = 3


async def analysis_board(
    board: Board,
    preferences: Preferences,
    evaluation: Evaluation | None = None,
    note: Message | None = None,
    plans: PlanPart | None = None,
) -> Post:
    line, game, offers_help = board.line, board.game, board.offers_help
    about_plans, plan_buttons = plans or PlanPart()
    text = lines(
        note,
        heading(line),
        _last_move(line, game),
        _whose_turn(game),
        wording.draw_warning(game),
        board_text(game, preferences),
        describe_evaluation(game, evaluation) if evaluation else _position_code(game),
        None if offers_help else small(msg("The computer gives no help until the match is over.")),
        about_plans,
    )
    rows = move_controls.first_choice(game, pick_in(line, game))
    if evaluation:
        # The other controls come back at the next tap. With them, a phone would show only half of the board.
        rows.append([*_step_buttons(line, game), _share_button(line, game), _play_button(line, game)])
    else:
        rows = _with_all_controls(rows, board, plan_buttons)
    best = evaluation.move if evaluation and not evaluation.move.is_pass else None
    caption = _drawn_view(game, evaluation) if evaluation else about_plans
    picture = await board_picture(
        game, preferences, line.own_side, hint=best, caption=caption, marks=arrow_on(best)
    )
    return Post(text, rows, [picture])


def heading(line: Line) -> Message:
    source = msg("match #{number}", number=line.match_id) if line.match_id else line.form.full_title
    return facts(bold(msg("Analysis board")), source)


def pick_in(line: Line, game: Game) -> move_controls.Pick:
    """Tie the move controls to this position of this line."""
    return partial(PICK.id, line.id, line.checksum, len(game.moves))


def _position_code(game: Game) -> Message | None:
    words = msg(
        "To play a friend from here, use `/{game} challenge` with this `position` option: `{position}`",
        game=game.form.kind.key,
        position=str(game.position),
    )
    return None if game.outcome else small(words)


def _drawn_view(game: Game, evaluation: Evaluation) -> Message:
    """Repeat the heart of the computer's view under the board, since a phone shows little of the text."""
    reason = None if evaluation.results else describe_best(evaluation.hint)
    return lines(reason, describe_variations(game, evaluation, _DRAWN_MOVES))


def _with_all_controls(moves: list[Row], board: Board, plan_buttons: Sequence[Button]) -> list[Row]:
    line, game = board.line, board.game
    actions = [*_step_buttons(line, game), *_actions(line, game, board.offers_help), *plan_buttons]
    rows = [*moves, actions[:ROW_WIDTH]]
    # Only a placement in Parachute leaves no room for the menu.
    if line.moves and len(rows) < MOST_ROWS:
        rows.append([_jump_menu(line, len(game.moves))])
    for button in actions[ROW_WIDTH:]:
        _fit_in(rows, button)
    _fit_in(rows, _share_button(line, game))
    return live_buttons.rows_with_live_button(rows, live_buttons.LINE.id(line.id, len(game.moves)))


def _fit_in(rows: list[Row], button: Button) -> None:
    """Add a button in a new row, or if there can be no more, in the last row that has room."""
    if len(rows) < MOST_ROWS:
        rows.append([button])
        return
    for number, row in reversed(list(enumerate(rows))):
        if 0 < len(row) < ROW_WIDTH and isinstance(row[0], Button):
            rows[number] = [*row, button]
            return


def _last_move(line: Line, game: Game) -> Message:
    if not game.moves:
        return msg("You move for both sides.")
    total, variation = len(line.moves), None
    if (shared := line.branch_point) is not None:
        if len(game.moves) > shared:
            variation = msg("your variation")
        elif total > shared:
            total = len(line.original_moves)
            variation = msg("your variation begins at move {number:,}", number=shared + 1)
    last = msg(
        "Move {number:,} of {total:,}: {seat}, **{move}**",
        number=len(game.moves),
        total=total,
        seat=game.form.seat_name(game.positions[-2].seat),
        move=game.moves[-1],
    )
    return facts(last, variation)


def _whose_turn(game: Game) -> Message:
    if game.outcome is None:
        seat = game.form.seat_name(game.seat)
        return msg("**{seat}** to move: {prompt}.", seat=seat, prompt=wording.prompt(game))
    winner = game.outcome.winner
    verdict = game.form.kind.winner_line(winner) if winner else msg("Drawn")
    return msg("**{verdict}**: {reason}.", verdict=verdict, reason=game.outcome.reason)


def _step_buttons(line: Line, game: Game) -> list[Button]:
    if not line.moves:
        return []
    shown = len(game.moves)
    return [
        Button(msg("Back"), STEP.id(line.id, max(shown - 1, 0), "back"), enabled=shown > 0),
        Button(msg("Next"), STEP.id(line.id, shown + 1, "next"), enabled=shown < len(line.moves)),
    ]


def _actions(line: Line, game: Game, offers_help: bool) -> list[Button]:
    buttons = [Button(msg("Export"), EXPORT.id(line.id))] if line.moves else []
    if offers_help and not game.outcome:
        view = Button(msg("Computer's view"), EVALUATE.id(line.id, line.checksum, len(game.moves)))
        buttons += [view, _play_button(line, game)]
    return buttons


def _play_button(line: Line, game: Game) -> Button:
    control_id = PLAY_FROM.id(line.id, line.checksum, len(game.moves))
    return Button(msg("Play from here"), control_id, ButtonStyle.success, not game.must_pass)


def _share_button(line: Line, game: Game) -> Button:
    return share_button(SHARE_LINE.id(line.id, line.checksum, len(game.moves)))


def _jump_menu(line: Line, shown: int) -> Menu:
    """Offer both ends of the line, the moves around the one that is shown, and the original game."""
    total = len(line.moves)
    first = max(1, min(shown - _NEARBY_MOVES // 2, total - _NEARBY_MOVES))
    numbers = [*range(first, min(first + _NEARBY_MOVES, total)), total]
    options = [Option(msg("The start"), STEP.id(line.id, 0, "jump"))]
    for number in numbers:
        label = verbatim(f"{number}. {line.moves[number - 1]}")
        options.append(Option(label, STEP.id(line.id, number, "jump")))
    if line.branch_point is not None:
        note = msg("Your variation is dropped")
        options.insert(0, Option(msg("The game as it was played"), RESTORE.id(line.id), note))
    return Menu(msg("Jump to a move"), options, number=MOST_ROWS)
