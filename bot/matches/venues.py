"""Applying the rule of who sees to matches."""

from collections.abc import Iterable

from bot.matches.model.match import Match
from bot.people.model import Actor
from bot.servers.sight import Sight, Venue


def venue_of(match: Match) -> Venue:
    place = match.place
    # A match's own thread is as visible as the channel that holds it.
    moved_to = None if place.has_thread or place.home_id == place.channel_id else place.home_id
    return Venue(match.server_id, place.channel_id, [player.id for player in match.players], moved_to)


async def only_seen(sight: Sight, actor: Actor, matches: Iterable[Match]) -> list[Match]:
    return [match for match in matches if await sight.sees(actor, venue_of(match))]
