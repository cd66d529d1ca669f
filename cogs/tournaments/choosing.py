"""Working out which tournament a command means, and asking if more than one fits."""

import re
from collections.abc import Callable, Collection, Sequence

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.refusals import NotFoundError, RefusedError
from bot.services import Services
from bot.text import Message, bullet, lines, msg, word
from bot.text.escaping import for_message
from bot.tournaments.model import Status, Tournament
from cogs.framework.asker import member_language
from cogs.framework.components import Menu, Option
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.framework.router import QuestionError
from cogs.tournaments import wording

# A suggestion's value is "#12". A client that sends the suggestion's label instead adds the rest.
NUMBERED = re.compile(r"#(\d{1,18})(?: .* · .*)?")
LISTED = set(Status) - {Status.CALLED_OFF}
NONE_YET = msg("This server has had no tournament yet. A referee makes one with `/tournament create`.")

describe_tournament = app_commands.describe(tournament=msg("Which tournament, if more than one fits"))


class Chooser:
    def __init__(self, services: Services) -> None:
        self._lookup = services.tournament_lookup
        self._time_zones = services.time_zones

    async def choose(
        self,
        request: Request,
        typed: str | None,
        likeliest: Sequence[Collection[Status]],
        control_for: Callable[[int], str] | None,
        if_none: Message,
        entrant: int | None = None,
    ) -> int:
        """Return the id of the tournament that is meant. Raises RefusedError or QuestionError.

        `control_for` makes the id of a menu's option, if one can hold all that the command was given.
        """
        named = (typed or "").strip()
        if numbered := NUMBERED.fullmatch(named):
            return int(numbered[1])
        found = await self._best_fits(request, named, likeliest, entrant)
        # Of those that are over, the latest is meant.
        if len(found) == 1 or (found and not found[0].is_current):
            return found[0].id
        if found:
            zone = await self._time_zones.of(request.actor.server_id)
            if control_for is None:
                listed = (bullet(wording.label(each, zone, for_message)) for each in found)
                raise RefusedError(
                    lines(msg("Several tournaments fit. Choose one with `tournament`."), *listed)
                )
            options = [Option(wording.label(each, zone), control_for(each.id)) for each in found]
            menu = Menu(msg("Choose a tournament"), options)
            raise QuestionError(Post(msg("Which tournament do you mean?"), [[menu]]))
        if named.isascii() and named.isdigit() and (numbered := NUMBERED.fullmatch(f"#{named}")):
            return int(numbered[1])
        raise NotFoundError(
            msg("No tournament of that name fits. Pick one from the list.") if named else if_none
        )

    async def suggest(
        self, interaction: discord.Interaction, typed: str, statuses: Collection[Status]
    ) -> list[Choice[str]]:
        actor, language = Request(interaction).actor, member_language(interaction)
        found = await self._lookup.newest(actor, statuses, named=typed.strip())
        zone = await self._time_zones.of(actor.server_id)
        return [Choice(name=word(wording.label(each, zone), language), value=f"#{each.id}") for each in found]

    async def _best_fits(
        self, request: Request, named: str, likeliest: Sequence[Collection[Status]], entrant: int | None
    ) -> list[Tournament]:
        """Prefer a whole name to a part, then this channel to others, and then the likeliest status."""
        first: list[Tournament] = []
        for here in (True, False):
            for statuses in likeliest:
                found = await self._lookup.newest(
                    request.actor, statuses, named=named, entrant=entrant, here=here
                )
                if exact := [each for each in found if named.casefold() in ("", each.name.casefold())]:
                    return exact
                first = first or found
        return first
