"""The soak itself: rounds of quiet and of faults, a second at a time, with the bot's waits skipped."""

import asyncio
import math
import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from benchmarks.soak import faults
from benchmarks.soak.players import Pair, Record
from tests.standin.clock import CLOCK
from tests.standin.interactions import Interaction
from tests.standin.process import PARLOUR, query
from tests.standin.stage import Stage
from tests.standin.world import Message

SHARDS = 3
# The shard of each server that has faults. The healthy server is on shard 0, whose link never fails.
TROUBLED_SERVERS = (0, 1, 1, 2, 2)
PAIRS_IN_A_SERVER = 4
QUIET_SECONDS, TROUBLED_SECONDS, RECOVERY_SECONDS = 120, 300, 90
# Once all faults have ended, every match has to move on or finish within this.
CLOSING_SECONDS = 300
_SETTINGS = {"max_open_challenges": 1000}


class Soak:
    """One run of the soak.

    The seed fixes the faults and the players' choices, but not the timing or the sides.
    """

    def __init__(self, stage: Stage, seed: int) -> None:
        self.lost_moves: list[str] = []
        self.other_problems: list[str] = []
        self.counts: Counter[str] = Counter()
        self._stage, self._chance = stage, random.Random(seed)
        discord = stage.discord
        discord.gateway.shard_count = SHARDS
        self._troubled = [discord.add_server(shard) for shard in TROUBLED_SERVERS]
        games, healthy = cycle(("julgonu", "loa", "alquerque")), discord.add_server(shard=0)
        self.pairs = [
            Pair(discord, server, next(games), self._chance.getrandbits(32), brisk=server == healthy)
            for server in (*self._troubled, healthy)
            for _ in range(PAIRS_IN_A_SERVER)
        ]
        self._healthy_pairs = self.pairs[-PAIRS_IN_A_SERVER:]
        self._server_faults, self._shard_faults = (
            cycle(faults.OF_A_SERVER),
            cycle(faults.OF_A_SHARD),
        )
        self._timed_moves: defaultdict[str, list[Interaction]] = defaultdict(list)
        self._reply_seconds: dict[Interaction, float] = {}
        discord.watchers.append(self._note_reply)

    def reply_seconds(self, phase: str) -> list[float]:
        """Return the reply time of each move in the healthy server, in the "quiet" or "troubled" phase."""
        return [self._reply_seconds.get(move, math.inf) for move in self._timed_moves[phase]]

    async def begin(self) -> None:
        await self._stage.start(**_SETTINGS)
        await self._play(RECOVERY_SECONDS)

    async def play_round(self, *, with_restore: bool) -> None:
        await self._play(QUIET_SECONDS, "quiet")
        backup = await self._back_up() if with_restore else None
        await self._play_through_faults()
        await self._kill()
        await self._play(RECOVERY_SECONDS)
        if backup:
            await self._restore(*backup)
            await self._play(RECOVERY_SECONDS)

    async def finish(self) -> None:
        await self._play(CLOSING_SECONDS)
        self.other_problems += [
            f"Play has stopped in channel {pair.channel.id}."
            for pair in self.pairs
            if pair.last_progress < CLOCK.monotonic() - CLOSING_SECONDS
        ]
        await self._stop_and_compare()
        check = self._stage.launch([PARLOUR, "check"])
        if await check.exit_code():
            self.other_problems.append(check.log)
        logs = "".join(process.log for process in self._stage.processes)
        self.other_problems += [line for line in logs.splitlines() if " ERROR " in line]

    async def _play(self, seconds: int, phase: str | None = None) -> None:
        for _ in range(seconds):
            for pair in self.pairs:
                pair.sent.clear()
                pair.act()
            if phase:
                self._timed_moves[phase] += [move for pair in self._healthy_pairs for move in pair.sent]
            await self._stage.time.advance(1)

    async def _play_through_faults(self) -> None:
        """Play while each troubled server and shard gets one fault, whose time and length the seed picks."""
        plan = [(next(self._server_faults), server) for server in self._troubled]
        plan += [(next(self._shard_faults), shard) for shard in range(1, SHARDS)]
        starts, ends = defaultdict(list), defaultdict(list)
        for fault, target in plan:
            start = self._chance.randrange(TROUBLED_SECONDS // 2)
            starts[start].append((fault, target, self._chance.randrange(30, TROUBLED_SECONDS - start)))
        for second in range(TROUBLED_SECONDS):
            for fault, target, seconds in starts[second]:
                ends[second + seconds].append(fault(self._stage, target, seconds))
                self.counts[fault.__name__.replace("_", " ")] += 1
            for end in ends[second]:
                end()
            await self._play(1, "troubled")

    async def _kill(self) -> None:
        """Kill the bot in the middle of a move, and start it again after up to three minutes."""
        bot = self._stage.bot
        for _ in range(CLOSING_SECONDS):
            for pair in self.pairs:
                pair.sent.clear()
                pair.act()
            if any(pair.sent for pair in self.pairs):
                break
            await self._stage.time.advance(1)
        await asyncio.sleep(self._chance.uniform(0, 0.02))
        bot.kill()
        self.counts["kills"] += 1
        await self._play(self._chance.randrange(180))
        self._stage.launch(**_SETTINGS)

    async def _back_up(self) -> tuple[Path, list[list[Record]]]:
        """Make a backup, and return its file with each pair's matches as it holds them."""
        file = await self._stage.back_up()
        return file, [[_as_stored(record, file) for record in pair.records] for pair in self.pairs]

    async def _restore(self, file: Path, records: list[list[Record]]) -> None:
        await self._stop_and_compare()
        self._stage.restore(file)
        for pair, kept in zip(self.pairs, records, strict=True):
            pair.rewind(kept)
        self.counts["restores"] += 1
        self._stage.launch(**_SETTINGS)

    async def _stop_and_compare(self) -> None:
        if code := await self._stage.bot.stop():
            self.other_problems.append(f"The bot ended with code {code}.")
        for record in (record for pair in self.pairs for record in pair.records):
            stored = _stored_moves(self._stage.database, record.match_id)
            self.counts["moves compared"] += len(stored)
            if not record.agrees_with(stored):
                self.lost_moves.append(f"Match {record.match_id} holds {stored}, and showed {record.moves}.")

    def _note_reply(self, message: Message, answers: Interaction | None) -> None:
        # A refusal, such as "I'm too busy", is no reply to a move.
        if answers and (message.attachments or "You played" in message.text):
            self._reply_seconds.setdefault(answers, CLOCK.monotonic() - answers.sent_at)


def _stored_moves(database: Path, match_id: int) -> list[str]:
    rows = query(database, "SELECT moves FROM matches WHERE id = ?", match_id)
    return [move for (moves,) in rows for move in moves.split() if move != "pass"]


def _as_stored(record: Record, database: Path) -> Record:
    return replace(record, moves=_stored_moves(database, record.match_id), pending=None, tries=[])
