"""The private message in which a member solves a puzzle. What it says is also drawn under its board."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.people.model import Preferences
from bot.puzzles import wording
from bot.puzzles.judging import Ruling
from bot.puzzles.model import Attempt, Record
from bot.rules import Move
from bot.rules.move import Path
from bot.text import Message, lines, msg, small
from cogs.framework.components import Button
from cogs.framework.post import Post
from cogs.puzzles.controls import DAILY, HINT, LINE, PICK, PLAY, REVEAL, SHARED, SKIP
from cogs.shared import live_buttons
from cogs.shared.controls import PUZZLE, SHARE_PUZZLE, SUITED, share_button
from cogs.shared.move_controls import Pick
from cogs.shared.picker import confirm_move, picker
from cogs.shared.pictures import board_picture, board_text


async def to_move(
    attempt: Attempt,
    preferences: Preferences,
    chosen: Path = (),
    note: Message | None = None,
    wrong: Move | None = None,
) -> Post:
    """Offer the next tap of a move. `note` says what has just happened, such as a `wrong` try."""
    said = lines(note, _task(attempt))
    post = await picker(attempt.game, preferences, chosen, _pick(attempt), note=said, wrong=wrong)
    text = lines(_heading(attempt), said, post.text)
    if chosen:
        return replace(post, text=text)
    return _with_live(attempt, replace(post, text=text, rows=[*post.rows, _help_buttons(attempt)]))


async def to_confirm(attempt: Attempt, preferences: Preferences, move: Move) -> Post:
    confirm = partial(PLAY.id, attempt.id, attempt.step)
    post = await confirm_move(attempt.game, preferences, move, _pick(attempt), confirm, note=_task(attempt))
    return replace(post, text=lines(_heading(attempt), _task(attempt), post.text))


async def refuted(attempt: Attempt, preferences: Preferences, move: Move, ruling: Ruling) -> Post:
    """Show the board after a miss and its refutation."""
    game = attempt.game
    shown, turns = ruling.shown(game, move), 1 if ruling.reply is None else 2
    said = wording.verdict(attempt.puzzle, game, move, ruling)
    text = lines(_heading(attempt), said, board_text(shown, preferences, turns=turns))
    buttons = [Button(msg("Try again"), _pick(attempt)(""), ButtonStyle.primary), _solution_button(attempt)]
    picture = await board_picture(shown, preferences, game.side, turns=turns, wrong=move, caption=said)
    return _with_live(attempt, Post(text, [buttons], [picture]))


async def solved(attempt: Attempt, preferences: Preferences, record: Record) -> Post:
    game = attempt.game
    said = wording.solved(attempt.puzzle, game)
    text = lines(
        _heading(attempt),
        said,
        small(wording.results(record)),
        None
        if record.progress.streak
        else small(msg("A streak counts puzzles solved with no miss or hint.")),
        board_text(game, preferences),
    )
    picture = await board_picture(game, preferences, attempt.puzzle.game.side, caption=said)
    buttons = [_next_button(attempt), share_button(SHARE_PUZZLE.id(attempt.id))]
    return _with_live(attempt, Post(text, [buttons], [picture]))


async def solution(attempt: Attempt, preferences: Preferences, played: int) -> Post:
    """Show the solution after `played` moves of it, with an arrow for the next one."""
    whole = attempt.game
    game = whole.rewind(played)
    coming = whole.moves[played] if played < attempt.step else None
    said = wording.solution(attempt.puzzle, whole, played)
    text = lines(_heading(attempt), said, board_text(game, preferences))
    steps = [
        Button(msg("Back"), LINE.id(attempt.id, max(played - 1, 0)), enabled=played > 0),
        Button(msg("Forward"), LINE.id(attempt.id, played + 1), enabled=coming is not None),
    ]
    arrow = None if coming is None else msg("An arrow shows {move}.", move=coming)
    picture = await board_picture(
        game, preferences, attempt.puzzle.game.side, hint=coming, marks=arrow, caption=said
    )
    return _with_live(attempt, Post(text, [[*steps, _next_button(attempt)]], [picture]))


async def to_share(attempt: Attempt, preferences: Preferences) -> Post:
    """Show a puzzle as it was set, with nothing of its answer, and let anyone try it."""
    puzzle, day = attempt.puzzle, attempt.day
    task = wording.task(puzzle, puzzle.game)
    control_id = DAILY.id(day.toordinal()) if day else SHARED.id(puzzle.game_key, puzzle.position)
    button = Button(msg("Solve in private"), control_id, ButtonStyle.success)
    picture = await board_picture(puzzle.game, preferences, caption=task)
    return Post(lines(_heading(attempt), task), [[button]], [picture])


def _with_live(attempt: Attempt, post: Post) -> Post:
    return live_buttons.with_live_button(post, live_buttons.PUZZLE.id(attempt.id))


def _heading(attempt: Attempt) -> Message:
    return wording.heading(attempt.puzzle, attempt.day)


def _task(attempt: Attempt) -> Message:
    return wording.task(attempt.puzzle, attempt.game)


def _pick(attempt: Attempt) -> Pick:
    return partial(PICK.id, attempt.id, attempt.step)


def _help_buttons(attempt: Attempt) -> list[Button]:
    buttons = [Button(msg("Hint"), HINT.id(attempt.id, attempt.step)), _solution_button(attempt)]
    if attempt.day is None:
        buttons.append(Button(msg("Skip"), SKIP.id(attempt.id, attempt.step)))
    return buttons


def _solution_button(attempt: Attempt) -> Button:
    return Button(msg("Solution"), REVEAL.id(attempt.id, attempt.step))


def _next_button(attempt: Attempt) -> Button:
    difficulty = int(attempt.chosen_difficulty or SUITED)
    return Button(msg("Next puzzle"), PUZZLE.id(attempt.puzzle.game_key, difficulty), ButtonStyle.success)
