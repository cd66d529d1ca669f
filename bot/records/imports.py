"""Reading game files, and keeping their games for a while so that they can be replayed."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from bot.jobs import Job
from bot.jobs.scheduler import Scheduler
from bot.limits import MemberLimits
from bot.people.model import Actor
from bot.people.privacy import Privacy
from bot.records import imports_sql
from bot.records.model import FileDetails, GameQuestion, ImportedGame, WaitingFile
from bot.refusals import NotFoundError
from bot.rules import GAMES
from bot.rules.gamefile import GameRecord, UnknownGameError, read_games, result_for
from bot.rules.gamefile.decoding import decode
from bot.servers.removal import remember_place
from bot.storage.transactions import Transactions
from bot.text import msg
from bot.workers import Workers

EXPIRY_JOB = "import"
KEPT_FOR = timedelta(days=30)
KEPT_EACH = 100
# A whole file is far larger than its moves, and is needed only until its menu is answered.
FILE_EXPIRY_JOB = "import file"
FILES_KEPT_FOR = timedelta(days=1)
FILES_KEPT_EACH = 3


class Imports:
    def __init__(
        self,
        transactions: Transactions,
        scheduler: Scheduler,
        privacy: Privacy,
        workers: Workers,
        limits: MemberLimits,
    ) -> None:
        self._transactions = transactions
        self._workers = workers
        self._limits = limits
        scheduler.register(EXPIRY_JOB, self._expire)
        scheduler.register(FILE_EXPIRY_JOB, self._expire_file)
        privacy.register(imports_sql.MEMBER_TABLES)

    async def add_file(
        self, actor: Actor, data: bytes, game: str | None
    ) -> list[ImportedGame] | GameQuestion:
        """Keep every game in a file, or the file itself if its game can't be told. Raises GameFileError."""
        with self._limits.long_task(actor):
            try:
                return await self._add_games(actor, data, game)
            except UnknownGameError as error:
                candidates = error.candidates
            if len(candidates) != 1:
                return GameQuestion(await self._add_waiting_file(actor, data), candidates)
            note = msg(
                "The file doesn't say which game it holds, and its moves fit only {game}.",
                game=GAMES[candidates[0]].title,
            )
            return await self._add_games(actor, data, candidates[0], [note])

    async def read_waiting_file(self, actor: Actor, file_id: int, game: str) -> list[ImportedGame]:
        """Keep every game in a waiting file, which stays in case of a wrong choice. Raises GameFileError."""
        file = await imports_sql.get_file(self._transactions.reader, actor, file_id)
        if file is None:
            raise NotFoundError(msg("That file is no longer kept. Open it again with `/import`."))
        with self._limits.long_task(actor):
            return await self._add_games(actor, file.content, game, file.notes)

    async def find(self, actor: Actor, import_id: int) -> ImportedGame:
        if game := await imports_sql.get(self._transactions.reader, actor, import_id):
            return game
        raise NotFoundError(msg("That imported game is no longer kept. Open its file again with `/import`."))

    async def add_copy(self, actor: Actor, game: ImportedGame) -> ImportedGame:
        """Keep someone else's game as the member's own, unless they have it already."""
        own = await imports_sql.find_copy(self._transactions.reader, actor.id, game)
        return own or (await self._keep(actor, [game]))[0]

    async def _add_games(
        self, actor: Actor, data: bytes | str, game: str | None, notes: Sequence[str] = ()
    ) -> list[ImportedGame]:
        """Read and store a file's games. `notes` follow each game's own."""
        records = await self._workers.run(partial(read_games, data, game), actor.server_id)
        return await self._keep(actor, [_imported(record, notes) for record in records])

    async def _keep(self, actor: Actor, games: Sequence[ImportedGame]) -> list[ImportedGame]:
        """Store games, dropping the member's oldest."""
        async with self._transactions.begin(actor) as transaction:
            remember_place(transaction, actor)
            kept = [await imports_sql.add(transaction.db, actor, game) for game in games]
            imports_sql.GAMES.keep_latest(transaction.db, actor.id, KEPT_EACH)
            for each in kept:
                transaction.schedule(Job(EXPIRY_JOB, each.id, transaction.now + KEPT_FOR))
        return kept

    async def _add_waiting_file(self, actor: Actor, data: bytes) -> int:
        lines, notes = await self._workers.run(partial(decode, data), actor.server_id)
        async with self._transactions.begin(actor) as transaction:
            remember_place(transaction, actor)
            file_id = await imports_sql.add_file(
                transaction.db, actor, WaitingFile("\n".join(lines), tuple(notes))
            )
            imports_sql.FILES.keep_latest(transaction.db, actor.id, FILES_KEPT_EACH)
            transaction.schedule(Job(FILE_EXPIRY_JOB, file_id, transaction.now + FILES_KEPT_FOR))
        return file_id

    async def _expire(self, job: Job) -> None:
        async with self._transactions.begin() as transaction:
            imports_sql.GAMES.delete(transaction.db, job.subject_id)

    async def _expire_file(self, job: Job) -> None:
        async with self._transactions.begin() as transaction:
            imports_sql.FILES.delete(transaction.db, job.subject_id)


def _imported(record: GameRecord, notes: Sequence[str]) -> ImportedGame:
    game = record.game
    is_by_board = game.outcome and record.result == result_for(game.outcome.winner)
    reason = game.outcome.reason if game.outcome and is_by_board else record.termination
    details = FileDetails(record.players, record.date, record.result, reason, (*record.notes, *notes))
    return ImportedGame(0, game.form, str(game.positions[0]), tuple(map(str, game.moves)), details)
