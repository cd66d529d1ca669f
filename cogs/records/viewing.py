"""A game to look at, whether it is a match's or an imported one."""

from typing import NamedTuple

from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.records.model import ImportedGame
from bot.rules import Game, Side
from bot.services import Services
from bot.text import Message, msg
from cogs.framework.components import Button, Row
from cogs.framework.post import lines
from cogs.records.file_messages import caption_of, ending_of
from cogs.shared import names, phrases
from cogs.shared.controls import EXPORT, REVIEW, REVIEW_IMPORT
from cogs.shared.sources import import_source, match_source, parse_source
from rendering import Ending


class Viewing(NamedTuple):
    """`source` names the game in controls, and `extras` are buttons that only this kind of game has."""

    source: str
    game: Game
    caption: Message
    ending: Ending | None = None
    own_side: Side | None = None
    extras: Row = ()


async def find_viewing(services: Services, actor: Actor, source: str) -> Viewing:
    is_match, number = parse_source(source)
    if is_match:
        return await view_match(services, await services.play.find(actor, number), actor.id)
    return await view_import(services, await services.imports.find(actor, number))


async def view_match(services: Services, match: Match, viewer: int) -> Viewing:
    result = phrases.result_line(match, match.result) if match.result else msg("Still being played.")
    extras = [Button(msg("Export"), EXPORT.id(match.id))]
    if match.result and match.moves:
        extras.append(Button(msg("Review"), REVIEW.id(match.id)))
    caption = lines(phrases.heading(match), names.line_up(match), result)
    game = await services.games.of(match)
    return Viewing(
        match_source(match.id), game, caption, phrases.ending_to_draw(match), match.side_of(viewer), extras
    )


async def view_import(services: Services, imported: ImportedGame) -> Viewing:
    game = await services.games.get(imported.form, imported.moves, imported.start)
    extras = [Button(msg("Review"), REVIEW_IMPORT.id(imported.id))] if imported.moves else []
    return Viewing(
        import_source(imported.id), game, caption_of(imported), ending_of(imported, game), extras=extras
    )
