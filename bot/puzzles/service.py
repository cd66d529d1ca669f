"""Setting a member a puzzle, and their moves, hints and solutions in it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TypeVar

from bot.limits import MemberLimits
from bot.matches.computer.fair_play import FairPlay, LiveMatchError
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.puzzles import daily, judging, puzzles_sql
from bot.puzzles.collection import in_order_for, puzzles_of
from bot.puzzles.judging import Finding, Ruling
from bot.puzzles.model import Attempt, Difficulty, Puzzle, Record, State
from bot.refusals import NotFoundError, OutdatedError
from bot.rules import GAMES, Move
from bot.rules.squares import Square
from bot.servers.time_zones import TimeZones
from bot.storage.connection import Connection
from bot.storage.transactions import Transaction, Transactions
from bot.text import msg
from bot.workers import Workers

T = TypeVar("T")

# How many puzzles are tried, in case the first ones are too close to one of the member's matches.
_MOST_TRIED = 10
# Judging is limited by a count of positions. This only tells the workers what to expect.
_SECONDS_TO_JUDGE = 10.0


class MovedOnError(OutdatedError):
    """The attempt is no longer at the position that was acted on."""

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(msg("That was an earlier board, so nothing changed."))
        self.attempt = attempt


class Puzzles:
    """Whatever shows the computer's view of a position can raise LiveMatchError."""

    def __init__(
        self,
        transactions: Transactions,
        privacy: Privacy,
        time_zones: TimeZones,
        limits: MemberLimits,
        workers: Workers,
        fair_play: FairPlay,
    ) -> None:
        self._transactions = transactions
        self._time_zones = time_zones
        self._limits = limits
        self._workers = workers
        self._fair_play = fair_play
        privacy.register(puzzles_sql.MEMBER_TABLES)

    async def start(self, actor: Actor, game_key: str, difficulty: Difficulty | None = None) -> Attempt:
        """Return the member's unfinished puzzle in a game, unless its difficulty is wrong, or a new one."""
        last = await puzzles_sql.attempt_for(self._transactions.reader, actor.id, game_key)
        if last and last.state is State.OPEN and difficulty in (None, last.puzzle.difficulty):
            return last
        return await self._set_next(actor, game_key, difficulty, last)

    async def skip(self, actor: Actor, attempt: Attempt) -> Attempt:
        """Leave a puzzle for another of the same game. It counts as seen, and costs nothing."""
        return await self._set_next(actor, attempt.puzzle.game_key, attempt.chosen_difficulty, attempt)

    async def start_shared(self, actor: Actor, game_key: str, position: str) -> Attempt:
        """Set the puzzle that somebody shared, in place of the member's last one in its game.

        One that they have met before counts as hinted, or opening it again and again would build a streak.
        """
        puzzle, *_ = _fitting(game_key, lambda each: each.position == position)
        await self._fair_play.check_position(actor, puzzle.game)
        async with self._transactions.begin(actor) as transaction:
            last = await puzzles_sql.attempt_for(transaction.db, actor.id, game_key)
            if last and last.puzzle.position == position:
                return last
            is_known = position in await puzzles_sql.times_seen(transaction.db, actor.id, game_key)
            attempt = replace(await puzzles_sql.add_attempt(transaction.db, actor, puzzle), hinted=is_known)
            puzzles_sql.update_attempt(transaction.db, attempt)
        return attempt

    async def start_daily(self, actor: Actor, day: date | None = None) -> Attempt:
        """Return the member's one attempt at a day's puzzle, by default today's in their server's zone."""
        now = self._transactions.now()
        today = now.astimezone(await self._time_zones.of(actor.server_id)).date()
        day = day or today
        # A post can be ahead of the server's day, if the server has since chosen a zone further west.
        is_out = day <= today or await puzzles_sql.post_for(self._transactions.reader, actor.server_id, day)
        if not is_out or daily.closes_at(day) <= now:
            raise NotFoundError(msg("That day's puzzle is closed. `/puzzle` has today's."))
        puzzle = await daily.puzzle_in(self._transactions.reader, actor.server_id, day)
        await self._fair_play.check_position(actor, puzzle.game)
        async with self._transactions.begin(actor) as transaction:
            attempt = await puzzles_sql.attempt_for(transaction.db, actor.id, puzzle.game_key, day)
            if attempt is None:
                attempt = await puzzles_sql.add_attempt(transaction.db, actor, puzzle, day=day)
                daily.keep(transaction, day, puzzle)
            elif attempt.state is State.SOLVED:
                # It may have been solved in another server, or in a DM.
                await daily.count_solver(transaction, actor, attempt)
        return attempt

    async def find(self, actor: Actor, attempt_id: int) -> Attempt:
        return await _find(self._transactions.reader, actor, attempt_id)

    async def find_open(self, actor: Actor, attempt_id: int, step: int) -> Attempt:
        """Return an attempt that waits for a move at `step`. Raises MovedOnError."""
        return await _find_open(self._transactions.reader, actor, attempt_id, step)

    async def play(self, actor: Actor, attempt: Attempt, move: Move) -> tuple[Attempt, Ruling]:
        """Judge a move. Only a right one is kept, with its reply: any other can be tried again."""
        game = attempt.game
        await self._fair_play.check_puzzle_move(actor, game, move)
        ruling = await self._think(actor, partial(judging.judge, attempt.puzzle, game, move))
        if ruling.finding in (Finding.SLOWER, Finding.UNPROVED):
            return await self.find_open(actor, attempt.id, attempt.step), ruling
        async with self._transactions.begin(actor) as transaction:
            attempt = await _find_open(transaction.db, actor, attempt.id, attempt.step)
            if ruling.is_miss:
                attempt = await _fail(transaction.db, attempt)
            else:
                played = (str(each) for each in (move, ruling.reply) if each is not None)
                attempt = replace(attempt, moves=(*attempt.moves, *played))
                if ruling.reply is None or attempt.game.outcome:
                    attempt = await _succeed(transaction, actor, attempt)
            puzzles_sql.update_attempt(transaction.db, attempt)
        return attempt, ruling

    async def hint(self, actor: Actor, attempt: Attempt) -> Square | Move:
        """Return the square of a piece to move, or else a move to leave out."""
        await self._fair_play.check_position(actor, attempt.game)
        found = await self._think(actor, partial(judging.hint, attempt.puzzle, attempt.game))
        async with self._transactions.begin(actor) as transaction:
            attempt = await _find_open(transaction.db, actor, attempt.id, attempt.step)
            puzzles_sql.update_attempt(transaction.db, replace(attempt, hinted=True))
        return found

    async def reveal(self, actor: Actor, attempt: Attempt) -> Attempt:
        """Give the puzzle up, and complete the attempt's moves with the solution."""
        line = await self._think(actor, partial(judging.solution, attempt.puzzle, attempt.game))
        moves = (*attempt.moves, *map(str, line))
        await self._fair_play.check_game(actor, replace(attempt, moves=moves).game)
        async with self._transactions.begin(actor) as transaction:
            attempt = await _find_open(transaction.db, actor, attempt.id, attempt.step)
            attempt = replace(await _fail(transaction.db, attempt), moves=moves, state=State.REVEALED)
            puzzles_sql.update_attempt(transaction.db, attempt)
        return attempt

    async def record_share(self, actor: Actor, attempt_id: int) -> Attempt:
        """Note that the member shares a solved puzzle. For a daily one, the next post here names them."""
        # Storing the share was this interaction's own transaction.
        async with self._transactions.begin() as transaction:
            attempt = await _find(transaction.db, actor, attempt_id)
            if attempt.state is not State.SOLVED:
                raise MovedOnError(attempt)
            await daily.count_solver(transaction, actor, attempt, has_shared=True)
        return attempt

    async def record(self, user_id: int, game_key: str) -> Record:
        return await puzzles_sql.get_record(self._transactions.reader, user_id, game_key)

    async def _set_next(
        self, actor: Actor, game_key: str, difficulty: Difficulty | None, last: Attempt | None
    ) -> Attempt:
        puzzle = await self._choose(actor, game_key, difficulty)
        async with self._transactions.begin(actor) as transaction:
            current = await puzzles_sql.attempt_for(transaction.db, actor.id, game_key)
            # Of two taps at once, the second gets the puzzle that the first one set.
            if current and (last is None or current.id > last.id):
                return current
            return await puzzles_sql.add_attempt(transaction.db, actor, puzzle, is_chosen=bool(difficulty))

    async def _choose(self, actor: Actor, game_key: str, difficulty: Difficulty | None) -> Puzzle:
        fitting = _fitting(game_key, lambda each: difficulty in (None, each.difficulty))
        seen = await puzzles_sql.times_seen(self._transactions.reader, actor.id, game_key)
        suited = difficulty or (await self.record(actor.id, game_key)).progress.difficulty
        *first, last = in_order_for(actor.id, fitting, seen, suited)[:_MOST_TRIED]
        for puzzle in first:
            with suppress(LiveMatchError):
                await self._fair_play.check_position(actor, puzzle.game)
                return puzzle
        await self._fair_play.check_position(actor, last.game)
        return last

    async def _think(self, actor: Actor, work: Callable[[], T]) -> T:
        """Queue with the computer's moves, ahead of reviews."""
        with self._limits.long_task(actor):
            return await self._workers.think(lambda _: work, _SECONDS_TO_JUDGE)


def _fitting(game_key: str, fits: Callable[[Puzzle], bool]) -> list[Puzzle]:
    if game_key in GAMES and (found := list(filter(fits, puzzles_of(game_key)))):
        return found
    raise NotFoundError(msg("I have no such puzzles. `/puzzle` has today's."))


async def _find(db: Connection, actor: Actor, attempt_id: int) -> Attempt:
    if attempt := await puzzles_sql.get_attempt(db, actor, attempt_id):
        return attempt
    raise NotFoundError(msg("That puzzle is closed. Use your newest puzzle, or `/puzzle` for today's."))


async def _find_open(db: Connection, actor: Actor, attempt_id: int, step: int) -> Attempt:
    attempt = await _find(db, actor, attempt_id)
    if attempt.state is not State.OPEN or attempt.step != step:
        raise MovedOnError(attempt)
    return attempt


async def _succeed(transaction: Transaction, actor: Actor, attempt: Attempt) -> Attempt:
    db, puzzle = transaction.db, attempt.puzzle
    puzzles_sql.mark_solved(db, actor.id, puzzle)
    if not attempt.missed and not attempt.hinted:
        _, progress = await puzzles_sql.get_record(db, actor.id, puzzle.game_key)
        puzzles_sql.set_progress(db, actor.id, puzzle.game_key, progress.after_success(puzzle.difficulty))
    await daily.count_solver(transaction, actor, attempt)
    return replace(attempt, state=State.SOLVED)


async def _fail(db: Connection, attempt: Attempt) -> Attempt:
    """Count a failure, once at most for each attempt."""
    user_id, puzzle = attempt.user_id, attempt.puzzle
    if not attempt.missed:
        _, progress = await puzzles_sql.get_record(db, user_id, puzzle.game_key)
        puzzles_sql.set_progress(db, user_id, puzzle.game_key, progress.after_failure(puzzle.difficulty))
    return replace(attempt, missed=True)
