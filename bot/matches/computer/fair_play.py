"""No help in a live match. Every feature that shows the computer's view of a position asks here first."""

import asyncio
from collections.abc import Callable, Iterable
from functools import lru_cache

from bot.engine import is_near_live, passes_near_live
from bot.engine.live import SHARED_MOVES
from bot.matches.computer import fair_play_sql
from bot.matches.computer.fair_play_sql import StoredGame
from bot.matches.games import replay
from bot.people.model import Actor
from bot.refusals import RefusedError
from bot.rules import Game, SetupError, find_form
from bot.storage.errors import CorruptMatchError
from bot.storage.transactions import Transactions
from bot.text import Message, msg

# The last moves of this many running games are remembered, so that each is replayed only when it changes.
_REMEMBERED_GAMES = 2000

# No refusal names the match, because it may be in another server.
_NEAR_OWN = msg(
    "This position is too close to a match that you are playing against a person. "
    "I can help with it once that match has moved on."
)
_PASSES_OWN = msg(
    "This game comes too close to a match that you are playing against a person. "
    "I can help with it once that match has moved on."
)
_MOVE_NEAR_OWN = msg(
    "That move comes too close to a match that you are playing against a person, and my reply would help "
    "you there. Choose another move, or play it once that match has moved on."
)
_NEAR_ANY = msg(
    "This position is too close to a match that is being played in this server. "
    "I can help with it once that match has moved on."
)


class LiveMatchError(RefusedError):
    """The computer's view would help someone in a running match between people."""


class FairPlay:
    """Each check raises LiveMatchError. A member's matches count in whichever server they are played."""

    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._last_move_of = lru_cache(_REMEMBERED_GAMES)(_last_move_of)

    async def check_position(self, actor: Actor, game: Game) -> None:
        """Refuse help with the game's present position, if it is near one of the member's matches."""
        await self._check(is_near_live, game, await self._games_of(actor, game), _NEAR_OWN)

    async def check_game(self, actor: Actor, game: Game) -> None:
        """Refuse help with a whole game, if any of its positions is near one of the member's matches."""
        await self._check(passes_near_live, game, await self._games_of(actor, game), _PASSES_OWN)

    async def check_reply(self, actor: Actor, game: Game) -> None:
        """Refuse the move that led to this position, if the computer's reply to it would be such help."""
        await self._check(is_near_live, game, await self._games_of(actor, game), _MOVE_NEAR_OWN)

    async def check_position_in_server(self, actor: Actor, game: Game) -> None:
        """Refuse as `check_position` does, and also near anyone's match where the member is now."""
        await self.check_position(actor, game)
        for server_id in set(actor.places):
            running = await fair_play_sql.in_server(self._transactions.reader, server_id, game.form.kind.key)
            await self._check(is_near_live, game, running, _NEAR_ANY)

    async def _games_of(self, actor: Actor, game: Game) -> list[StoredGame]:
        return await fair_play_sql.of_member(self._transactions.reader, actor.id, game.form.kind.key)

    async def _check(
        self,
        is_near: Callable[[Game, Iterable[Game]], bool],
        game: Game,
        running: list[StoredGame],
        refusal: Message,
    ) -> None:
        if not running:
            return
        # The games are replayed lazily, and so in the thread too.
        games = filter(None, map(self._last_move_of, running))
        if await asyncio.to_thread(is_near, game, games):
            raise LiveMatchError(refusal)


def _last_move_of(stored: StoredGame) -> Game | None:
    """Return as little of a game as the checks read. A damaged one can't be played on, and gives None."""
    try:
        game = replay(
            find_form(stored.game, stored.variant, stored.rules), stored.moves.split(), stored.start
        )
    except (CorruptMatchError, SetupError):
        return None
    if len(game.moves) <= SHARED_MOVES:
        return game
    return Game.begin(game.form, game.positions[-2]).play(game.moves[-1])
