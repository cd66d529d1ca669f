"""The one line that is left of each old board, so that a match's thread reads as a score sheet."""

from bot.matches import names
from bot.matches.model.match import Match
from bot.matches.posts import Posts, SheetLine
from bot.rules import Game
from bot.text import Message, facts, join, msg, small
from cogs.shared import phrases

# Of more moves than this, as after play on the live board, a line has the first and the last.
_MOST_MOVES = 6


def line_of_new_board(match: Match, game: Game, posts: Posts, *, is_edit: bool) -> SheetLine:
    """Return what a board stands for: all that has happened since the one before it."""
    total, before = len(game.moves), posts.board_line
    if match.last_step.undone:
        return SheetLine(total, undone=match.last_step.undone)
    start = total - match.last_step.played
    if before and is_edit and before.moves:
        start = min(start, before.moves[0][0] - 1)
    elif before and before.moves_shown <= total:
        start = before.moves_shown
    indexes = range(start, total)
    kept = indexes if len(indexes) <= _MOST_MOVES else (start, total - 1)
    return SheetLine(total, tuple((i + 1, game.positions[i].seat, str(game.moves[i])) for i in kept))


def text_of(line: SheetLine | None, match: Match) -> Message:
    """Word an old board's line. A board from before lines were stored has none."""
    if line is None or not (line.moves_shown or line.undone):
        return small(facts(phrases.heading(match), names.versus(match)))
    moves = [join(" ", [f"{number}.", match.form.seat_name(seat), move]) for number, seat, move in line.moves]
    if line.undone:
        text = msg("Taken back: **{moves}**.", moves=", ".join(line.undone))
    elif not moves:
        text = msg("The board after move {number:,}", number=line.moves_shown)
    else:
        text = facts(*moves) if line.moves[0][0] + len(moves) > line.moves_shown else join(" … ", moves)
    # Other matches' lines can come between these, unless this one has its own thread.
    # In small print, a line that begins with a number is not taken for a list and numbered afresh.
    return small(facts(text, None if match.place.has_thread else phrases.match_number(match)))
