"""Finding a game to look at, whether it is a match's or an imported one."""

from typing import NamedTuple

from bot.matches.games import GameCache
from bot.matches.model.match import Match
from bot.matches.play import Play
from bot.people.model import Actor
from bot.records.imports import Imports
from bot.records.model import ImportedGame
from bot.rules import Game


class Source(NamedTuple):
    """The number of a match, or else of an imported game."""

    is_match: bool
    number: int


class FoundGame(NamedTuple):
    """A game with all its moves played, and the record that it comes from."""

    game: Game
    record: Match | ImportedGame

    @property
    def match(self) -> Match | None:
        return self.record if isinstance(self.record, Match) else None


class Archive:
    def __init__(self, play: Play, imports: Imports, games: GameCache) -> None:
        self._play = play
        self._imports = imports
        self._games = games

    async def find(self, actor: Actor, source: Source) -> FoundGame:
        """Return a match that the actor sees, or a game that they have imported. Raises NotFoundError."""
        if source.is_match:
            match = await self._play.find(actor, source.number)
            return FoundGame(await self._games.of(match, actor.id), match)
        imported = await self._imports.find(actor, source.number)
        return FoundGame(
            await self._games.get(imported.form, imported.moves, imported.start, actor.id), imported
        )
