"""Two members with a channel to themselves, who play at random from what the bot offers them."""

import random

from tests.standin.boards import Board
from tests.standin.interactions import Interaction, Option
from tests.standin.stage import Stage
from tests.standin.waiting import until
from tests.standin.world import Channel, Message, new_id


class Table:
    """With a `level`, the first member plays the computer. Other keywords are options of the challenge."""

    def __init__(
        self, stage: Stage, game: str = "loa", seed: int = 0, server_id: int | None = None, **terms: Option
    ) -> None:
        self._discord, self._boards = stage.discord, stage.boards
        self.game, self.terms = game, terms
        self.chance = random.Random(seed)
        self.channel = stage.discord.add_channel(server_id)
        self.members = new_id(), new_id()

    @property
    def match_id(self) -> int:
        """Of the latest match that has shown a board, or 0."""
        return self._boards.match_in.get(self.channel.id, 0)

    @property
    def board(self) -> Board:
        return self._boards.of_match[self.match_id][-1]

    @property
    def home(self) -> Channel:
        return self.board.message.channel

    @property
    def mover(self) -> int:
        return self.board.mover or self.members[0]

    async def _ask_for_match(self) -> None:
        first, second = self.members
        if "level" in self.terms:
            await self._discord.command(first, self.channel, f"{self.game} computer", **self.terms).answer()
            return
        name = f"{self.game} challenge"
        challenge = await self._discord.command(
            first, self.channel, name, opponent=second, **self.terms
        ).answer()
        if challenge.deferred:
            # A request that was slow gets a private receipt first, and its card a moment later.
            await until(lambda: any(not reply.private for reply in challenge.replies))
        await self._follow(second, challenge, "accept")

    async def begin(self) -> "Table":
        previous = self.match_id
        await self._ask_for_match()
        await until(lambda: self.match_id != previous)
        return self

    async def suggestions(self, channel: Channel | None = None) -> list[str]:
        asked = self._discord.autocomplete(self.mover, channel or self.home, f"{self.game} move", move="")
        return (await asked.answer()).choices

    async def choose(self, channel: Channel | None = None) -> str:
        return self.chance.choice(await self.suggestions(channel))

    def type(self, move: str, channel: Channel | None = None) -> Interaction:
        return self._discord.command(self.mover, channel or self.home, f"{self.game} move", move=move)

    async def tap(self) -> Interaction | None:
        """A move by the controls alone. Returns the last tap, or None if the board has no controls."""
        board, mover = self.board, self.mover
        message, chosen, last = board.message, "", None
        while onward := _onward(message, chosen):
            chosen = self.chance.choice(onward)
            last = await self._discord.click(mover, message, chosen).answer()
            if not last.replies or not last.replies[0].private:
                break
            message = last.replies[0]
        return last

    async def play(self, channel: Channel | None = None) -> Interaction:
        """Type a move, and wait for its answer and its board."""
        step = self.board.step or 0
        typed = await self.type(await self.choose(channel), channel).answer()
        await self.reach(step + 1)
        return typed

    async def take_turn(self, *, by_taps: bool) -> None:
        """One move and its board, in a new match if the last is over."""
        if not self.match_id or self.board.is_last:
            await self.begin()
        step = self.board.step or 0
        await (self.tap() if by_taps else self.play())
        await self.reach(step + 1)

    async def await_computer(self) -> None:
        while (board := self.board).step is not None and board.mover is None:
            await self.reach(board.step + 1)

    async def reach(self, step: int) -> Board:
        return await self._boards.reach(self.match_id, step)

    async def resign(self) -> None:
        mover = self.mover
        asked = self._discord.command(mover, self.home, "match resign")
        await self._follow(mover, await asked.answer(), "resign")

    async def _follow(self, member: int, earlier: Interaction, verb: str) -> None:
        """Press a button on the answer, if it has one."""
        for reply in earlier.replies:
            if controls := reply.controls(verb):
                await self._discord.click(member, reply, controls[0]).answer()
                return


def _onward(message: Message, chosen: str) -> list[str]:
    """The choices that take the one made so far further, which leaves out Back.

    A menu that was not answered, as at a kill, still holds its choice, and sends nothing if that is chosen.
    """
    held = [chosen, *(value for values in message.kept_choices.values() for value in values)]
    return [each for each in message.controls("pick") if each.startswith(chosen) and each not in held]
