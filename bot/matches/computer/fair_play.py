"""When the computer helps: the one rule, which every feature that shows the computer's view asks here.

docs/analysis.md states the rule for members, under "No help in a live match".
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, takewhile
from typing import TypeVar

from bot.engine.live import (
    OPENING_MOVES,
    has_come_near_live,
    is_at_live,
    is_near_live,
    is_opening,
    is_reply_near,
    passes_near_live,
    positions_at_live,
)
from bot.matches.computer import fair_play_sql
from bot.matches.computer.fair_play_sql import StoredGame
from bot.matches.games import replay
from bot.people.model import Actor
from bot.refusals import RefusedError
from bot.rules import Game, Move, Position, SetupError, find_form
from bot.storage.errors import CorruptMatchError
from bot.storage.transactions import Transactions
from bot.text import msg
from bot.workers import FEW_MOVES, Workers

T = TypeVar("T")

# The last moves of this many running games are remembered, so that each is replayed only when it changes.
_REMEMBERED_GAMES = 2000
# Comparing two positions takes about as long as replaying this many moves.
_MOVES_TO_COMPARE = 2

# What a board says when the computer has held back.
HELD_BACK = msg(
    "That position is close to a match between people, so the computer replied as level 1 does. "
    "A win in this match will not count as beating a level."
)
# No refusal names the match, because it may be in another server or a private channel.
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

# Says whether the computer's view of a game would be help in one of the running games.
Test = Callable[[Game, Sequence[Game]], bool]
# A position, and the moves that the computer expects from it.
BestPlay = tuple[Position, tuple[Move, ...]]


class LiveMatchError(RefusedError):
    """The computer's view would help someone in a running match between people."""


class FairPlay:
    """Each `check_` method raises LiveMatchError.

    A member's own matches count in every server. Other people's count only where the member is asking, and
    more narrowly, because a busy server has a match near most common positions.
    """

    def __init__(self, transactions: Transactions, workers: Workers) -> None:
        self._transactions = transactions
        self._workers = workers

    async def check_position(self, actor: Actor, game: Game) -> None:
        """Refuse help with the game's present position, if it is near one of the member's matches."""
        if await self._in_own(actor, is_near_live, _last_move(game)):
            raise LiveMatchError(_NEAR_OWN)

    async def check_puzzle_move(self, actor: Actor, game: Game, move: Move) -> None:
        """Refuse to judge a move in a puzzle if the verdict or the reply would be help.

        Even a weak reply would not do here, because going on says that the move was right.
        """
        for position, refusal in ((game, _NEAR_OWN), (game.play(move), _MOVE_NEAR_OWN)):
            if await self._in_own(actor, has_come_near_live, _last_move(position)):
                raise LiveMatchError(refusal)

    async def check_game(self, actor: Actor, game: Game) -> None:
        """Refuse help with a whole game, if it passes near one of the member's matches."""
        if await self._in_own(actor, passes_near_live, game):
            raise LiveMatchError(_PASSES_OWN)

    async def check_line(self, actor: Actor, game: Game) -> None:
        """Refuse to analyse a line that passes near the member's matches, or has an end near anyone's."""
        # The earlier positions count too, or one could type a match's position and then move away from it.
        await self.check_game(actor, game)
        start = game.rewind(0)
        for end in {_last_move(game)} if is_opening(start) else {start, _last_move(game)}:
            await self.check_position(actor, end)
            if await self._in_others(actor, _is_near_for_bystander, end):
                raise LiveMatchError(_NEAR_ANY)

    async def check_start(self, actor: Actor, game: Game) -> None:
        """Refuse to play on from a line as `check_line` does. The usual start is always allowed."""
        if game.position != game.form.parse_position():
            await self.check_line(actor, game)

    async def check_hint(self, actor: Actor, game: Game) -> None:
        """Refuse a hint near one of the member's matches, or at the very position of anyone's."""
        if await self._in_own(actor, has_come_near_live, _last_move(game)):
            raise LiveMatchError(_NEAR_OWN)
        if await self._in_others(actor, is_at_live, game):
            raise LiveMatchError(_NEAR_ANY)

    async def check_answer(self, actor: Actor, game: Game) -> None:
        """Refuse the computer's answer to a draw offer wherever its move would be help."""
        if await self._in_own(actor, is_reply_near, _last_move(game)):
            raise LiveMatchError(_NEAR_OWN)
        if await self._in_others(actor, is_at_live, game):
            raise LiveMatchError(_NEAR_ANY)

    async def is_reply_help(self, actor: Actor, game: Game) -> bool:
        """Say whether the computer's best move would be help, for its opponent or for those who watch."""
        if len(game.legal_moves()) == 1:
            return False
        try:
            await self.check_answer(actor, game)
        except LiveMatchError:
            return True
        return False

    async def cut_short(self, actor: Actor, game: Game, lines: Sequence[BestPlay]) -> list[tuple[Move, ...]]:
        """Return the moves of each line about a game, as far as the position of any running match.

        A line is longer than a match is near, so its later moves could say what to play there.
        """
        running = await self._own(actor, game) + await self._others(actor, game)
        if not running:
            return [moves for _, moves in lines]
        return await self._compute(actor, partial(_cut_short, lines), game, running)

    async def computer_matches_near(self, actor: Actor, game: Game) -> list[int]:
        """List the member's matches near this position that can still beat one of the computer's levels."""
        unaided = await fair_play_sql.unaided_of(self._transactions.reader, actor.id, game.form.kind.key)
        return [
            match_id
            for match_id, stored in unaided.items()
            if await self._holds(actor, is_near_live, _last_move(game), [stored])
        ]

    async def _in_own(self, actor: Actor, test: Test, game: Game) -> bool:
        return await self._holds(actor, test, game, await self._own(actor, game))

    async def _in_others(self, actor: Actor, test: Test, game: Game) -> bool:
        return await self._holds(actor, test, _last_move(game), await self._others(actor, game))

    async def _own(self, actor: Actor, game: Game) -> list[StoredGame]:
        return await fair_play_sql.of_member(self._transactions.reader, actor.id, game.form.kind.key)

    async def _others(self, actor: Actor, game: Game) -> list[StoredGame]:
        running = []
        for server_id in set(actor.places):
            running += await fair_play_sql.in_server(self._transactions.reader, server_id, game.form.kind.key)
        return running

    async def _holds(self, actor: Actor, test: Test, game: Game, running: list[StoredGame]) -> bool:
        return bool(running) and await self._compute(actor, test, game, running)

    async def _compute(
        self,
        actor: Actor,
        compare: Callable[[Game, Sequence[Game]], T],
        game: Game,
        running: list[StoredGame],
    ) -> T:
        moves = sum(stored.moves.count(" ") for stored in running)
        moves += _MOVES_TO_COMPARE * (len(game.positions) + len(running))
        work = partial(_replay_and_compare, compare, game, running)
        return await self._workers.compute(actor.id, work, is_small=moves <= FEW_MOVES)


def _is_near_for_bystander(game: Game, running: Sequence[Game]) -> bool:
    """While either game is in its opening, where all are near each other, only the very position counts."""
    if is_opening(game):
        return is_at_live(game, running)
    past_opening = [live for live in running if not is_opening(live)]
    return is_at_live(game, running, disguised=True) or is_near_live(game, past_opening)


def _cut_short(lines: Sequence[BestPlay], game: Game, running: Sequence[Game]) -> list[tuple[Move, ...]]:
    paths = [
        list(accumulate(moves, lambda at, move: at.after(move), initial=start)) for start, moves in lines
    ]
    live = positions_at_live(game, (position for path in paths for position in path), running)
    # A first move always stays, because the `check_` methods have allowed the position that it is made in.
    allowed = (1 + len(list(takewhile(lambda position: position not in live, path[1:]))) for path in paths)
    return [moves[:count] for (_, moves), count in zip(lines, allowed, strict=True)]


def _replay_and_compare(
    compare: Callable[[Game, Sequence[Game]], T], game: Game, running: list[StoredGame]
) -> T:
    return compare(game, list(filter(None, map(_replay_stored, running))))


@lru_cache(_REMEMBERED_GAMES)
def _replay_stored(stored: StoredGame) -> Game | None:
    """Return the end of a running game, or None if it is damaged and so can't be played on."""
    try:
        form = find_form(stored.game, stored.variant, stored.rules)
        return _last_move(replay(form, stored.moves.split(), stored.start))
    except (CorruptMatchError, SetupError):
        return None


def _last_move(game: Game) -> Game:
    """Cut a game down to what a test of its present position reads: its opening, or else its last move."""
    if len(game.moves) <= OPENING_MOVES:
        return game
    return Game.begin(game.form, game.positions[-2]).play(game.moves[-1])
