"""A referee and members who run one short tournament after another, and the checks on what that stored."""

import asyncio
import random
from itertools import count, cycle
from pathlib import Path

from tests.standin.boards import Board
from tests.standin.interactions import Interaction
from tests.standin.process import query
from tests.standin.stage import Stage
from tests.standin.world import Message, new_id

_PLAYERS = 5
_FORMATS = ("knockout", "swiss", "round-robin")
# Each statement finds the tournaments that have this fault. Nobody withdraws in the trial.
_FAULTS = {
    "has a match that belongs to no pairing": """SELECT origin_id FROM matches WHERE origin = 'tournament'
        AND id NOT IN (SELECT match_id FROM tournament_games WHERE match_id)""",
    "has a pairing without its match": """SELECT tournament FROM tournament_games
        WHERE black AND match_id IS NULL""",
    "has a round in which not everyone appears exactly once": """
        SELECT t.id FROM tournaments t JOIN tournament_entrants e ON e.tournament = t.id
        JOIN (SELECT DISTINCT tournament, round FROM tournament_games) r ON r.tournament = t.id
        WHERE format != 'knockout' AND 1 != (SELECT count(*) FROM tournament_games g
            WHERE g.tournament = t.id AND g.round = r.round AND e.number IN (white, black))""",
    "lacks a round": """SELECT id FROM tournaments t
        WHERE round != (SELECT count(DISTINCT round) FROM tournament_games WHERE tournament = t.id)""",
    "has stalled": """SELECT id FROM tournaments WHERE status = 'running'
        AND id NOT IN (SELECT origin_id FROM matches WHERE origin = 'tournament' AND ended_at IS NULL)""",
    "has ended without announcing a winner": """SELECT id FROM tournaments
        WHERE status = 'finished' AND coalesce(announced_winners, '[]') = '[]'""",
}


class Organiser:
    """Matches end after the one move that a title needs, so that many kills fall near a round's start."""

    def __init__(self, stage: Stage, seed: int, typed_at: dict[Interaction, tuple[int, int]]) -> None:
        """`typed_at` gains the match and step that each typed move was meant for."""
        self._typed_at = typed_at
        self._discord, self._boards = stage.discord, stage.boards
        self._chance = random.Random(seed)
        self._channel = stage.discord.add_channel()
        self._members = [new_id() for _ in range(_PLAYERS)]
        self._referee = new_id()
        self._plans = zip(count(1), cycle(_FORMATS))
        stage.discord.managers.add(self._referee)

    async def begin(self) -> None:
        number, kind = next(self._plans)
        options = {"name": f"Cup {number}", "game": "julgonu", "format": kind}
        await self._discord.command(self._referee, self._channel, "tournament create", **options).answer()
        for card in self._open_cards():
            await self._fill_and_start(card)

    async def keep_playing(self) -> None:
        """It goes only by the messages, and so can take up from wherever a kill left off."""
        while True:
            await asyncio.sleep(self._chance.uniform(0, 0.1))
            if boards := self._live_boards():
                await self._move_or_resign(self._chance.choice(boards))
            elif cards := self._open_cards():
                await self._fill_and_start(cards[0])
            elif self._names_in("has begun", "have begun") <= self._names_in("has won", "share first place"):
                await self.begin()

    async def _fill_and_start(self, card: Message) -> None:
        control = card.controls("tjoin")[0]
        await asyncio.gather(*(self._discord.click(each, card, control).answer() for each in self._members))
        chosen = f"#{control.partition(':')[2]}"
        await self._discord.command(
            self._referee, self._channel, "tournament start", tournament=chosen
        ).answer()

    async def _move_or_resign(self, board: Board) -> None:
        assert board.mover
        if board.step == 0:
            typed = self._discord.command(board.mover, board.message.channel, "julgonu move", move="a1-a2")
            self._typed_at[typed] = board.match_id, board.step
            await typed.answer()
            return
        asked = await self._discord.command(board.mover, board.message.channel, "match resign").answer()
        for reply in asked.replies:
            for control in reply.controls("resign"):
                await self._discord.click(board.mover, reply, control).answer()

    def _live_boards(self) -> list[Board]:
        newest = [shown[-1] for shown in self._boards.of_match.values() if shown]
        return [each for each in newest if each.mover and each.message.channel.parent is self._channel]

    def _open_cards(self) -> list[Message]:
        begun = self._names_in("has begun", "have begun")
        cards = [message for message in self._discord.shown_in(self._channel) if message.controls("tjoin")]
        return [card for card in cards if _name(card) not in begun]

    def _names_in(self, *phrases: str) -> set[str]:
        shown = self._discord.shown_in(self._channel)
        return {_name(message) for message in shown if any(phrase in message.text for phrase in phrases)}


def problems(database: Path) -> list[str]:
    """Call it once the bot has done all its jobs."""
    return [
        f"Tournament {number} {fault}."
        for fault, statement in _FAULTS.items()
        for (number,) in set(query(database, statement))
    ]


def counts(database: Path) -> dict[str, int]:
    statement = "SELECT total(round), total(status = 'finished') FROM tournaments"
    ((rounds, finished),) = query(database, statement)
    return {"tournament rounds started": int(rounds), "tournaments finished": int(finished)}


def _name(message: Message) -> str:
    return message.text.partition("**Cup ")[2].partition("**")[0]
