"""How a feature adds lines of its own to `/stats`: its cog defines `stats_lines`."""

from typing import Protocol, runtime_checkable

from discord.ext import commands

from bot.people.model import Actor
from bot.text import Message


@runtime_checkable
class AddsToStats(Protocol):
    async def stats_lines(self, actor: Actor, user_id: int, game: str | None) -> list[Message]:
        """Return a few short lines about a member, or none. They are public, and only about `game` if set."""


async def lines_from_features(
    bot: commands.AutoShardedBot, actor: Actor, user_id: int, game: str | None
) -> list[Message]:
    """Collect every feature's lines about a member, in the order in which the cogs were added."""
    found: list[Message] = []
    for cog in bot.cogs.values():
        if isinstance(cog, AddsToStats):
            found += await cog.stats_lines(actor, user_id, game)
    return found
