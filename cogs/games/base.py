"""The four commands that every game has. A game's cog overrides one only to add options."""

from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.matches.admission import read_position
from bot.matches.model.match import Terms
from bot.refusals import RefusedError
from bot.rules import GameKind, Side, find_form
from bot.storage.errors import CorruptMatchError
from bot.text import msg
from cogs.base import CommandDecorator, ParlourCog, Parts, takes_request
from cogs.challenges import starting
from cogs.framework.options import CLOCK_CHOICES, LEVEL_CHOICES, RANDOM, read_side, reusable, side_choices
from cogs.framework.request import Request
from cogs.games.rules_pages import rules_page
from cogs.lessons.page import Page
from cogs.play import moves
from cogs.play.moves import match_named_in, suggest_moves, typed_again
from cogs.shared.finder import Guess

DEFAULT_LEVEL = 2
POSITION = msg("Start from this position, unrated. Copy its text from the explore command")

challenge_command: CommandDecorator = app_commands.command(
    description=msg("Challenge a friend, or anyone, to a match")
)
describe_challenge = reusable(
    app_commands.describe,
    opponent=msg("Whom to challenge. Leave it out, and anyone may accept"),
    side=msg("Your side. Random unless you choose"),
    clock=msg("The time for each turn, or a time bank for the whole match"),
    rated=msg("Whether the match counts for ratings. The bot then assigns the sides"),
)
computer_command: CommandDecorator = app_commands.command(description=msg("Play the computer, starting now"))
describe_computer = reusable(
    app_commands.describe,
    level=app_commands.locale_str(
        msg("How well it plays. Level {level} unless you choose", level=DEFAULT_LEVEL)
    ),
    side=msg("Your side. You move first unless you choose"),
)


def chosen_or_first_side(choice: str | None, terms: Terms) -> Side | None:
    """Read the `side` option of a match against the computer. Without one, the member moves first."""
    return read_side(choice) if choice else read_position(terms.form, terms.start).side


class GameCog(ParlourCog, commands.GroupCog):
    kind: ClassVar[GameKind]
    pages: ClassVar[tuple[Page, ...]]

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        for command in (self.challenge, self.computer):
            self._name_sides(command)

    @challenge_command
    @describe_challenge
    @app_commands.describe(position=POSITION)
    @app_commands.choices(clock=CLOCK_CHOICES)
    @takes_request
    async def challenge(
        self,
        request: Request,
        opponent: discord.User | None = None,
        side: str = RANDOM,
        clock: str | None = None,
        rated: bool = False,
        position: str | None = None,
    ) -> None:
        terms = Terms(find_form(self.kind.key), clock, rated, start=position)
        await starting.challenge(self.parts, request, terms, read_side(side), [opponent])

    @computer_command
    @describe_computer
    @app_commands.describe(position=POSITION)
    @app_commands.choices(level=LEVEL_CHOICES)
    @takes_request
    async def computer(
        self,
        request: Request,
        level: int = DEFAULT_LEVEL,
        side: str | None = None,
        position: str | None = None,
    ) -> None:
        terms = Terms(find_form(self.kind.key), None, level=level, start=position)
        await starting.play_computer(self.parts, request, terms, chosen_or_first_side(side, terms))

    @app_commands.command(description=msg("Make a move"))
    @app_commands.describe(
        move=msg("Pick from the list, or type where from and where to"),
        match=msg("Which match, if more than one waits for you"),
    )
    @takes_request
    async def move(self, request: Request, move: str, match: str | None = None) -> None:
        again, suggested_for = partial(typed_again, text=move), match_named_in(move)
        with moves.named_in_questions(move):
            if match and suggested_for:
                found = Guess(
                    await self.finder.named_twice(request, (suggested_for, match), again, self.kind)
                )
            else:
                found = await self.finder.to_move_in(request, match or suggested_for, again, self.kind)
        await self.presenter.catch_up(request, found.match)
        await moves.submit(self.parts, request, found.match, found.match.step, move, is_only=found.is_only)

    @app_commands.command(description=msg("Learn how to play"))
    @takes_request
    async def rules(self, request: Request) -> None:
        await request.send_private(await rules_page(self.kind, self.pages, 0, request.language))

    @move.autocomplete("move")
    async def suggest_move(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        request = Request(interaction)
        named, games, name_match = interaction.namespace.match, {}, False
        # A list of choices has no way to give a reason. The member gets it by sending the command.
        with suppress(RefusedError, CorruptMatchError):
            for match in await self.finder.candidates(request, named, self.kind):
                if match.waits_on(request.actor.id):
                    with suppress(CorruptMatchError):
                        games[match.id] = await self.services.games.of(match)
            # A suggestion that names its match spares the member the question.
            name_match = bool(games) and not named and await self.finder.would_ask(request, self.kind)
        return suggest_moves(games, typed, request.language, name_match=name_match)

    @move.autocomplete("match")
    async def suggest_match(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.finder.suggest(interaction, typed, self.kind)

    def _name_sides(self, shared: app_commands.Command[Any, ..., None]) -> None:
        """Give this game its own copy of a command, whose `side` option offers the game's names for them."""
        # An inherited command shares its options with every other game, so it is built again.
        bound_method = shared.callback.__get__(self)
        own: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=shared.name, description=shared.description, callback=bound_method
        )
        app_commands.choices(side=side_choices(self.kind))(own)
        assert self.app_command is not None
        self.app_command.add_command(own, override=True)
