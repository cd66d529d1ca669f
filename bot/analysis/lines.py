"""Opening lines, changing them, and keeping them for a while."""

import secrets
from datetime import datetime, timedelta

from bot.analysis import lines_sql
from bot.analysis.model import Board, Line, LineChangedError
from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.matches.games import GameCache
from bot.matches.model.match import Match
from bot.matches.play import Play
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.refusals import NotFoundError
from bot.rules import Game, Move
from bot.rules.gamefile import GameRecord, write_game
from bot.servers.removal import remember_place
from bot.storage.transactions import Transactions
from bot.text import msg

EXPIRY_JOB = "analysis line"
# The time is counted from a line's last change. A variation on a running match does not expire.
KEPT_FOR = timedelta(days=7)
KEPT_EACH = 20
_ID_BITS = 63


class Lines:
    """A line's `checksum` names its moves. With an outdated one, a method raises LineChangedError."""

    def __init__(
        self, transactions: Transactions, scheduler: Scheduler, privacy: Privacy, play: Play, games: GameCache
    ) -> None:
        self._transactions = transactions
        self._play = play
        self._games = games
        scheduler.register(EXPIRY_JOB, self._expire)
        privacy.register(lines_sql.MEMBER_TABLES)

    async def open(self, actor: Actor, game: Game, match: Match | None = None, shown: int = 0) -> Board:
        """Store a new line with the moves of a game, which may branch from a match. The oldest makes room."""
        moves = tuple(map(str, game.moves))
        line = Line(
            id=secrets.randbits(_ID_BITS),
            form=game.form,
            start=str(game.positions[0]),
            moves=moves,
            original_moves=match.moves if match else moves,
            match_id=match.id if match else None,
            own_side=match.side_of(actor.id) if match else None,
        )
        async with self._transactions.begin(actor) as transaction:
            for old_id in await lines_sql.all_but_latest(transaction.db, actor.id, KEPT_EACH - 1):
                lines_sql.delete(transaction.db, old_id)
                transaction.cancel(EXPIRY_JOB, old_id)
            remember_place(transaction, actor)
            await lines_sql.add(transaction.db, actor, line, transaction.now)
            transaction.schedule(Job(EXPIRY_JOB, line.id, transaction.now + KEPT_FOR))
        return Board(line, game.rewind(min(shown, len(moves))), match)

    async def resume(self, actor: Actor, match: Match, shown: int | None = None) -> Board | None:
        """Return the member's latest variation on a match, if they have one.

        It is shown at its end. An earlier position of the match is `shown` only if the variation has it.
        """
        line = await lines_sql.latest_variation(self._transactions.reader, actor.id, match.id)
        if line is None:
            return None
        branch_point = line.catch_up(match.moves).branch_point
        if shown is not None and shown >= len(match.moves):
            shown = None
        if branch_point is not None and shown is not None and shown > branch_point:
            return None
        line = await self.catch_up(line, match)
        return None if branch_point is None else Board(line, await self._replay(actor, line, shown), match)

    async def catch_up(self, line: Line, match: Match) -> Line:
        """Give a line the moves that its match has now, and keep any variation."""
        caught_up = line.catch_up(match.moves)
        if caught_up != line:
            async with self._transactions.begin() as transaction:
                lines_sql.update(transaction.db, line, caught_up, transaction.now)
        return caught_up

    async def find(self, actor: Actor, line_id: int, checksum: int | None = None) -> Line:
        """Return one of the member's lines."""
        line = await lines_sql.get(self._transactions.reader, actor, line_id)
        if line is None:
            raise NotFoundError(msg("That analysis board is no longer kept. Open a new one with `explore`."))
        if checksum not in (None, line.checksum):
            raise LineChangedError
        return line

    async def board(
        self, actor: Actor, line_id: int, shown: int | None = None, checksum: int | None = None
    ) -> Board:
        """Return the position after a line's first `shown` moves, or by default after all of them."""
        line = await self.find(actor, line_id, checksum)
        game = await self._replay(actor, line, shown)
        return Board(line, game, await self._play.find(actor, line.match_id) if line.match_id else None)

    async def play(self, actor: Actor, board: Board, move: Move) -> Board:
        """Play a move on a board, in place of the line's later moves. Raises MoveError."""
        game = board.game.play(move)
        line = await self._save(actor, board.line, board.line.play(len(board.game.moves), game.moves[-1]))
        return Board(line, game, board.match)

    async def restore(self, actor: Actor, line_id: int, *, at_end: bool = False) -> Board:
        """Put the game's own moves back. Return the position at which the line had left them, or the last."""
        line = await self.find(actor, line_id)
        match = await self._play.find(actor, line.match_id) if line.match_id else None
        current = line.catch_up(match.moves) if match else line
        restored = await self._save(actor, line, current.restore())
        shown = None if at_end else current.branch_point
        return Board(restored, await self._replay(actor, restored, shown), match)

    async def export(self, actor: Actor, line_id: int) -> tuple[Line, str]:
        """Return a line, and the whole of it as a game file."""
        board = await self.board(actor, line_id)
        return board.line, write_game(GameRecord(board.game))

    async def _replay(self, actor: Actor, line: Line, shown: int | None) -> Game:
        # Lines change at every tap, so keeping their games would only crowd the matches out of the cache.
        return await self._games.replay(line.form, line.moves[:shown], line.start, actor.id)

    async def _save(self, actor: Actor, before: Line, after: Line) -> Line:
        if after != before:
            async with self._transactions.begin(actor) as transaction:
                lines_sql.update(transaction.db, before, after, transaction.now)
        return after

    async def _expire(self, job: Job) -> datetime | None:
        async with self._transactions.begin() as transaction:
            changed_at = await lines_sql.changed_at(transaction.db, job.subject_id)
            if changed_at and changed_at + KEPT_FOR > transaction.now:
                return changed_at + KEPT_FOR
            if await lines_sql.is_live_variation(transaction.db, job.subject_id):
                return transaction.now + KEPT_FOR
            lines_sql.delete(transaction.db, job.subject_id)
        return None
