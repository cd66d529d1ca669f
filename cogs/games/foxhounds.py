"""`/foxhounds`, whose sides have names of their own."""

import discord
from discord import app_commands

from bot.matches.model.match import Terms
from bot.rules import find_form
from bot.rules.foxhounds import KIND
from cogs import starting
from cogs.base import served
from cogs.games import base
from cogs.kit.request import Request
from cogs.lessons.foxhounds import PAGES
from cogs.options import CLOCK_CHOICES, LEVEL_CHOICES, RANDOM, read_side, side_choices

FORM = find_form(KIND.key)
SIDES = side_choices(*KIND.side_names)


class FoxAndHounds(base.GameCog, group_name=KIND.key):
    """Fox and Hounds: slip past the pack, or corner the fox"""

    kind = KIND
    pages = PAGES

    @base.challenge_command
    @base.describe_challenge
    @app_commands.choices(side=SIDES, clock=CLOCK_CHOICES)
    @served
    async def challenge(
        self,
        request: Request,
        opponent: discord.User | None = None,
        side: str = RANDOM,
        clock: str | None = None,
        rated: bool = False,
    ) -> None:
        await starting.challenge(self.parts, request, FORM, [opponent], read_side(side), clock, rated)

    @base.computer_command
    @base.describe_computer
    @app_commands.choices(level=LEVEL_CHOICES)
    @app_commands.choices(side=SIDES)
    @served
    async def computer(self, request: Request, level: int = base.DEFAULT_LEVEL, side: str = "white") -> None:
        await starting.play_computer(self.parts, request, Terms(FORM, None, level=level), read_side(side))
