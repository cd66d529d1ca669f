"""Looking back at a match or an imported game: its summary, and its moves one at a time."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from discord import ButtonStyle

from bot.analysis.review_wording import describe_mark, mistakes_around
from bot.engine import Review
from bot.matches import names
from bot.matches.model.match import Match
from bot.people.model import Preferences
from bot.records.archive import FoundGame
from bot.records.model import ImportedGame
from bot.rules import Game, Side
from bot.text import Message, facts, lines, msg, small, verbatim, word
from bot.text.markup import date_and_time
from cogs.framework.components import MOST_OPTIONS, MOST_ROWS, Button, LiveButton, Menu, Option, Row
from cogs.framework.post import MAX_TEXT, Post
from cogs.records.file_messages import FILE_NUMBERING, caption_of, ending_of, export_file
from cogs.shared import live_buttons, phrases
from cogs.shared.controls import (
    EXPORT,
    GIF,
    NEXT_MISTAKE,
    REPLAY,
    REVIEW,
    REVIEW_IMPORT,
    SHARE_GIF,
    SHARE_POSITION,
    TURNING_POINT,
    explore_button,
    import_source,
    match_source,
    open_replay,
    share_button,
)
from cogs.shared.pictures import board_picture, board_text
from rendering import Ending

_ROOM_FOR_MOVES = 800
_Item = TypeVar("_Item")


class Viewing(NamedTuple):
    """`source` names the game in controls, and `extras` are buttons that only this kind of game has.

    Mistakes are marked once a game that `is_reviewable` has its `review`.
    """

    source: str
    game: Game
    caption: Message
    ending: Ending | None = None
    own_side: Side | None = None
    extras: Row = ()
    is_reviewable: bool = False
    review: Review | None = None


def view(found: FoundGame, viewer: int) -> Viewing:
    game, record = found
    return _view_match(record, game, viewer) if isinstance(record, Match) else _view_import(record, game)


def _view_match(match: Match, game: Game, viewer: int) -> Viewing:
    result = phrases.result_line(match, match.result) if match.result else msg("Still being played.")
    extras = [Button(msg("Export"), EXPORT.id(match.id))]
    if is_reviewable := bool(match.result and match.moves):
        extras.append(Button(msg("Review"), REVIEW.id(match.id)))
    caption = lines(phrases.heading(match), names.line_up(match), result)
    return Viewing(
        match_source(match.id),
        game,
        caption,
        phrases.ending_to_draw(match),
        match.side_of(viewer),
        extras,
        is_reviewable,
    )


def _view_import(imported: ImportedGame, game: Game) -> Viewing:
    extras = [Button(msg("Review"), REVIEW_IMPORT.id(imported.id))] if imported.moves else []
    return Viewing(
        import_source(imported.id),
        game,
        caption_of(imported),
        ending_of(imported, game),
        extras=extras,
        is_reviewable=bool(imported.moves),
    )


async def summary(match: Match, viewing: Viewing, preferences: Preferences) -> Post:
    """Show the last board and every move. Where the moves are too many for the text, they go in a file."""
    game, ending = viewing.game, viewing.ending
    uploads = [await board_picture(game, preferences, viewing.own_side, ending=ending)]
    text = lines(
        viewing.caption,
        phrases.rating_lines(match),
        small(facts(msg("Started {date}", date=date_and_time(match.started_at)), phrases.pace(match.terms))),
        board_text(game, preferences, ending),
    )
    numbered = ", ".join(f"{number}. {move}" for number, move in enumerate(match.moves, start=1))
    moves = msg("Moves: {moves}", moves=numbered) if numbered else msg("Moves: none")
    if len(moves) > _ROOM_FOR_MOVES or len(word(lines(text, moves), preferences.language)) > MAX_TEXT:
        moves = lines(FILE_NUMBERING, msg("All {number:,} moves are in the file.", number=len(match.moves)))
        uploads.append(export_file(match, game))
    replay = Button(msg("Replay"), open_replay(match.id, opening_move(match)), ButtonStyle.primary)
    live = LiveButton(live_buttons.GAME.id(viewing.source, len(game.moves)))
    share = [share_button(SHARE_GIF.id(viewing.source))] if viewing.is_reviewable else []
    return Post(lines(text, moves), [[replay, *viewing.extras, *share, live]], uploads)


def opening_move(match: Match) -> int:
    """Return where a replay opens: a finished match at its start, and a live one at its latest move."""
    return 0 if match.result else len(match.moves)


async def replay_step(viewing: Viewing, preferences: Preferences, number: int) -> Post:
    """Show the game after `number` moves."""
    total = len(viewing.game.moves)
    number = min(number, total)
    game = viewing.game.rewind(number)
    ending = viewing.ending if number == total else None
    if number:
        where = msg(
            "Move {number:,} of {total:,}: {seat}, **{move}**",
            number=number,
            total=total,
            seat=game.form.seat_name(game.positions[-2].seat),
            move=game.moves[-1],
        )
    else:
        where = facts(msg("The start"), phrases.count_moves(total))
    review = viewing.review
    mark = describe_mark(viewing.game, review, number) if review else None
    mistake = review.mistake_at(number) if review else None
    text = lines(viewing.caption, where, mark, board_text(game, preferences, ending))
    rows = _navigation(viewing, number) if total else []
    explore = explore_button(viewing.source, number)
    # A finished game opens at its start, where the position shows nothing of it.
    is_whole = viewing.is_reviewable and not number
    share = share_button(
        SHARE_GIF.id(viewing.source) if is_whole else SHARE_POSITION.id(viewing.source, number)
    )
    rows.append([Button(msg("GIF"), GIF.id(viewing.source)), *viewing.extras, explore, share])
    if buttons := _mistake_buttons(viewing, number):
        if len(rows) < MOST_ROWS:
            rows.insert(1, buttons)
        else:
            rows[0] = [*rows[0], buttons[0]]
    rows = live_buttons.rows_with_live_button(rows, live_buttons.GAME.id(viewing.source, number))
    wrong = mistake.played if mistake else None
    picture = await board_picture(
        game, preferences, viewing.own_side, ending=ending, wrong=wrong, caption=mark
    )
    return Post(text, rows, [picture])


def _mistake_buttons(viewing: Viewing, number: int) -> Row:
    """Offer the next mistake, and this move if it is one. A tap makes the review, if there is none."""
    source, review = viewing.source, viewing.review
    if not viewing.is_reviewable:
        return []
    has_more = review is None or mistakes_around(review, number)[1] is not None
    buttons = [Button(msg("Next mistake"), NEXT_MISTAKE.id(source, number), enabled=has_more)]
    if review and review.mistake_at(number):
        buttons.append(Button(msg("Why?"), TURNING_POINT.id(source, number)))
    return buttons


def _navigation(viewing: Viewing, number: int) -> list[Row]:
    moves, source = viewing.game.moves, viewing.source
    # Two buttons can lead to the same move, so each has its own name in its id.
    targets = [
        ("first", msg("First"), 0),
        ("back", msg("Back"), max(number - 1, 0)),
        ("next", msg("Next"), min(number + 1, len(moves))),
        ("last", msg("Last"), len(moves)),
    ]
    buttons = [
        Button(
            label,
            REPLAY.id(source, target, name),
            ButtonStyle.primary if name == "next" else ButtonStyle.secondary,
            enabled=target != number,
        )
        for name, label, target in targets
    ]
    return [buttons, *([menu] for menu in _jump_menus(viewing, number))]


def _jump_menus(viewing: Viewing, number: int) -> list[Menu]:
    """Offer every move. A long game is split into parts: one menu has this part, and the rest lead to others.

    The 40 parts of the longest game need two menus, which fills a message's five rows.
    """
    moves, source = viewing.game.moves, viewing.source
    parts = _menu_sized(range(1, len(moves) + 1))
    mistakes = {point.number for point in viewing.review.mistakes} if viewing.review else set()
    jumps = [
        Option(
            verbatim(f"{stop}. {moves[stop - 1]}"),
            REPLAY.id(source, stop, "jump"),
            msg("❌ This is a mistake.") if stop in mistakes else None,
        )
        for stop in parts[max(number - 1, 0) // MOST_OPTIONS]
    ]
    menus = [Menu(msg("Jump to a move"), jumps)]
    if len(parts) > 1:
        for group in _menu_sized(parts):
            title = msg("Other moves, from {first:,} to {last:,}", first=group[0][0], last=group[-1][-1])
            options = [Option(_part_label(part), REPLAY.id(source, part[0], "jump")) for part in group]
            menus.append(Menu(title, options, len(menus)))
    return menus


def _part_label(part: Sequence[int]) -> Message:
    if len(part) == 1:
        return msg("Move {number:,}", number=part[0])
    return msg("Moves {first:,} to {last:,}", first=part[0], last=part[-1])


def _menu_sized(items: Sequence[_Item]) -> list[Sequence[_Item]]:
    return [items[start : start + MOST_OPTIONS] for start in range(0, len(items), MOST_OPTIONS)]
