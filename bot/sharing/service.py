"""Sharing each kind of thing, and opening one's own copy of it."""

from typing import NamedTuple

from bot.analysis.lines import Lines
from bot.analysis.model import Board
from bot.analysis.reviews import ReportProgress, Reviews
from bot.engine import Review, TurningPoint
from bot.matches.computer.fair_play import FairPlay
from bot.matches.games import GameCache
from bot.people.model import Actor
from bot.puzzles.model import Attempt, State
from bot.puzzles.service import Puzzles
from bot.records.archive import Archive, FoundGame, Source
from bot.records.imports import Imports
from bot.records.model import ImportedGame
from bot.refusals import OutdatedError, RefusedError
from bot.sharing.model import Copy, Kind, Share
from bot.sharing.shares import Shares
from bot.text import msg


class Moment(NamedTuple):
    """A mistake in a game's review."""

    found: FoundGame
    review: Review
    point: TurningPoint


class Sharing:
    """Each `share_` method stores a share, and returns it with what its post shows, or raises RefusedError.

    The front end then posts it, and tells `Shares.note_post`.
    """

    def __init__(
        self,
        shares: Shares,
        archive: Archive,
        imports: Imports,
        games: GameCache,
        lines: Lines,
        reviews: Reviews,
        puzzles: Puzzles,
        fair_play: FairPlay,
    ) -> None:
        self._shares = shares
        self._archive = archive
        self._imports = imports
        self._games = games
        self._lines = lines
        self._reviews = reviews
        self._puzzles = puzzles
        self._fair_play = fair_play

    async def share_position(self, actor: Actor, source: Source, shown: int) -> tuple[Share, FoundGame]:
        found = await self._archive.find(actor, source)
        if shown > len(found.game.moves):
            raise OutdatedError(msg("That board was out of date, so nothing changed."))
        return await self._add(actor, Kind.POSITION, found, shown), found

    async def share_gif(self, actor: Actor, source: Source) -> tuple[Share, FoundGame]:
        found = await self._archive.find(actor, source)
        return await self._add(actor, Kind.GIF, found, 0), found

    async def share_moment(
        self, actor: Actor, source: Source, number: int, report: ReportProgress
    ) -> tuple[Share, Moment]:
        """Share the mistake that was made at move `number`."""
        found = await self._archive.find(actor, source)
        moment = await self.moment(actor, found, number - 1, report)
        # A review is refused only for other people's matches at its ends, but this post shows its middle.
        await self._fair_play.check_line(actor, found.game.rewind(number - 1))
        return await self._add(actor, Kind.MOMENT, found, number - 1), moment

    async def share_line(self, actor: Actor, line_id: int, checksum: int, shown: int) -> tuple[Share, Board]:
        """Share a line's moves, and never the computer's view of them. Raises LineChangedError."""
        board = await self._lines.board(actor, line_id, shown, checksum)
        line = board.line
        share = Share(Kind.LINE, len(board.game.moves), copy=Copy(line.form, line.start, line.moves))
        return await self._shares.add(actor, share, board.match), board

    async def share_puzzle(self, actor: Actor, attempt_id: int) -> tuple[Share, Attempt]:
        attempt = await self._puzzles.find(actor, attempt_id)
        if attempt.state is not State.SOLVED:
            raise RefusedError(msg("A puzzle can be shared once you have solved it."))
        return await self._shares.add(actor, Share(Kind.PUZZLE)), attempt

    async def open_game(self, actor: Actor, share: Share) -> FoundGame:
        """Return a shared match, or the member's own copy of a shared imported game."""
        if share.match_id:
            return await self._archive.find(actor, Source(True, share.match_id))
        assert share.copy, "what is not a match is copied"
        form, start, moves, details = share.copy
        assert details, "only a line has no details"
        kept = await self._imports.add_copy(actor, ImportedGame(0, form, start, moves, details))
        return FoundGame(await self._games.get(form, moves, start, actor.id), kept)

    async def open_line(self, actor: Actor, share: Share) -> Board:
        """Put a shared line on a new analysis board of the member's own."""
        assert share.copy, "a line is copied"
        match = (await self.open_game(actor, share)).match if share.match_id else None
        game = await self._games.replay(share.copy.form, share.copy.moves, share.copy.start, actor.id)
        return await self._lines.open(actor, game, match, share.shown)

    async def moment(self, actor: Actor, found: FoundGame, shown: int, report: ReportProgress) -> Moment:
        """Return the mistake that follows a game's first `shown` moves."""
        review = await self._reviews.of(actor, found, report)
        if point := review.mistake_at(shown + 1):
            return Moment(found, review, point)
        raise OutdatedError(msg("That review is out of date. Ask for it again."))

    async def _add(self, actor: Actor, kind: Kind, found: FoundGame, shown: int) -> Share:
        record, copy = found.record, None
        if isinstance(record, ImportedGame):
            # The notes on reading the file are of use only to whoever has the file.
            copy = Copy(record.form, record.start, record.moves, record.details._replace(notes=()))
        return await self._shares.add(actor, Share(kind, shown, copy=copy), found.match)
