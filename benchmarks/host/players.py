"""The members of a large host. Each kind of player makes one move at a time, and waits to see it made."""

import asyncio
import random
from itertools import cycle
from typing import Protocol

from benchmarks.host.data import Host
from benchmarks.scripted import ScriptedMatch
from bot.rules import GAMES
from tests.standin.stage import Stage
from tests.standin.table import Table
from tests.standin.waiting import until
from tests.standin.world import Message, new_id

# For each kind of move, its percentage of all moves.
MIX = {"people": 50, "computer": 20, "slow": 10, "tournament": 10, "puzzle": 10}
_ENTRANTS = 4


class Player(Protocol):
    async def move(self) -> None:
        """Make a move, and return when its board is shown."""

    async def await_turn(self) -> None:
        """Return when the next move can be made."""


class QuickPlayer(Table):
    """Types half of its moves after one autocomplete, and taps the others. It plays again at once."""

    async def move(self) -> None:
        await self.take_turn(by_taps=self.chance.random() < 0.5)

    async def await_turn(self) -> None:
        if self.match_id:
            await self.await_computer()
        if not self.match_id or self.board.is_last:
            await self.begin()
            await self.await_computer()


class TournamentPlayer(QuickPlayer):
    """Stands for all the entrants of one Swiss tournament after another."""

    match_id = 0

    async def begin(self) -> Table:
        if not self.match_id or (not self._live_matches() and self._has_ended()):
            await self._start_tournament()
        self.match_id = self.chance.choice(await until(self._live_matches))
        return self

    async def _start_tournament(self) -> None:
        discord, referee = self._discord, self.members[0]
        discord.managers.add(referee)
        options = {"name": "Cup", "game": self.game, "format": "swiss"}
        await discord.command(referee, self.channel, "tournament create", **options).answer()
        card = [message for message in discord.shown_in(self.channel) if message.controls("tjoin")][-1]
        for _ in range(_ENTRANTS):
            await discord.click(new_id(), card, card.controls("tjoin")[0]).answer()
        await discord.command(referee, self.channel, "tournament start").answer()

    def _live_matches(self) -> list[int]:
        newest = [shown[-1] for shown in self._boards.of_match.values() if shown]
        return [
            each.match_id for each in newest if each.mover and each.message.channel.parent is self.channel
        ]

    def _has_ended(self) -> bool:
        news = self._discord.shown_in(self.channel)[-1].text
        return "has won" in news or "share first place" in news


class SlowPlayer:
    """Types a move in a match whose board is old, so that the bot has neither its game nor a token."""

    def __init__(self, match: ScriptedMatch, match_id: int) -> None:
        self._match, self._match_id = match, match_id

    async def move(self) -> None:
        match = self._match
        await match.look()
        match.type()
        match.played += 1
        await match.stage.boards.reach(self._match_id, match.played)

    async def await_turn(self) -> None:
        pass


class Solver:
    """Opens a puzzle and taps a move, which is usually wrong, and so has to be refuted."""

    def __init__(self, stage: Stage, game: str, seed: int, server_id: int) -> None:
        self._discord, self._game, self._chance = stage.discord, game, random.Random(seed)
        self._member, self._channel = new_id(), stage.discord.add_channel(server_id)
        self._board: Message | None = None

    async def move(self) -> None:
        assert self._board
        chosen = ""
        while onward := [
            each for each in self._board.controls("puzzlepick") if each.startswith(chosen) and each != chosen
        ]:
            chosen = self._chance.choice(onward)
            await self._discord.click(self._member, self._board, chosen).answer()

    async def await_turn(self) -> None:
        if self._board is None or not self._board.controls("puzzlepick"):
            asked = await self._discord.command(self._member, self._channel, f"{self._game} puzzle").answer()
            self._board = asked.replies[0]


async def seat_players(stage: Stage, host: Host, count: int) -> dict[str, list[Player]]:
    """Return about `count` players by their kind, each in a server of its own and ready to move."""
    games, levels, servers = (
        cycle(kind.key for kind in GAMES.values()),
        cycle(range(1, 6)),
        iter(host.server_ids),
    )
    seeds = {kind: range(count * percent // 100) for kind, percent in MIX.items()}
    players: dict[str, list[Player]] = {
        "people": [
            QuickPlayer(stage, next(games), seed, next(servers), rated=True) for seed in seeds["people"]
        ],
        "computer": [
            QuickPlayer(stage, next(games), seed, next(servers), level=next(levels))
            for seed in seeds["computer"]
        ],
        "tournament": [
            TournamentPlayer(stage, next(games), seed, next(servers)) for seed in seeds["tournament"]
        ],
        "puzzle": [Solver(stage, next(games), seed, next(servers)) for seed in seeds["puzzle"]],
    }
    few_at_once = asyncio.Semaphore(20)

    async def seat(player: Player) -> None:
        async with few_at_once:
            await player.await_turn()

    await asyncio.gather(*(seat(player) for kind in players.values() for player in kind))
    return players | {
        "slow": [SlowPlayer(match, number) for number, match in enumerate(host.slow_matches, 1)]
    }
