"""From a file to its games: decode, scan, choose the form, play the moves, add the details."""

from bot.rules.catalogue import GAMES
from bot.rules.gamefile import abstractplay, playstrategy, sgf
from bot.rules.gamefile.colours import in_parlours_colours
from bot.rules.gamefile.decoding import decode, refuse_known_text
from bot.rules.gamefile.details import describe
from bot.rules.gamefile.errors import MAX_TOTAL_MOVES, GameFileError, UnknownGameError
from bot.rules.gamefile.forms import Title, possible_forms, read_title
from bot.rules.gamefile.playing import play_best_fit
from bot.rules.gamefile.record import GameRecord
from bot.rules.gamefile.scanning import scan
from bot.rules.gamefile.section import Section
from bot.text import msg, plural


def read_games(
    data: bytes | str, game: str | None = None, variant: str | None = None, rules: str | None = None
) -> list[GameRecord]:
    """Return every game in a file, which is at least one. The only error raised is GameFileError.

    `game`, `variant` and `rules` say what a file without such tags holds, and must agree with any
    that it has. Where the game can't be told, the error is an UnknownGameError.
    Blocking: every move is checked.
    """
    lines, notes = decode(data)
    text = "\n".join(lines)
    if abstractplay.is_json(text):
        return _read_sections(abstractplay.scan(text), notes, game, variant, rules)
    if sgf.is_sgf(text):
        return _read_sections(sgf.scan(text), notes, game, variant, rules)
    try:
        sections = [playstrategy.translate_tags(section) for section in scan(lines)]
        return _read_sections(sections, notes, game, variant, rules)
    except UnknownGameError as error:
        candidates = [key for key in GAMES if _reads_as(sections, key, variant, rules)]
        if not candidates:
            refuse_known_text(text)
        raise UnknownGameError(error.args[0], candidates) from None
    except GameFileError:
        refuse_known_text(text)
        raise


def read_game(
    data: bytes | str, game: str | None = None, variant: str | None = None, rules: str | None = None
) -> GameRecord:
    """Read a file as `read_games` does, but refuse it unless it holds exactly one game."""
    records = read_games(data, game, variant, rules)
    if len(records) > 1:
        raise GameFileError(
            plural(
                "That file holds {count} game. Save the one that you want by itself.",
                "That file holds {count} games. Save the one that you want by itself.",
                len(records),
            )
        )
    return records[0]


def _read_sections(
    sections: list[Section], file_notes: list[str], game: str | None, variant: str | None, rules: str | None
) -> list[GameRecord]:
    records: list[GameRecord] = []
    title = Title()
    for number, section in enumerate(sections, start=1):
        # A title holds for the games below it, until the next one.
        if (own_title := read_title(section.title)).game:
            title = own_title
        try:
            forms, form_notes = possible_forms(section, title, game, variant, rules)
            played, move_notes = play_best_fit(forms, section)
            recoloured, colour_notes = in_parlours_colours(played, section)
            notes = colour_notes + file_notes + section.notes() + form_notes + move_notes
            records.append(describe(played, recoloured, notes))
        except GameFileError as error:
            if len(sections) > 1:
                error.args = (
                    msg(
                        "Game {number} of {total}: {problem}",
                        number=number,
                        total=len(sections),
                        problem=error.args[0],
                    ),
                )
            raise
        if sum(len(record.game.moves) for record in records) > MAX_TOTAL_MOVES:
            raise GameFileError(
                plural(
                    "That file holds over {count:,} move. Split it into smaller ones.",
                    "That file holds over {count:,} moves. Split it into smaller ones.",
                    MAX_TOTAL_MOVES,
                )
            )
    return records


def _reads_as(sections: list[Section], game: str, variant: str | None, rules: str | None) -> bool:
    try:
        _read_sections(sections, [], game, variant, rules)
    except GameFileError:
        return False
    return True
