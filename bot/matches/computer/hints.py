"""Hints: who may have one, and working it out."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.config import Settings
from bot.engine import Hint, hint
from bot.limits import MemberLimits
from bot.matches.computer.fair_play import FairPlay
from bot.matches.computer.levels import Levels
from bot.matches.games import GameCache
from bot.matches.model import turns
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.refusals import RefusedError
from bot.text import msg
from bot.workers import Workers


class Hints:
    def __init__(
        self,
        games: GameCache,
        fair_play: FairPlay,
        levels: Levels,
        workers: Workers,
        limits: MemberLimits,
        settings: Settings,
    ) -> None:
        self._games = games
        self._fair_play = fair_play
        self._levels = levels
        self._workers = workers
        self._limits = limits
        self._settings = settings

    async def suggest(
        self, match: Match, actor: Actor, step: int, on_start: Callable[[], Awaitable[None]]
    ) -> Hint:
        """Suggest a move on the board that was at `step`. `on_start` is called once the hint is allowed."""
        if not match.is_against_computer:
            raise RefusedError(msg("Hints are only for matches against the computer."))
        turns.check_turn(match, actor, step)
        with self._limits.long_task(actor, quick=True):
            game = await self._games.of(match, actor.id)
            await self._fair_play.check_hint(actor, game)
            await on_start()
            # A hint's search has a fixed size, so that a review of the position agrees with it.
            found = await self._workers.think(lambda _: partial(hint, game), self._settings.think_seconds)
            # A match may have reached this position while the computer was thinking.
            await self._fair_play.check_hint(actor, game)
        await self._levels.note_help(match.id)
        return found
