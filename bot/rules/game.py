"""The upper layer of the rules: checking, typed moves, history and the draws that need it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from bot.rules.endings import DEAD_DRAW, MOVE_LIMIT, REPETITION, TOO_LONG, too_quiet
from bot.rules.errors import AmbiguousMoveError, IllegalMoveError, MoveError, UnreadableMoveError
from bot.rules.form import Form
from bot.rules.move import PASS, Move, Path, list_moves
from bot.rules.notation import parse_paths
from bot.rules.outcome import Outcome, Side
from bot.rules.position import Position
from bot.rules.squares import square_name
from bot.text import msg


@dataclass(frozen=True, repr=False)
class Game:
    """A game with all its moves so far. It is immutable, so `play` returns a new one.

    `positions[n]` is the position before `moves[n]`, and the last is the present one.
    """

    form: Form
    positions: tuple[Position, ...]
    moves: tuple[Move, ...]
    # Moves since the last capture, and how often each position has stood at the end of a turn.
    quiet_moves: int = field(compare=False)
    occurrences: Mapping[Position, int] = field(compare=False)

    @classmethod
    def begin(cls, form: Form, position: Position) -> "Game":
        return cls(form, (position,), (), 0, {position: 1})

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def seat(self) -> int:
        """The seat to move, counted from 0 in the order of play."""
        return self.position.seat

    @property
    def side(self) -> Side:
        return self.position.side

    @property
    def is_mid_turn(self) -> bool:
        """Whether the seat that just moved has a second move to make."""
        return len(self.positions) > 1 and self.positions[-2].seat == self.seat

    @property
    def must_pass(self) -> bool:
        return self._legal == [PASS]

    @property
    def must_capture(self) -> bool:
        """Whether the mover has a capture, in a game where captures are compulsory."""
        return not self.outcome and self.position.must_capture()

    @property
    def placing_side(self) -> Side | None:
        """The colour of the piece that is to be placed now, which may be the opponent's, or None."""
        return None if self.outcome else self.position.placing_side()

    @property
    def piece_to_place(self) -> str | None:
        """The name of the piece that is to be placed now, such as "a black checker", or None."""
        side = self.placing_side
        return self.form.kind.placed_name(side) if side else None

    @cached_property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on. A win stands even if the same move would draw."""
        if decided := self.position.outcome():
            return decided
        quiet_limit = self.form.kind.quiet_limit
        if self.position.is_dead_draw():
            return DEAD_DRAW[None]
        if not self.is_mid_turn and self.occurrences[self.position] >= 3:
            return REPETITION[None]
        if quiet_limit is not None and self.quiet_moves >= quiet_limit:
            return too_quiet(quiet_limit)[None]
        if len(self.moves) >= MOVE_LIMIT:
            return TOO_LONG[None]
        return None

    def legal_moves(self) -> list[Move]:
        """Return every move that `play` accepts. There are none once the game is over."""
        return list(self._legal)

    def play(self, move: str | Move) -> "Game":
        """Return the game after a move, or after both moves of a turn typed at once. Raises MoveError."""
        if self.outcome:
            raise IllegalMoveError(msg("The game is over: {reason}.", reason=self.outcome.reason))
        first, *rest = parse_paths(str(move), self.position)
        game = self._after(self._find(first))
        if game.outcome and len(rest) == 1 and len(rest[0]) < 2:
            return game  # The move ended the game, so the placement or pass typed with it is dropped.
        for path in rest:
            if game.outcome or not game.is_mid_turn:
                raise IllegalMoveError(
                    msg("Your turn ends with {move}, so nothing can follow it.", move=str(game.moves[-1]))
                )
            game = game._after(game._find(path))
        return game

    def replay(self) -> Iterator["Game"]:
        """Yield this game as it stood at the start and after each move."""
        game = Game.begin(self.form, self.positions[0])
        yield game
        for move in self.moves:
            game = game._after(move)
            yield game

    def rewind(self, length: int) -> "Game":
        """Return this game as it stood after `length` moves."""
        if not 0 <= length <= len(self.moves):
            raise IndexError(f"the game has {len(self.moves)} moves, not {length}")
        positions, moves = self.positions[: length + 1], self.moves[:length]
        turn_ends = [after for before, after in pairwise(positions) if after.seat != before.seat]
        quiet_moves = next((count for count, move in enumerate(reversed(moves)) if move.captured), length)
        return Game(self.form, positions, moves, quiet_moves, dict(Counter([positions[0], *turn_ends])))

    def __repr__(self) -> str:
        return f"<Game {self.form.title} after {len(self.moves)} moves: {self.position}>"

    @cached_property
    def _legal(self) -> list[Move]:
        return [] if self.outcome else self.position.moves()

    def _after(self, move: Move) -> "Game":
        position = self.position.after(move)
        occurrences = self.occurrences
        if position.seat != self.seat:
            occurrences = {**occurrences, position: occurrences.get(position, 0) + 1}
        quiet_moves = 0 if move.captured else self.quiet_moves + 1
        return Game(self.form, (*self.positions, position), (*self.moves, move), quiet_moves, occurrences)

    def _find(self, path: Path) -> Move:
        for move in self._legal:
            if move.path == path:
                return move
        fitting = [move for move in self._legal if _is_short_for(path, move.path)]
        if len(fitting) > 1:
            raise AmbiguousMoveError(
                msg("That fits several moves: {moves}. Spell one out.", moves=list_moves(fitting))
            )
        if not fitting:
            raise _explain_refusal(self.form, self.position, path)
        return fitting[0]


def _is_short_for(typed: Path, chain: Path) -> bool:
    """Return whether `typed` is the beginning of a longer chain, or its start and end."""
    return 2 <= len(typed) < len(chain) and typed in (chain[: len(typed)], (chain[0], chain[-1]))


def _explain_refusal(form: Form, position: Position, path: Path) -> MoveError:
    """Return the error for a path that fits no legal move, with the most useful reason first."""
    if len(path) == 1 and (reason := position.why_not_place(path[0])):
        return IllegalMoveError(reason)
    if demand := position.demand():
        return IllegalMoveError(demand)
    if not path:
        return IllegalMoveError(msg("You can't pass while you have a move."))
    if len(path) == 1:
        legal = position.moves()
        examples = [move for move in legal if move.path[:1] == path] or legal[:1]
        return UnreadableMoveError(
            msg(
                "Name both the {piece}'s square and where it goes, like {moves}.",
                piece=form.kind.piece,
                moves=list_moves(examples),
            )
        )
    return IllegalMoveError(_why_not_move(form, position, path))


def _why_not_move(form: Form, position: Position, path: Path) -> str:
    origin, target = path[:2]
    piece, square, owner = form.kind.piece, square_name(origin), position.owners().get(origin)
    if owner is None:
        return msg("There is no {piece} on {square}.", piece=piece, square=square)
    if owner != position.seat and form.seats == 2:
        return msg("The {piece} on {square} belongs to your opponent.", piece=piece, square=square)
    if owner != position.seat:
        return msg(
            "The {piece} on {square} belongs to {owner}, and you play {mover}.",
            piece=piece,
            square=square,
            owner=form.seat_name(owner),
            mover=form.seat_name(position.seat),
        )
    if origin == target:
        return msg("The {piece} on {square} has to go somewhere else.", piece=piece, square=square)
    if any(move.path == (origin, target) for move in position.moves()):
        return msg(
            "That move ends on {square}: the {piece} can't go on.", piece=piece, square=square_name(target)
        )
    return position.why_not(origin, target)
