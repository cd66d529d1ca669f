"""Reviews: who may have one, making it in steps, and keeping it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.analysis import reviews_sql
from bot.analysis.reviews_sql import ReviewKey
from bot.engine import Review, Reviewer
from bot.limits import MemberLimits
from bot.matches.computer.fair_play import FairPlay
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.records.archive import FoundGame
from bot.records.model import ImportedGame
from bot.refusals import RefusedError
from bot.rules import Game, Side
from bot.rules.gamefile import result_for
from bot.storage.errors import StorageUnavailableError
from bot.storage.transactions import Transactions
from bot.text import msg
from bot.workers import Workers

log = logging.getLogger(__name__)

# A function that is told, before each step, how much of the work is done, from 0 to 1.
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
        fair_play: FairPlay,
        workers: Workers,
        limits: MemberLimits,
    ) -> None:
        self._transactions = transactions
        self._fair_play = fair_play
        self._workers = workers
        self._limits = limits
        self._under_way: WeakValueDictionary[ReviewKey, _Work] = WeakValueDictionary()

    async def of(self, actor: Actor, found: FoundGame, report: ReportProgress) -> Review:
        """Review a finished match or an imported game, or return its stored review. Raises RefusedError."""
        key = _key_of(found)
        with self._limits.long_task(actor):
            review = await self._review(actor, key, found.game, report)
            return await self._without_help(actor, found.game, review)

    async def stored(self, actor: Actor, found: FoundGame) -> Review | None:
        """Return a game's review if one has been made. Raises RefusedError."""
        if review := await reviews_sql.get(self._transactions.reader, _key_of(found)):
            with self._limits.long_task(actor, quick=True):
                await self._fair_play.check_line(actor, found.game)
                return await self._without_help(actor, found.game, review)
        return None

    async def _without_help(self, actor: Actor, game: Game, review: Review) -> Review:
        lines = [(game.positions[number], moves) for number, moves in review.punishments.items()]
        cut = await self._fair_play.cut_short(actor, game, lines)
        return replace(review, punishments=dict(zip(review.punishments, cut, strict=True)))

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
            # The review can be shown without being stored.
            log.warning("The review of %s %s was not stored: %s", key.kind, key.id, error)


def _key_of(found: FoundGame) -> ReviewKey:
    record = found.record
    return _key_of_match(record) if isinstance(record, Match) else _key_of_import(record)


def _key_of_match(match: Match) -> ReviewKey:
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
    return ReviewKey("match", match.id, match.result.winner)


def _key_of_import(imported: ImportedGame) -> ReviewKey:
    """An imported game's winner is the one that its file names, if any."""
    if not imported.moves:
        raise RefusedError(msg("That game has no moves, so there is nothing to review."))
    result = imported.details.result
    return ReviewKey("import", imported.id, next((side for side in Side if result_for(side) == result), None))
