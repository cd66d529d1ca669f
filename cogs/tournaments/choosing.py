"""Working out which tournament a command means, and asking if more than one fits."""

import re
from collections.abc import Callable, Collection, Sequence

import discord
from discord.app_commands import Choice

from bot.refusals import NotFoundError
from bot.text import Message, msg, word
from bot.tournaments.lookup import TournamentLookup
from bot.tournaments.model import Status
from cogs.framework.components import Menu, Option
from cogs.framework.languages import member_language
from cogs.framework.post import Post
from cogs.framework.request import Request
from cogs.framework.router import QuestionError
from cogs.tournaments import wording

# A suggestion's value is "#12". A client that sends the suggestion's label instead adds the rest.
_NUMBERED = re.compile(r"#(\d{1,18})(?: .* · .*)?")


async def choose(
    lookup: TournamentLookup,
    request: Request,
    typed: str | None,
    likeliest: Sequence[Collection[Status]],
    control_for: Callable[[int], str],
    if_none: Message,
    entrant: int | None = None,
) -> int:
    """Return the id of the tournament that is meant. Raises NotFoundError or QuestionError.

    Each group of statuses in `likeliest` is tried in turn. `control_for` makes the id of a menu's option.
    """
    named = (typed or "").strip()
    if numbered := _NUMBERED.fullmatch(named):
        return int(numbered[1])
    for statuses in likeliest:
        found = await lookup.newest(request.actor, statuses, named=named, entrant=entrant)
        found = [each for each in found if each.name.casefold() == named.casefold()] or found
        # Of those that are over, the latest is meant.
        if len(found) == 1 or (found and not found[0].is_current):
            return found[0].id
        if found:
            options = [Option(wording.label(each), control_for(each.id)) for each in found]
            menu = Menu(msg("Choose a tournament"), options)
            raise QuestionError(Post(msg("Which tournament do you mean?"), [[menu]]))
    if named.isascii() and named.isdigit() and (numbered := _NUMBERED.fullmatch(f"#{named}")):
        return int(numbered[1])
    raise NotFoundError(msg("No tournament of that name fits. Pick one from the list.") if named else if_none)


async def suggest(
    lookup: TournamentLookup, interaction: discord.Interaction, typed: str, statuses: Collection[Status]
) -> list[Choice[str]]:
    found = await lookup.newest(Request(interaction).actor, statuses, named=typed.strip())
    language = member_language(interaction)
    return [Choice(name=word(wording.label(each), language), value=f"#{each.id}") for each in found]
