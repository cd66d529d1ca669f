"""The game on a page that studies: a match, an import or an analysis line, and how far it is shown."""

from collections.abc import Sequence

from bot.analysis.model import Board as LineBoard
from bot.analysis.model import Line
from bot.live import addresses
from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.records.archive import FoundGame
from bot.records.model import ImportedGame
from bot.rules import Game, Move, Side
from bot.services import Services
from bot.text.escaping import visible
from web.rooms.room import names_in


class StudiedGame:
    """`whole` is the game of the `source` until the member leaves that, and then that of their `line`.

    A line is stored only once the member moves or asks for the computer's view.
    """

    def __init__(
        self,
        services: Services,
        actor: Actor,
        source: FoundGame | None,
        shown: int | None = None,
        line: LineBoard | None = None,
    ) -> None:
        either = line or source
        assert either
        self.actor = actor
        self.source = source
        self.line: Line | None = line.line if line else None
        self.whole: Game = either.game
        self.shown = len(self.whole.moves) if shown is None else min(shown, len(self.whole.moves))
        self._services = services

    @property
    def game(self) -> Game:
        """The game as far as it is shown."""
        return self.whole.rewind(self.shown)

    @property
    def match(self) -> Match | None:
        """The source's match as it stood when it was opened."""
        return self.source.match if self.source else None

    @property
    def imported(self) -> ImportedGame | None:
        return self.source.record if self.source and isinstance(self.source.record, ImportedGame) else None

    @property
    def branch_point(self) -> int | None:
        return self.line.branch_point if self.line else None

    @property
    def is_in_variation(self) -> bool:
        return self.branch_point is not None and self.shown > self.branch_point

    @property
    def is_at_end_of_source(self) -> bool:
        return self.source is not None and self.game.moves == self.source.game.moves

    @property
    def own_seat(self) -> int | None:
        match = self.match
        return match.seat_of(self.actor.id) if match and match.has_player(self.actor.id) else None

    @property
    def own_side(self) -> Side | None:
        if self.match:
            return self.match.side_of(self.actor.id)
        return self.line.own_side if self.line else None

    @property
    def names(self) -> Sequence[str]:
        if self.match:
            return names_in(self.match)
        form, named = self.whole.form, self.imported.details.players if self.imported else ()
        return [
            (visible(named[seat]) if seat < len(named) else "") or form.seat_name(seat)
            for seat in range(form.seats)
        ]

    @property
    def address(self) -> str:
        """The address of the game, whichever of its positions is shown."""
        if match := self.match:
            return addresses.of_match(match.id) if match.result else addresses.of_exploration(match.id)
        if self.imported:
            return addresses.of_import(self.actor.server_id, self.imported.id)
        assert self.line
        return addresses.of_line(self.actor.server_id, self.line.id, 0)

    @property
    def bookmark(self) -> str:
        """The address that opens this very position again."""
        if self.imported:
            place = addresses.of_import(self.actor.server_id, self.imported.id, self.shown)
            return f"{place}/{self.line.id}" if self.line else place
        if self.line:
            return addresses.of_line(self.actor.server_id, self.line.id, self.shown)
        return f"{self.address}/{self.shown}"

    async def stored_line(self) -> Line:
        if self.line is None:
            self.line = (await self._services.lines.open(self.actor, self.whole, self.match)).line
        return self.line

    async def branch(self, start: int, moves: Sequence[Move]) -> None:
        """Play some moves after the first `start`, in place of the later ones."""
        board = LineBoard(await self.stored_line(), self.whole.rewind(start), self.match)
        for move in moves:
            board = await self._services.lines.play(self.actor, board, move)
        await self._take(board)

    async def restore(self) -> int:
        """Put the source's moves back, and return after how many of them the line had left it."""
        board = await self._services.lines.restore(self.actor, (await self.stored_line()).id)
        await self._take(board)
        return len(board.game.moves)

    async def _take(self, board: LineBoard) -> None:
        line, whole = board.line, board.game
        if len(line.moves) > len(whole.moves):
            whole = await self._services.games.replay(line.form, line.moves, line.start, self.actor.id)
        self.line, self.whole = line, whole
