"""The ratings that a challenge shows."""

from dataclasses import replace

from bot.matches.challenges.model import Challenge, Status
from bot.services import Services
from bot.text import facts, lines, msg, small
from bot.text.markup import mention
from cogs.challenges.card import challenge_card
from cogs.framework.post import Post


async def shown_rating(services: Services, challenge: Challenge, user_id: int) -> str | None:
    """Return a member's rating in the challenge's game, with ? if it is provisional, or None without one."""
    rating = await services.ratings.of(challenge.server_id, challenge.terms.form, user_id)
    if not rating.games:
        return None
    return f"{rating.shown}?" if rating.is_provisional else str(rating.shown)


async def card_with_ratings(services: Services, challenge: Challenge, ping: tuple[int, ...] = ()) -> Post:
    """Build a challenge's card, with the rating of each member who has one while it is open."""
    card = challenge_card(challenge, ping)
    ratings = {member: await shown_rating(services, challenge, member) for member in challenge.members}
    rated = [f"{mention(member)} {rating}" for member, rating in ratings.items() if rating]
    if not rated or challenge.status is not Status.OPEN:
        return card
    return replace(card, text=lines(card.text, small(msg("Ratings: {changes}", changes=facts(*rated)))))
