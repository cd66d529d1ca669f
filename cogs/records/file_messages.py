"""Matches as game files, and what is said about an imported game."""

from bot.matches import names
from bot.matches.model.match import Match
from bot.records.exports import write_match
from bot.records.model import FileDetails, GameQuestion, ImportedGame
from bot.rules import GAMES, Form, Game, Side
from bot.rules.gamefile import result_for
from bot.rules.gamefile.record import UNFINISHED
from bot.text import Message, bold, facts, join, lines, msg, small, transform, verbatim
from bot.text.dates import calendar_date
from bot.text.escaping import for_label, for_message
from cogs.framework.components import MOST_OPTIONS, Menu, Option, Row
from cogs.framework.post import Post, Upload, shorten, shortened
from cogs.shared import phrases
from cogs.shared.controls import IMPORT_AS, REPLAY, import_source
from rendering import Ending

FILE_NUMBERING = small(
    msg("Game files number whole rounds, as in chess. On screen, each move has its own number.")
)
_SCREEN_NUMBERING = small(msg("Here each move has its own number. The file may number whole rounds instead."))
# Notes are cut from the end. The reader puts the one that matters most, about exchanged colours, first.
_ROOM_FOR_NOTES = 800


def export_file(match: Match, game: Game) -> Upload:
    return Upload(f"parlour-{match.id}-{match.form.kind.key}.txt", write_match(match, game).encode())


def caption_of(imported: ImportedGame) -> Message:
    """Say who played an imported game, how it ended, and what the reader of its file had to assume."""
    details = imported.details
    played = msg("played {date}", date=calendar_date(details.date)) if details.date else None
    notes = lines(*(small(transform(note, for_message)) for note in details.notes))
    return lines(
        facts(bold(imported.form.full_title), msg("imported"), played),
        _players(details, for_message),
        join(": ", [_verdict(imported.form, details.result), _reason(details)]),
        shortened(notes, _ROOM_FOR_NOTES),
        _SCREEN_NUMBERING if imported.moves else None,
    )


def ending_of(imported: ImportedGame, game: Game) -> Ending | None:
    """Return the ending to draw if the file says that its game was decided away from the board."""
    details = imported.details
    is_by_board = game.outcome and details.result == result_for(game.outcome.winner)
    if is_by_board or (details.result == UNFINISHED and not details.reason):
        return None
    return Ending(_winner(details.result), _reason(details) or "", is_void=details.result == UNFINISHED)


def which_kind(question: GameQuestion) -> Post:
    """Ask which game a file holds. If its moves fit none, all are offered, to find the mistake."""
    if question.candidates:
        text = msg("That file doesn't say which game it holds, and its moves fit more than one. Which is it?")
    else:
        text = msg(
            "That file doesn't say which game it holds, and its moves fit none. "
            "Choose the game, and I will show where they go wrong."
        )
    options = [
        Option(verbatim(GAMES[key].title), IMPORT_AS.id(question.file_id, key))
        for key in question.candidates or GAMES
    ]
    return Post(text, [[Menu(msg("Choose the game"), options[:MOST_OPTIONS])]])


def which_game(kept: list[ImportedGame]) -> Post:
    """Ask which of a file's games to open."""
    options = [_option(number, game) for number, game in enumerate(kept, start=1)]
    rows: list[Row] = []
    for start in range(0, len(options), MOST_OPTIONS):
        shown = options[start : start + MOST_OPTIONS]
        rows.append(
            [Menu(msg("Games {first} to {last}", first=start + 1, last=start + len(shown)), shown, start)]
        )
    return Post(msg("That file holds {number} games. Which one shall I open?", number=len(kept)), rows)


def _option(number: int, game: ImportedGame) -> Option:
    return Option(
        join(" ", [f"{number}.", _players(game.details, for_label) or game.form.title]),
        REPLAY.id(import_source(game.id), len(game.moves), "open"),
        note=facts(game.form.title, phrases.count_moves(len(game.moves)), game.details.result),
    )


def _players(details: FileDetails, escape: names.Escape) -> Message | None:
    return (
        names.in_teams([escape(shorten(name, 32)) for name in details.players]) if details.players else None
    )


def _reason(details: FileDetails) -> Message | None:
    return transform(shortened(details.reason, 100), for_message) if details.reason else None


def _winner(result: str) -> Side | None:
    return next((side for side in Side if result == result_for(side)), None)


def _verdict(form: Form, result: str) -> Message:
    if winner := _winner(result):
        return msg("{winner} won", winner=form.kind.side_name(winner))
    return msg("No result") if result == UNFINISHED else msg("Draw")
