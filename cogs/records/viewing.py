"""A game to look at, whether it is a match's or an imported one."""

from typing import NamedTuple

from bot.matches.model.match import Match
from bot.records.archive import FoundGame
from bot.records.model import ImportedGame
from bot.rules import Game, Side
from bot.text import Message, msg
from cogs.framework.components import Button, Row
from cogs.framework.post import lines
from cogs.records.file_messages import caption_of, ending_of
from cogs.shared import names, phrases
from cogs.shared.controls import EXPORT, REVIEW, REVIEW_IMPORT
from cogs.shared.sources import import_source, match_source
from rendering import Ending


class Viewing(NamedTuple):
    """`source` names the game in controls, and `extras` are buttons that only this kind of game has."""

    source: str
    game: Game
    caption: Message
    ending: Ending | None = None
    own_side: Side | None = None
    extras: Row = ()


def view(found: FoundGame, viewer: int) -> Viewing:
    game, record = found
    return _view_match(record, game, viewer) if isinstance(record, Match) else _view_import(record, game)


def _view_match(match: Match, game: Game, viewer: int) -> Viewing:
    result = phrases.result_line(match, match.result) if match.result else msg("Still being played.")
    extras = [Button(msg("Export"), EXPORT.id(match.id))]
    if match.result and match.moves:
        extras.append(Button(msg("Review"), REVIEW.id(match.id)))
    caption = lines(phrases.heading(match), names.line_up(match), result)
    return Viewing(
        match_source(match.id), game, caption, phrases.ending_to_draw(match), match.side_of(viewer), extras
    )


def _view_import(imported: ImportedGame, game: Game) -> Viewing:
    extras = [Button(msg("Review"), REVIEW_IMPORT.id(imported.id))] if imported.moves else []
    return Viewing(
        import_source(imported.id), game, caption_of(imported), ending_of(imported, game), extras=extras
    )
