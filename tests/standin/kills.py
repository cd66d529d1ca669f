"""The kill trial: matches and tournaments go on while the bot is killed with SIGKILL, over and over."""

import asyncio
import random
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path

import aiohttp

from bot.tournaments.service import CARD_PATIENCE
from tests.standin import inspection, live, tournaments
from tests.standin.boards import moves_told, read_board
from tests.standin.inspection import Promise
from tests.standin.interactions import AUTOCOMPLETE, Interaction, Option
from tests.standin.process import Process
from tests.standin.stage import Stage
from tests.standin.table import Table
from tests.standin.waiting import PATIENCE_SECONDS, until
from tests.standin.world import Message

# No slip of the tables' own may be turned away by a limit.
_SETTINGS = {"commands_per_minute": 10**6, "max_open_challenges": 1000, "think_seconds": 0.1}
_KINDS: list[tuple[str, dict[str, Option]]] = [
    ("julgonu", {"rated": True}),
    ("loa", {"level": 1}),
    ("alquerque", {"rated": True}),
    ("loa", {"variant": "parachute"}),
    ("foxhounds", {"rated": True}),
    ("loa", {"rated": True}),
    ("loa", {"level": 1, "variant": "four-player"}),
    ("alquerque", {}),
]


@dataclass
class Findings:
    problems: list[str] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)


class KillTrial:
    """`alterations` are as for Process. The seed fixes the choices, but not the timing."""

    def __init__(self, stage: Stage, matches: int, seed: int, alterations: tuple[str, ...] = ()) -> None:
        self._stage = stage
        self._alterations = alterations
        self._chance = random.Random(seed)
        self._tables = [
            Table(stage, game, self._chance.getrandbits(32), None, **terms)
            for game, terms in islice(cycle(_KINDS), matches)
        ]
        # A quarter as many again are played on the live board.
        self._live_tables = [
            Table(stage, game, self._chance.getrandbits(32), None, clock="10m+10s")
            for game in islice(cycle(["loa", "alquerque"]), matches // 4)
        ]
        self._web_settings = live.web_settings()
        self._pages: dict[tuple[int, int], live.Page] = {}
        # The move that each member chose on the page, by match and step. They send no other for that step.
        self._chosen_live: dict[tuple[int, int], tuple[int, str]] = {}
        # The match and step that each typed move was meant for.
        self._typed_at: dict[Interaction, tuple[int, int]] = {}
        self._organiser = tournaments.Organiser(stage, self._chance.getrandbits(32), self._typed_at)
        self._promises: list[Promise] = []
        self._doomed: Process | None = None
        stage.discord.watchers.append(self._note)

    async def run(
        self, kills: int, most_seconds: float, report: Callable[[int], None] = lambda done: None
    ) -> Findings:
        """Each life of the bot sees up to `most_seconds` of play. The trial ends at the first loss."""
        async with live.open_session() as self._http:
            return await self._run(kills, most_seconds, report)

    async def _run(self, kills: int, most_seconds: float, report: Callable[[int], None]) -> Findings:
        bot = await self._start()
        await asyncio.gather(
            self._organiser.begin(), *(table.begin() for table in self._tables + self._live_tables)
        )
        await asyncio.gather(
            *(self._page(table, member) for table in self._live_tables for member in table.members)
        )
        cut_short = 0
        for number in range(1, kills + 1):
            checked = len(self._promises)
            unanswered = await self._play_until_killed(bot, most_seconds, at_a_reply=number % 2 == 1)
            cut_short += len(unanswered)
            if problems := inspection.broken_promises(self._copy_files(), self._promises[checked:]):
                return Findings([f"After kill {number}: {problem}" for problem in problems])
            bot = await self._start()
            # Discord does not promise to deliver an interaction only once.
            for interaction in unanswered:
                if interaction.kind != AUTOCOMPLETE and self._chance.random() < 0.5:
                    self._stage.discord.deliver(interaction)
            report(number)
        findings = await self._inspect(bot)
        findings.counts = {
            "kills": kills,
            "interactions cut short": cut_short,
            "moves sent from the live board": len(self._chosen_live),
        } | findings.counts
        return findings

    async def _start(self) -> Process:
        return await self._stage.start(alterations=self._alterations, **_SETTINGS, **self._web_settings)

    async def _play_until_killed(
        self, bot: Process, most_seconds: float, *, at_a_reply: bool
    ) -> list[Interaction]:
        """Returns the interactions that got no answer."""
        interactions = self._stage.discord.interactions
        earlier = len(interactions)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(self._keep_playing(table)) for table in self._tables]
            playing += [group.create_task(self._keep_playing_live(table)) for table in self._live_tables]
            playing.append(group.create_task(self._organiser.keep_playing()))
            await asyncio.sleep(self._chance.uniform(0, most_seconds))
            if at_a_reply:
                # The worst moment: a player has been told, and the bot does not know that yet.
                self._doomed = bot
                await until(lambda: not bot.is_running)
            bot.kill()
            for task in playing:
                task.cancel()
        await until(lambda: not bot.family())
        return [sent for sent in islice(interactions.values(), earlier, None) if not sent.settled.is_set()]

    async def _keep_playing(self, table: Table) -> None:
        while True:
            await asyncio.sleep(table.chance.uniform(0, 0.1))
            board, roll = table.board, table.chance.random()
            if board.step is None:
                await table.begin()
            elif board.mover is None:
                continue
            elif roll < 0.02 and board.step > 1:
                await table.resign()
            elif roll < 0.5:
                await table.tap()
            elif (moves := await table.suggestions()) and table.board is board:
                typed = table.type(table.chance.choice(moves))
                self._typed_at[typed] = board.match_id, board.step
                await typed.answer()

    async def _keep_playing_live(self, table: Table) -> None:
        while True:
            if table.board.is_last:
                await table.begin()
            pages = [await self._page(table, member) for member in table.members]
            await asyncio.gather(*(self._play_on(page, table) for page in pages))
            await asyncio.sleep(0.1)

    async def _page(self, table: Table, member: int) -> live.Page:
        """A member signs in once for each match, so their cookie has to outlive the kills."""
        key = table.match_id, member
        if key not in self._pages:
            page = live.Page(self._http, member)
            # The bot can be killed before it answers. The member then asks again, in its next life.
            with suppress(aiohttp.ClientConnectionError):
                await page.sign_in(self._stage, table.home, table.match_id)
                self._pages[key] = page
            await until(lambda: key in self._pages)
        return self._pages[key]

    async def _play_on(self, page: live.Page, table: Table) -> None:
        """Play until the match or the connection ends. Each move is sent twice, as by a double tap."""
        match_id = table.match_id
        with suppress(aiohttp.ClientConnectionError, ConnectionError):
            async with page.connect():
                async for view in page.views():
                    step = view["step"] if view["is_playing"] else None
                    self._promises.append(Promise(match_id, step, tuple(view["moves"])))
                    if step is None:
                        return
                    if view["is_your_turn"]:
                        await asyncio.sleep(table.chance.uniform(0.1, 0.3))
                        move = page.member, table.chance.choice(view["board"]["legal"])["name"]
                        _, move = self._chosen_live.setdefault((match_id, step), move)
                        await page.move(step, move)
                        await page.move(step, move)

    def _note(self, message: Message, answers: Interaction | None) -> None:
        if (board := read_board(message)) and (board.played or board.is_last):
            self._promises.append(Promise(board.match_id, board.step, board.played))
        elif answers and message.text.startswith("You played"):
            self._promises.append(self._promise_to(answers, moves_told(message)[0]))
        else:
            return
        if self._doomed and answers:
            self._doomed.kill()
            self._doomed = None

    def _promise_to(self, interaction: Interaction, move: str) -> Promise:
        if typed_at := self._typed_at.get(interaction):
            match_id, step = typed_at
            return Promise(match_id, step + 1, (move,), private=True, or_later=True)
        match_id, step = map(int, interaction.control.split(":")[1:3])
        return Promise(match_id, step + 1, (move,), private=True)

    def _copy_files(self) -> Path:
        """Opening the real files would do the recovery that is the bot's to do."""
        database = self._stage.database
        copy = database.with_name("copy.db")
        for suffix in ("", "-wal"):
            shutil.copyfile(f"{database}{suffix}", f"{copy}{suffix}")
        return copy

    async def _inspect(self, bot: Process) -> Findings:
        """With nobody playing, so that every board that is missing has to come by itself."""
        with suppress(TimeoutError):
            # A card that was posted but not recorded at a kill is not due again for a while.
            patience = PATIENCE_SECONDS + CARD_PATIENCE.total_seconds()
            await until(lambda: not inspection.work_left(bot.database), patience)
        code = await bot.stop()
        problems = [] if code == 0 else [f"The last process ended with code {code}."]
        problems += inspection.broken_promises(bot.database, self._promises)
        problems += await inspection.other_problems(self._stage, self._chosen_live.values())
        problems += tournaments.problems(bot.database)
        return Findings(
            problems, inspection.counts(self._stage, self._promises) | tournaments.counts(bot.database)
        )
