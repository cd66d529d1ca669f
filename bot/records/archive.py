"""Finding a game to look at, whether it is a match's or an imported one, and animating it."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bot.limits import MemberLimits
from bot.matches.games import GameCache
from bot.matches.model.match import Match
from bot.matches.play import Play
from bot.people.model import Actor, Preferences
from bot.records.imports import Imports
from bot.records.model import ImportedGame
from bot.rules import Game, Side
from bot.workers import Workers
from rendering import Ending, render_replay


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
    def __init__(
        self, play: Play, imports: Imports, games: GameCache, workers: Workers, limits: MemberLimits
    ) -> None:
        self._play = play
        self._imports = imports
        self._games = games
        self._workers = workers
        self._limits = limits

    async def find(self, actor: Actor, source: Source) -> FoundGame:
        """Return a match that the actor sees, or a game that they have imported. Raises NotFoundError."""
        if source.is_match:
            match = await self._play.find(actor, source.number)
            return FoundGame(await self._games.of(match, actor.id), match)
        imported = await self._imports.find(actor, source.number)
        return FoundGame(
            await self._games.get(imported.form, imported.moves, imported.start, actor.id), imported
        )

    async def animate(
        self,
        actor: Actor,
        game: Game,
        preferences: Preferences,
        *,
        most_bytes: int,
        ending: Ending | None = None,
        own_side: Side | None = None,
        on_start: Callable[[], Awaitable[None]] | None = None,
    ) -> bytes:
        """Draw a game as a GIF. `on_start` is called once that is allowed. Raises LimitError."""
        draw = partial(
            render_replay,
            game,
            max_bytes=most_bytes,
            theme=preferences.theme,
            ending=ending,
            flipped=preferences.own_side_below and own_side is Side.BLACK,
            language=preferences.language,
        )
        with self._limits.long_task(actor):
            if on_start:
                await on_start()
            return await self._workers.run(draw, actor.server_id)
