"""Finding the game that a control names, whether it is a match's or an imported one."""

from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.rules import Game
from bot.services import Services
from cogs.shared.sources import parse_source


async def find_source(services: Services, actor: Actor, source: str) -> tuple[Game, Match | None]:
    """Return the game, and its match if it has one."""
    is_match, number = parse_source(source)
    if is_match:
        match = await services.play.find(actor, number)
        return await services.games.of(match, actor.id), match
    imported = await services.imports.find(actor, number)
    return await services.games.get(imported.form, imported.moves, imported.start, actor.id), None
