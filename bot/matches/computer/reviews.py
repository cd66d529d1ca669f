"""Reviews: who may have one, making it in steps, and keeping it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from bot.engine import Review, Reviewer
from bot.limits import MemberLimits
from bot.matches.computer import reviews_sql
from bot.matches.computer.fair_play import FairPlay
from bot.matches.computer.reviews_sql import ReviewKey
from bot.matches.games import GameCache
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.refusals import RefusedError
from bot.rules import Game, Side
from bot.storage.errors import StorageUnavailableError
from bot.storage.transactions import Transactions
from bot.text import msg
from bot.workers import Workers

log = logging.getLogger(__name__)

# Is told before each step how much of the work is done, from 0 to 1. A stored review has no steps.
ReportProgress = Callable[[float], Awaitable[None]]

MOST_KEPT = 5000


class _Work:
    """A review that is being made. Everyone who has asked for it takes turns at running its next step."""

    def __init__(self, reviewer: Reviewer) -> None:
        self.reviewer = reviewer
        self.lock = asyncio.Lock()


class Reviews:
    def __init__(
        self,
        transactions: Transactions,
        games: GameCache,
        fair_play: FairPlay,
        workers: Workers,
        limits: MemberLimits,
    ) -> None:
        self._transactions = transactions
        self._games = games
        self._fair_play = fair_play
        self._workers = workers
        self._limits = limits
        self._under_way: WeakValueDictionary[ReviewKey, _Work] = WeakValueDictionary()

    async def of_match(self, actor: Actor, match: Match, report: ReportProgress) -> Review:
        if not match.result:
            raise RefusedError(
                msg(
                    "Match #{number} is still being played. It can be reviewed once it is finished.",
                    number=match.id,
                )
            )
        if not match.moves:
            raise RefusedError(
                msg(
                    "Match #{number} ended before its first move, so there is nothing to review.",
                    number=match.id,
                )
            )
        key = ReviewKey("match", match.id, match.result.winner)
        with self._limits.long_task(actor):
            return await self._review(actor, key, await self._games.of(match, actor.id), report)

    async def of_import(
        self, actor: Actor, import_id: int, game: Game, winner: Side | None, report: ReportProgress
    ) -> Review:
        """Review an imported game. `winner` is the one that its file names."""
        if not game.moves:
            raise RefusedError(msg("That game has no moves, so there is nothing to review."))
        with self._limits.long_task(actor):
            return await self._review(actor, ReviewKey("import", import_id, winner), game, report)

    async def _review(self, actor: Actor, key: ReviewKey, game: Game, report: ReportProgress) -> Review:
        await self._fair_play.check_line(actor, game)
        # Joining before the look-up means that a review which ends meanwhile is not made again.
        work = self._under_way.setdefault(key, _Work(Reviewer(game, key.winner)))
        if stored := await reviews_sql.get(self._transactions.reader, key):
            return stored
        while (review := work.reviewer.result) is None:
            await report(work.reviewer.progress)
            await self._step(work, key, actor.server_id)
        # The member's matches may have moved on while they waited.
        await self._fair_play.check_line(actor, game)
        return review

    async def _step(self, work: _Work, key: ReviewKey, server_id: int) -> None:
        async with work.lock:
            if work.reviewer.result is None:
                work.reviewer = await self._workers.run(work.reviewer.step, server_id)
                if work.reviewer.result:
                    await self._keep(key, work.reviewer.result)

    async def _keep(self, key: ReviewKey, review: Review) -> None:
        try:
            async with self._transactions.begin() as transaction:
                reviews_sql.put(transaction.db, key, review, MOST_KEPT)
        except StorageUnavailableError as error:
            # It can still be shown.
            log.warning("The review of %s %s was not stored: %s", key.kind, key.id, error)
