"""The soak's players: pairs who play rated matches by what they see, and try again when nothing happens."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from bot.rules import PASS, Game, new_game
from tests.standin.boards import Board, read_board
from tests.standin.clock import CLOCK
from tests.standin.interactions import Interaction
from tests.standin.state import Discord
from tests.standin.world import Channel, Message, new_id

TURN_SECONDS = 120
RETRY_SECONDS = 5
# The share of turns in which a player lets the clock run out, to show that clocks do run.
SLEEPY = 0.02
# A script yields whenever it waits, and is resumed a second later.
Script = Iterator[None]


@dataclass
class Record:
    """What the players know of a match. `moves` leaves out forced passes."""

    match_id: int
    game: str
    moves: list[str] = field(default_factory=list)
    # A move that no board has shown yet, and every try at sending it.
    pending: str | None = None
    tries: list[Interaction] = field(default_factory=list)
    is_asleep: bool = False
    is_over: bool = False

    def position(self) -> Game:
        game = new_game(self.game)
        for move in self.moves:
            game = game.play(move)
            while game.must_pass:
                game = game.play(PASS)
        return game

    def agrees_with(self, stored: list[str]) -> bool:
        """Return whether every acknowledged move was stored, and no move that was never sent."""
        is_acknowledged = any("You played" in each.text for each in self.tries)
        return stored == [*self.moves, self.pending] or (stored == self.moves and not is_acknowledged)


class Pair:
    """Two members in a channel of their own. A `brisk` pair moves within seconds, always in its thread."""

    def __init__(self, discord: Discord, server_id: int, game: str, seed: int, *, brisk: bool) -> None:
        self.channel = discord.add_channel(server_id)
        self.records: list[Record] = []
        self.unfair_losses: list[str] = []
        self.fair_losses = 0
        self.last_progress = CLOCK.monotonic()
        self.sent: list[Interaction] = []
        self._discord, self._game, self._brisk = discord, game, brisk
        self._chance = random.Random(seed)
        self._boards: list[Board] = []
        self._script = self._play(None)
        discord.watchers.append(self._watch)

    def act(self) -> None:
        next(self._script)

    def rewind(self, records: list[Record]) -> None:
        """Go back to what a backup holds, and wait for a new board."""
        self.records, self._boards = records, []
        self._script = self._play(records[-1] if records and not records[-1].is_over else None)

    def _watch(self, message: Message, answers: Interaction | None) -> None:
        if self.channel in (message.channel, message.channel.parent) and (board := read_board(message)):
            self._boards.append(board)

    def _play(self, restored: Record | None) -> Script:
        if restored:
            yield from self._play_match(restored, is_restored=True)
        while True:
            yield from self._start_match()
            yield from self._play_match(self.records[-1], is_restored=False)

    def _start_match(self) -> Script:
        self._boards.clear()
        while True:
            # New members for each try, since an earlier challenge may still arrive.
            members = new_id(), new_id()
            name, terms = f"{self._game} challenge", {"rated": True, "clock": "2m"}
            asked = self._discord.command(members[0], self.channel, name, opponent=members[1], **terms)
            yield from _wait(RETRY_SECONDS, asked.settled.is_set)
            if asked.replies and asked.replies[0].controls("accept"):
                break
        card = asked.replies[0]
        while not (first := next((board for board in self._boards if board.mover in members), None)):
            if accept := card.controls("accept"):
                self._discord.click(members[1], card, accept[0])
            yield from _wait(RETRY_SECONDS, lambda: any(board.mover in members for board in self._boards))
        self.records.append(Record(first.match_id, self._game))

    def _play_match(self, record: Record, *, is_restored: bool) -> Script:
        yield from _wait(math.inf, lambda: self._board_after(record, -1))
        board = self._board_after(record, -1)
        # After a restore, the players cannot tell how much of the turn is left.
        seen_at = -math.inf
        while not board.is_last:
            self.last_progress = CLOCK.monotonic()
            if not is_restored:
                seen_at = board.message.posted_at
                record.is_asleep = len(record.moves) >= 2 and self._chance.random() < SLEEPY
            thinking = 0 if is_restored else self._chance.uniform(2, 12 if self._brisk else 105)
            yield from self._take_turn(record, board, thinking)
            board, is_restored = self._board_after(record, board.step), False
            if record.pending and record.pending in board.played:
                record.moves.append(record.pending)
                record.pending, record.tries = None, []
        record.is_over = True
        if "ran out of time" in board.message.text or "never moved" in board.message.text:
            if record.is_asleep and board.message.posted_at >= seen_at + TURN_SECONDS - RETRY_SECONDS:
                self.fair_losses += 1
            else:
                self.unfair_losses.append(f"Match {record.match_id} was unfairly ended by its clock.")

    def _take_turn(self, record: Record, board: Board, thinking: float) -> Script:
        def is_answered() -> Board | None:
            return self._board_after(record, board.step)

        yield from _wait(math.inf if record.is_asleep else thinking, is_answered)
        legal = record.position().legal_moves()
        # A move typed outside the thread needs a post of its own for the board.
        where = board.message.channel if self._brisk or self._chance.random() < 0.5 else self.channel
        while not is_answered():
            record.pending = record.pending or str(self._chance.choice(legal))
            record.tries.append(self._type(board, where, record.pending))
            self.sent.append(record.tries[-1])
            yield from _wait(RETRY_SECONDS, is_answered)

    def _type(self, board: Board, where: Channel, move: str) -> Interaction:
        name = f"{self._game} move"
        return self._discord.command(board.mover, where, name, move=move, match=str(board.match_id))

    def _board_after(self, record: Record, step: int) -> Board | None:
        shown = (board for board in self._boards if board.match_id == record.match_id)
        return next((board for board in shown if board.is_last or board.step > step), None)


def _wait(seconds: float, is_done: Callable[[], object]) -> Script:
    end = CLOCK.monotonic() + seconds
    yield
    while CLOCK.monotonic() < end and not is_done():
        yield
