"""What a learner sees: an exercise, a wrong try, a success, and the end of a game's exercises."""

from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from bot.learning import wording
from bot.learning.attempt import Attempt
from bot.learning.exercise import Course, Exercise, Forbidden
from bot.learning.goals import Miss
from bot.people.model import Preferences
from bot.rules import Game, GameKind, Move
from bot.rules.move import Path
from bot.rules.notation import parse_paths
from bot.rules.wording import capture_key, shows_capture
from bot.text import Message, lines, msg, small, verbatim
from cogs.framework.components import Button, Menu, Option, Row, confirmation
from cogs.framework.post import Post
from cogs.learn.controls import EXERCISE, FIRST_MATCH, HINT, PICK, START_AGAIN, WHY_NOT
from cogs.shared import live_buttons, move_controls
from cogs.shared.controls import RULES, puzzle_button
from cogs.shared.picker import picker
from cogs.shared.pictures import board_picture, board_text

# The menus that place a piece have the numbers below this one.
_MENU_NUMBER = 3
# A message has five rows, and after a wrong try `Show me` and the menu take one each.
_MOST_ROWS_OF_MOVES = 3


class Learner(NamedTuple):
    course: Course
    preferences: Preferences


async def to_move(learner: Learner, attempt: Attempt) -> Post:
    """Show the task, and offer the first tap of a move."""
    note = wording.note(attempt)
    # Before the first move the note is the rule, which is too long to share a screen with the buttons.
    return await _question(learner, attempt, note, drawn=note if attempt.own_moves else None)


async def hint(learner: Learner, attempt: Attempt, move: Move) -> Post:
    note = wording.hint(move)
    return await _question(
        learner, attempt, note, drawn=note, hint=move, marks=msg("Suggested: {move}.", move=move)
    )


async def why_not(learner: Learner, attempt: Attempt, forbidden: Forbidden) -> Post:
    """Draw a move that the rules forbid, say why they do, and offer the legal moves again."""
    (path,) = parse_paths(forbidden.move, attempt.game.position)
    note = wording.why_not(forbidden)
    marks = msg("Not allowed: {move}.", move=forbidden.move)
    return await _question(learner, attempt, note, drawn=note, wrong=Move(path), marks=marks)


async def next_tap(learner: Learner, attempt: Attempt, chosen: Path) -> Post:
    pick = partial(PICK.id, *_address(attempt))
    task = verbatim(attempt.exercise.task)
    return await picker(attempt.game, learner.preferences, chosen, pick, caption=small(task), note=task)


async def wrong_try(learner: Learner, attempt: Attempt, move: Move, miss: Miss) -> Post:
    """Say why a move is wrong, and show the reply if there is one. `attempt` is as it stood before it."""
    note, verdict = wording.wrong_try(attempt.exercise, move, miss), wording.verdict(move, miss)
    address, turns = _address(attempt), len(miss.game.moves) - len(attempt.game.moves)
    show_me = Button(msg("Show me"), HINT.id(*address))
    has_room = len(move_controls.first_choice(attempt.game, str)) <= _MOST_ROWS_OF_MOVES
    if turns <= 1 and has_room and not move.is_pass:
        # An arrow shows all that happened, so the board can stay as it was, ready for the next try.
        marks = msg("You tried {move}.", move=move)
        return await _question(learner, attempt, note, drawn=verdict, wrong=move, marks=marks, offer=show_me)
    task = msg("Your task: {task}", task=attempt.exercise.task)
    try_again = Button(msg("Try again"), PICK.id(*address, ""), ButtonStyle.primary)
    return await _result(
        learner,
        attempt,
        miss.game,
        lines(note, small(task)),
        lines(verdict, task),
        [[try_again, show_me]],
        turns=turns,
        wrong=move,
    )


async def success(learner: Learner, attempt: Attempt) -> Post:
    course, exercise = learner.course, attempt.exercise
    text = wording.success(attempt)
    if following := course.after(exercise):
        rows: list[Row] = [
            [Button(msg("Next"), EXERCISE.id(course.kind.key, following.key), ButtonStyle.success)]
        ]
        return await _result(learner, attempt, attempt.game, text, text, rows)
    end = finished(course)
    text = lines(text, end.text)
    return await _result(learner, attempt, attempt.game, text, text, list(end.rows))


def finished(course: Course) -> Post:
    """Lead on from the exercises to a first match, and to the puzzles."""
    key = course.kind.key
    buttons = [Button(msg("Play level 1"), FIRST_MATCH.id(key), ButtonStyle.success)]
    if puzzle := puzzle_button(key):
        buttons.append(puzzle)
    return Post(wording.finished(course), [buttons, [_menu(course)]])


def confirm_starting_again(kind: GameKind) -> Post:
    text = msg("Forget which {game} exercises you have solved, and start again?", game=kind.title)
    return Post(text, [confirmation(START_AGAIN.id(kind.key, True))])


async def _question(
    learner: Learner,
    attempt: Attempt,
    note: Message,
    *,
    drawn: Message | None,
    hint: Move | None = None,
    wrong: Move | None = None,
    marks: Message | None = None,
    offer: Button | None = None,
) -> Post:
    """Ask for a move. `drawn` is as much of the note as goes under the board, with the task.

    `offer` takes the place of the buttons about forbidden moves.
    """
    course, preferences = learner
    game, exercise = attempt.game, attempt.exercise
    key = small(capture_key("x")) if shows_capture(game) else None
    text = lines(
        wording.heading(course, exercise), note, wording.task(attempt), key, board_text(game, preferences)
    )
    rows = move_controls.first_choice(game, partial(PICK.id, *_address(attempt)))
    if offer:
        rows.append([offer])
    elif not attempt.own_moves:
        rows.append([_why_not_button(course, exercise, each) for each in exercise.forbidden])
    picture = await board_picture(
        game,
        preferences,
        attempt.side,
        hint=hint,
        wrong=wrong,
        marks=marks,
        caption=lines(drawn, wording.task(attempt)),
    )
    live = live_buttons.exercise_id(course.kind.key, exercise.key, attempt.own_moves)
    return live_buttons.with_live_button(Post(text, [*rows, [_menu(course)]], [picture]), live)


async def _result(
    learner: Learner,
    attempt: Attempt,
    game: Game,
    text: Message,
    drawn: Message,
    rows: list[Row],
    *,
    turns: int = 1,
    wrong: Move | None = None,
) -> Post:
    course, preferences = learner
    text = lines(wording.heading(course, attempt.exercise), text, board_text(game, preferences, turns=turns))
    picture = await board_picture(game, preferences, attempt.side, turns=turns, wrong=wrong, caption=drawn)
    return Post(text, rows, [picture])


def _why_not_button(course: Course, exercise: Exercise, forbidden: Forbidden) -> Button:
    control_id = WHY_NOT.id(course.kind.key, exercise.key, forbidden.move)
    return Button(msg("Why not {move}?", move=forbidden.move), control_id)


def _menu(course: Course) -> Menu:
    """List the rules, the exercises and a fresh start, so that none of them needs a button."""
    key = course.kind.key
    options = [Option(msg("Read the rules"), RULES.id(key, 0))]
    options += [
        Option(
            msg("{number}. {title}", number=number, title=exercise.title),
            EXERCISE.id(key, exercise.key),
            msg("✓ Solved") if exercise.key in course.solved else None,
        )
        for number, exercise in enumerate(course.exercises, 1)
    ]
    if course.solved:
        options.append(Option(msg("Start again"), START_AGAIN.id(key, False)))
    return Menu(msg("All exercises, and the rules"), options, _MENU_NUMBER)


def _address(attempt: Attempt) -> tuple[str, str, str]:
    """Return the arguments by which a control names an attempt as it stands."""
    line = live_buttons.MOVE_SEPARATOR.join(map(move_controls.encode_move, attempt.own_moves))
    return attempt.game.form.kind.key, attempt.exercise.key, line
