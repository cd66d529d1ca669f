"""A challenge's card with all that has to be looked up or drawn for it."""

from dataclasses import replace

from bot.matches.admission import read_position
from bot.matches.challenges.model import Challenge, Status
from bot.services import Services
from cogs.challenges.ratings import card_with_ratings
from cogs.framework.post import Post
from cogs.shared.pictures import board_picture


async def full_card(services: Services, challenge: Challenge, ping: tuple[int, ...] = ()) -> Post:
    """Build the card with its ratings, and while it is open, with a picture of any set-up position."""
    card, terms = await card_with_ratings(services, challenge, ping), challenge.terms
    if terms.start is None or challenge.status is not Status.OPEN:
        return card
    language = await services.languages.of_channel(challenge.server_id, challenge.channel_id)
    preferences = replace(await services.people.preferences(challenge.challenger), language=language)
    return replace(card, uploads=[await board_picture(read_position(terms.form, terms.start), preferences)])
