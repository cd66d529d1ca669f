"""Games derived from stored move lists, and a bounded cache of them."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from cachetools import LRUCache

from bot.matches.model.match import Match
from bot.rules import Form, Game, MoveError, SetupError
from bot.storage.errors import CorruptMatchError
from bot.workers import FEW_MOVES, Workers

# About 3 MB. Every game also costs as much as a few positions, whatever its length.
MOST_POSITIONS = 12_000
_OVERHEAD = 20
# Up to this many moves replay in less time than a trip to a thread takes.
_SHORT = 4
# A game that a move has ended is needed only until its result is posted.
_MOST_JUST_ENDED = 8

Key = tuple[Form, str | None, tuple[str, ...]]


def replay(form: Form, moves: Sequence[str], start: str | None = None) -> Game:
    """Play stored moves from their start. It blocks, and raises CorruptMatchError."""
    try:
        game = Game.begin(form, form.parse_position(start))
        for move in moves:
            game = game.play(move)
    except (MoveError, SetupError) as error:
        raise CorruptMatchError(f"Its moves don't replay: {error}") from error
    return game


class GameCache:
    """The games that were used last. They are keyed by their moves, so an entry is never stale.

    Long replays are done one at a time for each `owner_id`, which is the member who asks or else the server.
    """

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._games: LRUCache[Key, Game] = LRUCache(MOST_POSITIONS, lambda game: len(game.moves) + _OVERHEAD)
        self._just_ended: deque[Key] = deque()

    async def of(self, match: Match, owner_id: int | None = None) -> Game:
        try:
            return await self.get(match.form, match.moves, match.terms.start, owner_id or match.server_id)
        except CorruptMatchError as error:
            raise CorruptMatchError(f"Match {match.id}: {error}", match.id) from error

    async def get(
        self, form: Form, moves: tuple[str, ...], start: str | None = None, owner_id: int = 0
    ) -> Game:
        game = self._games.get((form, start, moves))
        if game is None:
            game = self._games[form, start, moves] = await self.replay(form, moves, start, owner_id)
        return game

    async def replay(self, form: Form, moves: Sequence[str], start: str | None, owner_id: int) -> Game:
        """Replay a game off the event loop, without keeping it."""
        work = partial(replay, form, moves, start)
        if len(moves) <= _SHORT:
            return work()
        return await self._workers.compute(owner_id, work, is_small=len(moves) <= FEW_MOVES)

    def advance(self, before: Match, after: Match, game: Game) -> None:
        """Keep the game after a move in place of the one before it."""
        self._games.pop((before.form, before.terms.start, before.moves), None)
        key = (after.form, after.terms.start, after.moves)
        self._games[key] = game
        if game.outcome:
            self._just_ended.append(key)
            if len(self._just_ended) > _MOST_JUST_ENDED:
                self._games.pop(self._just_ended.popleft(), None)
